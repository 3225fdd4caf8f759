//! The command line: reading it, and choosing what runs.
//!
//! `usage` parses the arguments by the definitions in `args`, from which `--help`, `manual` and
//! `completions` are made too. A command that plays becomes a [`Startup`], which `launch` gives to
//! one of the two front ends. Each other command has a module that prints its text or JSON:
//! `trebles solve ttt x../.o./..x` goes to `solve`, which shares `batch` with `review`.

mod arena;
mod args;
mod batch;
mod check;
mod completions;
mod friends;
mod history;
mod launch;
mod manual;
mod options;
mod play;
mod programs;
mod progress;
mod puzzle;
mod review;
mod solve;
mod stats;
mod today;
mod usage;
mod values;
mod worths;

use std::env;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use color_eyre::config::{HookBuilder, Theme};
use color_eyre::eyre::{Report, WrapErr};

use crate::bots::process;

use crate::net;
use crate::os::{self, BlockingStream};
use crate::session::{Startup, day_of};
use crate::{text, tui};
use args::{Cli, Command};

const TERMINAL_FAILED: &str = "the terminal failed";

/// Options that ask for something impossible, and why it is.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct UsageError(String);

/// Runs `trebles` with this process's arguments, environment and standard streams.
///
/// It may take over the terminal, the panic hook and the signal handlers, so it is meant to be
/// the whole of a `main`.
pub fn run() -> ExitCode {
    // One starts with each program, so it does without the rest.
    #[cfg(unix)]
    if let [_, name, folder] = &env::args_os().collect::<Vec<_>>()[..]
        && name == process::supervisor::NAME
    {
        return process::supervisor::run(folder.as_ref());
    }
    // A report must be readable wherever it lands, so it is never coloured.
    let hooks = HookBuilder::new().display_env_section(false).theme(Theme::new());
    let (panic_hook, eyre_hook) = hooks.into_hooks();
    let _ = eyre_hook.install();
    tui::restore_before_panics(move |info| panic_hook.panic_report(info).to_string());
    os::survive_file_size_limit();

    let outcome = match usage::parse(env::args_os()) {
        Ok(cli) => dispatch(cli),
        Err(error) => usage::report(&error).wrap_err("could not print the help"),
    };
    process::stop_all();
    outcome.unwrap_or_else(|report| {
        let gone = |error: &io::Error| error.kind() == ErrorKind::BrokenPipe;
        if report.downcast_ref().is_some_and(gone) {
            return ExitCode::SUCCESS;
        }
        // A stream that fails needs only its cause; anything else gets the full report.
        match report.downcast_ref::<&str>() {
            Some(&TERMINAL_FAILED) => complain(format_args!("{report:?}")),
            _ => complain(format_args!("{report:#}")),
        }
        ExitCode::from(if report.is::<UsageError>() { 2 } else { 1 })
    })
}

fn dispatch(Cli { command, options }: Cli) -> Result<ExitCode, Report> {
    if launch::is_plain(&options) {
        progress::hide();
    }
    let startup = match command {
        None => Startup::Menu,
        Some(Command::Play(play)) => {
            let running = play.1.running.clone();
            let startup = play.startup()?;
            running.invite(&startup)?;
            startup
        }
        Some(Command::Puzzle(puzzle)) => puzzle.startup()?,
        Some(Command::Friends(friends)) => friends.startup()?,
        Some(Command::Today(today)) => return today.run(),
        Some(Command::Solve(solve)) => return solve.run(),
        Some(Command::Review(review)) => return review.run(),
        Some(Command::Check(check)) => return check.run(launch::seed(&options)),
        Some(Command::Arena(arena)) => return arena.run(&options),
        Some(Command::Worths { to, json }) => return print(&worths::report(to, json)),
        Some(Command::History { clear: true, .. }) if options.no_save => {
            return Err(UsageError(
                "--clear changes the disk, so it cannot go with --no-save".into(),
            )
            .into());
        }
        Some(Command::History { clear: true, before, .. }) => {
            return print(&history::clear(&launch::store(), before)?);
        }
        Some(Command::History { json, .. }) => {
            return print(&history::report(&launch::store(), json));
        }
        Some(Command::Stats { json }) => {
            return print(&stats::report(&launch::store(), day_of(launch::clock()), json));
        }
        Some(Command::Completions { shell }) => return print(&completions::script(shell)),
        Some(Command::Man) => return print(&manual::page()?),
        Some(Command::Relay) => {
            process::stop_on_signals();
            return Ok(net::relay(launch::meeting_folder()).map(|()| ExitCode::SUCCESS)?);
        }
    };
    launch::play(startup, &options)
}

/// Standard output, buffered for a command that prints much.
fn output() -> impl Write {
    BufWriter::with_capacity(1 << 16, BlockingStream(io::stdout().lock()))
}

/// Writes a whole report, with nothing in it that a terminal would obey.
fn print(text: &str) -> Result<ExitCode, Report> {
    print_as_it_is(&text::harmless_json(text))
}

/// Writes `text`. A reader that has gone away is no error.
fn print_as_it_is(text: &str) -> Result<ExitCode, Report> {
    let mut out = BlockingStream(io::stdout().lock());
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(error).wrap_err("could not write the output")
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}

/// One line on standard error, which may itself be closed.
fn complain(message: impl Display) {
    let _ = io::stderr().write_all(format!("trebles: {message}\n").as_bytes());
}
