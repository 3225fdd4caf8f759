//! Playing, free of input and output: matches, opponents, the coach, lessons and puzzles.

mod drill;
mod engine;
mod event;
mod lesson;
mod matches;
mod puzzle;
mod review;
mod setup;
mod timeline;
mod traps;

pub(crate) use drill::{Drill, Format, Phase};
pub(crate) use engine::Engine;
pub(crate) use event::{Command, Event, Miss, Mover, Refusal};
pub(crate) use lesson::{Aid, Lesson, Step, lessons};
pub(crate) use matches::Match;
pub(crate) use puzzle::{Grade, Puzzle, Task};
pub(crate) use review::{Review, ReviewedMove, accuracy};
pub(crate) use setup::{Level, Player, Setup};
pub(crate) use timeline::Timeline;
