//! Everything that the two front ends share. The session owns the live games, joins them to the
//! thinker, the store and friends, and puts what happens into words. A front end only presents.

mod entries;
mod exercise;
mod forms;
mod game_over;
mod games;
mod ladder;
mod lobby;
mod questions;
mod records;
mod reviewing;
mod settings;
mod shared;
mod shelves;
#[cfg(test)]
mod tests;
mod thinker;
mod thinking;
mod training;

pub(crate) use entries::Entry;
pub(crate) use exercise::{Exercise, Offer};
pub(crate) use forms::{Field, Form, Selector};
pub(crate) use game_over::{GameOverChoice, is_feat};
pub(crate) use games::GameId;
pub(crate) use lobby::{LobbyGoal, Visitor};
pub(crate) use questions::Prompt;
pub(crate) use settings::Setting;
pub(crate) use shelves::{Item, TrainingList};
pub(crate) use thinking::{Focus, Pacing};
pub(crate) use training::{PuzzleSource, day_of};

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::tz::TimeZone;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::game::{Mark, Position};
use crate::messages::Note;
use crate::net::{Failure, Tunnel};
use crate::play::{Controller, Match, Puzzle, Review, Setup};
use crate::store::{
    Change, History, Job, Preferences, Problems, Profile, Report, Saver, Settings, Store, Switch,
    Tally,
};
use games::LiveGame;
use lobby::Meeting;
use questions::Question;
use thinking::Thinking;
use training::Training;

/// How long leaving waits for a disk that finishes nothing.
const WAIT_TIMEOUT: Duration = Duration::from_secs(10);

/// Tells a sleeping front end that there is something to handle events to. It never blocks.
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

/// What a front end is to show next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    Menu,
    Game(GameId),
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

/// The state of one run of the program.
pub(crate) struct Session {
    outside: Environment,
    wake: Wake,
    /// When the front end last attended.
    now: Instant,
    ids: Xoshiro256PlusPlus,
    thinking: Thinking,

    saver: Saver,
    profile: Profile,
    settings: Settings,
    history: Option<History>,
    trouble: Option<String>,
    problems: Problems,
    /// The time of the newest save known, which the next one must pass even if the clock does not.
    newest: u64,

    games: BTreeMap<GameId, LiveGame>,
    /// The unfinished game in which the player moved last.
    latest: Option<GameId>,
    /// The results of this run, by starting position and opponent.
    scores: HashMap<(Position, Controller), Tally>,
    /// The commands that the player has agreed to run.
    trusted: Vec<Arc<str>>,
    review: Option<Review>,
    training: Training,
    meeting: Meeting,
    question: Option<Question>,
}

impl Session {
    /// Reads the profile and the newest unfinished game. Other threads call `wake`.
    pub(crate) fn open(
        mut store: Store,
        outside: Environment,
        pacing: Pacing,
        wake: Wake,
    ) -> io::Result<Self> {
        let mut problems = Problems::default();
        let profile = store.profile(&mut problems);
        let latest = store.latest((outside.clock)(), &mut problems);
        let settings = Settings::of(&[outside.flags, profile.preferences(), outside.site]);
        store.set_writable(settings.is_on(Switch::Save));
        let saved = wake.clone();
        let mut session = Self {
            now: Instant::now(),
            ids: Xoshiro256PlusPlus::seed_from_u64(outside.entropy),
            thinking: Thinking::new(outside.seed, pacing, wake.clone())?,
            saver: if pacing.waits {
                Saver::in_step(store)
            } else {
                Saver::background(store, move || saved())?
            },
            outside,
            wake,
            profile,
            settings,
            history: None,
            trouble: None,
            problems,
            newest: latest.as_ref().map_or(0, |saved| saved.id.millis),
            games: BTreeMap::new(),
            latest: None,
            scores: HashMap::new(),
            trusted: Vec::new(),
            review: None,
            training: Training::default(),
            meeting: Meeting::default(),
            question: None,
        };
        session.latest = latest.map(|saved| session.load(saved));
        Ok(session)
    }

    /// Does what the command line asked for.
    pub(crate) fn begin(&mut self, opening: Startup) -> Result<Destination, Failure> {
        Ok(match opening {
            Startup::Menu => Destination::Menu,
            Startup::Game { setup, notes, .. } => {
                if let Controller::Program(command) = setup.opponent() {
                    self.trusted.push(command.clone());
                }
                self.start(Match::new(setup), notes)
            }
            Startup::Puzzles(quest, notes) => {
                let exercise = self.seek_puzzle(quest);
                self.training.notes.extend(notes);
                exercise
            }
            Startup::Puzzle(puzzle, starter) => self.pose_own(puzzle, starter),
            Startup::Friends { goal, tunnel, notes } => {
                let lobby = self.meet(goal, tunnel)?;
                self.meeting.notes.extend(notes);
                lobby
            }
        })
    }

    pub(crate) fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The settings in force.
    pub(crate) fn settings(&self) -> Settings {
        self.settings
    }

    /// The `not saved` line, for as long as it is true.
    pub(crate) fn trouble(&self) -> Option<String> {
        self.trouble.as_ref().map(|cause| format!("not saved: {cause}"))
    }

    /// What was passed over while looking for the profile and the newest game.
    pub(crate) fn problems(&self) -> Option<String> {
        self.problems.line()
    }

    /// What has been said about `focus` since the last call.
    pub(crate) fn take_notes(&mut self, focus: Focus) -> Vec<Note> {
        let notes = match focus {
            Focus::Game(id) => self.games.get_mut(&id).map(|live| &mut live.notes),
            Focus::Exercise => Some(&mut self.training.notes),
            Focus::Lobby => Some(&mut self.meeting.notes),
            Focus::Review => None,
        };
        notes.map(std::mem::take).unwrap_or_default()
    }

    /// Waits for the disk, before the program stops or ends. `slow` is called if that takes long.
    pub(crate) fn settle(&mut self, slow: impl FnOnce()) {
        let in_time = self.saver.settle(WAIT_TIMEOUT, slow);
        self.collect();
        if !in_time {
            self.trouble = Some("the disk is not answering".into());
        }
    }

    /// Takes in whatever the store has reported.
    fn collect(&mut self) {
        while let Some(report) = self.saver.report() {
            match report {
                Report::Trouble(trouble) => self.trouble = trouble,
                Report::History(history) => {
                    self.recall(&history);
                    self.history = Some(history);
                }
                Report::Latest(saved, problems) => {
                    self.latest = self.latest.or_else(|| saved.map(|saved| self.load(*saved)));
                    if self.problems.count() == 0 {
                        self.problems = problems;
                    }
                }
            }
        }
    }

    fn send(&mut self, job: Job) {
        self.saver.send(job);
        self.collect();
    }

    fn change(&mut self, change: Change) {
        self.profile.apply(&change);
        self.send(Job::Change(change));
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
        let mut outside = Environment::for_test();
        outside.flags.set(Switch::Save, Some(root.is_some()));
        let store = Store::new(root.map(Into::into), "lab1");
        Self::open(store, outside, Pacing { pause, waits: true }, Arc::new(|| {})).unwrap()
    }
}
