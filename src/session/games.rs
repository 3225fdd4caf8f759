//! The games that are open in this run, each saved as it goes.
//!
//! [`Games`] owns them all. Screens and the connection to friends hold a [`GameHandle`], never a copy.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::{Storage, game_over, training};
use crate::game::{Cell, Position};
use crate::messages::{self, Note};
use crate::net::{FriendLink, GameCopy, GameHandle, GameOwner};
use crate::play::{Accuracy, Controller, Event, GameId, GameRecord, Match, Setup};
use crate::solver::Solver;
use crate::solver::Taught;
use crate::store::{FirstResult, Job, SaveId, Saved, Tally};

/// A match, and what ties it to its saves.
#[derive(Debug)]
pub(super) struct OpenGame {
    pub(super) game: Match,
    /// What the player has yet to be shown.
    pub(super) notes: Vec<Note>,
    /// What finds the friend again, if it has one.
    pub(super) link: Option<FriendLink>,
    /// Its latest save.
    saved: Option<Saved>,
    first_result: FirstResult,
    /// The moves that it took over from a reviewed game.
    inherited: Vec<Cell>,
}

impl OpenGame {
    fn of(saved: Saved) -> Self {
        Self {
            game: Match::resume(saved.record.clone()),
            notes: Vec::new(),
            link: saved.link.as_deref().cloned(),
            first_result: saved.first_result,
            saved: Some(saved),
            inherited: Vec::new(),
        }
    }

    /// Whether it is worth keeping: somebody here has moved in it, or a friend relies on it.
    fn matters(&self) -> bool {
        let (setup, timeline) = (self.game.setup(), self.game.timeline());
        let pairs = timeline.line().iter().zip(&self.inherited);
        let mut own = pairs.take_while(|(now, then)| now == then).count()..timeline.line().len();
        self.saved.is_some()
            || self.link.is_some()
            || own.any(|index| setup.is_local(timeline.seat_of(index)))
    }

    /// Whether it is a game with a friend that has changed since it was saved.
    fn awaits_saving(&self) -> bool {
        self.link.is_some() && !self.is_saved()
    }

    fn is_saved(&self) -> bool {
        let now = self.game.record();
        self.saved.as_ref().is_some_and(|Saved { record, link, .. }| {
            (&record.timeline, record.ending()) == (&now.timeline, now.ending())
                && (now.ending().is_some()
                    || (record, link.as_deref()) == (now, self.link.as_ref()))
        })
    }
}

/// The open games, and which of them Continue leads to.
#[derive(Default)]
pub(super) struct Games {
    open: BTreeMap<GameHandle, OpenGame>,
    /// The handle that was given out last.
    newest: GameHandle,
    /// The unfinished game in which the player moved last.
    latest: Option<GameHandle>,
    /// The game that a challenge has called the player away from, which stays open.
    pub(super) interrupted: Option<GameHandle>,
    /// The results of this run, by starting position and opponent.
    scores: HashMap<(Position, Controller), Tally>,
    /// The commands that the player has agreed to run.
    agreed: Vec<Arc<str>>,
}

impl Games {
    /// The game that `handle` names, while it is open.
    pub(super) fn get(&self, handle: GameHandle) -> Option<&Match> {
        self.open.get(&handle).map(|open| &open.game)
    }

    /// The game that Continue returns to. One with no move of the player's hides no other.
    pub(super) fn resumable(&self) -> Option<GameHandle> {
        let is_untouched = |open: &OpenGame| {
            let game = &open.game;
            !open.matters() && game.ending().is_none() && !game.setup().is_watched()
        };
        let untouched = self.open.iter().rfind(|(_, open)| is_untouched(open));
        // Setting up a position is as good as a move.
        let set_up = untouched
            .filter(|(_, open)| open.game.setup().has_marks() && open.game.setup().rung.is_none());
        set_up.map(|(&handle, _)| handle).or(self.latest).or(untouched.map(|(&handle, _)| handle))
    }

    /// The running score of games like this one, as each side's name and count.
    pub(super) fn score(&self, setup: &Setup) -> Vec<String> {
        let tally = self.scores.get(&(setup.start, setup.opponent().clone()));
        messages::score(setup, tally.copied().unwrap_or_default())
    }

    /// The game that `handle` names, with its notes and its link to a friend.
    pub(super) fn entry(&self, handle: GameHandle) -> Option<&OpenGame> {
        self.open.get(&handle)
    }

    /// As [`Games::entry`]. Whoever changes the game calls [`Games::save`].
    pub(super) fn entry_mut(&mut self, handle: GameHandle) -> Option<&mut OpenGame> {
        self.open.get_mut(&handle)
    }

    /// Opens `record` as a new game, and closes the ones that nothing leads back to.
    pub(super) fn start(&mut self, record: GameRecord, notes: Vec<Note>) -> GameHandle {
        let (first_result, inherited) = (FirstResult::Open, record.timeline.line().to_vec());
        let game = Match::resume(record);
        let handle =
            self.insert(OpenGame { game, notes, link: None, saved: None, first_result, inherited });
        let kept = [Some(handle), self.latest, self.interrupted];
        self.open.retain(|&other, open| kept.contains(&Some(other)) || open.awaits_saving());
        handle
    }

    /// As [`Games::start`], for a game that has no id yet.
    pub(super) fn start_new(
        &mut self,
        record: GameRecord,
        notes: Vec<Note>,
        storage: &mut Storage,
    ) -> GameHandle {
        self.start(GameRecord { id: GameId(storage.random()), ..record }, notes)
    }

    /// Makes `handle` the game that Continue leads to.
    pub(super) fn resume(&mut self, handle: GameHandle) {
        if self.open.get(&handle).is_some_and(OpenGame::matters) {
            self.open.retain(|&other, open| open.matters() || Some(other) == self.interrupted);
            self.latest = Some(handle);
        }
    }

    /// The open game that `saved` is a save of, which is opened if there is none.
    pub(super) fn load(&mut self, saved: Saved) -> GameHandle {
        self.saved_as(saved.id).unwrap_or_else(|| self.insert(OpenGame::of(saved)))
    }

    /// Closes the game whose save was deleted, if it is open.
    pub(super) fn close(&mut self, save: SaveId, storage: &mut Storage) {
        if let Some(handle) = self.saved_as(save) {
            self.open.remove(&handle);
            self.pass_on_continue(handle, storage);
        }
    }

    /// Lets `change` work on a game, and puts what happened into words.
    pub(super) fn play(
        &mut self,
        handle: GameHandle,
        change: impl FnOnce(&mut Match) -> Vec<Event>,
    ) -> Vec<Event> {
        let Some(open) = self.open.get_mut(&handle) else { return Vec::new() };
        let events = change(&mut open.game);
        self.narrate(handle, &events);
        events
    }

    /// Puts what has happened in a game into words.
    pub(super) fn narrate(&mut self, handle: GameHandle, events: &[Event]) {
        if let Some(open) = self.open.get_mut(&handle) {
            open.notes.extend(messages::narrate(events, open.game.setup(), Taught::Everything));
        }
    }

    /// Forgets what was typed ahead in a game.
    pub(super) fn interrupt(&mut self, handle: GameHandle) {
        self.open.entry(handle).and_modify(|open| open.game.interrupt());
    }

    /// Saves a game if it matters and has changed.
    pub(super) fn save(&mut self, handle: GameHandle, storage: &mut Storage) {
        let unsaved = |open: &&mut OpenGame| open.matters() && !open.is_saved();
        let Some(open) = self.open.get_mut(&handle).filter(unsaved) else { return };
        // A result stays in the history when its game is taken up again, unless a friend settles it.
        let earlier =
            open.saved.take().filter(|saved| saved.outcome().is_none() || open.link.is_some());
        let record = open.game.record();
        // Judged once now, so that the statistics need not solve every game again.
        let judge = || Accuracy::of_quick_verdicts(record, &mut Solver::new());
        let is_judged = record.ending().is_some() && !record.aided;
        let saved = Saved {
            id: storage.next_save_id(earlier.as_ref().map(|saved| saved.id)),
            record: record.clone(),
            accuracy: is_judged.then(|| open.game.accuracy().unwrap_or_else(judge)),
            link: open.link.clone().map(Box::new),
            first_result: if open.link.is_some() { FirstResult::Open } else { open.first_result },
            replaces: earlier.map_or_else(Vec::new, |saved| saved.with_replaced()),
        };
        open.saved = Some(Saved { replaces: Vec::new(), ..saved.clone() });
        let (record, id) = (saved.record.clone(), saved.id);
        storage.send(Job::Save(Box::new(saved)));
        let Some(outcome) = record.outcome() else {
            self.latest = Some(handle);
            return;
        };
        if open.first_result == FirstResult::Open {
            open.first_result = FirstResult::CountedAs(id);
            let key = (record.setup.start, record.setup.opponent().clone());
            self.scores.entry(key).or_default().add(outcome, record.setup.home);
            training::count_game(&record, storage);
            // The offer of the next level counts the wins of earlier runs too.
            if game_over::level_above_beaten(&record).is_some() {
                storage.send(Job::ReadHistory);
            }
        }
        self.pass_on_continue(handle, storage);
    }

    /// Saves the games that the connection has changed.
    pub(super) fn save_lent(&mut self, storage: &mut Storage) {
        let changed = self.open.iter().filter(|(_, open)| open.awaits_saving());
        for handle in changed.map(|(&handle, _)| handle).collect::<Vec<_>>() {
            self.save(handle, storage);
        }
    }

    /// Lets Continue lead to the newest unfinished game on the disk, if it leads nowhere.
    pub(super) fn take_latest(&mut self, storage: &mut Storage) {
        if let Some(saved) = storage.take_latest().filter(|_| self.latest.is_none()) {
            self.latest = Some(self.load(saved));
        }
    }

    /// Whether Continue leads to a game with a friend, which another terminal may have finished.
    pub(super) fn may_be_stale(&self) -> bool {
        self.latest.and_then(|handle| self.entry(handle)).is_some_and(|open| open.link.is_some())
    }

    /// Takes over the endings that another terminal has given to open games with friends.
    /// Returns the games that this ended.
    pub(super) fn follow_history(&mut self, storage: &mut Storage) -> Vec<GameHandle> {
        let finished = |(&handle, open): (&GameHandle, &OpenGame)| {
            let ours = open.saved.as_ref().filter(|_| open.game.ending().is_none())?;
            let key = ours.friend_game()?;
            let is_it =
                |saved: &&Saved| saved.outcome().is_some() && saved.friend_game() == Some(key);
            Some((
                handle,
                ours.with_replaced(),
                storage.history()?.games.iter().find(is_it)?.clone(),
            ))
        };
        let mut ended = Vec::new();
        for (handle, obsolete, saved) in self.open.iter().filter_map(finished).collect::<Vec<_>>() {
            let first_result = FirstResult::CountedAs(saved.id);
            self.open.insert(handle, OpenGame { first_result, ..OpenGame::of(saved) });
            storage.send(Job::DeleteUnfinished(obsolete));
            self.pass_on_continue(handle, storage);
            ended.push(handle);
        }
        ended
    }

    /// Saves a friend's finished `copy` of a game in place of ours, unless ours has been deleted.
    /// Returns whether it did.
    pub(super) fn settle(&mut self, copy: GameCopy, storage: &mut Storage) -> bool {
        let GameRecord { id, setup, .. } = &copy.record;
        let is_it =
            |saved: &Saved| saved.friend_game() == Some((*id, setup.home, setup.opponent()));
        let open = self.open.iter().find(|(_, open)| open.saved.as_ref().is_some_and(is_it));
        let Some(handle) = open.map(|(&handle, _)| handle).or_else(|| {
            let saved = storage.history()?.games.iter().find(|saved| is_it(saved))?;
            Some(self.insert(OpenGame::of(saved.clone())))
        }) else {
            return false;
        };
        self.open.entry(handle).and_modify(|open| {
            if open.game.ending().is_some() {
                open.first_result = FirstResult::Counted;
            }
            open.game.adopt(&copy.record);
            open.link = Some(copy.link);
        });
        self.save(handle, storage);
        true
    }

    /// Notes that the player has agreed to run `command`.
    pub(super) fn agree_to_run(&mut self, command: Arc<str>) {
        self.agreed.push(command);
    }

    /// A command that the unfinished game `handle` would run, and that the player has not agreed to.
    pub(super) fn command_to_confirm(&self, handle: GameHandle) -> Option<Arc<str>> {
        let game = self.get(handle).filter(|game| game.ending().is_none())?;
        game.setup().seats.iter().find_map(|seat| match seat {
            Controller::Program(command) if !self.agreed.contains(command) => Some(command.clone()),
            _ => None,
        })
    }

    /// If Continue leads to `handle`, lets it lead to the unfinished game before that one.
    fn pass_on_continue(&mut self, handle: GameHandle, storage: &mut Storage) {
        if self.latest.take_if(|latest| *latest == handle).is_some() {
            storage.send(Job::FindLatest(storage.now()));
            self.take_latest(storage);
        }
    }

    /// The unfinished open game whose latest save is `save`.
    fn saved_as(&self, save: SaveId) -> Option<GameHandle> {
        let has = |open: &OpenGame| {
            open.saved.as_ref().is_some_and(|saved| saved.id == save && saved.outcome().is_none())
        };
        self.open.iter().find(|(_, open)| has(open)).map(|(&handle, _)| handle)
    }

    fn insert(&mut self, open: OpenGame) -> GameHandle {
        let handle = self.newest.advance();
        self.open.insert(handle, open);
        handle
    }
}

impl GameOwner for Games {
    fn open(&mut self, record: GameRecord, link: Option<FriendLink>) -> GameHandle {
        let handle = self.start(record, Vec::new());
        self.open.entry(handle).and_modify(|open| open.link = link);
        handle
    }

    fn record(&self, handle: GameHandle) -> Option<&GameRecord> {
        self.get(handle).map(Match::record)
    }

    fn lend(&mut self, handle: GameHandle) -> Option<(&mut Match, Option<&mut FriendLink>)> {
        self.open.get_mut(&handle).map(|open| (&mut open.game, open.link.as_mut()))
    }
}
