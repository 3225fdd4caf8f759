//! Whether a function's forfeit may come from the way in which we called it.
//!
//! The harness says what it can tell from the code. Two more causes show only in many answers, so
//! they are looked for here, once, after the first forfeit: another numbering, and a side that the
//! function's own game never gives it.

use std::io;
use std::sync::atomic::AtomicBool;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rustc_hash::FxHashMap;
use serde_json::json;

use super::HandInRunner;
use crate::bots::answers::spell;
use crate::bots::forfeit::{Doubt, Forfeit};
use crate::bots::process::TimeLimit;
use crate::game::{Board, Position, Seat};
use crate::play::ForfeitCause;
use crate::sort::SortOn;

/// The games that show whether a function can play on one side.
const SIDE_GAMES: u64 = 20;
/// The games whose boards show how a function numbers its moves.
const NUMBERING_GAMES: u64 = 6;

/// What the trials have shown so far.
#[derive(Default)]
pub(super) struct Trials {
    numbers_otherwise: FxHashMap<Board, bool>,
    can_play: FxHashMap<(Board, Seat), bool>,
}

impl HandInRunner {
    /// Gives the `forfeit` on `position` its doubt, if there is any.
    pub(super) fn add_doubt(
        &mut self,
        position: &Position,
        forfeit: &mut Forfeit,
        time: TimeLimit,
        stop: &AtomicBool,
    ) -> io::Result<()> {
        if forfeit.doubt.is_some() || forfeit.is_certain || self.loaded.function.is_none() {
            return Ok(());
        }
        let (board, seat) = (position.board(), position.turn());
        forfeit.doubt = if self.loaded.doubt_on_failure.is_some() {
            self.loaded.doubt_on_failure
        } else if forfeit.cause == ForfeitCause::Illegal && self.numbers_otherwise(board, stop)? {
            Some(Doubt::Numbering)
        } else if !self.loaded.sides[seat.index()]
            && self.can_play(board, seat.other(), time, stop)?
        {
            Some(Doubt::Side)
        } else {
            None
        };
        Ok(())
    }

    fn numbers_otherwise(&mut self, board: Board, stop: &AtomicBool) -> io::Result<bool> {
        if let Some(&known) = self.trials.numbers_otherwise.get(&board) {
            return Ok(known);
        }
        let game = |seed| std::iter::successors(Some(board.empty()), move |it| reply(it, seed));
        let positions = (0..NUMBERING_GAMES).flat_map(game).filter(|it| it.outcome().is_none());
        let mut positions: Vec<_> = positions.collect();
        // Full boards are quick to answer, and leave the least to luck.
        positions.sort_on(|position| position.empty().len());
        let _ = self.load(stop)?;
        self.send(
            &json!({"numbering": {"boards": positions.iter().map(spell).collect::<Vec<_>>()}}),
        );
        let found = self.receive(TimeLimit::LOAD, stop)?.unwrap_or(false);
        self.trials.numbers_otherwise.insert(board, found);
        Ok(found)
    }

    /// Whether it plays some games in `seat` to their ends.
    fn can_play(
        &mut self,
        board: Board,
        seat: Seat,
        time: TimeLimit,
        stop: &AtomicBool,
    ) -> io::Result<bool> {
        if let Some(&known) = self.trials.can_play.get(&(board, seat)) {
            return Ok(known);
        }
        let mut can_play = true;
        for seed in 0..SIDE_GAMES {
            let mut next = Some(board.empty());
            while let Some(position) = next.filter(|it| can_play && it.outcome().is_none()) {
                next = match position.turn() == seat {
                    true => self
                        .answer(&position, time, seed, stop)?
                        .ok()
                        .map(|it| position.with(seat, it)),
                    false => reply(&position, seed),
                };
                can_play = next.is_some();
            }
        }
        self.trials.can_play.insert((board, seat), can_play);
        Ok(can_play)
    }
}

/// The position after a move that follows from `seed`, unless the game is over.
fn reply(position: &Position, seed: u64) -> Option<Position> {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed << 8 | position.marked().len() as u64);
    position.children().map(|(_, after)| after).choose(&mut chance)
}
