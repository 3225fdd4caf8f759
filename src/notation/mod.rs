//! Boards and games as people write them. Text is read as the one thing it can mean, or refused.
//!
//! Most rows explain themselves: `x.o.x....`, `[4, 0, 8]` and `ada,4453` have one meaning each.
//! What a row cannot say by itself is the *layout*, which is one for the whole input and is settled
//! by the rule in [`layout`]. So `7 2` waits for a row such as `4453 -2`, which shows that the rows
//! end with a score. Looking ahead always waits for the next line, so no answer depends on timing.
//!
//! | Step | Modules |
//! | --- | --- |
//! | bytes to lines | `input` |
//! | lines to rows, without titles, headings and the borders of drawings | `table`, `heading`, `borders` |
//! | rows wait until their layout is settled | `layout` |
//! | a row to cells or moves | `cells` and `moves`, which split it with `fields` |
//! | the boards and games, and the refusals | `boards` with `drawing`, `games`, `found` |
//!
//! Cells are strings of `x`, `o` and `.` until the end. Whether a board could arise in play is for
//! [`crate::game::arrange`] to say.

mod boards;
mod borders;
mod cells;
mod drawing;
mod fields;
mod found;
mod games;
mod heading;
mod input;
mod layout;
mod moves;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use boards::{board, boards, each_board};
pub(crate) use cells::Wanted;
pub(crate) use found::{Found, Place, Written};
pub(crate) use games::games;
pub(crate) use input::Input;
