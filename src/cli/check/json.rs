//! The reports of a check, for scripts.

use serde::Serialize;

use super::feedback;
use crate::bots::check::{Counts, Defeat, Example, Findings, Mistake, Report};
use crate::bots::{self, Forfeit, Helper};
use crate::game::{Position, Seat};
use crate::messages;
use crate::play::ForfeitCause;

/// One object a line.
pub(super) fn lines(reports: &[Report], seed: u64) -> serde_json::Result<String> {
    let nothing = Findings::default();
    let line = |report| Ok(serde_json::to_string(&ReportJson::new(report, &nothing, seed))? + "\n");
    reports.iter().map(line).collect()
}

#[derive(Serialize)]
struct ReportJson<'a> {
    name: &'a str,
    verdict: String,
    random: bool,
    exhaustive: bool,
    #[serde(flatten)]
    total: Counts,
    as_first: Counts,
    as_second: Counts,
    takes_wins: bool,
    blocks: bool,
    problem: String,
    hint: Option<&'a str>,
    file: Option<&'a str>,
    function: Option<&'a str>,
    slowest: f64,
    beaten_by: Option<DefeatJson>,
    functions: &'a [Helper],
    examples: Vec<ExampleJson<'a>>,
    forfeits: Vec<ForfeitJson<'a>>,
    seed: u64,
}

#[derive(Serialize)]
struct DefeatJson {
    program_starts: bool,
    moves: Vec<usize>,
    size: usize,
}

#[derive(Serialize)]
struct ExampleJson<'a> {
    kind: Mistake,
    board: String,
    call: Option<&'a str>,
    played: usize,
    better: usize,
    reason: String,
}

/// A forfeit in JSON.
#[derive(Serialize)]
pub(in crate::cli) struct ForfeitJson<'a> {
    cause: ForfeitCause,
    board: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<&'a str>,
    message: String,
    hint: Option<&'a str>,
    stdout: &'a [String],
    stderr: &'a [String],
}

impl<'a> ReportJson<'a> {
    /// A program that could not be asked has the counts of `nothing`.
    fn new(report: &'a Report, nothing: &'a Findings, seed: u64) -> Self {
        let (found, was_asked) =
            (report.findings.as_ref().unwrap_or(nothing), report.findings.is_ok());
        let example = |example: &'a Example| ExampleJson {
            kind: example.mistake,
            board: bots::spell(&example.position),
            call: example.call.text.as_deref(),
            played: example.position.name_of(example.played.cell()).number(),
            better: example.position.name_of(example.better.cell()).number(),
            reason: messages::sentence(&example.played),
        };
        let defeat = |Defeat { seat, moves, end }: &Defeat| DefeatJson {
            program_starts: *seat == Seat::First,
            moves: moves.iter().map(|&cell| end.name_of(cell).number()).collect(),
            size: end.size(),
        };
        let forfeits = found.forfeits.values().map(|it| ForfeitJson {
            call: it.call.text.as_deref(),
            ..ForfeitJson::new(&it.position, &it.forfeit)
        });
        Self {
            name: &report.name,
            verdict: report.verdict().to_string(),
            random: found.is_random,
            exhaustive: was_asked && found.is_exhaustive(),
            total: found.total(),
            as_first: found.counts[0],
            as_second: found.counts[1],
            takes_wins: was_asked && found.takes_wins(),
            blocks: was_asked && found.blocks(),
            problem: feedback::problem(report),
            hint: feedback::first_hint(report),
            file: report.file.as_deref(),
            function: report.function.as_deref(),
            slowest: (found.slowest.as_millis() / 100) as f64 / 10.0,
            beaten_by: found.beaten_by.as_ref().map(defeat),
            functions: &report.helpers,
            examples: found.examples.iter().map(example).collect(),
            forfeits: forfeits.collect(),
            seed,
        }
    }
}

impl<'a> ForfeitJson<'a> {
    pub(in crate::cli) fn new(position: &Position, forfeit: &'a Forfeit) -> Self {
        Self {
            cause: forfeit.cause,
            board: bots::spell(position),
            call: None,
            message: forfeit.sentence(),
            hint: forfeit.hint.as_deref(),
            stdout: &forfeit.output,
            stderr: &forfeit.errors,
        }
    }
}
