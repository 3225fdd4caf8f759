//! The other files of a hand-in where its game might start.
//!
//! The likeliest file is chosen by reading, which can go wrong. So nobody is told that their
//! program does not start until these have been tried too.

use std::fs;
use std::path::{Path, PathBuf};

use super::build::read;
use crate::bots::program::{HandIn, Language};
use crate::sort::SortOn;

/// The most files that are tried, the most that are looked at, and how deep they may lie.
const MOST_TRIED: usize = 4;
const MOST_FILES: usize = 200;
const DEEPEST: usize = 6;

/// `handin` as it would be with each of those files for its main one, the longest first.
pub(super) fn others(handin: &HandIn) -> Vec<HandIn> {
    let mut files = Vec::new();
    gather(&handin.folder, DEEPEST, &mut files);
    files.retain(|file| Language::of(file) == Language::of(&handin.main));
    files.retain(|file| file.extension().is_some_and(|it| it != "h" && it != "hpp"));
    files.sort_on(|file| (usize::MAX - read(file).len(), file.clone()));
    let is_script = matches!(handin.language, Language::Python | Language::JavaScript);
    let signs: &[&str] =
        if is_script { &["input(", "stdin", "readline", "prompt"] } else { &[" main(", " main ("] };
    let (starts, rest): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| {
        let text = read(file);
        signs.iter().any(|sign| text.contains(sign))
    });
    let with_main = |main: PathBuf| {
        let mut other = handin.clone();
        let units = rest.iter().filter(|file| !is_script && file.parent() == main.parent());
        other.sources = [&main].into_iter().chain(units).cloned().collect();
        other.language = Language::of(&main).unwrap_or(handin.language);
        other.main = main;
        other
    };
    starts.into_iter().filter(|file| *file != handin.main).take(MOST_TRIED).map(with_main).collect()
}

/// Adds the files in `folder`. Links and installed packages are passed over.
fn gather(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_own =
            !name.starts_with('.') && !["node_modules", "venv", "__MACOSX"].contains(&&*name);
        match entry.file_type() {
            _ if !is_own || files.len() >= MOST_FILES => {}
            Ok(kind) if kind.is_dir() && depth > 0 => gather(&entry.path(), depth - 1, files),
            Ok(kind) if kind.is_file() => files.push(entry.path()),
            _ => {}
        }
    }
}
