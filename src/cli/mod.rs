//! The command line: reading it, and choosing what runs.

mod args;
mod manual;
mod progress;
mod solve;
mod stats;
mod usage;

use std::env;
use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::PathBuf;
use std::process::{self, ExitCode};

use color_eyre::config::{HookBuilder, Theme};
use color_eyre::eyre::{Report, WrapErr};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use rand::TryRng;
use rand::rngs::SysRng;

use crate::store::{Keeper, Store};
use crate::suite::{Opening, Suite, Surroundings};
use crate::tui::Capabilities;
use crate::{os, plain, tui};
use args::{Cli, ColourChoice, Command, Options};

const TERMINAL_FAILED: &str = "the terminal failed";

/// Runs `trebles` with this process's arguments, environment and standard streams.
///
/// It may take over the terminal, the panic hook and the signal handlers, so it is meant to be
/// the whole of a `main`.
pub fn run() -> ExitCode {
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
        ExitCode::FAILURE
    })
}

fn dispatch(Cli { command, options }: Cli) -> Result<ExitCode, Report> {
    let opening = match command {
        None => Opening::Menu,
        Some(Command::Tictactoe(game)) => game.opening(),
        Some(Command::Treblecross(game)) => game.opening(),
        Some(Command::Puzzle { game, daily: true }) => Opening::Daily(game),
        Some(Command::Puzzle { game, daily: false }) => Opening::Puzzle(game),
        Some(Command::Solve { game }) => {
            return solve::run(game, &mut BufWriter::with_capacity(1 << 16, io::stdout().lock()));
        }
        Some(Command::Stats { json }) => return print(&stats::report(&store(&options), json)),
        Some(Command::Completions { shell }) => return print(&manual::completions(shell)),
        Some(Command::Man) => return print(&manual::page()?),
    };
    play(opening, &options)?;
    Ok(ExitCode::SUCCESS)
}

fn print(text: &str) -> Result<ExitCode, Report> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())
        .and_then(|()| out.flush())
        .wrap_err("could not write the output")?;
    Ok(ExitCode::SUCCESS)
}

fn play(opening: Opening, options: &Options) -> Result<(), Report> {
    // A static binary on a host with no /dev/urandom must still play.
    let makeshift = |_| RandomState::new().hash_one((Timestamp::now(), process::id()));
    let entropy = SysRng.try_next_u64().unwrap_or_else(makeshift);
    let outside = Surroundings {
        // Turned, so that the ids and the moves do not come from one stream.
        seed: options.seed.unwrap_or(entropy.rotate_left(32)),
        entropy,
        now: Timestamp::now,
        zone: TimeZone::system,
        theme: options.theme,
        ascii: options.ascii,
        mouse: options.mouse,
    };
    let on_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let asked = options.plain || variable("TREBLES_PLAIN").is_some_and(|value| value != "0");
    if on_terminal && !asked && variable("TERM").as_deref() != Some("dumb") {
        let colour = match options.color {
            ColourChoice::Auto => None,
            choice => Some(choice == ColourChoice::Always),
        };
        let capabilities = Capabilities::detect(variable, colour);
        return tui::run(store(options), outside, opening, capabilities).wrap_err(TERMINAL_FAILED);
    }
    let mut suite = Suite::open(store(options), outside, |store| Ok(Keeper::in_step(store)))?;
    let mut output = BufWriter::new(io::stdout().lock());
    let result = plain::run(&mut suite, opening, &mut io::stdin().lock(), &mut output, on_terminal);
    suite.settle();
    match result {
        Err(error) if on_terminal && os::is_hang_up(&error) => Ok(()),
        result => result.wrap_err("line mode could not read or write"),
    }
}

/// An environment variable that is set and not empty.
fn variable(name: &str) -> Option<String> {
    env::var_os(name)
        .map(|value| value.to_string_lossy().into_owned())
        .filter(|value| !value.is_empty())
}

fn store(options: &Options) -> Store {
    // No look-up in the user database, which a static binary cannot do safely.
    let folder = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let data = folder("XDG_DATA_HOME").or_else(|| Some(folder("HOME")?.join(".local/share")));
    Store::new(data.map(|data| data.join("trebles")), &os::host_name(), !options.no_save)
}

/// One line on standard error, which may itself be closed.
fn complain(message: impl Display) {
    let _ = io::stderr().write_all(format!("trebles: {message}\n").as_bytes());
}
