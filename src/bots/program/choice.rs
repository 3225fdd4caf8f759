//! Which of a student's files is the program, and which others go with it.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::source::{Language, Source, is_header};
use crate::game::Game;
use crate::sort::SortOn;

/// The most source files of one student that are considered.
const MOST_SOURCES: usize = 300;
/// The functions that choose a move, as [`squeezed`] spells them.
const MOVES: [&str; 5] = ["computerturn", "getcomputermove", "drawmove", "computermove", "minimax"];
/// The words in a path that mark a file which is not the final work.
const COPIES: [&str; 9] =
    ["old", "backup", "bak", "copy", "test", "tests", "starter", "template", "draft"];
const READS_INPUT: [&str; 17] = [
    "input",
    "raw_input",
    "gets",
    "getche",
    "stdin",
    "scanf",
    "scanf_s",
    "getchar",
    "getch",
    "_getch",
    "cin",
    "Scanner",
    "BufferedReader",
    "readLine",
    "readline",
    "readlineSync",
    "prompt",
];
const WINDOWS: [&str; 6] = ["tkinter", "pygame", "turtle", "swing", "javafx", "document"];
const TEST_TOOLS: [&str; 3] = ["unittest", "pytest", "junit"];
/// With less code than this, in characters, a file that reads nothing is only a beginning.
const LITTLE_CODE: usize = 200;
/// With more code than this, a file that reads input may be a game whatever its names are.
const MUCH_CODE: usize = 500;

/// What the students were asked to write.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Assignment<'a> {
    pub(crate) game: Game,
    /// The name of the function that moves, if it is none of the usual ones.
    pub(crate) function: Option<&'a str>,
}

/// How likely a file is to be where the program starts. An earlier field outweighs all later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likelihood {
    has_code: bool,
    is_no_test: bool,
    may_be_a_game: bool,
    is_no_other_game: bool,
    is_written: bool,
    can_be_tried: bool,
    text_fits: bool,
    is_no_copy: bool,
    text_or_name_fits: bool,
    can_start: bool,
    plays_on_a_console: bool,
    is_not_imported: bool,
    empty_functions: Reverse<usize>,
    code: usize,
}

/// The source files and headers in a folder, each read at most once.
pub(super) struct Files<'a> {
    folder: &'a Path,
    listed: Vec<PathBuf>,
    /// Files in the folder that are somebody else's.
    others: &'a [PathBuf],
    /// Whether all that is in the folder is one student's.
    is_own: bool,
    read: RefCell<HashMap<PathBuf, Rc<Source>>>,
}

impl<'a> Files<'a> {
    /// A student's own folder, which holds `files`. All paths here are canonical.
    pub(super) fn own(folder: &'a Path, files: &[PathBuf]) -> Self {
        Self { is_own: true, ..Self::shared(folder, files, &[]) }
    }

    /// A folder that holds `files`, and in which `others` are known to be other students'.
    pub(super) fn shared(folder: &'a Path, files: &[PathBuf], others: &'a [PathBuf]) -> Self {
        let listed = files.iter().filter(|file| is_source(file) && !others.contains(file));
        let listed = listed.take(MOST_SOURCES).cloned().collect();
        Self { folder, listed, others, is_own: false, read: RefCell::default() }
    }

    /// The file where the program for `assignment` most likely starts, if there is any source.
    pub(super) fn main(&self, assignment: Assignment<'_>) -> Option<&Path> {
        let starts = self.listed.iter().filter(|file| !is_header(file));
        let programs: Vec<_> = starts.map(|file| (file, self.program(file))).collect();
        let is_imported = |file: &PathBuf| {
            let mut others = programs.iter().filter(|(_, program)| !is_test(program));
            others.any(|(_, program)| program[1..].iter().any(|source| source.path == *file))
        };
        // Of equals the last is taken, and the shallowest are listed first.
        let likeliest = programs
            .iter()
            .rev()
            .max_by_key(|(file, program)| self.likelihood(program, assignment, is_imported(file)));
        likeliest.map(|(file, _)| file.as_path())
    }

    /// `main`, and then every source file and header that it needs.
    pub(super) fn needed(&self, main: &Path) -> Vec<PathBuf> {
        self.program(main).iter().map(|source| source.path.clone()).collect()
    }

    /// Those of them that a compiler is given: none that another includes.
    pub(super) fn units(&self, main: &Path) -> Vec<PathBuf> {
        let program = self.program(main);
        let mut included = Vec::new();
        if matches!(program[0].language, Language::C | Language::Cpp) {
            included.extend(program.iter().flat_map(|source| self.imported(source, main)));
        }
        let paths = program.iter().map(|source| source.path.clone());
        paths.filter(|path| path == main || !(is_header(path) || included.contains(path))).collect()
    }

    fn source(&self, path: &Path) -> Rc<Source> {
        let mut read = self.read.borrow_mut();
        read.entry(path.into()).or_insert_with(|| Rc::new(Source::read(path))).clone()
    }

    fn program(&self, main: &Path) -> Vec<Rc<Source>> {
        let (mut program, mut next) = (vec![self.source(main)], 0);
        while let Some(source) = program.get(next).filter(|_| next < MOST_SOURCES).cloned() {
            let more = match source.language {
                Language::Python | Language::JavaScript => self.imported(&source, main),
                Language::C | Language::Cpp => {
                    [self.imported(&source, main), self.linked(&source, main)].concat()
                }
                Language::Java => self.classes_used(&source, &program),
            };
            for path in more {
                if program.iter().all(|source| source.path != path) {
                    program.push(self.source(&path));
                }
            }
            next += 1;
        }
        program
    }

    /// The files that `source` names in its imports.
    fn imported(&self, source: &Source, main: &Path) -> Vec<PathBuf> {
        let folders = [source.path.parent(), main.parent(), Some(self.folder)];
        let is_allowed = |file: &PathBuf| {
            file.starts_with(self.folder)
                && file.is_file()
                && is_source(file)
                && !self.others.contains(file)
        };
        let find = |name: PathBuf| {
            let paths =
                folders.iter().flatten().filter_map(|it| it.join(&name).canonicalize().ok());
            // A header may lie in a folder that only the student's own build names.
            let listed = self.listed.iter().filter(|it| is_header(it) && it.ends_with(&name));
            paths.chain(listed.cloned()).find(is_allowed)
        };
        // A classmate's random.py that imports random is no module.
        let is_module = |file: &PathBuf| {
            let imports_itself = || {
                self.source(file)
                    .imports()
                    .iter()
                    .any(|it| Some(it.as_os_str()) == file.file_name())
            };
            self.is_own || source.language != Language::Python || !imports_itself()
        };
        source.imports().into_iter().filter_map(find).filter(is_module).collect()
    }

    /// The files of C or C++ that are linked with `main` on account of `source`.
    fn linked(&self, source: &Source, main: &Path) -> Vec<PathBuf> {
        let belongs = |file: &&PathBuf| {
            let unit = self.source(file);
            let is_beside = self.is_own && source.path == main && file.parent() == main.parent();
            let has_header =
                || is_header(&source.path) && self.imported(&unit, main).contains(&source.path);
            !unit.can_start()
                && (is_beside || has_header())
                && (self.is_copy(main) || !self.is_copy(file))
        };
        let is_unit =
            |file: &&PathBuf| matches!(Language::of(file), Some(Language::C | Language::Cpp));
        self.listed.iter().filter(is_unit).filter(belongs).cloned().collect()
    }

    /// The nearest Java file for each class that `source` uses and `program` does not yet have.
    fn classes_used(&self, source: &Source, program: &[Rc<Source>]) -> Vec<PathBuf> {
        let java = self.listed.iter().filter(|file| Language::of(file) == Some(Language::Java));
        let mut java: Vec<_> = java.map(|file| self.source(file)).collect();
        java.sort_on(|it| (it.path.parent() != source.path.parent(), self.is_copy(&it.path)));
        let mut known: Vec<_> = program.iter().flat_map(|source| source.classes()).collect();
        let mut used = Vec::new();
        for other in &java {
            let classes = other.classes();
            // In a shared folder, a program under another name is a classmate's.
            let is_offered = |class: &str| {
                self.is_own || !other.can_start() || other.path.file_stem() == Some(class.as_ref())
            };
            if classes.iter().any(|it| source.has(&[it]) && !known.contains(it) && is_offered(it)) {
                known.extend(classes);
                used.push(other.path.clone());
            }
        }
        used
    }

    fn likelihood(
        &self,
        program: &[Rc<Source>],
        assignment: Assignment<'_>,
        is_imported: bool,
    ) -> Likelihood {
        let main = &program[0];
        let has = |words: &[&str]| program.iter().any(|source| source.has(words));
        let text = squeezed(&program.iter().map(|source| &*source.text).collect::<String>());
        let name = squeezed(&self.relative(&main.path));
        let is_move = |function: &str| match assignment.function {
            Some(wanted) => squeezed(function) == squeezed(wanted),
            None => MOVES.contains(&&*squeezed(function)),
        };
        let functions: Vec<_> = program.iter().flat_map(|source| source.functions()).collect();
        let moves: Vec<_> = functions.iter().filter(|(name, _)| is_move(name)).collect();
        let code = program.iter().flat_map(|it| it.code.split_whitespace()).map(str::len).sum();

        let text_fits = !moves.is_empty() || is_about(&text, assignment.game);
        let text_or_name_fits = text_fits || is_about(&name, assignment.game);
        let is_other = |text| {
            !is_about(text, assignment.game) && Game::ALL.iter().any(|&game| is_about(text, game))
        };
        let reads = has(&READS_INPUT);
        Likelihood {
            has_code: code > 0,
            is_no_test: !is_test(program),
            is_no_other_game: is_about(&name, assignment.game)
                || !(is_other(&name) || is_other(&text)),
            may_be_a_game: text_or_name_fits
                || (reads && (code > MUCH_CODE || text.contains("board"))),
            is_written: match moves.is_empty() {
                true => reads || code > LITTLE_CODE,
                false => moves.iter().any(|(_, is_empty)| !is_empty),
            },
            can_be_tried: reads || !moves.is_empty() || has(&WINDOWS),
            text_fits,
            is_no_copy: !self.is_copy(&main.path),
            text_or_name_fits,
            can_start: main.can_start(),
            plays_on_a_console: reads && !has(&WINDOWS),
            is_not_imported: !is_imported,
            empty_functions: Reverse(functions.iter().filter(|(_, is_empty)| *is_empty).count()),
            code,
        }
    }

    /// Whether a whole word of its path marks `file` as a copy: `game_old.py`, but no `arnold.py`.
    fn is_copy(&self, file: &Path) -> bool {
        let mut spaced = String::new();
        for c in self.relative(file).chars() {
            let starts_word = c.is_uppercase() && spaced.ends_with(char::is_lowercase);
            spaced.extend(starts_word.then_some(' ').into_iter().chain([c]));
        }
        spaced.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| COPIES.contains(&word))
    }

    fn relative(&self, file: &Path) -> String {
        file.strip_prefix(self.folder).unwrap_or(file).to_string_lossy().into_owned()
    }
}

fn is_source(file: &Path) -> bool {
    Language::of(file).is_some() || is_header(file)
}

/// Whether `program` only tests another.
fn is_test(program: &[Rc<Source>]) -> bool {
    let main = &program[0];
    let only_asserts = main.language == Language::Python
        && program.len() > 1
        && main.has(&["assert"])
        && main.functions().iter().all(|(name, _)| name.starts_with("test"));
    (only_asserts || main.has(&TEST_TOOLS)) && !main.has(&READS_INPUT)
}

/// Whether `text`, which is squeezed, has a name of `game`.
fn is_about(text: &str, game: Game) -> bool {
    let names = [game.info().id].into_iter().chain(game.info().aliases.iter().copied());
    // A short name such as "ttt" turns up by chance.
    names.map(squeezed).any(|name| name.len() > 3 && text.contains(&name))
}

/// The letters and digits of `text` in lower case, which every spelling of a name has in common.
fn squeezed(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}
