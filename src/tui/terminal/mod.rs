//! The terminal itself: what it can show, what it sends, and leaving it as it was found.

mod capabilities;
mod guard;
mod input;
mod painter;

pub(crate) use capabilities::Capabilities;
pub(super) use capabilities::{Depth, Glyphs};
pub(crate) use guard::restore_before_panics;
pub(super) use guard::{Guard, restore_modes};
pub(super) use input::Decoder;
pub(super) use painter::{Painter, window};
