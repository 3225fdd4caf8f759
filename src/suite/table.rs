//! A game in progress, saved as it goes.

use rand::RngExt;

use super::Suite;
use crate::game::Game;
use crate::play::{Aid, Command, Match, Player, Setup};
use crate::store::{Job, SaveId, Saved, Tally};
use crate::words::{self, Note};

/// How far, in milliseconds, another host's clock may be ahead and its saves still be overtaken.
const CLOCK_SKEW: u64 = 24 * 60 * 60 * 1000;

/// A match, and what ties it to its saves.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    game: Match,
    /// The saves that the next one replaces.
    pub(super) trail: Vec<SaveId>,
    /// Whether its first result has been recorded.
    counted: bool,
}

impl Table {
    pub(crate) fn game(&self) -> &Match {
        &self.game
    }
}

impl From<Saved> for Table {
    fn from(saved: Saved) -> Self {
        let (trail, counted) = (saved.trail(), saved.counted);
        Self { game: Match::resume(saved.setup, saved.timeline, saved.aided), trail, counted }
    }
}

impl Suite {
    /// The game that Continue returns to.
    pub(crate) fn latest(&self) -> Option<&Table> {
        self.latest.as_ref()
    }

    /// Sits down to `game`. Nothing is saved until a person has moved in it.
    pub(crate) fn start(&mut self, game: Match) -> Table {
        let mut table = Table { game, trail: Vec::new(), counted: false };
        if table.game.is_under_way() {
            self.save(&mut table);
        }
        self.latest.insert(table).clone()
    }

    /// Returns to a game from the history.
    pub(crate) fn resume(&mut self, saved: Saved) -> Table {
        self.latest.insert(saved.into()).clone()
    }

    /// Carries out `command`, saves the result, and says what happened.
    pub(crate) fn act(&mut self, table: &mut Table, command: Command) -> Vec<Note> {
        let before = (table.game.timeline().clone(), table.game.aided());
        let events = table.game.apply(command, &mut self.engine);
        let changed = (table.game.timeline(), table.game.aided()) != (&before.0, before.1);
        if changed && table.game.is_under_way() {
            self.save(table);
        }
        if table.game.outcome().is_none() {
            self.latest = Some(table.clone());
        } else if changed {
            self.latest = None;
            self.send(Job::FindLatest);
        }
        words::narrate(&events, table.game.setup(), Aid::Table)
    }

    /// The running score of games like this one, as each side's name and count.
    pub(crate) fn score(&self, setup: &Setup) -> Vec<String> {
        let tally: Tally = self.scores.get(&rivalry(setup)).copied().unwrap_or_default();
        let [own, other] = setup.seats().map(|seat| words::side(setup, seat));
        let ties = (setup.board.game() == Game::TicTacToe).then_some(("Ties", tally.ties));
        let parts = [(own, tally.wins)].into_iter().chain(ties).chain([(other, tally.losses)]);
        parts.map(|(name, count)| format!("{name}: {count}")).collect()
    }

    fn save(&mut self, table: &mut Table) {
        let (setup, outcome) = (*table.game.setup(), table.game.outcome());
        let replaces = std::mem::take(&mut table.trail);
        if outcome.is_some() && table.counted {
            return self.send(Job::Discard(replaces));
        }
        let clock = u64::try_from((self.now)().as_millisecond()).unwrap_or(0);
        let known = replaces.iter().map(|id| id.millis).fold(self.newest, u64::max);
        self.newest = if (clock..clock + CLOCK_SKEW).contains(&known) { known + 1 } else { clock };
        let id = SaveId { millis: self.newest, nonce: self.ids.random() };
        let (timeline, aided) = (table.game.timeline().clone(), table.game.aided());
        self.send(Job::Save(Saved {
            id,
            setup,
            timeline,
            aided,
            counted: table.counted,
            replaces,
        }));
        match outcome {
            None => table.trail.push(id),
            Some(outcome) => {
                table.counted = true;
                self.scores.entry(rivalry(&setup)).or_default().add(outcome, setup.seats());
            }
        }
    }
}

/// Games share a score whoever starts.
fn rivalry(setup: &Setup) -> Setup {
    Setup { first: Player::Human, ..*setup }
}
