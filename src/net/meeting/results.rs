//! The day's results: one small file for each login, which outlasts the player's process.
//!
//! Anyone can make a file of any kind and name here. A result counts only from a plain file whose
//! name has its owner's uid, and that owner is the only name that the table shows.

use std::cmp::Reverse;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};

use super::logins;
use super::sockets::{own_uid, unusable};
use crate::net::today::{DailyScore, Sharing, TodayRequest, TodayRow};
use crate::play::Puzzle;
use crate::sort::SortOn;

/// The day, the uid and a random part follow it, so that nobody can take a name first.
const PREFIX: &str = "trebles-today-";
/// A real result takes about 40.
const MOST_BYTES: u64 = 256;
/// How many of one login's files are tried, the newest first.
const MOST_TRIES: usize = 3;
/// The most logins in the table.
const MOST_ROWS: usize = 500;

/// A file that is named as a result is.
struct ResultFile {
    path: PathBuf,
    day: i64,
    uid: u32,
}

/// Does with our own result as `request` says, clears old ones away, and gives the day's table,
/// best first. The error is a sentence on why the folder cannot be used.
pub(crate) fn today_table(folder: &Path, request: TodayRequest) -> Result<Vec<TodayRow>, String> {
    let (TodayRequest { day, sharing }, own) = (request, own_uid());
    let mut files = list(folder).map_err(|error| unusable(folder, &error))?;
    // Another terminal of this login may have come further. A result only ever grows.
    let own_scores = files.iter().filter(|file| (file.uid, file.day) == (own, day));
    let played = own_scores.filter_map(|file| Some(file.read()?.played)).max().unwrap_or(0);
    // The new result comes before the old one goes, so that a reader always finds one.
    let published = match sharing {
        Sharing::Publish(score) if score.played > played => publish(folder, day, score).ok(),
        _ => None,
    };
    let is_replaced = published.is_some() || sharing == Sharing::Withdraw;
    // In a folder such as /tmp, only root can remove the files of others.
    let is_obsolete = |file: &mut ResultFile| match file.uid == own {
        true => file.day < day || is_replaced,
        false => file.day < day && own == 0,
    };
    files.extract_if(.., is_obsolete).for_each(|file| drop(fs::remove_file(file.path)));
    files.extend(published.map(|path| ResultFile { path, day, uid: own }));

    let dated = |file: ResultFile| {
        let facts = fs::symlink_metadata(&file.path).ok().filter(|it| file.fits(it))?;
        Some((facts.modified().ok(), file))
    };
    let mut files: Vec<_> =
        files.into_iter().filter(|it| it.day == day).filter_map(dated).collect();
    files.sort_on(|(time, file)| (file.uid, Reverse(*time)));
    let newest = |files: &[(_, ResultFile)]| {
        files.iter().take(MOST_TRIES).find_map(|(_, file)| Some((file.uid, file.read()?)))
    };
    let mut scores: Vec<_> = files.chunk_by(|a, b| a.1.uid == b.1.uid).filter_map(newest).collect();
    scores.sort_on(|(_, score)| Reverse((score.solved, score.helped)));
    scores.truncate(MOST_ROWS);

    let logins = logins::look_up(&scores.iter().map(|&(uid, _)| uid).collect::<Vec<_>>());
    let row = |((uid, name), (_, score))| TodayRow { name, score, is_you: uid == own };
    let mut rows: Vec<_> = logins.into_iter().zip(scores).map(row).collect();
    rows.sort_on(|row| (Reverse((row.score.solved, row.score.helped)), row.name.clone()));
    Ok(rows)
}

fn list(folder: &Path) -> io::Result<Vec<ResultFile>> {
    let named = |entry: fs::DirEntry| {
        let name = entry.file_name();
        let mut parts = name.to_str()?.strip_prefix(PREFIX)?.split('-');
        let (day, uid) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        Some(ResultFile { path: entry.path(), day, uid })
    };
    Ok(fs::read_dir(folder)?.map_while(Result::ok).filter_map(named).collect())
}

fn publish(folder: &Path, day: i64, score: DailyScore) -> io::Result<PathBuf> {
    let prefix = format!("{PREFIX}{day}-{}-", own_uid());
    let file = tempfile::Builder::new().prefix(&prefix).rand_bytes(12).tempfile_in(folder)?;
    serde_json::to_writer(file.as_file(), &score)?;
    file.as_file().set_permissions(Permissions::from_mode(0o644))?;
    Ok(file.keep()?.1)
}

fn is_possible(score: &DailyScore) -> bool {
    (1..=Puzzle::DAILY).contains(&score.played.into())
        && score.solved.saturating_add(score.helped) <= score.played
}

impl ResultFile {
    /// Whether `facts` are those of a small plain file that only its owner can have written.
    fn fits(&self, facts: &Metadata) -> bool {
        let is_own_work =
            facts.uid() == self.uid && facts.nlink() == 1 && facts.mode() & 0o022 == 0;
        facts.is_file() && facts.len() <= MOST_BYTES && is_own_work
    }

    /// It may have been swapped since it was listed, so this follows no link and waits for no pipe.
    fn read(&self) -> Option<DailyScore> {
        let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(&self.path, flags, Mode::empty()).ok()?);
        file.metadata().ok().filter(|facts| self.fits(facts))?;
        let text = io::read_to_string(file.take(MOST_BYTES)).ok()?;
        serde_json::from_str(&text).ok().filter(is_possible)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCORE: DailyScore = DailyScore { solved: 3, helped: 1, played: 5 };

    fn scores(folder: &Path, day: i64, sharing: Sharing) -> Vec<DailyScore> {
        let rows = today_table(folder, TodayRequest { day, sharing }).unwrap();
        rows.into_iter().map(|row| row.score).collect()
    }

    #[test]
    fn a_login_has_one_result_until_the_day_ends_or_it_withdraws() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, early) = (folder.path(), DailyScore { solved: 1, helped: 0, played: 1 });
        let count = || fs::read_dir(folder).unwrap().count();
        assert_eq!(scores(folder, 7, Sharing::Publish(early)), [early]);
        assert_eq!(scores(folder, 7, Sharing::Publish(SCORE)), [SCORE]);
        assert_eq!((scores(folder, 7, Sharing::Keep), count()), (vec![SCORE], 1));
        assert_eq!((scores(folder, 8, Sharing::Keep), count()), (vec![], 0));
        scores(folder, 8, Sharing::Publish(SCORE));
        assert_eq!((scores(folder, 8, Sharing::Withdraw), count()), (vec![], 0));
    }

    #[test]
    fn a_terminal_that_is_behind_leaves_the_result_alone() {
        let folder = tempfile::tempdir().unwrap();
        scores(folder.path(), 7, Sharing::Publish(SCORE));
        for played in [1, 5] {
            let other = DailyScore { solved: played, helped: 0, played };
            assert_eq!(scores(folder.path(), 7, Sharing::Publish(other)), [SCORE]);
        }
    }

    #[test]
    fn damaged_huge_linked_and_forged_files_are_passed_over() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, good) = (folder.path(), serde_json::to_string(&SCORE).unwrap());
        let (path, real) = (folder.join(format!("{PREFIX}7-{}-a", own_uid())), folder.join("real"));
        let write = |path: &Path, text: &str, mode| {
            fs::write(path, text).unwrap();
            fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
        };
        write(&real, &good, 0o644);
        write(&folder.join(format!("{PREFIX}7-{}-a", own_uid() + 1)), &good, 0o644);
        let spoilers: [&dyn Fn(); 7] = [
            &|| write(&path, &good[1..], 0o644),
            &|| write(&path, &good.replace('3', "9"), 0o644),
            &|| write(&path, &(good.clone() + &" ".repeat(1 << 20)), 0o644),
            &|| write(&path, &good, 0o666),
            &|| std::os::unix::fs::symlink(&real, &path).unwrap(),
            &|| fs::hard_link(&real, &path).unwrap(),
            &|| {
                assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success())
            },
        ];
        for (number, spoil) in spoilers.iter().enumerate() {
            spoil();
            assert_eq!(scores(folder, 7, Sharing::Keep), [], "case {number}");
            fs::remove_file(&path).unwrap();
        }
        write(&path, &good, 0o644);
        assert_eq!(scores(folder, 7, Sharing::Keep), [SCORE]);
    }
}
