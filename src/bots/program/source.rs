//! What can be told of a source file without running it: its language, and the files that it needs.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::text;

/// How many bytes of a file are looked at.
const LONGEST: u64 = 1 << 20;
const HEADERS: [&str; 4] = ["h", "hh", "hpp", "hxx"];

/// The language of a hand-in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum Language {
    Python,
    C,
    #[strum(to_string = "C++")]
    Cpp,
    Java,
    JavaScript,
}

impl Language {
    /// The language that the name of `file` stands for. A header is no program, and has none.
    pub(crate) fn of(file: &Path) -> Option<Self> {
        Some(match &*ending(file) {
            "py" => Self::Python,
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            _ => return None,
        })
    }
}

/// Whether `file` has the name of a header of C or C++.
pub(super) fn is_header(file: &Path) -> bool {
    HEADERS.contains(&&*ending(file))
}

fn ending(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// A source file or a header, read.
pub(super) struct Source {
    pub(super) path: PathBuf,
    /// A header counts as C.
    pub(super) language: Language,
    pub(super) text: String,
    /// The text without its comments, and with its strings emptied.
    pub(super) code: String,
    /// The names and keywords in the code.
    pub(super) words: HashSet<String>,
}

impl Source {
    /// The file at `path`. One that cannot be read counts as empty.
    pub(super) fn read(path: &Path) -> Self {
        let mut bytes = Vec::new();
        let _ =
            File::open(path).and_then(|it| text::decoded(it.take(LONGEST)).read_to_end(&mut bytes));
        let language = Language::of(path).unwrap_or(Language::C);
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let code = code(&text, language);
        let words = words(&code).map(String::from).collect();
        Self { path: path.into(), language, text, code, words }
    }

    /// Whether its code has any of these words.
    pub(super) fn has(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.words.contains(*word))
    }

    /// Whether a program can start here. In Python and JavaScript, one can start anywhere.
    pub(super) fn can_start(&self) -> bool {
        match self.language {
            Language::Python | Language::JavaScript => true,
            Language::C | Language::Cpp | Language::Java => {
                let is_call = |(at, _)| {
                    let (before, after) = (&self.code[..at], &self.code[at + "main".len()..]);
                    !before.ends_with(|c| is_in_word(c) || c == '.')
                        && after.trim_start().starts_with('(')
                };
                self.code.match_indices("main").any(is_call) && !is_header(&self.path)
            }
        }
    }

    /// The classes that a Java file declares.
    pub(super) fn classes(&self) -> Vec<&str> {
        let declares = |word: &&str| ["class", "interface", "enum", "record"].contains(word);
        let pairs = words(&self.code).zip(words(&self.code).skip(1));
        pairs.filter(|(word, _)| declares(word)).map(|(_, name)| name).collect()
    }

    /// The paths that it may be importing, relative to some folder that is searched.
    pub(super) fn imports(&self) -> Vec<PathBuf> {
        match self.language {
            Language::Python => {
                let modules = self.code.split(['\n', ';', ':']).flat_map(python_modules);
                let files = |it: String| [format!("{it}.py"), format!("{it}/__init__.py")];
                modules.flat_map(files).map(PathBuf::from).collect()
            }
            Language::C | Language::Cpp => {
                let lines = self.text.lines().filter_map(|it| it.trim_start().strip_prefix('#'));
                let names = lines.filter_map(|it| it.trim_start().strip_prefix("include"));
                names.filter_map(|it| it.split('"').nth(1)).map(PathBuf::from).collect()
            }
            Language::JavaScript => {
                let lines = self.text.lines();
                let lines = lines.filter(|it| {
                    ["require", "import", "from"].iter().any(|word| it.contains(word))
                });
                let names = lines
                    .flat_map(|it| it.split(['"', '\'']))
                    .filter(|it| it.starts_with("./") || it.starts_with("../"));
                let files = |it| ["", ".js", "/index.js"].map(|ending| format!("{it}{ending}"));
                names.flat_map(files).map(PathBuf::from).collect()
            }
            Language::Java => Vec::new(),
        }
    }

    /// The functions of a Python file, and whether each is still as starter code has it.
    pub(super) fn functions(&self) -> Vec<(&str, bool)> {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let lines: Vec<_> = self.code.lines().filter(|line| !line.trim().is_empty()).collect();
        let is_filler = |line: &str| {
            ["", "pass", "...", "\"\"", "return", "return None"].contains(&line.trim())
                || line.trim().starts_with("raise NotImplemented")
        };
        let mut functions = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let Some(name) = line.trim_start().strip_prefix("def ").and_then(|it| words(it).next())
            else {
                continue;
            };
            let mut body = lines[index + 1..].iter().take_while(|it| indent(it) > indent(line));
            let beside = line.split_once("):").map_or("", |(_, rest)| rest);
            functions.push((name, is_filler(beside) && body.all(|line| is_filler(line))));
        }
        functions
    }
}

/// The modules that a Python statement imports and the packages above them, as paths.
fn python_modules(statement: &str) -> Vec<String> {
    let statement = statement.trim();
    let (package, names) = match statement.strip_prefix("from ") {
        Some(rest) => rest.split_once(" import").unwrap_or_default(),
        None => ("", statement.strip_prefix("import ").unwrap_or_default()),
    };
    let names = names.split(',').map(|name| name.trim_matches([' ', '(', ')']));
    let mut modules = Vec::new();
    for name in names.map(|name| name.split_whitespace().next().unwrap_or_default()) {
        let parts = package.trim().split('.').chain(name.split('.'));
        let parts: Vec<_> =
            parts.filter(|it| !it.is_empty() && it.chars().all(is_in_word)).collect();
        modules.extend((1..=parts.len()).map(|count| parts[..count].join("/")));
    }
    modules
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c| !is_in_word(c)).filter(|word| !word.is_empty())
}

/// `text` without its comments, and with `""` for each string.
fn code(text: &str, language: Language) -> String {
    // How each begins and ends, and what is left in its place.
    let skipped: &[(&str, &str, &str)] = match language {
        Language::Python => {
            &[("#", "\n", "\n"), ("\"\"\"", "\"\"\"", "\"\""), ("'''", "'''", "\"\"")]
        }
        _ => &[("//", "\n", "\n"), ("/*", "*/", " "), ("`", "`", "\"\"")],
    };
    let (mut code, mut rest) = (String::new(), text);
    while let Some(c) = rest.chars().next() {
        if let Some((start, end, left)) = skipped.iter().find(|it| rest.starts_with(it.0)) {
            rest = rest[start.len()..].split_once(end).map_or("", |(_, after)| after);
            code += left;
        } else if c == '"' || c == '\'' {
            let mut is_escaped = false;
            let ends = |inner: char| {
                let ends = !is_escaped && (inner == c || inner == '\n');
                is_escaped = !is_escaped && inner == '\\';
                ends
            };
            rest = rest[1..].split_once(ends).map_or("", |(_, after)| after);
            code += "\"\"";
        } else {
            code.push(c);
            rest = &rest[c.len_utf8()..];
        }
    }
    code
}
