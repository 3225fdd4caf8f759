//! `trebles check`: one program against every game, with a report for a beginner or a script.

mod prose;

use std::process::ExitCode;

use color_eyre::eyre::{Report, WrapErr};
use serde::Serialize;

use super::Misuse;
use super::args::Limits;
use super::print;
use super::progress::Progress;
use crate::game::{Board, Position, Seat};
use crate::play::Cause;
use crate::programs::check::{self, Findings, Mistake, Rating};
use crate::programs::{self, Crew, Forfeit, Program};
use crate::solver::Move;
use crate::words;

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
    let program = Program::new(command).map_err(|bad| Misuse(bad.to_string()))?;
    crate::os::process::stop_on_signals();
    let (crew, mut progress) = (Crew::new(board, limits.time, limits.jobs), Progress::new());
    let show = |found: &Findings| {
        progress.update(format_args!("Checking: {}", words::count(found.positions, "board")));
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
            board: programs::spell(&example.position),
            played: example.played.cell().index(),
            better: example.better.cell().index(),
            reason: words::sentence(&example.played),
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
                Cause::Unstarted => "unstarted",
                Cause::Late => "late",
                Cause::Failed => "failed",
                Cause::Flooded => "flooded",
                Cause::NoAnswer => "no_answer",
                Cause::Illegal => "illegal",
            },
            board: programs::spell(position),
            message: forfeit.sentence(),
            hint: forfeit.hint,
            stdout: &forfeit.output,
            stderr: &forfeit.errors,
        }
    }
}
