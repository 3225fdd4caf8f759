//! The data folder, and the writes that are still pending.
//!
//! A save is never rewritten. Each one gets a new name, and only then is the one before it
//! removed, so two copies that continue the same game fork it and neither overwrites the other.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs, io, mem};

use super::errors::{RecordError, cause};
use super::history::{self, GAMES, HISTORY, Pending};
use super::record::encode_deletion;
use super::{
    Change, FirstResult, History, Problems, Profile, SaveId, Saved, Switch, files, format,
};
use crate::os;
use crate::text::printable;

const PROFILE: &str = "profile.json";
const MAX_PROFILE: usize = 1 << 20;

/// Something asked of the store.
#[derive(Debug)]
pub(crate) enum Job {
    Save(Box<Saved>),
    /// Removes these saves of an unfinished game.
    DeleteUnfinished(Vec<SaveId>),
    /// Deletes a finished game.
    DeleteFinished(Box<Saved>),
    Change(Change),
    /// With the time now, in milliseconds.
    FindLatest(u64),
    ReadHistory,
}

/// An answer from the store.
#[derive(Debug)]
pub(crate) enum Report {
    /// Why something is not saved, or `None` if everything is.
    SaveError(Option<String>),
    Latest(Option<Box<Saved>>, Problems),
    History(History),
    /// The profile as it was on the disk, with this many of this store's changes in it.
    Profile(Box<Profile>, usize),
}

/// Reads and writes the data folder. What cannot be written is kept, is tried again with every
/// later job, and shows in what is read meanwhile.
pub(crate) struct Store {
    root: Option<PathBuf>,
    log: String,
    writable: bool,
    /// How many writes have been tried, which shows another thread that the disk still answers.
    pub(super) attempts: Arc<AtomicU64>,
    /// Whether old drafts have been removed, which follows the first write.
    drafts_removed: bool,
    unwritten: Vec<Saved>,
    obsolete: Vec<SaveId>,
    /// Finished games that are in the history, and no longer need their own files.
    logged: Vec<SaveId>,
    deleted: Vec<SaveId>,
    changes: Vec<Change>,
    changes_written: usize,
    /// The profile as it was last read, with `changes_written` as it was then.
    last_read: Option<(Profile, usize)>,
    /// Whether that has changed since it was last reported.
    is_profile_new: bool,
}

impl Store {
    /// A store in `root`, if there is such a place.
    pub(crate) fn new(root: Option<PathBuf>, host: &str) -> Self {
        let safe = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
        let host: String = host.chars().take(64).map(safe).collect();
        Self {
            root,
            log: format!("{}.jsonl", if host.is_empty() { "host" } else { &host }),
            writable: true,
            attempts: Arc::default(),
            drafts_removed: false,
            unwritten: Vec::new(),
            obsolete: Vec::new(),
            logged: Vec::new(),
            deleted: Vec::new(),
            changes: Vec::new(),
            changes_written: 0,
            last_read: None,
            is_profile_new: false,
        }
    }

    /// Unless `writable`, nothing is written.
    pub(crate) fn set_writable(&mut self, writable: bool) {
        self.writable = writable;
    }

    /// The stored profile, or a fresh one if there is none that can be read.
    pub(crate) fn profile(&self, problems: &mut Problems) -> Profile {
        let read = self.root.as_deref().map(read_profile).transpose();
        read.inspect_err(|error| problems.add(PROFILE, error)).ok().flatten().unwrap_or_default()
    }

    /// Reads the profile again, since another terminal may have changed it.
    pub(super) fn reread_profile(&mut self) {
        if let Some(Ok(profile)) = self.root.as_deref().map(read_profile) {
            self.note_profile(profile);
        }
    }

    /// The profile that the last reading or change found on the disk, unless it has been reported.
    pub(super) fn profile_report(&mut self) -> Option<Report> {
        let is_new = mem::take(&mut self.is_profile_new);
        let (profile, changes) = self.last_read.as_ref().filter(|_| is_new)?;
        Some(Report::Profile(Box::new(profile.clone()), *changes))
    }

    /// The unfinished game played last, as of `now` in milliseconds.
    pub(crate) fn latest(&self, now: u64, problems: &mut Problems) -> Option<Saved> {
        history::latest(self.root.as_deref(), self.pending(), now, problems)
    }

    /// Every game.
    pub(crate) fn history(&self) -> History {
        self.reading()()
    }

    /// The reading of every game, which can be left to another thread.
    pub(super) fn reading(&self) -> impl FnOnce() -> History + Send + use<> {
        let (root, pending) = (self.root.clone(), self.pending());
        move || history::all(root.as_deref(), pending)
    }

    /// The folder, if there is one that may be written to.
    pub(super) fn own_root(&self) -> io::Result<&Path> {
        let root = self.root.as_deref().ok_or(io::Error::other("there is no home folder"))?;
        match os::is_ours(root) {
            true => Ok(root),
            false => Err(io::Error::other(format!("another user owns {}", root.display()))),
        }
    }

    /// Does the writing in `jobs`, and only the last of several saves of one game. The reading
    /// is handed back with the report, so that it can wait for later writes.
    pub(super) fn write(&mut self, jobs: impl IntoIterator<Item = Job>) -> (Report, Vec<Job>) {
        let (mut reads, mut flush) = (Vec::new(), self.writable);
        for job in jobs {
            match job {
                Job::Save(saved) => self.take(*saved),
                Job::DeleteUnfinished(ids) => {
                    let ids = self.withdraw(ids);
                    self.obsolete.extend(ids);
                }
                Job::DeleteFinished(saved) => {
                    let ids = self.withdraw(saved.with_replaced());
                    // A game with a friend may be in the history under each of its ids.
                    self.deleted
                        .extend(ids.iter().filter(|&&id| id == saved.id || saved.link.is_some()));
                    self.obsolete.extend(ids);
                }
                Job::Change(change) => {
                    // The choice to stop saving is itself the last thing saved.
                    if let Change::Switch(Switch::Save, on) = change {
                        (self.writable, flush) = (on, flush || on);
                    }
                    self.changes.push(change);
                }
                read => reads.push(read),
            }
        }
        let failure = flush.then(|| self.flush().err()).flatten();
        (Report::SaveError(failure.map(|error| printable(&cause(&error), 200))), reads)
    }

    /// Takes on a save. A game that is finished again keeps its first result, if that still exists.
    fn take(&mut self, mut saved: Saved) {
        saved.replaces = self.withdraw(saved.replaces);
        if saved.outcome().is_some() && saved.first_result != FirstResult::Open {
            let games =
                history::games(self.root.as_deref(), self.pending(), &mut Problems::default());
            let is_first_result = |game: &Saved| match saved.first_result {
                FirstResult::CountedAs(id) => {
                    game.id == id || game.first_result == saved.first_result
                }
                _ => game.record.setup == saved.record.setup,
            };
            if games.0.iter().filter(|game| game.outcome().is_some()).any(is_first_result) {
                return self.obsolete.extend(saved.replaces);
            }
        }
        self.unwritten.push(saved);
    }

    /// Drops those of `ids` that were never written, and gives the saves on disk behind them all.
    fn withdraw(&mut self, mut ids: Vec<SaveId>) -> Vec<SaveId> {
        while let Some(at) = self.unwritten.iter().position(|saved| ids.contains(&saved.id)) {
            let dropped = self.unwritten.remove(at);
            ids.retain(|id| !dropped.with_replaced().contains(id));
            ids.extend(dropped.replaces);
        }
        ids
    }

    fn note_profile(&mut self, profile: Profile) {
        let read = Some((profile, self.changes_written));
        self.is_profile_new |= self.last_read != read;
        self.last_read = read;
    }

    fn pending(&self) -> Pending {
        let replaced = self.unwritten.iter().flat_map(|saved| &saved.replaces);
        let gone = replaced.chain(&self.obsolete).chain(&self.deleted).copied().collect();
        Pending { games: self.unwritten.clone(), gone }
    }

    /// Tries every pending write, and gives the first failure.
    fn flush(&mut self) -> io::Result<()> {
        let (mut outcome, mut wrote) = (Ok(()), false);
        let root = self.own_root().map(Path::to_path_buf);
        let mut attempt = |write: &mut dyn FnMut(&Path) -> io::Result<()>| {
            let result =
                root.as_deref().map_err(|why| io::Error::other(cause(why))).and_then(write);
            self.attempts.fetch_add(1, Ordering::Relaxed);
            let done = result.is_ok();
            wrote |= done;
            outcome = mem::replace(&mut outcome, Ok(())).and(result);
            done
        };
        let (log, obsolete, logged) = (&self.log, &mut self.obsolete, &mut self.logged);
        self.unwritten.retain(|saved| {
            !attempt(&mut |root| {
                logged.extend(save(root, log, saved)?.then_some(saved.id));
                obsolete.extend(&saved.replaces);
                Ok(())
            })
        });
        self.deleted.retain(|&id| {
            !attempt(&mut |root| {
                files::append(&root.join(HISTORY).join(log), &encode_deletion(id)?)
            })
        });
        let mut stays = |id: &SaveId| !attempt(&mut |root| files::remove(&file_of(root, *id)));
        obsolete.retain(&mut stays);
        // Until the earlier saves are gone, only these files keep Continue from offering them.
        logged.retain(|id| !obsolete.is_empty() || stays(id));
        let mut edited = None;
        if !self.changes.is_empty() {
            attempt(&mut |root| {
                // Or two terminals could each read it, and one write over the other's change.
                let _lock = files::make_folder(root).map(|()| os::lock_folder(root))?;
                edit_profile(root, &self.changes).map(|before| edited = Some(before))
            });
        }
        if let Some(before) = edited {
            self.note_profile(before);
            self.changes_written += mem::take(&mut self.changes).len();
        }
        if let Some(root) =
            root.ok().filter(|_| wrote && !mem::replace(&mut self.drafts_removed, true))
        {
            [root.join(GAMES), root.join(HISTORY), root]
                .iter()
                .for_each(|at| files::remove_old_drafts(at));
        }
        outcome
    }
}

fn file_of(root: &Path, id: SaveId) -> PathBuf {
    root.join(GAMES).join(format!("{id}.json"))
}

/// Writes one save, and tells whether it went into the history as well.
fn save(root: &Path, log: &str, saved: &Saved) -> io::Result<bool> {
    let bytes = saved.encode()?;
    files::write(&file_of(root, saved.id), &bytes)?;
    // A finished game counts from its own file too, so a failed append loses nothing.
    Ok(saved.outcome().is_some() && files::append(&root.join(HISTORY).join(log), &bytes).is_ok())
}

pub(super) fn read_profile(root: &Path) -> Result<Profile, RecordError> {
    match files::read(&root.join(PROFILE), MAX_PROFILE) {
        Err(RecordError::Io(error)) if files::is_absent(&error) => Ok(Profile::default()),
        bytes => format::parse(&bytes?, Profile::VERSION, |profile: &Profile| profile.version),
    }
}

/// Makes `changes` in the profile's file, and gives the profile as it was before them.
pub(super) fn edit_profile(root: &Path, changes: &[Change]) -> io::Result<Profile> {
    // A profile that is a link stays one, and the file behind it changes.
    let path = root.join(PROFILE);
    let path = fs::read_link(&path).map_or(path, |target| root.join(target));
    let path = fs::canonicalize(&path).unwrap_or(path);
    let before = match read_profile(root) {
        Ok(profile) => profile,
        Err(RecordError::Io(error)) => return Err(error),
        Err(RecordError::Newer(_)) => {
            return Err(io::Error::other("the settings are from a newer trebles"));
        }
        Err(_) => {
            // A fresh folder has a name that nothing else can have, so nothing is overwritten.
            let aside = tempfile::Builder::new().prefix("damaged-").tempdir_in(root);
            let aside = aside.map_err(files::at(root))?.keep();
            let moved = files::rename(&path, &aside.join(PROFILE));
            moved.or_else(|_| fs::copy(&path, aside.join(PROFILE)).map(drop)).inspect_err(
                |_| {
                    let _ = fs::remove_dir(&aside);
                },
            )?;
            Profile::default()
        }
    };
    let mut profile = before.clone();
    changes.iter().for_each(|change| profile.apply(change));
    files::write(&path, &format::line(&profile)?).map(|()| before)
}
