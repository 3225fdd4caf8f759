//! The options that `check`, `arena` and `--bot` share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueHint;

use super::values::{jobs, seconds};
use super::{UsageError, complain};
use crate::bots::{self, Assignment, Class, Host};
use crate::game::Board;
use crate::messages;
use crate::play::Controller;
use crate::session::Startup;
use crate::text::shown;

// How programs are run.
#[derive(Clone, Debug, clap::Args)]
pub(super) struct RunOptions {
    /// The function of a Python hand-in that makes the move, if it has an unusual name
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Let programs read this file or folder too; it may be repeated
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    allow: Vec<PathBuf>,
    /// Do not confine programs: run them with your own rights, folder and environment
    #[arg(long)]
    trust: bool,
}

// How many programs are run, and for how long.
#[derive(Debug, clap::Args)]
pub(super) struct Limits {
    /// The time for each move [default: 2, or up to 30 for a program that is still computing]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds)]
    pub(super) time: Option<Duration>,
    /// How many programs run at once [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = jobs)]
    pub(super) jobs: Option<NonZeroUsize>,
}

impl RunOptions {
    /// What runs the programs of `class`.
    pub(super) fn host(self, class: &Class) -> Result<Host, UsageError> {
        Host::new(&self.checked()?, &class.folders).map_err(|why| UsageError(why.to_string()))
    }

    /// Gives these options to the program that `startup` plays against, and makes sure that it loads.
    pub(super) fn invite(self, startup: &Startup) -> Result<(), UsageError> {
        if let Startup::Game { setup, .. } = startup
            && let Controller::Program(given) = setup.opponent()
        {
            let invited = bots::invite(given, self.checked()?, setup.board());
            return invited.map_err(|why| UsageError(format!("--bot: {why}")));
        }
        match self.trust || self.function.is_some() || !self.allow.is_empty() {
            true => Err(UsageError("--trust, --allow and --function go with --bot".into())),
            false => Ok(()),
        }
    }

    fn checked(self) -> Result<bots::Options, UsageError> {
        if let Some(path) = self.allow.iter().find(|path| !path.exists()) {
            let path = shown(&path.to_string_lossy(), 200);
            return Err(UsageError(format!("--allow: there is no file or folder \"{path}\"")));
        }
        let function = self.function().map(String::from);
        Ok(bots::Options { trust: self.trust, allow: self.allow, function })
    }

    /// The name of the function. People paste "best_move(board)".
    fn function(&self) -> Option<&str> {
        Some(self.function.as_deref()?.split('(').next()?.trim())
    }

    /// The programs for `board` that `arguments` name. `output` is a folder that holds no student.
    /// Files that are passed over are named on standard error.
    pub(super) fn class(
        &self,
        arguments: &[String],
        output: Option<&Path>,
        board: Board,
    ) -> Result<Class, UsageError> {
        if let Some([first, second]) = arguments.windows(2).find(|pair| is_interpreter(&pair[0])) {
            let command = shown(&format!("{first} {second}"), 200);
            return Err(UsageError(format!(
                "a command of several words goes in quotes: '{command}'"
            )));
        }
        let assignment = Assignment { game: board.game(), function: self.function() };
        let class = Class::find(arguments, output, assignment)
            .map_err(|why| UsageError(why.to_string()))?;
        if !class.passed_over.is_empty() {
            let mut names: Vec<_> =
                class.passed_over.iter().take(8).map(|it| shown(it, 40)).collect();
            let more = class.passed_over.len() - names.len();
            names.extend((more > 0).then(|| format!("{more} more")));
            complain(format_args!("passed over, as no program: {}", messages::list(names)));
        }
        if class.entries.is_empty() {
            let wanted = "a source file, an executable, a zip file or a subfolder for each student";
            return Err(UsageError(format!("there is no class there: that is {wanted}")));
        }
        Ok(class)
    }
}

/// Whether `word` is no program by itself, but runs the word after it.
fn is_interpreter(word: &str) -> bool {
    let name = word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let interpreters =
        ["python", "py", "pypy", "node", "java", "sh", "bash", "ruby", "perl", "lua"];
    interpreters.contains(&name) && !Path::new(word).exists()
}
