//! Tic-Tac-Toe, Treblecross, Connect Four and Notakto for the terminal, with a perfect opponent and
//! a coach.
//!
//! The library offers the rules ([`game`]), the exact solver ([`solver`]) and the whole program
//! ([`run`]). Everything else is private; `docs/architecture.md` is its map.
//!
//! ```
//! use trebles::game::{Outcome, Position, Rule, Seat};
//! use trebles::solver::Solver;
//!
//! // Both sides play their best on a strip of 12, which the starter is known to lose.
//! let mut solver = Solver::new();
//! let mut position = Position::treblecross(12, Rule::Normal)?;
//! while let Some(best) = solver.analyse(&position).moves().iter().max_by_key(|m| m.verdict()) {
//!     position = position.play(best.cell())?;
//! }
//! assert_eq!(position.outcome(), Some(Outcome::Won(Seat::Second)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod game;
pub mod solver;

mod bots;
mod cli;
mod messages;
mod net;
mod notation;
mod os;
mod plain;
mod play;
mod session;
mod sort;
mod store;
#[cfg(test)]
mod testing;
mod text;
mod tui;

pub use cli::run;
