//! The games in progress, each saved as it goes.

use rand::RngExt;

use super::{Destination, Session};
use crate::game::Cell;
use crate::messages::{self, Note};
use crate::net::Bond;
use crate::play::{Command, Event, Match, Setup};
use crate::solver::Taught;
use crate::store::{FirstResult, Job, SaveId, Saved, Tally};

/// Names a live game. A screen holds this and never a copy, so a move that arrives has one owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GameId(u64);

/// A match, and what ties it to its saves.
#[derive(Debug)]
pub(super) struct LiveGame {
    pub(super) game: Match,
    /// What the player has yet to be shown.
    pub(super) notes: Vec<Note>,
    pub(super) bond: Option<Bond>,
    /// Its latest save.
    pub(super) saved: Option<Saved>,
    standing: FirstResult,
    /// The moves that it took over from a reviewed game.
    inherited: Vec<Cell>,
}

impl LiveGame {
    /// Whether it is worth keeping: somebody here has moved in it, or a friend relies on it.
    fn matters(&self) -> bool {
        let (setup, timeline) = (self.game.setup(), self.game.timeline());
        let pairs = timeline.line().iter().zip(&self.inherited);
        let mut own = pairs.take_while(|(now, then)| now == then).count()..timeline.line().len();
        self.saved.is_some()
            || self.bond.is_some()
            || own.any(|index| setup.is_local(timeline.seat_of(index)))
    }

    fn is_saved(&self) -> bool {
        self.saved.as_ref().is_some_and(|saved| {
            (&saved.timeline, saved.ending) == (self.game.timeline(), self.game.ending())
                && (saved.ending.is_some()
                    || (saved.aided, saved.bond.as_deref())
                        == (self.game.aided(), self.bond.as_ref()))
        })
    }
}

impl Session {
    pub(crate) fn game(&self, id: GameId) -> Option<&Match> {
        self.games.get(&id).map(|live| &live.game)
    }

    /// The game that Continue returns to. One with no move of the player's hides no other.
    pub(crate) fn resumable(&self) -> Option<GameId> {
        let is_untouched = |live: &LiveGame| {
            let game = &live.game;
            !live.matters() && game.ending().is_none() && !game.setup().is_watched()
        };
        let untouched = self.games.iter().rfind(|(_, live)| is_untouched(live));
        // Setting up a position is as good as a move.
        let set_up = untouched
            .filter(|(_, live)| live.game.setup().has_marks() && live.game.setup().rung.is_none());
        set_up.map(|(&id, _)| id).or(self.latest).or(untouched.map(|(&id, _)| id))
    }

    /// Goes back to a game, and to the friend if it has one.
    pub(crate) fn resume(&mut self, id: GameId) -> Destination {
        if self.games.get(&id).is_some_and(LiveGame::matters) {
            self.games.retain(|_, live| live.matters());
            self.latest = Some(id);
        }
        self.rejoin(id);
        Destination::Game(id)
    }

    /// Carries out `command` in a game. What comes of it is in [`Session::take_notes`].
    pub(crate) fn act(&mut self, id: GameId, command: Command) {
        if !self.act_with_friend(id, command) {
            self.play(id, |game| game.apply(command));
        }
    }

    /// The running score of games like this one, as each side's name and count.
    pub(crate) fn score(&self, setup: &Setup) -> Vec<String> {
        let tally: Tally =
            self.scores.get(&(setup.start, setup.opponent().clone())).copied().unwrap_or_default();
        let [own, other] = setup.listed().map(|seat| messages::side(setup, seat));
        let ties = (!setup.board().info().shared_marks).then(|| ("Ties".into(), tally.ties));
        let parts = [(own, tally.wins)].into_iter().chain(ties).chain([(other, tally.losses)]);
        let played_here = !setup.is_watched();
        parts.filter(|_| played_here).map(|(name, count)| format!("{name}: {count}")).collect()
    }

    /// Sits down to `game` at this keyboard, with `notes` to be said first.
    pub(super) fn start(&mut self, game: Match, notes: Vec<Note>) -> Destination {
        self.leave_shared_game();
        Destination::Game(self.admit(game, notes))
    }

    /// Makes `game` live, and lets go of the ones that nothing leads back to.
    pub(super) fn admit(&mut self, game: Match, notes: Vec<Note>) -> GameId {
        let (standing, inherited) = (FirstResult::Open, game.timeline().line().to_vec());
        let id =
            self.insert(LiveGame { game, notes, bond: None, saved: None, standing, inherited });
        self.games.retain(|&other, _| other == id || Some(other) == self.latest);
        id
    }

    /// The live game that `saved` is a save of, which is made if there is none.
    pub(super) fn load(&mut self, saved: Saved) -> GameId {
        if let Some(id) = self.live_with(saved.id) {
            return id;
        }
        let game = Match::resume(saved.setup.clone(), saved.timeline.clone(), saved.aided);
        let (bond, standing) = (saved.bond.as_deref().cloned(), saved.standing);
        let (notes, inherited) = (Vec::new(), Vec::new());
        self.insert(LiveGame { game, notes, bond, saved: Some(saved), standing, inherited })
    }

    /// The unfinished live game whose latest save is `save`.
    pub(super) fn live_with(&self, save: SaveId) -> Option<GameId> {
        let has = |live: &LiveGame| {
            live.saved.as_ref().is_some_and(|saved| saved.id == save && saved.ending.is_none())
        };
        self.games.iter().find(|(_, live)| has(live)).map(|(&id, _)| id)
    }

    /// Lets `change` work on a game, then tells the friend, puts it into words and saves it.
    pub(super) fn play(&mut self, id: GameId, change: impl FnOnce(&mut Match) -> Vec<Event>) {
        let Some(live) = self.games.get_mut(&id) else { return };
        let events = change(&mut live.game);
        live.notes.extend(messages::narrate(&events, live.game.setup(), Taught::Everything));
        self.tell_friend(id, &events);
        self.save(id);
    }

    /// Saves a game if it matters and has changed.
    pub(super) fn save(&mut self, id: GameId) {
        let unsaved = |live: &&mut LiveGame| live.matters() && !live.is_saved();
        let Some(live) = self.games.get_mut(&id).filter(unsaved) else { return };
        // A result stays in the history when its game is taken up again.
        let earlier = live.saved.take().filter(|saved| saved.ending.is_none());
        let clock = (self.outside.clock)();
        let known = earlier.as_ref().map_or(0, |saved| saved.id.millis).max(self.newest);
        let is_ahead = (clock..clock.saturating_add(SaveId::SKEW)).contains(&known);
        self.newest = if is_ahead { known + 1 } else { clock };
        let game = &live.game;
        let saved = Saved {
            id: SaveId { millis: self.newest, nonce: self.ids.random() },
            setup: game.setup().clone(),
            timeline: game.timeline().clone(),
            ending: game.ending(),
            aided: game.aided(),
            accuracy: game.ending().and(game.accuracy()),
            bond: live.bond.clone().map(Box::new),
            standing: live.standing,
            replaces: earlier.map_or_else(Vec::new, |saved| saved.trail()),
        };
        live.saved = Some(Saved { replaces: Vec::new(), ..saved.clone() });
        let (setup, outcome) = (saved.setup.clone(), saved.outcome());
        if let Some(outcome) = outcome.filter(|_| live.standing == FirstResult::Open) {
            live.standing = FirstResult::CountedAs(saved.id);
            self.scores
                .entry((setup.start, setup.opponent().clone()))
                .or_default()
                .add(outcome, setup.home);
        }
        self.send(Job::Save(Box::new(saved)));
        match outcome {
            None => self.latest = Some(id),
            Some(outcome) => {
                self.record_rung(&setup, outcome);
                self.pass_on_continue(id);
            }
        }
    }

    /// If Continue leads to `id`, lets it lead to the unfinished game before that one.
    pub(super) fn pass_on_continue(&mut self, id: GameId) {
        if self.latest.take_if(|latest| *latest == id).is_some() {
            self.send(Job::FindLatest((self.outside.clock)()));
        }
    }

    fn insert(&mut self, live: LiveGame) -> GameId {
        let id = GameId(self.games.keys().next_back().map_or(0, |last| last.0 + 1));
        self.games.insert(id, live);
        id
    }
}
