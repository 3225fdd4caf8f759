//! One run of the program, as the two front ends share it. A front end only presents.
//!
//! [`Session`] holds a few owners, each of one kind of state, and passes events between them:
//! [`Games`], [`Training`], [`Friends`], [`Storage`] and the [`Worker`]. What a screen offers, and
//! where each choice leads, is data: a [`Page`] for any list, a [`GameOverChoice`], a
//! [`ReviewAction`] or a [`Prompt`].
//!
//! A front end goes round one loop. It calls [`Session::handle_events`] with its [`Focus`], shows
//! what it finds, sleeps until a key, a wake or [`Session::due`], and passes on what the player chose.

mod best_play;
mod forms;
mod friends;
mod game_over;
mod games;
mod lobby;
mod menu;
mod page;
mod questions;
mod review;
mod settings;
mod storage;
#[cfg(test)]
mod tests;
mod training;
mod worker;

pub(crate) use forms::*;
pub(crate) use friends::{ClockFace, LobbyGoal, daily_score};
pub(crate) use game_over::{GameOver, GameOverChoice};
pub(crate) use lobby::*;
pub(crate) use menu::*;
pub(crate) use page::*;
pub(crate) use questions::Prompt;
pub(crate) use review::{ReviewAction, review_notes};
pub(crate) use settings::*;
pub(crate) use storage::{Storage, day_of};
pub(crate) use training::*;
pub(crate) use worker::{Pacing, Worker};

pub(crate) use crate::net::GameHandle;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::tz::TimeZone;

use crate::game::Mark;
use crate::messages::{self, Note};
use crate::net::{Failure, FriendQuestion, Intent, Tunnel};
use crate::play::{
    Answer, BestPlay, Command, Controller, Event, ForfeitCause, GameRecord, Match, Opening, Puzzle,
    Refusal, Request, Review, Setup, rungs,
};
use crate::solver::Aid;
use crate::store::{Job, Preferences, Store};
use friends::Friends;
use games::Games;
use questions::Question;

/// How often, at most, the menu looks whether another terminal has finished the game it offers.
const STALE_CHECK: Duration = Duration::from_secs(1);

/// Tells a sleeping front end that there is something new. It never blocks.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

/// What the command line asked for.
pub(crate) enum Startup {
    Menu,
    /// With what to say first, and whether the size was left open.
    Game {
        setup: Setup,
        notes: Vec<Note>,
        sized: bool,
    },
    Puzzles(PuzzleSource, Vec<Note>),
    /// One's own puzzle, with the mark of the side that started.
    Puzzle(Puzzle, Mark),
    /// With the way to another host, if that is where friends are met.
    Friends {
        goal: LobbyGoal,
        tunnel: Option<Tunnel>,
        notes: Vec<Note>,
    },
}

/// What the player is looking at. Nothing else is worked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Focus {
    Game(GameHandle),
    Review,
    Exercise,
    Lobby,
}

/// Everything that comes from outside, so that tests can fix it.
pub(crate) struct Environment {
    /// Decides the computer's choices.
    pub(crate) seed: u64,
    /// Decides ids, which must differ even when the seed is the same.
    pub(crate) entropy: u64,
    /// Milliseconds since 1970 began, in UTC.
    pub(crate) clock: fn() -> u64,
    pub(crate) zone: fn() -> TimeZone,
    /// They win for this run, and are not stored.
    pub(crate) flags: Preferences,
    /// They count where the player has set nothing.
    pub(crate) site: Preferences,
    /// The folder in which friends meet.
    pub(crate) meet: PathBuf,
}

/// What the player had open when a challenge called them away, and the shared game would replace.
struct Interruption {
    review: Option<Review>,
}

/// Something that takes the player out of a game with a friend.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Departure {
    /// Starts this game, with these notes said first.
    Start(Box<GameRecord>, Vec<Note>),
    Resume(GameHandle),
    Lobby,
}

/// The state of one run of the program.
pub(crate) struct Session {
    storage: Storage,
    games: Games,
    training: Training,
    friends: Friends,
    worker: Worker,
    review: Option<Review>,
    best_play: Option<BestPlay>,
    question: Option<Question>,
    focus: Option<Focus>,
    interruption: Option<Interruption>,
    /// When the history was last read, unless it is being read now.
    history_read: Option<Instant>,
}

impl Session {
    /// Reads the profile and the newest unfinished game. Other threads call `wake`.
    pub(crate) fn open(
        store: Store,
        environment: Environment,
        pacing: Pacing,
        wake: Wake,
    ) -> io::Result<Self> {
        let mut storage =
            Storage::open(store, &environment, (!pacing.waits).then(|| wake.clone()))?;
        let mut games = Games::default();
        games.take_latest(&mut storage);
        Ok(Self {
            storage,
            games,
            training: Training::default(),
            worker: Worker::new(environment.seed, pacing, wake.clone())?,
            friends: Friends::new(environment.meet, !pacing.waits, wake),
            interruption: None,
            review: None,
            best_play: None,
            question: None,
            focus: None,
            history_read: Some(Instant::now()),
        })
    }

    /// Does what the command line asked for.
    pub(crate) fn begin(&mut self, startup: Startup) -> Result<Destination, Failure> {
        Ok(match startup {
            Startup::Menu => Destination::Menu,
            Startup::Game { setup, notes, .. } => {
                if let Controller::Program(command) = setup.opponent() {
                    self.games.agree_to_run(command.clone());
                }
                self.start(GameRecord::new(setup), notes)
            }
            Startup::Puzzles(source, notes) => {
                let exercise = self.training.seek_puzzle(source, &mut self.storage);
                self.training.notes.extend(notes);
                exercise
            }
            Startup::Puzzle(puzzle, starter) => self.training.pose_own(puzzle, starter),
            Startup::Friends { goal, tunnel, notes } => {
                let lobby = self.friends.meet(goal, tunnel, &mut self.games, &mut self.storage)?;
                self.friends.notes.extend(notes);
                lobby
            }
        })
    }

    /// Takes in whatever has arrived or fallen due, and gets on with what `focus` is waiting for.
    /// Returns where to go, if something from outside calls the player elsewhere.
    pub(crate) fn handle_events(
        &mut self,
        focus: Option<Focus>,
        now: Instant,
    ) -> Option<Destination> {
        self.best_play.take_if(|_| focus != self.focus);
        if let Some(Focus::Game(left)) = std::mem::replace(&mut self.focus, focus)
            && focus != Some(Focus::Game(left))
        {
            self.games.interrupt(left);
        }
        self.follow_storage(now);
        self.training.handle_events(focus, now, &mut self.storage);
        self.friends.handle_events(focus, &mut self.games, &mut self.storage);
        if !self.friends.is_engaged() || focus == Some(Focus::Lobby) {
            (self.interruption, self.games.interrupted) = (None, None);
        }
        let started = Instant::now();
        loop {
            let wanted = self.wanted();
            // An opening needs no pause, since there is no mark of the player's to look at first.
            let pauses = focus.and_then(|focus| self.match_of(focus)).is_some_and(|game| {
                game.awaits_reply()
                    && !game.has_typed_ahead()
                    && !game.timeline().played().is_empty()
            }) && !matches!(wanted, Some(Request::Judge(..)));
            let Some((request, answer)) = self.worker.answer(wanted, pauses, now, started) else {
                break;
            };
            // A program that never ran has not lost: the fault may be this machine's.
            if let Answer::Forfeit(ForfeitCause::Unstarted, why) = answer {
                self.question = Some(Question::StartAgain(why));
                continue;
            }
            match (focus, &mut self.review) {
                _ if matches!(request, Request::BestPlay(..)) => {
                    self.best_play.iter_mut().for_each(|shown| shown.deliver(answer.clone()))
                }
                (Some(Focus::Game(handle)), _) => {
                    self.play(handle, |game| game.deliver(&request, answer))
                }
                (Some(Focus::Review), Some(review)) => review.deliver(&request, answer),
                _ => self.training.deliver(&request, answer, &mut self.storage),
            }
        }
        self.friends.take_destination().inspect(|_| self.question = None)
    }

    /// When to handle events even if nothing arrives.
    pub(crate) fn due(&self) -> Option<Instant> {
        self.worker
            .due()
            .into_iter()
            .chain(self.friends.due(&self.games))
            .chain(self.training.due())
            .min()
    }

    /// The game that is being played in `focus`.
    pub(crate) fn match_of(&self, focus: Focus) -> Option<&Match> {
        match focus {
            Focus::Game(handle) => self.games.get(handle),
            Focus::Exercise => Some(self.training.exercise()?.game()),
            Focus::Review | Focus::Lobby => None,
        }
    }

    /// What has been said about `focus` since the last call.
    pub(crate) fn take_notes(&mut self, focus: Focus) -> Vec<Note> {
        let notes = match focus {
            Focus::Game(handle) => self.games.entry_mut(handle).map(|open| &mut open.notes),
            Focus::Exercise => Some(&mut self.training.notes),
            Focus::Lobby => Some(&mut self.friends.notes),
            Focus::Review => None,
        };
        notes.map(std::mem::take).unwrap_or_default()
    }

    /// Carries out `command` in a game. What comes of it is in [`Session::take_notes`].
    pub(crate) fn act(&mut self, handle: GameHandle, command: Command) {
        if !self.friends.act(handle, command, &mut self.games, &mut self.storage) {
            self.play(handle, |game| game.apply(command));
        }
    }

    /// The aid that is drawn in a game. There is none where the coach is off.
    pub(crate) fn aid_in(&self, handle: GameHandle) -> Aid {
        let is_allowed = self.games.get(handle).is_some_and(|game| game.setup().allows_aid());
        if is_allowed { self.storage.aid() } else { Aid::None }
    }

    /// What `w` does in a game: it switches the aid, or says why not.
    pub(crate) fn switch_aid_in(&mut self, handle: GameHandle) -> Note {
        match self.games.get(handle).map(Match::setup) {
            Some(setup) if setup.allows_aid() => switch_aid(&mut self.storage, setup.board()),
            Some(setup) => messages::refuse(Refusal::NoCoach, setup.board()),
            None => Note::plain(""),
        }
    }

    /// Whether a game with a friend has called the player away from something.
    pub(crate) fn can_go_back(&self) -> bool {
        self.interruption.is_some()
    }

    /// Leaves that game for whatever it interrupted.
    pub(crate) fn go_back(&mut self) -> Destination {
        let Some(Interruption { review }) = self.interruption.take() else {
            return Destination::Menu;
        };
        self.review = review;
        self.friends.leave_game(&mut self.games);
        self.games.interrupted.take().into_iter().for_each(|game| self.games.resume(game));
        Destination::Back
    }

    /// What `n` does in a game: it starts another, or asks first if something would be given up.
    pub(crate) fn new_game(&mut self, handle: GameHandle) -> Option<Destination> {
        let game = self.games.get(handle)?;
        self.question = match game.setup().opponent() {
            Controller::Friend(_) if game.setup().is_watched() => None,
            Controller::Friend(_) => Some(Question::Resign(handle)),
            _ if game.is_under_way() => Some(Question::NewGame(handle)),
            _ => return self.restart(handle),
        };
        self.games.interrupt(handle);
        None
    }

    /// Reviews the game at `index` in the history, or goes back to it if it is unfinished.
    pub(crate) fn open_saved(&mut self, index: usize) -> Option<Destination> {
        let saved = self.storage.history()?.games.get(index)?.clone();
        if saved.outcome().is_some() {
            return Some(self.open_review(&saved.record));
        }
        let handle = self.games.load(saved);
        Some(self.resume(handle))
    }

    /// Asks whether to delete the game at `index` in the history.
    pub(crate) fn propose_deleting(&mut self, index: usize) {
        let saved = self.storage.history().and_then(|history| history.games.get(index));
        self.question = saved.map(|saved| Question::Delete(saved.id));
    }

    /// The game under review.
    pub(crate) fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    /// The question that is waiting for an answer.
    pub(crate) fn prompt(&self) -> Option<Prompt> {
        self.open_question()?.prompt(self.focus == Some(Focus::Lobby))
    }

    /// Answers the question, or with `None` backs out of it. Returns where that leads.
    pub(crate) fn answer(&mut self, yes: Option<bool>) -> Option<Destination> {
        let question = self.open_question()?;
        self.question = None;
        question.answer(yes, self)
    }

    /// Declines the challenge that is being asked about, and every later one from that login.
    pub(crate) fn ignore_challenger(&mut self) {
        if let Some(FriendQuestion::Challenge { from, .. }) = self.friends.question().cloned() {
            self.friends.intend(Intent::Answer(false), &mut self.games);
            self.friends.notes.push(settings::ignore(&from, true, &mut self.storage));
        }
    }

    /// Keeps what the player is doing, for after the game that they have just accepted.
    fn note_interruption(&mut self) {
        if self.interruption.is_none() && !self.friends.has_focus() {
            self.interruption = Some(Interruption { review: self.review.clone() });
            if let Some(Focus::Game(handle)) = self.focus {
                self.games.interrupted = Some(handle);
            }
        }
    }

    /// Starts `record` at this keyboard, with `notes` to be said first.
    fn start(&mut self, record: GameRecord, notes: Vec<Note>) -> Destination {
        self.ask_or_depart(Departure::Start(record.into(), notes))
    }

    /// Another game like `handle`.
    fn restart(&mut self, handle: GameHandle) -> Option<Destination> {
        let setup = self.games.get(handle)?.setup().clone();
        match rung_of(&setup) {
            Some(index) => self.open_rung(index),
            None => Some(self.start(GameRecord::new(setup), Vec::new())),
        }
    }

    /// Takes on the rung at `index`, after asking for the side if that is part of it.
    fn open_rung(&mut self, index: usize) -> Option<Destination> {
        if !rungs().get(index)?.choose {
            return training::ladder::start(index, true, self);
        }
        self.question = Some(Question::Side(index));
        None
    }

    /// Goes back to a game, and to the friend if it has one.
    fn resume(&mut self, handle: GameHandle) -> Destination {
        self.ask_or_depart(Departure::Resume(handle))
    }

    /// Carries out `departure`, unless it leaves a running clock: then that game is shown, with a
    /// question.
    fn ask_or_depart(&mut self, departure: Departure) -> Destination {
        let left =
            self.friends.timed_game(&self.games).filter(|&it| departure != Departure::Resume(it));
        let Some((handle, game)) = left.and_then(|it| Some((it, self.games.get(it)?))) else {
            return self.depart(departure);
        };
        let friend = messages::opponent(game.setup().opponent());
        self.question = Some(Question::Abandon(handle, friend, departure.into()));
        Destination::Game(handle)
    }

    fn depart(&mut self, departure: Departure) -> Destination {
        let Self { games, friends, storage, .. } = self;
        match departure {
            Departure::Start(record, notes) => {
                friends.leave_game(games);
                Destination::Game(games.start_new(*record, notes, storage))
            }
            Departure::Resume(handle) => {
                games.resume(handle);
                friends.rejoin(handle, games, storage);
                Destination::Game(handle)
            }
            Departure::Lobby => friends.enter_lobby(games, storage),
        }
    }

    fn open_review(&mut self, record: &GameRecord) -> Destination {
        self.review = Some(Review::new(record.setup.clone(), &record.timeline));
        Destination::Review
    }

    /// Lets `change` work on a game, then tells the friend and saves it.
    fn play(&mut self, handle: GameHandle, change: impl FnOnce(&mut Match) -> Vec<Event>) {
        let events = self.games.play(handle, change);
        if let Some(game) = self.games.get(handle).filter(|_| events.contains(&Event::Show)) {
            let (setup, start) = (game.setup().clone(), game.position());
            self.best_play = Some(BestPlay::new(setup, start, vec![Opening::Best]));
        }
        self.friends.tell(handle, &events, &mut self.games, &mut self.storage);
        self.games.save(handle, &mut self.storage);
    }

    /// Passes on what the store has read.
    fn follow_storage(&mut self, now: Instant) {
        if self.focus.is_none()
            && self.games.may_be_stale()
            && self.history_read.take_if(|read| now >= *read + STALE_CHECK).is_some()
        {
            self.storage.send(Job::ReadHistory);
        }
        self.storage.collect();
        self.games.take_latest(&mut self.storage);
        if self.storage.take_new_history() {
            self.history_read = Some(now);
            let ended = self.games.follow_history(&mut self.storage);
            self.friends.follow_history(&ended, &mut self.games, &mut self.storage);
        }
    }

    fn wanted(&self) -> Option<Request> {
        let Some(focus) = self.focus else { return self.training.background_request() };
        if self.own_question().is_some() {
            return None;
        } else if let Some(line) = self.best_play.as_ref().and_then(BestPlay::wanted) {
            return Some(line);
        }
        match focus {
            Focus::Game(handle) => self.games.get(handle)?.wanted(),
            Focus::Review => self.review.as_ref()?.wanted(),
            Focus::Exercise => self.training.wanted(),
            Focus::Lobby => None,
        }
    }

    /// The question, unless it is a friend's. No game goes on until it is answered.
    fn own_question(&self) -> Option<Question> {
        let is_open = |question: &Question| match *question {
            Question::Resign(handle) | Question::Abandon(handle, ..) => {
                self.games.get(handle).is_some_and(|game| game.ending().is_none())
            }
            _ => true,
        };
        self.question.clone().filter(is_open).or_else(|| {
            let Focus::Game(handle) = self.focus? else { return None };
            self.games.command_to_confirm(handle).map(Question::Run)
        })
    }

    fn open_question(&self) -> Option<Question> {
        let visible = || self.friends.asks_visibility(&self.storage).then_some(Question::Visible);
        let of_friend = || self.friends.question().filter(|_| !self.is_busy());
        self.own_question().or_else(|| of_friend().cloned().map(Question::Friend)).or_else(visible)
    }

    /// Whether the clock of a timed run is running. News from friends waits until it stops.
    fn is_busy(&self) -> bool {
        self.training.is_clock_running()
    }
}

/// What the front ends need of friends.
impl Session {
    /// Goes to the lobby, after a question if that leaves a running clock.
    pub(crate) fn enter_lobby(&mut self) -> Destination {
        self.ask_or_depart(Departure::Lobby)
    }

    /// What the player must be told on any screen, such as a loss on time, until it is dismissed.
    pub(crate) fn notice(&self) -> Option<&str> {
        self.friends.notice.as_deref().filter(|_| !self.is_busy())
    }

    /// Notes that the player has seen the [`Session::notice`], if one was shown.
    pub(crate) fn dismiss_notice(&mut self) {
        if !self.is_busy() {
            self.friends.notice = None;
        }
    }

    /// Whether the bell is to ring, once.
    pub(crate) fn take_bell(&mut self) -> bool {
        !self.is_busy() && self.friends.take_bell(&self.storage)
    }
}

#[cfg(test)]
impl Environment {
    /// A fixed seed and date, and a meeting folder that does not exist.
    pub(crate) fn for_test() -> Self {
        use std::sync::atomic::{AtomicU64, Ordering};
        static COPIES: AtomicU64 = AtomicU64::new(0);
        Self {
            seed: 1,
            entropy: COPIES.fetch_add(1, Ordering::Relaxed),
            clock: || 1_800_000_000_000,
            zone: || TimeZone::UTC,
            flags: Preferences::default(),
            site: Preferences::default(),
            meet: "/nowhere".into(),
        }
    }
}

#[cfg(test)]
impl Session {
    /// A session that waits for every answer, and saves under `root` or not at all.
    pub(crate) fn for_test(root: Option<&std::path::Path>, pause: Duration) -> Self {
        let mut environment = Environment::for_test();
        environment.flags.set(crate::store::Switch::Save, Some(root.is_some()));
        let store = Store::new(root.map(Into::into), "lab1");
        Self::open(store, environment, Pacing { pause, waits: true }, Arc::new(|| {})).unwrap()
    }
}
