//! The programs that a command line names, each with a name of its own. A folder is a class.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::program::{HandIn, Program, Unusable, absolute, is_python, is_runnable};
use crate::text::shown;

/// Folders that tools leave among a student's files.
const CLUTTER: [&str; 5] = ["__pycache__", "__MACOSX", "node_modules", "site-packages", "venv"];
/// How deep a student's folder is searched.
const DEEPEST: usize = 32;

/// One program, or one student.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// No other entry has it, in any letter case.
    pub(crate) name: String,
    /// The argument, or for a student the path of their work.
    pub(crate) given: String,
    /// Whether it came from a class's folder.
    pub(crate) is_student: bool,
    pub(crate) program: Result<Program, Unusable>,
    /// The student's own folder, if they have one.
    pub(super) folder: Option<PathBuf>,
}

/// All the entries of a command line, in its order.
#[derive(Debug, Default)]
pub(crate) struct Class {
    pub(crate) entries: Vec<Entry>,
    /// The names of the files in a class's folder that are no programs.
    pub(crate) passed_over: Vec<String>,
    /// The folders that hold students' work, which no program may read.
    pub(crate) folders: Vec<PathBuf>,
}

impl Class {
    /// Finds what `arguments` stand for. `output` is a folder that holds no student.
    pub(crate) fn find(arguments: &[String], output: Option<&Path>) -> io::Result<Self> {
        let (mut class, output) = (Self::default(), output.and_then(|it| it.canonicalize().ok()));
        for given in arguments {
            let path = Path::new(given);
            if !path.is_dir() {
                class.add_program(given);
                continue;
            }
            let unreadable = |error: io::Error| {
                io::Error::new(error.kind(), format!("cannot read {}: {error}", shown(given, 100)))
            };
            class.folders.push(path.into());
            for work in contents(path).map_err(unreadable)? {
                if output.is_none() || work.canonicalize().ok() != output {
                    class.add_student(&work);
                }
            }
        }
        class.tell_apart();
        Ok(class)
    }

    fn add_program(&mut self, given: &str) {
        let program = Program::new(given);
        // "class/ada.py" and "python3 class/ada.py" are both ada.
        let words = shell_words::split(given).unwrap_or_default();
        let file = match (&program, &words[..]) {
            (Ok(Program::HandIn(handin)), _) => handin.files.first().cloned(),
            (_, [word]) if is_python(word.as_ref()) => Some(word.into()),
            (_, [word] | [_, word]) => Some(PathBuf::from(word)).filter(|file| file.is_file()),
            _ => None,
        };
        let name = file.as_deref().and_then(Path::file_stem).map(|stem| stem.to_string_lossy());
        let name = name.map_or(given.into(), String::from);
        self.folders.extend(program.iter().flat_map(Program::folders));
        self.entries.push(Entry {
            name,
            given: given.into(),
            is_student: false,
            program,
            folder: None,
        });
    }

    fn add_student(&mut self, work: &Path) {
        let name = if is_python(work) { work.file_stem() } else { work.file_name() };
        let name = name.unwrap_or_default().to_string_lossy().into_owned();
        let folder = work.is_dir().then(|| absolute(work));
        let program = match &folder {
            Some(folder) => program_in(folder),
            None if !work.exists() => Err(Unusable::missing("the link leads nowhere".into())),
            None if work.is_file() && is_python(work) => {
                Ok(Program::HandIn(HandIn { files: vec![absolute(work)], folder: None }))
            }
            None if work.is_file() && is_runnable(work) => Program::command(work, Vec::new()),
            None => return self.passed_over.push(name),
        };
        let given = work.to_string_lossy().into_owned();
        self.entries.push(Entry { name, given, is_student: true, program, folder });
    }

    /// Renames the entries that share a name: by what was given, and failing that by number.
    fn tell_apart(&mut self) {
        let names: Vec<_> =
            self.entries.iter().map(|it| (it.name.to_lowercase(), it.given.clone())).collect();
        let mut taken = HashSet::new();
        for entry in &mut self.entries {
            let own = entry.name.to_lowercase();
            let has_namesake = names.iter().any(|it| it.0 == own && it.1 != entry.given);
            let name = if has_namesake { &entry.given } else { &entry.name };
            let numbered = (2..).map(|number| format!("{name} ({number})"));
            let mut choices = [name.clone()].into_iter().chain(numbered);
            entry.name = choices.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        }
    }
}

/// The program in a student's folder: their Python files, or else their one executable.
fn program_in(folder: &Path) -> Result<Program, Unusable> {
    let mut files = Vec::new();
    gather(folder, DEEPEST, &mut files)
        .map_err(|error| Unusable::missing(format!("the folder cannot be read: {error}")))?;
    let (python, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| is_python(file));
    if !python.is_empty() {
        return Ok(Program::HandIn(HandIn { files: python, folder: Some(folder.into()) }));
    }
    let list = |files: &[&PathBuf]| {
        let names = files.iter().filter_map(|file| file.file_name()).take(5);
        names.map(|name| shown(&name.to_string_lossy(), 40)).collect::<Vec<_>>().join(", ")
    };
    match others.iter().filter(|file| is_runnable(file)).collect::<Vec<_>>()[..] {
        [file] => Program::command(file, Vec::new()),
        [] if others.is_empty() => Err(Unusable::missing("the folder is empty".into())),
        [] => {
            let found = list(&others.iter().collect::<Vec<_>>());
            Err(Unusable::missing(format!("the folder holds no program, only {found}"))
                .hint("A hand-in is a Python file whose name ends in .py, or an executable."))
        }
        ref several => {
            Err(Unusable::broken(format!("the folder holds several programs: {}", list(several)))
                .hint("Leave one of them, or check one by its path."))
        }
    }
}

/// Adds the files in `folder`, the shallowest first. Links to folders are not followed.
fn gather(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) -> io::Result<()> {
    let (folders, others): (Vec<_>, Vec<_>) =
        contents(folder)?.into_iter().partition(|path| path.is_dir());
    files.extend(others.into_iter().filter(|path| path.is_file()));
    let is_own = |path: &&PathBuf| !path.is_symlink() && !path.join("pyvenv.cfg").exists();
    for inner in folders.iter().filter(|_| depth > 0).filter(is_own) {
        let _ = gather(inner, depth - 1, files);
    }
    Ok(())
}

/// What `folder` holds, by name, less what is hidden.
fn contents(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        if !name.as_encoded_bytes().starts_with(b".") && !CLUTTER.iter().any(|it| name == *it) {
            paths.push(folder.join(name));
        }
    }
    paths.sort_unstable();
    Ok(paths)
}
