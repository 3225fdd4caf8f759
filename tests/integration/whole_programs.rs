//! `check` on whole programs, which it plays on a terminal.
#![cfg(target_os = "linux")]
