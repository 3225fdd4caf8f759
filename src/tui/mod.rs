//! The full-screen front end, built on ratatui and crossterm.

mod app;
mod art;
mod board_input;
mod canvas;
mod debounce;
mod event_loop;
mod fall;
mod keys;
mod screens;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
pub(crate) mod tournament;
mod widgets;

pub(crate) use event_loop::run;
pub(crate) use keys::key_help;
pub(crate) use terminal::{Capabilities, has_full_screen, restore_before_panics};
