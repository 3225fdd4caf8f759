//! Playing, free of input and output: matches, opponents, the coach, lessons and puzzles.
//!
//! A [`Match`], a [`Drill`] and a [`Review`] never think. Each says what it wants to know as a
//! [`Request`], and is handed the [`Answer`] when somebody has worked it out.

mod best_play;
mod clock;
mod drill;
mod engine;
mod event;
mod ladder;
mod lesson;
mod matches;
mod mistake;
mod path;
pub(crate) mod position_text;
mod puzzle;
mod rating;
mod record;
mod request;
mod review;
mod setup;
mod timeline;

pub(crate) use best_play::{BestPlay, Opening};
pub(crate) use clock::{Clock, TimeControl};
pub(crate) use drill::{Drill, Format, Phase};
pub(crate) use engine::{Engine, Level};
pub(crate) use event::{Command, Event, Miss, Mover, Refusal};
pub(crate) use ladder::{Rung, rungs};
pub(crate) use lesson::{Step, lessons};
pub(crate) use matches::Match;
pub(crate) use mistake::Mistake;
pub(crate) use path::{PathItem, path};
pub(crate) use puzzle::{Grade, Puzzle, Task};
pub(crate) use rating::{Rating, RatingPoint};
pub(crate) use record::{Ending, ForfeitCause, GameId, GameRecord};
pub(crate) use request::{Answer, PuzzleRequest, Request};
pub(crate) use review::{Accuracy, Review, ReviewedMove};
pub(crate) use setup::{Choices, Controller, Setup};
pub(crate) use timeline::Timeline;
