//! The data folder, and the writes that are still owed to it.
//!
//! A save is never rewritten. Each one gets a new name, and only then is the one before it
//! removed, so two copies that continue the same game fork it and neither overwrites the other.

use std::path::{Path, PathBuf};
use std::{fs, io, mem};

use super::history::{self, GAMES, HISTORY, Pending};
use super::record::encode_deletion;
use super::wire::{self, Flaw};
use super::{Change, History, Problems, Profile, SaveId, Saved, files};
use crate::os;

const PROFILE: &str = "profile.json";
const MAX_PROFILE: usize = 1 << 20;

/// Something asked of the store.
#[derive(Debug)]
pub(crate) enum Job {
    Save(Saved),
    /// Removes these saves of an unfinished game.
    Discard(Vec<SaveId>),
    /// Deletes a finished game.
    Erase(Saved),
    Change(Change),
    FindLatest,
    ReadHistory,
}

/// An answer from the store.
#[derive(Debug)]
pub(crate) enum Report {
    /// Why something is not saved, or `None` if everything is.
    Trouble(Option<String>),
    Latest(Option<Saved>, Problems),
    History(History),
}

/// Reads and writes the data folder. What cannot be written is kept, is tried again with every
/// later job, and shows in what is read meanwhile.
pub(crate) struct Store {
    root: Option<PathBuf>,
    log: String,
    writable: bool,
    /// Whether the chores that follow the first write are done.
    tidied: bool,
    unwritten: Vec<Saved>,
    obsolete: Vec<SaveId>,
    erased: Vec<SaveId>,
    changes: Vec<Change>,
}

impl Store {
    /// A store in `root`, if there is such a place. Unless `writable`, it writes nothing.
    pub(crate) fn new(root: Option<PathBuf>, host: &str, writable: bool) -> Self {
        let safe = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
        let host: String = host.chars().take(64).map(safe).collect();
        Self {
            root,
            log: format!("{}.jsonl", if host.is_empty() { "host" } else { &host }),
            writable,
            tidied: false,
            unwritten: Vec::new(),
            obsolete: Vec::new(),
            erased: Vec::new(),
            changes: Vec::new(),
        }
    }

    /// The stored profile, or a fresh one if there is none that can be read.
    pub(crate) fn profile(&self, problems: &mut Problems) -> Profile {
        let read = self.root.as_deref().map(read_profile).transpose();
        read.inspect_err(|flaw| problems.add(PROFILE, flaw)).ok().flatten().unwrap_or_default()
    }

    /// The unfinished game played last.
    pub(crate) fn latest(&self, problems: &mut Problems) -> Option<Saved> {
        history::latest(self.root.as_deref(), self.pending(), problems)
    }

    /// Every game.
    pub(crate) fn history(&self) -> History {
        history::all(self.root.as_deref(), self.pending())
    }

    /// Does `jobs`, writing only the last of several saves of one game.
    pub(super) fn run(
        &mut self,
        jobs: impl IntoIterator<Item = Job>,
        mut report: impl FnMut(Report),
    ) {
        let (mut latest, mut history) = (false, false);
        for job in jobs {
            match job {
                Job::Save(mut saved) => {
                    saved.replaces = self.withdraw(saved.replaces);
                    self.unwritten.push(saved);
                }
                Job::Discard(ids) => {
                    let ids = self.withdraw(ids);
                    self.obsolete.extend(ids);
                }
                Job::Erase(saved) => {
                    let ids = self.withdraw(saved.trail());
                    self.erased.extend(ids.iter().filter(|&&id| id == saved.id));
                    self.obsolete.extend(ids);
                }
                Job::Change(change) => self.changes.push(change),
                Job::FindLatest => latest = true,
                Job::ReadHistory => history = true,
            }
        }
        if self.writable {
            report(Report::Trouble(self.flush().err().map(|error| files::cause(&error))));
        }
        if latest {
            let mut problems = Problems::default();
            report(Report::Latest(self.latest(&mut problems), problems));
        }
        if history {
            report(Report::History(self.history()));
        }
    }

    /// Drops those of `ids` that were never written, and gives the saves on disk behind them all.
    fn withdraw(&mut self, mut ids: Vec<SaveId>) -> Vec<SaveId> {
        while let Some(at) = self.unwritten.iter().position(|saved| ids.contains(&saved.id)) {
            let dropped = self.unwritten.remove(at);
            ids.retain(|id| !dropped.trail().contains(id));
            ids.extend(dropped.replaces);
        }
        ids
    }

    fn pending(&self) -> Pending {
        let replaced = self.unwritten.iter().flat_map(|saved| &saved.replaces);
        let gone = replaced.chain(&self.obsolete).chain(&self.erased).copied().collect();
        Pending { games: self.unwritten.clone(), gone }
    }

    /// Tries everything that is owed, and gives the first failure.
    fn flush(&mut self) -> io::Result<()> {
        let (mut outcome, mut wrote) = (Ok(()), false);
        let root = self.root.clone();
        let mut attempt = |write: &mut dyn FnMut(&Path) -> io::Result<()>| {
            let homeless = || Err(io::Error::other("there is no home folder"));
            let result = root.as_deref().map_or_else(homeless, write);
            let done = result.is_ok();
            wrote |= done;
            outcome = mem::replace(&mut outcome, Ok(())).and(result);
            done
        };
        let (log, obsolete) = (&self.log, &mut self.obsolete);
        self.unwritten.retain(|saved| !attempt(&mut |root| save(root, log, saved, obsolete)));
        self.erased.retain(|&id| {
            !attempt(&mut |root| files::append(&root.join(HISTORY), log, &encode_deletion(id)?))
        });
        obsolete.retain(|id| {
            !attempt(&mut |root| files::remove(&root.join(GAMES).join(file_name(*id))))
        });
        if !self.changes.is_empty() && attempt(&mut |root| edit_profile(root, &self.changes)) {
            self.changes.clear();
        }
        if let Some(root) = root.filter(|_| wrote && !mem::replace(&mut self.tidied, true)) {
            let _ = os::make_private(&root);
            files::sweep(&root.join(GAMES));
        }
        outcome
    }
}

fn file_name(id: SaveId) -> String {
    format!("{id}.json")
}

/// Writes one save, and adds the files that it makes needless to `obsolete`.
fn save(root: &Path, log: &str, saved: &Saved, obsolete: &mut Vec<SaveId>) -> io::Result<()> {
    let bytes = saved.encode()?;
    files::write(&root.join(GAMES), &file_name(saved.id), &bytes)?;
    obsolete.extend(&saved.replaces);
    // A finished game counts from its own file too, so a failed append loses nothing.
    if saved.outcome().is_some() && files::append(&root.join(HISTORY), log, &bytes).is_ok() {
        obsolete.push(saved.id);
    }
    Ok(())
}

fn read_profile(root: &Path) -> Result<Profile, Flaw> {
    match files::read(&root.join(PROFILE), MAX_PROFILE) {
        Err(Flaw::Io(error)) if files::is_absent(&error) => Ok(Profile::default()),
        bytes => wire::parse(&bytes?, |profile: &Profile| profile.version),
    }
}

fn edit_profile(root: &Path, changes: &[Change]) -> io::Result<()> {
    let mut profile = match read_profile(root) {
        Ok(profile) => profile,
        Err(Flaw::Io(error)) => return Err(error),
        Err(Flaw::Future(_)) => {
            return Err(io::Error::other("the settings are from a newer trebles"));
        }
        Err(_) => {
            // A fresh folder has a name that nothing else can have, so nothing is overwritten.
            let aside = tempfile::Builder::new().prefix("damaged-").tempdir_in(root)?.keep();
            fs::rename(root.join(PROFILE), aside.join(PROFILE)).inspect_err(|_| {
                let _ = fs::remove_dir(&aside);
            })?;
            Profile::default()
        }
    };
    changes.iter().for_each(|change| profile.apply(change));
    files::write(root, PROFILE, &wire::line(&profile)?)
}
