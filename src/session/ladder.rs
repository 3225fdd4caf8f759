//! Playing for a rung of the ladder.

use super::questions::Question;
use super::{Destination, Session};
use crate::game::Outcome;
use crate::messages::{self, Note};
use crate::play::{Controller, Level, Match, Setup, rungs};
use crate::solver::Verdict;
use crate::store::Change;

impl Session {
    /// Takes on the rung at `index`, after asking for the side if that is part of it.
    pub(super) fn climb(&mut self, index: usize) -> Option<Destination> {
        if !rungs().get(index)?.choose {
            return self.start_rung(index, true);
        }
        self.question = Some(Question::Side(index));
        None
    }

    pub(super) fn start_rung(&mut self, index: usize, starts: bool) -> Option<Destination> {
        let rung = rungs().get(index)?;
        let home = if starts { rung.start.turn() } else { rung.start.turn().other() };
        let mut setup = Setup::new(rung.start, home, Controller::Engine(Level::Perfect));
        // The marks stay as they were in the picture that the side was chosen by.
        if setup.has_marks() {
            setup.starter = Setup::against_perfect(rung.start).starter;
        }
        let setup = Setup { coach: false, rung: Some(rung.id.as_str().into()), ..setup };
        let brief = format!(
            "Rung {}. {} {}",
            index + 1,
            messages::aim(setup.board()),
            messages::goal(rung)
        );
        Some(self.start(Match::new(setup), vec![Note::plain(brief)]))
    }

    /// The place in the ladder of the rung that `setup` is played for.
    pub(crate) fn rung_of(setup: &Setup) -> Option<usize> {
        let id = setup.rung.as_deref()?;
        rungs().iter().position(|rung| rung.id == id)
    }

    /// Whether `outcome` climbs the rung that `setup` is played for.
    pub(super) fn climbs(setup: &Setup, outcome: Option<Outcome>) -> bool {
        Self::rung_of(setup).zip(outcome).is_some_and(|(index, outcome)| match outcome {
            Outcome::Won(seat) => seat == setup.home,
            Outcome::Tie => rungs()[index].goal == Verdict::Tie,
        })
    }

    pub(super) fn record_rung(&mut self, setup: &Setup, outcome: Outcome) {
        if let Some(id) = setup.rung.as_deref().filter(|_| Self::climbs(setup, Some(outcome))) {
            self.change(Change::RungClimbed(id.into()));
        }
    }
}
