//! Boards and games as people write them. Text is read as the one thing it can mean, or refused.
//!
//! `input` gives lines, and `fields` splits them. `table` passes over titles and settles the layout
//! for the whole input, from a heading (with `series`) or else from the first rows. Then `boards`
//! reads each line with `cells` and joins the lines of a `drawing`, or `games` reads each with
//! `moves` and holds games back while the whole input is in doubt.
//!
//! Cells are strings of `x`, `o` and `.` until the end. Whether a board could arise in play is for
//! [`crate::game::arrange`] to say.

mod boards;
mod cells;
mod drawing;
mod error;
mod fields;
mod games;
mod input;
mod moves;
mod series;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use boards::{board, boards};
pub(crate) use cells::Wanted;
pub(crate) use games::games;
pub(crate) use input::{Found, Input, Place, Written};
