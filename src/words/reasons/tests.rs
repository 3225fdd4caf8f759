//! The wording of reasons and hints.
