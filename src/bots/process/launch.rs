//! What to run, and the rights that it needs in order to start.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::bots::program::{absolute, first_line};
use crate::bots::sandbox::Sandbox;

/// What to run, and with which rights.
#[derive(Clone, Debug)]
pub(in crate::bots) struct Launch {
    pub(in crate::bots) file: PathBuf,
    pub(in crate::bots) arguments: Vec<OsString>,
    /// Added to the environment. An empty value removes a variable.
    pub(in crate::bots) variables: Vec<(&'static str, OsString)>,
    pub(in crate::bots) sandbox: Sandbox,
}

impl Launch {
    /// The executable `file`, which it may read with the installation that it belongs to.
    pub(in crate::bots) fn new(file: impl Into<PathBuf>, mut sandbox: Sandbox) -> Self {
        let file = file.into();
        sandbox.add_command(&file);
        Self { file, arguments: Vec::new(), variables: Vec::new(), sandbox }
    }

    /// The command `name`, if it is on `PATH`.
    pub(in crate::bots) fn tool(name: &str, sandbox: Sandbox) -> Option<Self> {
        which::which(name).ok().map(|file| Self::new(absolute(&file), sandbox))
    }

    /// A command from the command line. It may read the files that it names.
    pub(in crate::bots) fn command(file: &Path, words: &[String], mut sandbox: Sandbox) -> Self {
        // A script chooses its own first line, so that opens nothing but an installation.
        let line = first_line(file).unwrap_or_default();
        let interpreter = line.split_whitespace().next().map(Path::new);
        if let Some(file) =
            interpreter.filter(|it| it.parent().is_some_and(|it| it.ends_with("bin")))
        {
            sandbox.add_command(file);
        }
        let arguments = words.iter().map(|word| argument(word, &mut sandbox)).collect();
        Self { arguments, ..Self::new(file, sandbox) }
    }

    pub(in crate::bots) fn argument(self, argument: impl Into<OsString>) -> Self {
        self.arguments([argument])
    }

    pub(in crate::bots) fn arguments(
        mut self,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    pub(in crate::bots) fn variable(
        mut self,
        name: &'static str,
        value: impl Into<OsString>,
    ) -> Self {
        self.variables.push((name, value.into()));
        self
    }
}

/// `word` as the program needs it in its scratch folder. It may read the paths in it, such as
/// `bot.py`, `--book=openings` or `.:lib.jar`.
fn argument(word: &str, sandbox: &mut Sandbox) -> OsString {
    if Path::new(word).exists() {
        return sandbox.add_named(word.as_ref()).into();
    }
    if word.contains(char::is_whitespace) {
        return word.into();
    }
    let mut whole = OsString::new();
    for part in word.split_inclusive(['=', ':']) {
        let path = part.trim_end_matches(['=', ':']);
        match Path::new(path).exists() {
            true => whole.push(sandbox.add_named(path.as_ref())),
            false => whole.push(path),
        }
        whole.push(&part[path.len()..]);
    }
    whole
}

/// The Python that runs hand-ins: the interpreter itself, and no version manager's slow wrapper.
#[derive(Clone, Debug)]
pub(in crate::bots) struct Python(PathBuf);

impl Python {
    /// The first Python on `PATH` that is new enough.
    pub(in crate::bots) fn find() -> Option<Self> {
        // The working folder may hold a student's json.py, and this is not confined.
        const WHERE: &str = "import sys; sys.path[:] = filter(None, sys.path); import json; \
            assert sys.version_info >= (3, 8); print(json.dumps(sys.executable))";
        let files = ["python3", "python", "py"].into_iter().flat_map(which::which_all).flatten();
        files.into_iter().find_map(|file| {
            let mut command = Command::new(file);
            command.args(["-c", WHERE]).env_remove("PYTHONPATH").stdin(Stdio::null());
            serde_json::from_slice(&command.output().ok()?.stdout).ok().map(Self)
        })
    }

    /// This Python, with no arguments yet.
    pub(in crate::bots) fn launch(&self, sandbox: Sandbox) -> Launch {
        Launch::new(&self.0, sandbox)
    }
}
