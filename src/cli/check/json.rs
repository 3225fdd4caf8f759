//! The reports of a check, for scripts.

use serde::Serialize;
use serde::ser::Serializer;

use super::problems;
use crate::bots::check::{Counts, Defeat, Example, Findings, Mistake, Report, Skill, Standing};
use crate::bots::whole::{Fault, Part};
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
    id: Option<&'a str>,
    verdict: String,
    parts: ByPart<&'static str>,
    score: Option<usize>,
    transcripts: ByPart<String>,
    keys: ByPart<&'a [String]>,
    reasons: ByPart<String>,
    games: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<&'static str>,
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

/// An object with something for some of the parts, in their order.
struct ByPart<T>(Vec<(Part, T)>);

impl<T> ByPart<T> {
    fn new<'a>(report: &'a Report, of: impl Fn(Standing<'a>) -> Option<T>) -> Self {
        Self(report.parts().into_iter().filter_map(|(part, it)| Some((part, of(it)?))).collect())
    }
}

impl<T: Serialize> Serialize for ByPart<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(part, value)| (part.to_string(), value)))
    }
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
            played: example.position.name_of(example.played).number(),
            better: example.position.name_of(example.better).number(),
            reason: example
                .analysed
                .as_ref()
                .map_or_else(|| format!("It {}.", problems::mistake(example)), messages::sentence),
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
        let played =
            |standing| if let Standing::Played(fault) = standing { Some(fault) } else { None };
        Self {
            name: &report.name,
            id: report.id.as_deref(),
            verdict: report.verdict().to_string(),
            parts: ByPart::new(report, |standing| Some(standing.name())),
            score: report.score(),
            transcripts: ByPart::new(report, |standing| played(standing).map(transcript)),
            keys: ByPart::new(report, |standing| Some(&played(standing)?.transcript.keys[..])),
            reasons: ByPart::new(report, |it| {
                Some(problems::sentence(report, &it)).filter(|it| !it.is_empty())
            }),
            games: report.played.games,
            winner: report.names_winner().then_some(if report.played.is_reversed {
                "other"
            } else {
                "maker"
            }),
            random: found.is_random,
            exhaustive: was_asked && found.is_exhaustive(),
            total: found.total(),
            as_first: found.counts[0],
            as_second: found.counts[1],
            takes_wins: found.has(Skill::Wins) == Some(true),
            blocks: found.has(Skill::Blocks) == Some(true),
            problem: problems::problem(report),
            hint: problems::first_hint(report),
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

/// What is wrong, the keys that show it, and the end of the run.
fn transcript(fault: &Fault) -> String {
    let keys = problems::keys(&fault.transcript).map(|keys| format!("\nKeys: {keys}"));
    format!("{}{}\n\n{}", fault.what, keys.unwrap_or_default(), fault.transcript.lines.join("\n"))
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
