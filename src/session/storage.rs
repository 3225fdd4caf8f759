//! What is stored about the player, as this run sees it, and the way to change it.
//!
//! Other terminals may change the profile too. So the one here is the file as the store last read
//! it, with this run's later changes made again on top. No key waits for the disk.

use std::io;
use std::time::Duration;

use jiff::tz::TimeZone;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Environment, Wake};
use crate::solver::Aid;
use crate::store::{
    Change, History, Job, Problems, Profile, Report, SaveId, Saved, Saver, Settings, Store, Switch,
};

/// How long leaving waits for a disk that finishes nothing.
const DISK_TIMEOUT: Duration = Duration::from_secs(10);

/// The number of the UTC day that holds this many milliseconds since 1970 began.
pub(crate) fn day_of(millis: u64) -> i64 {
    (millis / (24 * 60 * 60 * 1000)) as i64
}

/// The profile, the settings in force and the history, with the thread that writes them.
pub(crate) struct Storage {
    saver: Saver,
    profile: Profile,
    /// The changes that were not yet in the file when it was last read, and how many were.
    recent_changes: Vec<Change>,
    earlier_changes: usize,
    /// How far the last attempt at a puzzle moved the rating.
    rating_step: i32,
    settings: Settings,
    history: Option<History>,
    /// Whether the history has been read since [`Storage::take_new_history`] was called.
    has_new_history: bool,
    /// How many readings of the history have come in.
    pub(super) readings: u64,
    /// How many times a game has been saved or deleted.
    pub(super) edits: u64,
    /// What `edits` was when the history was asked for, until it has been read.
    reading_since: Option<u64>,
    /// Whether a game at this keyboard has been saved since then, so that no screen shows `history`.
    is_history_stale: bool,
    /// The newest unfinished game on the disk, until it is taken.
    latest: Option<Saved>,
    save_error: Option<String>,
    problems: Problems,
    /// The time of the newest save known, which the next one must pass even if the clock does not.
    newest: u64,
    ids: Xoshiro256PlusPlus,
    clock: fn() -> u64,
    zone: fn() -> TimeZone,
}

impl Storage {
    /// Reads the profile and the newest unfinished game. With a `wake`, a thread does the writing.
    pub(super) fn open(
        mut store: Store,
        outside: &Environment,
        wake: Option<Wake>,
    ) -> io::Result<Self> {
        let mut problems = Problems::default();
        let profile = store.profile(&mut problems);
        let latest = store.latest((outside.clock)(), &mut problems);
        let settings = Settings::of(&[outside.flags, profile.preferences(), outside.site]);
        store.set_writable(settings.is_on(Switch::Save));
        Ok(Self {
            saver: match wake {
                Some(wake) => Saver::background(store, move || wake())?,
                None => Saver::blocking(store),
            },
            profile,
            recent_changes: Vec::new(),
            earlier_changes: 0,
            rating_step: 0,
            settings,
            history: None,
            has_new_history: false,
            readings: 0,
            edits: 0,
            reading_since: None,
            is_history_stale: false,
            newest: latest.as_ref().map_or(0, |saved| saved.id.millis),
            latest,
            save_error: None,
            problems,
            ids: Xoshiro256PlusPlus::seed_from_u64(outside.entropy),
            clock: outside.clock,
            zone: outside.zone,
        })
    }

    /// The player's choices and progress.
    pub(crate) fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The settings in force.
    pub(crate) fn settings(&self) -> Settings {
        self.settings
    }

    /// Whether the counting aid is on.
    pub(crate) fn shows_aid(&self) -> bool {
        self.settings.is_on(Switch::Aid)
    }

    /// What is drawn to help in a game or a review.
    pub(crate) fn aid(&self) -> Aid {
        if self.shows_aid() { Aid::Table } else { Aid::None }
    }

    /// Every game, once [`Storage::read_history`] has been answered.
    pub(crate) fn history(&self) -> Option<&History> {
        self.history.as_ref()
    }

    /// Asks for the history afresh. It is `None` until it has been read.
    pub(crate) fn read_history(&mut self) {
        self.history = None;
        self.send(Job::ReadHistory);
    }

    /// The `not saved` line, for as long as it is true.
    pub(crate) fn save_error(&self) -> Option<String> {
        self.save_error.as_ref().map(|cause| format!("not saved: {cause}"))
    }

    /// What was passed over while looking for the profile and the newest game.
    pub(crate) fn problems(&self) -> Option<String> {
        self.problems.line()
    }

    /// The time zone that dates are shown in.
    pub(crate) fn zone(&self) -> TimeZone {
        (self.zone)()
    }

    /// Milliseconds since 1970 began, in UTC.
    pub(crate) fn now(&self) -> u64 {
        (self.clock)()
    }

    /// The number of today, by UTC.
    pub(crate) fn today(&self) -> i64 {
        day_of(self.now())
    }

    /// Waits for the disk, before the program stops or ends. `slow` is called if that takes long.
    pub(crate) fn flush(&mut self, slow: impl FnOnce()) {
        let in_time = self.saver.flush(DISK_TIMEOUT, slow);
        self.collect();
        if !in_time {
            self.save_error = Some("the disk is not answering".into());
        }
    }

    /// Changes the profile, now and for later runs.
    pub(super) fn change(&mut self, change: Change) {
        match change {
            Change::Theme(theme) => self.settings.theme = theme,
            Change::Switch(switch, on) => self.settings.set(switch, on),
            _ => {}
        }
        self.apply(change.clone());
        self.send(Job::Change(change));
    }

    /// Asks for what other terminals have changed in the profile.
    pub(super) fn reread_profile(&mut self) {
        self.saver.reread_profile();
        self.collect();
    }

    /// How far this run's last attempt at a puzzle moved the stored rating.
    pub(super) fn rating_step(&self) -> i32 {
        self.rating_step
    }

    /// Deletes the game that was saved as `id`. Returns whether the history had it.
    pub(super) fn delete(&mut self, id: SaveId) -> bool {
        let Some(History { games, .. }) = &mut self.history else { return false };
        let Some(saved) = games.extract_if(.., |saved| saved.id == id).next() else { return false };
        // Two terminals that continue one game make two games of it, with one id.
        let game = saved.record.id;
        let is_last = games.iter().all(|other| other.record.id != game);
        self.send(match saved.outcome() {
            Some(_) => Job::DeleteFinished(Box::new(saved)),
            None => Job::DeleteUnfinished(saved.with_replaced()),
        });
        if is_last {
            self.change(Change::GamesDeleted([game].into()));
        }
        true
    }

    /// Hands `job` to the store.
    pub(super) fn send(&mut self, job: Job) {
        let is_save = matches!(job, Job::Save(_));
        self.is_history_stale |= matches!(&job, Job::Save(saved) if saved.link.is_none());
        match job {
            Job::Save(_) | Job::DeleteUnfinished(_) | Job::DeleteFinished(_) => self.edits += 1,
            // The reading that is under way will do, and a second would double the memory.
            Job::ReadHistory if self.reading_since == Some(self.edits) => return self.collect(),
            Job::ReadHistory => {
                self.reading_since = Some(self.edits);
                // So would keeping the old history meanwhile.
                if std::mem::take(&mut self.is_history_stale) {
                    self.history = None;
                }
            }
            Job::Change(_) | Job::FindLatest(_) => {}
        }
        self.saver.send(job);
        if is_save && self.profile.mistakes().is_up_to_date() {
            self.change(Change::GameSaved);
        }
        self.collect();
    }

    /// A number for an id, which owes nothing to `--seed`.
    pub(super) fn random(&mut self) -> u64 {
        self.ids.random()
    }

    /// An id that sorts after every save known, `earlier` included.
    pub(super) fn next_save_id(&mut self, earlier: Option<SaveId>) -> SaveId {
        let (clock, known) = (self.now(), earlier.map_or(0, |id| id.millis).max(self.newest));
        let is_ahead = (clock..clock.saturating_add(SaveId::SKEW)).contains(&known);
        self.newest = if is_ahead { known + 1 } else { clock };
        SaveId { millis: self.newest, nonce: self.random() }
    }

    /// The newest unfinished game, once each time that it has been looked for.
    pub(super) fn take_latest(&mut self) -> Option<Saved> {
        self.latest.take()
    }

    /// Whether the history has been read since this was last asked.
    pub(super) fn take_new_history(&mut self) -> bool {
        std::mem::take(&mut self.has_new_history)
    }

    /// Takes in whatever the store has reported.
    pub(super) fn collect(&mut self) {
        while let Some(report) = self.saver.report() {
            match report {
                Report::SaveError(save_error) => self.save_error = save_error,
                Report::History(history) => {
                    (self.history, self.has_new_history) = (Some(history), true);
                    (self.readings, self.reading_since) = (self.readings + 1, None);
                }
                Report::Profile(profile, changes) => self.follow_profile(*profile, changes),
                Report::Latest(saved, problems) => {
                    self.latest = saved.map(|saved| *saved);
                    if self.problems.count() == 0 {
                        self.problems = problems;
                    }
                }
            }
        }
    }

    /// Takes the `stored` profile, which has this many of this run's `changes` in it.
    fn follow_profile(&mut self, stored: Profile, changes: usize) {
        let included = changes - std::mem::replace(&mut self.earlier_changes, changes);
        self.profile = stored;
        for change in std::mem::take(&mut self.recent_changes).into_iter().skip(included) {
            self.apply(change);
        }
    }

    fn apply(&mut self, change: Change) {
        let before = self.profile.rating().points();
        self.profile.apply(&change);
        if matches!(change, Change::Puzzle { .. } | Change::Daily { .. }) {
            self.rating_step = i32::from(self.profile.rating().points()) - i32::from(before);
        }
        self.recent_changes.push(change);
    }
}
