//! The full-screen front end: the only code that names ratatui or crossterm.

mod app;
mod art;
mod canvas;
mod event_loop;
mod hand;
mod keys;
mod screens;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

pub(crate) use event_loop::run;
pub(crate) use terminal::{Capabilities, restore_before_panics};
