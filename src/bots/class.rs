//! The programs that a command line names. A folder or a zip file is a class.
//!
//! In a plain class each file or subfolder is one student. `export` knows the layouts of course
//! sites, where a student's files may lie apart. `program::work` then finds the program in them.

mod export;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use super::process::PrivateFolder;
use super::program::archive::{self, Room, is_zip};
use super::program::work::{self, Part, Work, contents};
use super::program::{Assignment, Program, Unusable, is_runnable};
use crate::text::shown;
use export::{Export, Submission};

/// How many folders may be wrapped around an export.
const DEEPEST_EXPORT: usize = 3;

/// One program, or one student.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// Only students with different ids can have the same.
    pub(crate) name: String,
    /// A student's id on the site that the class was exported from.
    pub(crate) id: Option<String>,
    /// The name, with the id if it needs one. No other entry has it, in any letter case.
    pub(crate) label: String,
    /// The argument, or for a student the path of their work.
    pub(crate) given: String,
    /// Whether it came from a class.
    pub(crate) is_student: bool,
    pub(crate) program: Result<Program, Unusable>,
    /// The student's own folder, if they have one.
    pub(super) folder: Option<PathBuf>,
}

/// All the entries of a command line, in its order. Their unpacked files last as long as this does.
#[derive(Debug, Default)]
pub(crate) struct Class {
    pub(crate) entries: Vec<Entry>,
    /// The names of the files in a class that are no programs.
    pub(crate) passed_over: Vec<String>,
    /// The folders that hold students' work, which no program may read.
    pub(crate) folders: Vec<PathBuf>,
    unpacked: Vec<PrivateFolder>,
    works: Vec<Work>,
}

/// A class that is being read.
struct Roll<'a> {
    /// The argument that names it.
    given: &'a Path,
    /// Where its files are, which for a zip file is elsewhere.
    folder: &'a Path,
    assignment: Assignment<'a>,
}

impl Class {
    /// Finds what `arguments` stand for. `output` is a folder that holds no student.
    pub(crate) fn find(
        arguments: &[String],
        output: Option<&Path>,
        assignment: Assignment<'_>,
    ) -> io::Result<Self> {
        let (mut class, output) = (Self::default(), output.and_then(|it| it.canonicalize().ok()));
        let named: Vec<_> = arguments.iter().flat_map(|it| Path::new(it).canonicalize()).collect();
        for given in arguments {
            let path = Path::new(given);
            if path.is_dir() || (path.is_file() && is_zip(path)) {
                class.add_class(path, output.as_deref(), assignment).map_err(|error| {
                    let message = format!("cannot read {}: {error}", shown(given, 100));
                    io::Error::new(error.kind(), message)
                })?;
            } else {
                class.add_program(given, &named);
            }
        }
        class.tell_apart();
        Ok(class)
    }

    /// `named` are all the files on the command line, each of which is somebody's own.
    fn add_program(&mut self, given: &str, named: &[PathBuf]) {
        let program = Program::among(given, named);
        // "class/ada.py" and "python3 class/ada.py" are both ada.
        let words = shell_words::split(given).unwrap_or_default();
        let file = match &words[..] {
            _ if Path::new(given).is_file() => Some(given),
            [word] if work::is_source(word.as_ref()) => Some(word.as_str()),
            [word] | [_, word] => Some(word.as_str()).filter(|file| Path::new(file).is_file()),
            _ => None,
        };
        let name = file.map_or(given.into(), |file| work::stem(file.as_ref()));
        self.folders.extend(program.iter().flat_map(Program::folders));
        let (label, given) = (name.clone(), given.into());
        self.entries.push(Entry {
            name,
            id: None,
            label,
            given,
            is_student: false,
            program,
            folder: None,
        });
    }

    fn add_class(
        &mut self,
        given: &Path,
        output: Option<&Path>,
        assignment: Assignment<'_>,
    ) -> io::Result<()> {
        let mut folder = given.to_owned();
        if given.is_dir() {
            self.folders.push(given.into());
        } else {
            let (unpacked, mut room) = (PrivateFolder::new()?, Room::CLASS);
            self.passed_over.extend(archive::unpack(given, unpacked.path(), &mut room)?);
            folder = unpacked.path().into();
            self.unpacked.push(unpacked);
        }
        let roll = Roll { given, folder: &folder, assignment };
        let Export { submissions, others } = roll.read(output)?;
        for Submission { name, id, parts } in submissions {
            self.add_student(&roll, name, id, &parts);
        }
        for path in &others {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let is_handin = work::is_handin(path) && !path.is_dir();
            if is_zip(path) && others.contains(&path.with_extension("")) {
                // Somebody has unpacked it, and that folder is the student.
            } else if is_handin || !path.is_file() || is_runnable(path) {
                let name = if is_handin { work::stem(path) } else { name };
                self.add_student(&roll, name, None, &[Part::at(path)]);
            } else {
                self.passed_over.push(name);
            }
        }
        Ok(())
    }

    fn add_student(&mut self, roll: &Roll<'_>, name: String, id: Option<String>, parts: &[Part]) {
        let mut folder = None;
        let program = match parts {
            [part] if !part.path.exists() => {
                Err(Unusable::missing("the link leads nowhere".into()))
            }
            [Part { path, .. }] if !path.is_dir() && !path.is_file() => {
                Err(Unusable::missing("it is neither a file nor a folder".into()))
            }
            [Part { path, name }] if !work::is_handin(name) && is_runnable(path) => {
                Program::command(path, Vec::new())
            }
            _ => Work::gather(parts).and_then(|work| {
                folder = Some(work.folder.clone());
                self.works.push(work.clone());
                work.program(roll.assignment)
            }),
        };
        let program = program.map(|program| match (program, parts) {
            (Program::HandIn(handin), [part]) if work::is_source(&part.path) => {
                Program::HandIn(handin.copied_from(&part.path))
            }
            (program, _) => program,
        });
        let within = parts.first().and_then(|part| part.path.strip_prefix(roll.folder).ok());
        let given = roll.given.join(within.unwrap_or(name.as_ref())).to_string_lossy().into_owned();
        let label = name.clone();
        self.entries.push(Entry { name, id, label, given, is_student: true, program, folder });
    }

    /// Tells apart the entries that share a name: by id, by what was given, or else by number.
    fn tell_apart(&mut self) {
        let known = |it: &Entry| (it.name.to_lowercase(), it.id.clone(), it.given.clone());
        let all: Vec<_> = self.entries.iter().map(known).collect();
        let mut taken = HashSet::new();
        for (entry, own) in self.entries.iter_mut().zip(&all) {
            let has_namesake = all.iter().any(|other| other.0 == own.0 && other != own);
            let label = match &entry.id {
                _ if !has_namesake => entry.name.clone(),
                Some(id) => format!("{} ({id})", entry.name),
                None => entry.given.clone(),
            };
            let numbered = (2..).map(|number| format!("{label} ({number})"));
            let mut choices = [label.clone()].into_iter().chain(numbered);
            entry.label = choices.find(|it| taken.insert(it.to_lowercase())).unwrap_or_default();
            if entry.id.is_none() {
                entry.name.clone_from(&entry.label);
            }
        }
    }
}

impl Roll<'_> {
    /// The export that the class is. A plain class is one with no submissions, and only others.
    fn read(&self, output: Option<&Path>) -> io::Result<Export> {
        let listed = |folder: &Path| -> io::Result<Vec<PathBuf>> {
            let is_output =
                |path: &PathBuf| output.is_some() && path.canonicalize().ok().as_deref() == output;
            Ok(contents(folder)?.into_iter().filter(|path| !is_output(path)).collect())
        };
        let mut layers = vec![listed(self.folder)?];
        while let Some(layer) = layers.last().filter(|_| layers.len() <= DEEPEST_EXPORT) {
            if let Some(export) = Export::of(layer)? {
                return Ok(export);
            }
            let mut students = layer.iter().filter(|it| it.is_dir() || work::is_source(it));
            match (students.next().and_then(|only| listed(only).ok()), students.next()) {
                (Some(inner), None) => layers.push(inner),
                _ => break,
            }
        }
        // Whoever zips a class's folder gets that folder around its students.
        let is_wrapped = self.given != self.folder && layers[0].len() == 1 && layers.len() > 1;
        Ok(Export { others: layers.swap_remove(is_wrapped.into()), ..Export::default() })
    }
}
