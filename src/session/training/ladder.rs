//! Playing for a rung of the ladder.

use crate::game::Outcome;
use crate::messages::{self, Note};
use crate::play::{Controller, GameRecord, PathItem, Setup, rungs};

use crate::session::{Destination, Session};
use crate::solver::Verdict;

/// Starts the rung at `index`, with the player moving first if `starts`.
pub(in crate::session) fn start(
    index: usize,
    starts: bool,
    session: &mut Session,
) -> Option<Destination> {
    let rung = rungs().get(index)?;
    session.training.path_item = Some(PathItem::Rung(index));
    let home = if starts { rung.start.turn() } else { rung.start.turn().other() };
    let mut setup = Setup::new(rung.start, home, Controller::Engine(rung.level));
    // The marks stay as they were in the picture that the side was chosen by.
    if setup.has_marks() {
        setup.starter = Setup::against_perfect(rung.start).starter;
    }
    let setup = Setup { coach: false, rung: Some(rung.id.as_str().into()), ..setup };
    let brief =
        format!("{}. {} {}", rung.title, messages::aim(setup.board()), messages::goal(rung));
    Some(session.start(GameRecord::new(setup), vec![Note::plain(brief)]))
}

/// The place in the ladder of the rung that `setup` is played for.
pub(crate) fn rung_of(setup: &Setup) -> Option<usize> {
    let id = setup.rung.as_deref()?;
    rungs().iter().position(|rung| rung.id == id)
}

/// The place in the ladder of the rung that `record` has climbed.
pub(in crate::session) fn climbed(record: &GameRecord) -> Option<usize> {
    let index = rung_of(&record.setup)?;
    let is_enough = match record.outcome()? {
        Outcome::Won(seat) => seat == record.setup.home,
        Outcome::Tie => rungs()[index].goal == Verdict::Tie,
    };
    is_enough.then_some(index)
}
