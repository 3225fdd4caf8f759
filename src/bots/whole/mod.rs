//! Playing a student's whole program on a terminal, as a teacher would.
//!
//! Nothing is known of the program beforehand. The work goes in four steps:
//!
//! 1. `build` makes it ready, with the `shims`, and `running` starts it and knows when it waits.
//!    These alone touch a process. The rest sees only text, through `dialogue` and `screen`.
//! 2. `learn` finds by trial how it is played: the answers to its `questions`, the `typing` of a
//!    move and the `layout` of its board.
//! 3. `game` plays one game against it, with moves from `aim`, and notes any fault.
//! 4. `judge` plays enough games, repeats each fault, and gives a [`Finding`] for each [`Part`].
//!    `closing` and `claims` tell whether it named the right outcome.
//!
//! Whatever cannot be explained is unknown, and never a fault.

// Only Linux shows when a program waits, so elsewhere nothing is played.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

mod aim;
#[cfg(target_os = "linux")]
mod build;
mod claims;
mod closing;
mod dialogue;
#[cfg(target_os = "linux")]
mod entries;
mod game;
mod judge;
mod layout;
mod learn;
mod obstacles;
mod parts;
mod questions;
#[cfg(target_os = "linux")]
mod running;
mod screen;
#[cfg(target_os = "linux")]
mod shims;
#[cfg(test)]
mod tests;
mod typing;
mod words;

pub(crate) use dialogue::Transcript;
pub(crate) use parts::{Fault, Finding, Part};

use std::collections::BTreeSet;
use std::io;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::check::Check;
use super::{Entry, Program};
use crate::game::{Board, Cell, Position, Seat};

/// What playing a program showed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Played {
    /// A finding for each of [`Part::PLAYED`].
    pub(super) parts: FxHashMap<Part, Finding>,
    /// The file that was played, if that is not the one that seemed likeliest.
    pub(super) file: Option<String>,
    /// The board that it plays on, if games could be played.
    pub(super) board: Option<Board>,
    /// What is typed for each cell, if games could be played.
    pub(crate) names: Vec<String>,
    pub(crate) games: usize,
    /// Whether, in Treblecross, it names the side that did not make three.
    pub(crate) is_reversed: bool,
    pub(super) computer: Option<Computer>,
    /// Whether it does not build, or crashes before its game.
    pub(super) has_crashed: bool,
    pub(super) slowest: Duration,
}

/// What a program's computer was seen to do.
#[derive(Clone, Debug, Default)]
pub(super) struct Computer {
    /// Its moves, each with the position before it.
    pub(super) replies: Vec<(Position, Cell)>,
    /// Its seat in each game, and the moves of both sides.
    pub(super) games: Vec<(Seat, Vec<Cell>)>,
    /// The symbols that it played with, in lower case.
    pub(super) marks: BTreeSet<String>,
    /// How it broke the rules, if it did.
    pub(super) fault: Option<Fault>,
}

impl Played {
    /// Of a program with nothing to play.
    pub(super) fn none() -> Self {
        Self::all(&Finding::None)
    }

    /// Of a program that could not be played, for the reason in this sentence.
    pub(super) fn unknown(why: &str) -> Self {
        Self::all(&Finding::Unknown(why.into()))
    }

    fn all(finding: &Finding) -> Self {
        let parts = Part::PLAYED.into_iter().map(|part| (part, finding.clone())).collect();
        Self { parts, ..Self::default() }
    }
}

/// Builds and plays `program`, which is that of `entry`.
#[cfg(target_os = "linux")]
pub(super) fn play(check: &Check<'_>, entry: &Entry, program: &Program) -> io::Result<Played> {
    let first = play_from(check, entry, program)?;
    let (Program::HandIn(handin), false) = (program, first.parts[&Part::Starts] == Finding::Yes)
    else {
        return Ok(first);
    };
    for other in entries::others(handin) {
        let file = Some(other.name());
        let played = play_from(check, entry, &Program::HandIn(other))?;
        if played.parts[&Part::Starts] == Finding::Yes {
            return Ok(Played { file, ..played });
        }
    }
    Ok(first)
}

#[cfg(target_os = "linux")]
fn play_from(check: &Check<'_>, entry: &Entry, program: &Program) -> io::Result<Played> {
    use build::{Builder, Unbuilt};

    use crate::game::Geometry;

    /// How long a program that may have opened a window is waited for.
    const WINDOW_PATIENCE: Duration = Duration::from_secs(3);

    match check.board.geometry() {
        Geometry::Strip | Geometry::Grid | Geometry::Frame => {}
        Geometry::Grids => return Ok(Played::unknown("Whole programs are not played in Notakto.")),
    }
    let (shims, stop) = (shims::Shims::new()?, &check.pool.stop);
    let builder =
        Builder { host: check.host, sandbox: check.host.sandbox(entry), shims: &shims, stop };
    let (ready, handin) = match program {
        Program::Command(file, words) => (Ok(builder.command(file, words)?), None),
        Program::HandIn(handin) => (builder.hand_in(handin)?, Some(handin)),
    };
    let mut sources = handin.iter().flat_map(|handin| &handin.sources);
    let has_window = sources.any(|source| obstacles::opens_window(&build::read(source)));
    let played = match &ready {
        Ok(ready) => {
            let built = ready.folder.iter().map(|folder| folder.scratch().join(build::WORK));
            let folders = built
                .chain(handin.map(|it| it.folder.clone()))
                .chain([shims.path("python")])
                .collect();
            let subject = &running::Playable {
                launch: shims.around(ready.launch.clone()),
                handin,
                folders,
                stop,
            };
            let patience = check.patience;
            let patience = if has_window { patience.min(WINDOW_PATIENCE) } else { patience };
            judge::Judge { subject, board: check.board, seed: check.seed, patience }.run()?
        }
        Err(Unbuilt::Obstacle(why)) => Played::unknown(why),
        Err(Unbuilt::Error(error, lines)) => {
            let transcript = Transcript { keys: Vec::new(), lines: lines.clone() };
            let fault =
                Fault { what: format!("It does not build: {error}."), hint: None, transcript };
            let mut played = Played { has_crashed: true, ..Played::none() };
            played.parts.insert(Part::Starts, Finding::No(fault));
            played
        }
    };
    let is_window = has_window && played.parts[&Part::Starts] != Finding::Yes;
    Ok(if is_window { Played::unknown(obstacles::WINDOW) } else { played })
}

/// Says that programs cannot be played here.
#[cfg(not(target_os = "linux"))]
pub(super) fn play(_: &Check<'_>, _: &Entry, _: &Program) -> io::Result<Played> {
    Ok(Played::unknown("Whole programs are played only on Linux."))
}
