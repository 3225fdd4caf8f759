//! `trebles check`: one program against every game, with a report for a beginner or a script.

mod prose;

use std::process::ExitCode;

use color_eyre::eyre::{Report, WrapErr};
use serde::Serialize;

use super::UsageError;
use super::args::BatchOptions;
use super::print;
use super::progress::Progress;
use super::values::{jobs, seconds, unshielded};
use crate::bots::check::{self, Findings, Mistake, Rating};
use crate::bots::{self, Crew, Forfeit, Program};
use crate::game::{Board, Position, Seat};
use crate::messages;
use crate::play::ForfeitCause;
use crate::solver::Move;
use clap::ValueHint;
use std::num::NonZeroUsize;
use std::time::Duration;

/// The arguments of `check`.
#[derive(Debug, clap::Args)]
pub(super) struct CheckArgs {
    #[command(flatten)]
    subject: BatchOptions,
    /// The program, in quotes if it has several words; it runs with your rights
    #[arg(value_name = "COMMAND", value_parser = unshielded, value_hint = ValueHint::CommandName)]
    program: String,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Debug, clap::Args)]
pub(super) struct Limits {
    /// The time for each move
    #[arg(long, value_name = "SECONDS", default_value = "2", allow_negative_numbers = true, value_parser = seconds)]
    pub(super) time: Duration,
    /// How many programs run at once [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = jobs)]
    pub(super) jobs: Option<NonZeroUsize>,
}

impl CheckArgs {
    pub(super) fn run(self, seed: u64) -> Result<ExitCode, Report> {
        run(super::board(&self.subject)?, &self.program, &self.limits, seed, self.subject.json)
    }
}

/// The simplest board with some mistake, the move that was played and a better one.
struct Example {
    mistake: Mistake,
    position: Position,
    played: Move,
    better: Move,
}

/// Checks the program `command`. The status is 1 if it forfeits, and 2 if it cannot be run at all.
pub(super) fn run(
    board: Board,
    command: &str,
    limits: &Limits,
    seed: u64,
    json: bool,
) -> Result<ExitCode, Report> {
    let program = Program::new(command).map_err(|bad| UsageError(bad.to_string()))?;
    crate::bots::process::stop_on_signals();
    let (crew, mut progress) = (Crew::new(board, limits.time, limits.jobs), Progress::new());
    let show = |found: &Findings| {
        progress.update(format_args!("Checking: {}", messages::count(found.positions, "board")));
    };
    let found = check::run(&program, &crew, seed, show).wrap_err("could not start a thread")?;
    let explain = |(&mistake, &(position, cell)): (&Mistake, &(Position, _))| {
        let analysis = crew.engine(seed).solver.analyse(&position);
        let (played, better) = (*analysis.of(cell)?, *analysis.principal()?);
        Some(Example { mistake, position, played, better })
    };
    let examples: Vec<Example> = found.examples.iter().filter_map(explain).collect();
    progress.clear();

    let text = if json {
        serde_json::to_string(&CheckJson::new(board, &found, &examples, seed))?
    } else {
        prose::report(board, command, &found, &examples, seed)
    };
    print(&(text + "\n"))?;
    Ok(if found.illegal > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// The verdict, for people and in JSON. It never changes.
fn verdict(rating: Rating) -> &'static str {
    match rating {
        Rating::Forfeits => "forfeits",
        Rating::Legal => "legal",
        Rating::TakesWins => "takes wins",
        Rating::Blocks => "blocks",
        Rating::Perfect => "perfect",
    }
}

#[derive(Serialize)]
struct CheckJson<'a> {
    verdict: &'static str,
    exhaustive: bool,
    positions: usize,
    illegal: usize,
    missed_wins: usize,
    missed_blocks: usize,
    slips: usize,
    beaten_by: Option<GameJson>,
    examples: Vec<ExampleJson>,
    forfeits: Vec<ForfeitJson<'a>>,
    seed: u64,
}

#[derive(Serialize)]
struct GameJson {
    program_starts: bool,
    moves: Vec<usize>,
}

#[derive(Serialize)]
struct ExampleJson {
    kind: &'static str,
    board: String,
    played: usize,
    better: usize,
    reason: String,
}

/// A forfeit in JSON.
#[derive(Serialize)]
pub(super) struct ForfeitJson<'a> {
    cause: &'static str,
    board: String,
    message: String,
    hint: Option<&'static str>,
    stdout: &'a [String],
    stderr: &'a [String],
}

impl<'a> CheckJson<'a> {
    fn new(board: Board, found: &'a Findings, examples: &[Example], seed: u64) -> Self {
        let example = |example: &Example| ExampleJson {
            kind: match example.mistake {
                Mistake::MissedWin => "missed_win",
                Mistake::MissedBlock => "missed_block",
                Mistake::Slip => "slip",
            },
            board: bots::spell(&example.position),
            played: example.played.cell().index(),
            better: example.better.cell().index(),
            reason: messages::sentence(&example.played),
        };
        Self {
            verdict: verdict(found.rating(board)),
            exhaustive: found.exhaustive,
            positions: found.positions,
            illegal: found.illegal,
            missed_wins: found.missed_wins,
            missed_blocks: found.missed_blocks,
            slips: found.slips,
            beaten_by: found.beaten_by.as_ref().map(|(seat, moves)| GameJson {
                program_starts: *seat == Seat::First,
                moves: moves.iter().map(|cell| cell.index()).collect(),
            }),
            examples: examples.iter().map(example).collect(),
            forfeits: found.forfeits.values().map(ForfeitJson::new).collect(),
            seed,
        }
    }
}

impl<'a> ForfeitJson<'a> {
    pub(super) fn new((position, forfeit): &'a (Position, Forfeit)) -> Self {
        Self {
            cause: match forfeit.cause {
                ForfeitCause::Unstarted => "unstarted",
                ForfeitCause::Late => "late",
                ForfeitCause::Failed => "failed",
                ForfeitCause::Flooded => "flooded",
                ForfeitCause::NoAnswer => "no_answer",
                ForfeitCause::Illegal => "illegal",
            },
            board: bots::spell(position),
            message: forfeit.sentence(),
            hint: forfeit.hint,
            stdout: &forfeit.output,
            stderr: &forfeit.errors,
        }
    }
}
