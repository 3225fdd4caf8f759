//! Everything that the two front ends share: play, joined to the store and put into words.

mod dials;
mod entries;
mod exercise;
mod records;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use dials::{Dial, Field, Setting};
pub(crate) use entries::Entry;
pub(crate) use exercise::{Exercise, Offer};
pub(crate) use records::{Listing, bar, group_name, summary};
pub(crate) use table::Table;

use std::collections::HashMap;
use std::io;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::game::Game;
use crate::play::{Engine, Setup};
use crate::store::{
    Change, History, Job, Keeper, Problems, Profile, Report, Settings, Store, Tally, Theme,
};

/// How long leaving waits for the disk.
const PATIENCE: Duration = Duration::from_secs(1);

/// What a front end opens with.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Opening {
    Menu,
    Game {
        setup: Setup,
        size: Sizing,
    },
    /// With no game named, the games take turns.
    Puzzle(Option<Game>),
    Daily(Option<Game>),
}

/// Where the size of an opening game came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sizing {
    Default,
    AsAsked,
    MovedIntoRange,
}

/// Everything that comes from outside, so that tests can fix it.
pub(crate) struct Surroundings {
    /// Decides the computer's choices.
    pub(crate) seed: u64,
    /// Decides the ids of saves, which must differ even when the seed is the same.
    pub(crate) entropy: u64,
    pub(crate) now: fn() -> Timestamp,
    pub(crate) zone: fn() -> TimeZone,
    /// The flags, which win for this run and are not stored.
    pub(crate) theme: Option<Theme>,
    pub(crate) ascii: bool,
    pub(crate) mouse: bool,
}

/// The state of one run of the program.
pub(crate) struct Suite {
    pub(crate) engine: Engine,
    keeper: Keeper,
    ids: Xoshiro256PlusPlus,
    /// The time of the newest save known, which the next one must pass even if the clock does not.
    newest: u64,
    now: fn() -> Timestamp,
    zone: fn() -> TimeZone,
    profile: Profile,
    settings: Settings,
    /// What Continue returns to.
    latest: Option<Table>,
    /// The lesson or puzzle that was left unfinished.
    parked: Option<Exercise>,
    scores: HashMap<Setup, Tally>,
    history: Option<History>,
    trouble: Option<String>,
    problems: Problems,
    share: Option<String>,
}

impl Suite {
    /// Reads the profile and the newest unfinished game, then hands the store to `keep`.
    pub(crate) fn open(
        store: Store,
        outside: Surroundings,
        keep: impl FnOnce(Store) -> io::Result<Keeper>,
    ) -> io::Result<Self> {
        let mut problems = Problems::default();
        let profile = store.profile(&mut problems);
        let latest = store.latest(&mut problems);
        let stored = profile.settings();
        let settings = Settings {
            theme: outside.theme.unwrap_or(stored.theme),
            ascii: outside.ascii || stored.ascii,
            mouse: outside.mouse || stored.mouse,
        };
        Ok(Self {
            engine: Engine::new(outside.seed),
            keeper: keep(store)?,
            ids: Xoshiro256PlusPlus::seed_from_u64(outside.entropy),
            now: outside.now,
            zone: outside.zone,
            profile,
            settings,
            newest: latest.as_ref().map_or(0, |saved| saved.id.millis),
            latest: latest.map(Table::from),
            parked: None,
            scores: HashMap::new(),
            history: None,
            trouble: None,
            problems,
            share: None,
        })
    }

    pub(crate) fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The settings in force.
    pub(crate) fn settings(&self) -> Settings {
        self.settings
    }

    /// Remembers `setup` as the menu's choices for its game.
    pub(crate) fn remember(&mut self, setup: Setup) {
        if self.profile.choices(setup.board.game()) != setup {
            self.change(Change::Choices(setup));
        }
    }

    /// The `not saved` line, for as long as it is true.
    pub(crate) fn trouble(&self) -> Option<String> {
        self.trouble.as_ref().map(|cause| format!("not saved: {cause}"))
    }

    /// What was passed over while looking for the profile and the newest game.
    pub(crate) fn problems(&self) -> Option<String> {
        self.problems.line()
    }

    /// The result of today's puzzle, once it has been attempted.
    pub(crate) fn share(&self) -> Option<&str> {
        self.share.as_deref()
    }

    /// Takes in whatever the store has reported.
    pub(crate) fn collect(&mut self) {
        while let Some(report) = self.keeper.report() {
            match report {
                Report::Trouble(trouble) => self.trouble = trouble,
                Report::History(history) => self.history = Some(history),
                Report::Latest(saved, problems) => {
                    self.latest = self.latest.take().or(saved.map(Table::from));
                    if self.problems.count() == 0 {
                        self.problems = problems;
                    }
                }
            }
        }
    }

    /// Waits a little for the disk, before the program stops or ends.
    pub(crate) fn settle(&mut self) {
        let in_time = self.keeper.settle(PATIENCE);
        self.collect();
        if !in_time {
            self.trouble = Some("the disk is not answering".into());
        }
    }

    fn send(&mut self, job: Job) {
        self.keeper.send(job);
        self.collect();
    }

    fn change(&mut self, change: Change) {
        self.profile.apply(&change);
        self.send(Job::Change(change));
    }
}

#[cfg(test)]
impl Suite {
    /// A suite with a fixed seed and date, which saves in step under `root` or not at all.
    pub(crate) fn for_test(root: Option<&std::path::Path>) -> Self {
        use std::sync::atomic::{AtomicU64, Ordering};
        static COPIES: AtomicU64 = AtomicU64::new(0);
        let outside = Surroundings {
            seed: 1,
            entropy: COPIES.fetch_add(1, Ordering::Relaxed),
            now: || Timestamp::constant(1_800_000_000, 0),
            zone: || TimeZone::UTC,
            theme: None,
            ascii: false,
            mouse: false,
        };
        let store = Store::new(root.map(Into::into), "lab1", root.is_some());
        Self::open(store, outside, |store| Ok(Keeper::in_step(store))).unwrap()
    }
}
