//! The program in what one student sent: loose files, folders, zip files and notebooks.
//!
//! A plain folder is used where it is. Anything else is copied to a private folder, in a form that
//! a compiler or an interpreter can take.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::{self, Room, is_zip};
use super::choice::{Assignment, Files};
use super::notebook::{self, is_notebook};
use super::source::{Language, is_header};
use super::{HandIn, Program, Unusable, absolute, is_runnable};
use crate::bots::process::PrivateFolder;
use crate::text::{self, shown};

/// Folders that tools leave among a student's files.
const CLUTTER: [&str; 5] = ["__pycache__", "__MACOSX", "node_modules", "site-packages", "venv"];
/// The endings of archives that are not unpacked.
const OTHER_ARCHIVES: [&str; 6] = ["7z", "rar", "tar", "gz", "tgz", "xz"];
/// How deep a student's folder is searched.
const DEEPEST: usize = 32;
/// How many zip files may lie one inside another.
const DEEPEST_ZIP: usize = 3;
/// A larger file that is no program is not copied.
const LARGEST_DATA: u64 = 8 << 20;

/// A file or a folder that a student sent.
#[derive(Clone, Debug)]
pub(in crate::bots) struct Part {
    pub(in crate::bots) path: PathBuf,
    /// Its name among the student's files. It is empty for a folder that holds them.
    pub(in crate::bots) name: PathBuf,
}

impl Part {
    /// A file under its own name, or a folder that holds a student's files.
    pub(in crate::bots) fn at(path: &Path) -> Self {
        let name = path.file_name().filter(|_| !path.is_dir()).unwrap_or_default().into();
        Self { path: path.into(), name }
    }
}

/// One student's files, in a folder that holds nothing else.
#[derive(Clone, Debug)]
pub(in crate::bots) struct Work {
    /// It is canonical.
    pub(in crate::bots) folder: PathBuf,
    /// Why some file could not be unpacked.
    problem: Option<Unusable>,
    /// It is held so that the folder lasts.
    _copy: Option<Arc<PrivateFolder>>,
}

impl Work {
    /// Puts `parts` together.
    pub(in crate::bots) fn gather(parts: &[Part]) -> Result<Self, Unusable> {
        let unreadable = |error| Unusable::unjudged(format!("the files cannot be read: {error}"));
        Self::try_gather(parts).map_err(unreadable)
    }

    fn try_gather(parts: &[Part]) -> io::Result<Self> {
        let mut files = Vec::new();
        for Part { path, name } in parts {
            if !path.is_dir() {
                files.push((path.clone(), name.clone()));
                continue;
            }
            let folder = path.canonicalize()?;
            let within = files_in(&folder)?;
            let is_plain = |file: &PathBuf| !is_zip(file) && plain_name(file).is_none();
            if parts.len() == 1 && within.iter().all(is_plain) {
                return Ok(Self { folder, problem: None, _copy: None });
            }
            let named =
                |file: PathBuf| (name.join(file.strip_prefix(&folder).unwrap_or(&file)), file);
            files.extend(within.into_iter().map(named).map(|(name, file)| (file, name)));
        }
        let (copy, mut room) = (PrivateFolder::new()?, Room::STUDENT);
        let folder = copy.path().canonicalize()?;
        for (file, name) in files {
            let size = fs::metadata(&file)?.len();
            if size <= LARGEST_DATA || is_handin(&name) || is_runnable(&file) {
                room.take(1, size)?;
                let mut copy =
                    archive::create(&folder.join(name), which::which(absolute(&file)).is_ok())?;
                io::copy(&mut File::open(file)?, &mut copy)?;
            } else {
                archive::create(&folder.join(name), false)?;
            }
        }
        let problem = make_plain(&folder, &mut room)?;
        Ok(Self { folder, problem, _copy: Some(Arc::new(copy)) })
    }

    /// The hand-in among the files, or else their one executable.
    pub(in crate::bots) fn program(&self, assignment: Assignment<'_>) -> Result<Program, Unusable> {
        let unreadable = |error| Unusable::unjudged(format!("the files cannot be read: {error}"));
        let all = files_in(&self.folder).map_err(unreadable)?;
        let runnable: Vec<_> = all.iter().filter(|file| is_runnable(file)).cloned().collect();
        let files = Files::own(&self.folder, &all);
        match (files.main(assignment), &runnable[..], &self.problem) {
            (Some(main), ..) => {
                let executable = runnable.first().filter(|_| runnable.len() == 1).cloned();
                Ok(Program::HandIn(HandIn { executable, ..self.handin(&files, main) }))
            }
            (_, _, Some(problem)) => Err(problem.clone()),
            (_, [file], _) => Program::command(file, Vec::new()),
            (_, [], _) => Err(no_program(&all)),
            (_, several, _) => {
                let problem = format!("the folder holds several programs: {}", names(several));
                Err(Unusable::broken(problem).hint("Leave one of them, or check one by its path."))
            }
        }
    }

    fn handin(&self, files: &Files<'_>, main: &Path) -> HandIn {
        let sources = files.units(main);
        let has_cpp = sources.iter().any(|file| Language::of(file) == Some(Language::Cpp));
        let language =
            if has_cpp { Language::Cpp } else { Language::of(main).unwrap_or(Language::C) };
        let (folder, main, work) = (self.folder.clone(), main.into(), self.clone());
        HandIn { language, folder, main, sources, origin: None, executable: None, _work: work }
    }
}

/// The hand-in that starts in `file`, with the files beside it that it imports, less `others`.
pub(super) fn alone(file: &Path, others: &[PathBuf]) -> Result<HandIn, Unusable> {
    let origin = absolute(file);
    let real = origin.canonicalize().unwrap_or_else(|_| origin.clone());
    let folder = real.parent().unwrap_or(&real);
    let beside = contents(folder).unwrap_or_default().into_iter();
    let beside: Vec<_> = beside.filter(|it| it.is_file() && !it.is_symlink()).collect();
    let mut parts = vec![Part::at(&origin)];
    for path in Files::shared(folder, &beside, others).needed(&real).into_iter().skip(1) {
        parts.push(Part { name: path.strip_prefix(folder).unwrap_or(&path).into(), path });
    }
    let work = Work::gather(&parts)?;
    let main = work.folder.join(plain_name(&parts[0].name).unwrap_or(parts[0].name.clone()));
    let all = files_in(&work.folder).unwrap_or_default();
    let executable = is_runnable(&main).then(|| main.clone());
    let handin = HandIn {
        origin: Some(origin),
        executable,
        ..work.handin(&Files::own(&work.folder, &all), &main)
    };
    work.problem.map_or(Ok(handin), Err)
}

/// Unpacks the zip files in `folder`, and gives its notebooks and sources their plain forms.
/// Returns why one of them could not be read, if so.
fn make_plain(folder: &Path, room: &mut Room) -> io::Result<Option<Unusable>> {
    let mut problem = None;
    for _ in 0..DEEPEST_ZIP {
        for zip in files_in(folder)?.into_iter().filter(|file| is_zip(file)) {
            let inner = zip.with_extension("");
            // A folder of that name is the same files, unpacked by somebody before us.
            let unpacked =
                if inner.exists() { Ok(Vec::new()) } else { archive::unpack(&zip, &inner, room) };
            match unpacked {
                Err(error) if error.kind() == ErrorKind::StorageFull => return Err(error),
                Err(error) => {
                    let why = format!("{} was not unpacked: {error}", names([&zip]));
                    problem = Some(Unusable::unjudged(why));
                }
                Ok(_) => {}
            }
            fs::remove_file(zip)?;
        }
    }
    for file in files_in(folder)? {
        let Some(mut plain) = plain_name(&file) else { continue };
        if let Some(ending) = plain.extension().filter(|_| plain.exists()) {
            let mut name = file.clone().into_os_string();
            name.extend([".".as_ref(), ending]);
            plain = name.into();
        }
        if !is_notebook(&file) {
            fs::rename(file, plain)?;
            continue;
        }
        let mut bytes = Vec::new();
        text::decoded(File::open(&file)?).read_to_end(&mut bytes)?;
        match notebook::code(&String::from_utf8_lossy(&bytes)) {
            Ok(code) => fs::write(plain, code)?,
            Err(error) => {
                let why = format!("{} cannot be read as a notebook: {error}", names([&file]));
                problem = Some(Unusable::unjudged(why));
            }
        }
        fs::remove_file(file)?;
    }
    Ok(problem)
}

/// The name that a notebook or a file such as `game.py.txt` has as a source.
fn plain_name(file: &Path) -> Option<PathBuf> {
    let shorter = file.with_extension("");
    let is_text = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
    match is_notebook(file) {
        true => Some(file.with_extension("py")),
        false => (is_text && (Language::of(&shorter).is_some() || is_header(&shorter)))
            .then_some(shorter),
    }
}

/// Whether `file` has the name of a source or a notebook.
pub(in crate::bots) fn is_source(file: &Path) -> bool {
    Language::of(&plain_name(file).unwrap_or(file.into())).is_some()
}

/// Whether `file` has the name of something that may hold a student's program.
pub(in crate::bots) fn is_handin(file: &Path) -> bool {
    is_source(file) || is_zip(file) || is_other_archive(file)
}

/// The name of a hand-in without its endings.
pub(in crate::bots) fn stem(file: &Path) -> String {
    let plain = plain_name(file).unwrap_or(file.into());
    let stem = plain.file_stem().unwrap_or_default().to_string_lossy();
    stem.trim_end_matches(".tar").into()
}

fn is_other_archive(file: &Path) -> bool {
    file.extension()
        .is_some_and(|it| OTHER_ARCHIVES.iter().any(|other| it.eq_ignore_ascii_case(other)))
}

/// What to say of `files`, among which there is no program.
fn no_program(files: &[PathBuf]) -> Unusable {
    if let Some(archive) = files.iter().find(|file| is_other_archive(file)) {
        return Unusable::unjudged(format!("{} is an archive, but no zip file", names([archive])))
            .hint("Unpack it, and check its files.");
    }
    match files {
        [] => Unusable::missing("no file was handed in".into()),
        _ => Unusable::missing(format!("there is no program, only {}", names(files)))
            .hint("A hand-in is a file of Python, C, C++, Java or JavaScript, or a notebook."),
    }
}

/// The names of the first few `files`, fit to be shown.
fn names<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> String {
    let names = files.into_iter().filter_map(|file| file.file_name()).take(5);
    names.map(|name| shown(&name.to_string_lossy(), 40)).collect::<Vec<_>>().join(", ")
}

/// The files in the canonical `folder`, the shallowest first. No link leads out of it.
fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut layer) = (Vec::new(), contents(folder)?);
    for _ in 0..DEEPEST {
        let (folders, others): (Vec<_>, Vec<_>) = layer.into_iter().partition(|it| it.is_dir());
        let is_within = |file: &PathBuf| {
            !file.is_symlink() || file.canonicalize().is_ok_and(|real| real.starts_with(folder))
        };
        files.extend(others.into_iter().filter(|file| file.is_file() && is_within(file)));
        // What CMake builds has sources of CMake's own.
        let is_tools = |it: &Path| it.join("pyvenv.cfg").exists() || it.ends_with("CMakeFiles");
        let own = folders.iter().filter(|it| !it.is_symlink() && !is_tools(it));
        layer = own.flat_map(|inner| contents(inner).unwrap_or_default()).collect();
    }
    Ok(files)
}

/// What `folder` holds, by name, less what is hidden.
pub(in crate::bots) fn contents(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        if !is_clutter(&name) {
            paths.push(folder.join(name));
        }
    }
    paths.sort_unstable();
    Ok(paths)
}

/// Whether a file or folder of this name is hidden, or a tool's.
pub(super) fn is_clutter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || CLUTTER.iter().any(|clutter| name == *clutter)
}
