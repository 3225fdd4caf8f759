//! The terminal itself: what it can show, what it sends, and leaving it as it was found.

mod capabilities;
mod guard;
mod input;
mod painter;
mod pen;
mod reader;

pub(crate) use capabilities::{Capabilities, has_full_screen};
pub(super) use capabilities::{Depth, Glyphs, Quirks};
pub(crate) use guard::restore_before_panics;
pub(super) use guard::{Guard, restore_modes};
pub(super) use input::Decoder;
pub(super) use painter::{Caret, Painter, window};
pub(super) use reader::{Input, catch_up, read_input};
