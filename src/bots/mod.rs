//! Students' programs: finding them, running them confined, checking them against the solver, and
//! ranking many.
//!
//! A [`Program`] is a command, which is run once for each move, or a hand-in, which is a student's
//! source. A `Runner` asks a command or a Python function for moves, [`whole`] plays a hand-in's own
//! game on a terminal, and [`check`] makes one report of both.

mod answers;
pub(crate) mod arena;
pub(crate) mod check;
mod class;
mod command;
mod forfeit;
mod handin;
mod opponent;
mod pool;
pub(crate) mod process;
mod program;
mod runner;
mod sandbox;
#[cfg(all(test, unix))]
mod tests;
pub(crate) mod whole;

pub(crate) use answers::spell;
pub(crate) use class::{Class, Entry};
pub(crate) use forfeit::Forfeit;
pub(crate) use handin::{Call, Helper};
pub(crate) use opponent::{Opponents, invite};
pub(crate) use pool::Pool;
pub(crate) use process::TimeLimit;
pub(crate) use program::{Assignment, Program, Unusable, UnusableKind};
pub(crate) use runner::{Host, Options};
