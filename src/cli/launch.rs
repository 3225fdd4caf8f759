//! Starting play: what the environment and the flags say, and which front end takes over.

use std::env;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufReader, BufWriter, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::SystemTime;

use color_eyre::eyre::{Report, WrapErr};
use jiff::tz::TimeZone;
use strum::VariantArray;

use super::options::{ColourChoice, Options};
use super::{TERMINAL_FAILED, complain};
use crate::os::{self, BlockingStream, variable};
use crate::plain::{self, Inbox};
use crate::session::{Environment, Pacing, Session, Startup};
use crate::store::{Preferences, Problems, Settings, Store, Switch, Theme};
use crate::text::quote;
use crate::tui::{self, Capabilities};

/// Plays `startup` on the full screen, or in line mode where that is asked for or all that works.
/// The status is a failure if something is left unsaved.
pub(super) fn play(startup: Startup, options: &Options) -> Result<ExitCode, Report> {
    let (flags, entropy) = (flags(options), entropy());
    let outside = Environment {
        seed: seed(options),
        entropy,
        clock,
        zone: TimeZone::system,
        flags,
        site: site(),
        meet: meeting_folder(),
    };
    if let Some(capabilities) = capabilities(options) {
        return tui::run(store(), outside, startup, capabilities)?
            .map(status)
            .wrap_err(TERMINAL_FAILED);
    }
    crate::bots::process::stop_on_signals();
    let on_terminal = is_on_terminal();
    let inbox = Inbox::new(BufReader::new(BlockingStream(io::stdin())))?;
    let mut session = Session::open(store(), outside, Pacing::LINES, inbox.wake())?;
    let result = plain::run(
        &mut session,
        startup,
        inbox,
        &mut BufWriter::new(BlockingStream(io::stdout().lock())),
        on_terminal,
    )?;
    let save_error = session.finish(|| {});
    match result {
        Err(error) if on_terminal && os::is_hang_up(&error) => {}
        result => result.wrap_err("line mode could not read or write")?,
    }
    Ok(status(save_error))
}

/// How a command draws on the full screen, unless line mode is asked for or is all that works.
pub(super) fn full_screen(options: &Options) -> Option<(Capabilities, Settings)> {
    let capabilities = capabilities(options)?;
    let stored = store().profile(&mut Problems::default()).preferences();
    Some((capabilities, Settings::of(&[flags(options), stored, site()])))
}

fn capabilities(options: &Options) -> Option<Capabilities> {
    let colour =
        (options.color != ColourChoice::Auto).then_some(options.color == ColourChoice::Always);
    (is_on_terminal() && !is_plain(options) && tui::has_full_screen(variable))
        .then(|| Capabilities::detect(variable, colour))
}

/// Whether line mode is asked for.
pub(super) fn is_plain(options: &Options) -> bool {
    options.plain || is_set("TREBLES_PLAIN") == Some(true)
}

fn is_on_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Says what could not be saved, if anything, and gives the exit status.
fn status(save_error: Option<String>) -> ExitCode {
    save_error.map_or(ExitCode::SUCCESS, |save_error| {
        complain(save_error);
        ExitCode::FAILURE
    })
}

/// The player's data folder.
pub(super) fn store() -> Store {
    Store::new(os::data_folder(), &os::host_name())
}

/// `TMPDIR` is not heeded, since it is often private to one user.
pub(super) fn meeting_folder() -> PathBuf {
    env::var_os("TREBLES_MEET").filter(|folder| !folder.is_empty()).unwrap_or("/tmp".into()).into()
}

/// Milliseconds since 1970 began, in UTC.
pub(super) fn clock() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
}

/// The seed that was given, or else one that is short enough to type again.
pub(super) fn seed(options: &Options) -> u64 {
    options.seed.unwrap_or_else(|| entropy() >> 32)
}

/// A number that differs from run to run: the standard library seeds its hashers at random.
fn entropy() -> u64 {
    RandomState::new().hash_one(())
}

fn flags(options: &Options) -> Preferences {
    let (mut flags, either) =
        (Preferences::default(), |on: bool, off: bool| (on || off).then_some(on));
    flags.theme = options.theme;
    flags.set(Switch::Ascii, either(options.ascii, options.no_ascii));
    flags.set(Switch::Mouse, either(options.mouse, options.no_mouse));
    flags.set(Switch::Visible, options.visible.then_some(true));
    flags.set(Switch::Save, either(options.save, options.no_save));
    flags
}

/// The defaults that an administrator has put in the environment.
fn site() -> Preferences {
    let mut site = Preferences::default();
    if let Some(name) = variable("TREBLES_THEME") {
        site.theme = name.trim().parse().ok();
        if site.theme.is_none() {
            let themes = crate::messages::list(Theme::VARIANTS.iter().map(|theme| theme.name()));
            complain(format_args!(
                "TREBLES_THEME is {}, but the themes are {themes}",
                quote(&name)
            ));
        }
    }
    site.set(Switch::Ascii, is_set("TREBLES_ASCII"));
    site.set(Switch::Mouse, is_set("TREBLES_MOUSE"));
    site.set(Switch::Save, is_set("TREBLES_NO_SAVE").map(|on| !on));
    site
}

/// Whether a variable says yes or no, if it says anything.
fn is_set(name: &str) -> Option<bool> {
    variable(name)
        .map(|value| !matches!(value.trim().to_lowercase().as_str(), "0" | "no" | "off" | "false"))
}
