//! What a PROGRAM on the command line stands for, or why it stands for nothing.
//!
//! It is a command or a [`HandIn`]. `work` puts one student's files in a folder of their own, with
//! the help of `archive` and `notebook`. `choice` then finds where their program starts, from what
//! `source` can tell of each file.

pub(super) mod archive;
mod choice;
mod notebook;
mod source;
pub(super) mod work;

pub(crate) use choice::Assignment;
pub(crate) use source::Language;

use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};

use super::forfeit::SHELL_HINT;
use crate::text::shown;
use work::{Work, is_source};

/// The endings of files that a command such as `python3 bot.py` is given to run.
const SCRIPTS: [&str; 10] = ["py", "js", "mjs", "java", "jar", "sh", "rb", "pl", "lua", "php"];

/// Something that can be asked for moves.
#[derive(Clone, Debug)]
pub(crate) enum Program {
    /// The file to run, and its arguments.
    Command(PathBuf, Vec<String>),
    HandIn(HandIn),
}

/// A student's source files. All its paths are absolute.
#[derive(Clone, Debug)]
pub(crate) struct HandIn {
    pub(super) language: Language,
    /// It holds the files of this student, and nothing else.
    pub(super) folder: PathBuf,
    /// The source where the program starts.
    pub(super) main: PathBuf,
    /// `main`, and then the other sources of the program. Headers are not among them.
    pub(super) sources: Vec<PathBuf>,
    /// The file that `main` is a copy of, if that lay among other people's files.
    pub(super) origin: Option<PathBuf>,
    /// The one executable among the files, which may be a command.
    pub(super) executable: Option<PathBuf>,
    /// It is held so that the folder lasts.
    _work: Work,
}

impl HandIn {
    /// The path of the main source within the student's folder, fit to be shown.
    pub(crate) fn name(&self) -> String {
        shown(&self.main.strip_prefix(&self.folder).unwrap_or(&self.main).to_string_lossy(), 200)
    }

    /// The same, where its one file is a copy of `file`.
    pub(super) fn copied_from(self, file: &Path) -> Self {
        Self { origin: Some(absolute(file)), ..self }
    }
}

/// Whose matter it is that there is nothing to ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnusableKind {
    /// No program was found.
    Missing,
    /// It would not load for its student either.
    Broken,
    /// We could not read it or call it, which is no fault of its student's.
    Unjudged,
}

/// Why there is nothing to ask. All its text is fit to be shown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}{}", hint.as_ref().map(|hint| format!(". {hint}")).unwrap_or_default())]
pub(crate) struct Unusable {
    pub(crate) kind: UnusableKind,
    /// A clause: "there is no program called ...".
    pub(crate) problem: String,
    pub(crate) hint: Option<String>,
    /// The lines of code that are at fault.
    pub(crate) quoted: Vec<String>,
}

impl Unusable {
    pub(super) fn new(kind: UnusableKind, problem: String) -> Self {
        Self { kind, problem, hint: None, quoted: Vec::new() }
    }

    pub(super) fn missing(problem: String) -> Self {
        Self::new(UnusableKind::Missing, problem)
    }

    pub(super) fn broken(problem: String) -> Self {
        Self::new(UnusableKind::Broken, problem)
    }

    pub(super) fn unjudged(problem: String) -> Self {
        Self::new(UnusableKind::Unjudged, problem)
    }

    pub(super) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

impl Program {
    /// The hand-in that `given` is the path of, or else the command that it spells.
    pub(crate) fn new(given: &str) -> Result<Self, Unusable> {
        Self::among(given, &[])
    }

    /// The same, where a hand-in may import none of `others`, since they are other students' files.
    pub(super) fn among(given: &str, others: &[PathBuf]) -> Result<Self, Unusable> {
        // The name of a file may have spaces and quotes in it.
        let is_path = given.contains(path::is_separator) || is_source(given.as_ref());
        let words = match is_path && Path::new(given).exists() {
            true => Ok(vec![given.to_owned()]),
            false => shell_words::split(given),
        };
        let unclosed = "the command has a quote that is never closed";
        let words = words.map_err(|_| Unusable::broken(unclosed.into()))?;
        let Some((name, arguments)) = words.split_first().filter(|(name, _)| !name.is_empty())
        else {
            return Err(Unusable::missing("the command is empty".into()));
        };
        let (path, quoted) = (Path::new(name), shown(name, 100));
        if is_source(path) && path.is_file() && arguments.is_empty() {
            return work::alone(path, others).map(Self::HandIn);
        }
        let script = arguments.iter().find(|word| !word.starts_with('-')).map(Path::new);
        match which::which(name) {
            Ok(_) if script.is_some_and(is_absent_script) => {
                let script = shown(&script.unwrap_or(path).to_string_lossy(), 100);
                Err(Unusable::missing(format!("there is no file \"{script}\"")))
            }
            Ok(file) => Self::command(&file, arguments.to_vec()),
            Err(_) if path.is_dir() => {
                Err(Unusable::missing(format!("\"{quoted}\" is a folder, not a program")))
            }
            Err(_) if path.is_file() && name.contains(path::is_separator) => {
                Self::command(path, arguments.to_vec())
            }
            Err(_) if path.is_file() => {
                let problem = format!("\"{quoted}\" is a file here, not a command");
                let hint = format!("Try \"./{quoted}\", or name what runs it: \"node {quoted}\".");
                Err(Unusable::missing(problem).hint(hint))
            }
            Err(_) => {
                let missing = Unusable::missing(format!("there is no program called \"{quoted}\""));
                let needs_shell = name.contains('=') || wants_shell(&words);
                Err(if needs_shell { missing.hint(SHELL_HINT) } else { missing })
            }
        }
    }

    /// The folders that its own files lie in, where there may be other students' work too.
    pub(super) fn folders(&self) -> Vec<PathBuf> {
        let files: Vec<_> = match self {
            Self::Command(_, words) => {
                let scripts = words.iter().map(Path::new).filter(|word| is_script(word));
                scripts.map(absolute).collect()
            }
            Self::HandIn(handin) => handin.origin.iter().cloned().collect(),
        };
        let files = files.iter().filter(|file| file.is_file());
        files.filter_map(|file| Some(file.parent()?.into())).collect()
    }

    /// The command that runs `file`, unless the system is sure to refuse it.
    pub(super) fn command(file: &Path, arguments: Vec<String>) -> Result<Self, Unusable> {
        let name = shown(&file.file_name().unwrap_or_default().to_string_lossy(), 100);
        let file = absolute(file);
        if which::which(&file).is_err() {
            let hint = format!("Run \"chmod +x {name}\", or name what runs it: \"node {name}\".");
            Err(Unusable::broken(format!("\"{name}\" is not executable")).hint(hint))
        } else if first_line(&file).is_some_and(|line| line.ends_with('\r')) {
            let problem = format!("the #! line of \"{name}\" ends in CRLF, as lines do on Windows");
            Err(Unusable::broken(problem).hint("Save the file with Unix line endings (LF)."))
        } else {
            Ok(Self::Command(file, arguments))
        }
    }
}

/// Whether `file` begins as a script or a compiled program does. Permissions do not survive an
/// upload, and some disks make every file executable.
pub(super) fn is_runnable(file: &Path) -> bool {
    let start = head(file);
    let signatures: [&[u8]; 4] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"MZ\x90"];
    signatures.iter().any(|signature| start.starts_with(signature))
}

/// What follows `#!` on the first line of `file`.
pub(super) fn first_line(file: &Path) -> Option<String> {
    let start = String::from_utf8_lossy(&head(file)).into_owned();
    Some(start.strip_prefix("#!")?.split('\n').next()?.into())
}

fn head(file: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = File::open(file).and_then(|file| file.take(256).read_to_end(&mut start));
    start
}

/// `path` as a program in another folder finds it.
pub(super) fn absolute(path: &Path) -> PathBuf {
    path::absolute(path).unwrap_or_else(|_| path.into())
}

/// Whether `word` names a script that is not there. One with a space may be code for `-c`.
fn is_absent_script(word: &Path) -> bool {
    is_script(word) && !word.to_string_lossy().contains([' ', '<', '~', '$']) && !word.exists()
}

fn is_script(word: &Path) -> bool {
    word.extension().is_some_and(|ending| SCRIPTS.iter().any(|script| ending == *script))
}

/// Whether some word means something only to a shell, as `|`, `<input` and `~/bot` do.
pub(super) fn wants_shell(words: &[String]) -> bool {
    let special = |word: &str| {
        word.trim_start_matches(['1', '2']).starts_with(['|', '<', '>', '&', '~', '$'])
            || word.ends_with(';')
    };
    // A word with a space in it was quoted, and is most likely a script for `sh -c`.
    words.iter().any(|word| !word.contains(char::is_whitespace) && special(word))
}
