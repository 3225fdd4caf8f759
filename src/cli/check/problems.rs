//! What is wrong with a program, or could not be told, in one sentence for a table or a spreadsheet.

use crate::bots::check::{Example, Findings, Forfeited, Mistake, Report, Skill, Standing};
use crate::bots::whole::{Part, Transcript};
use crate::bots::{self, Call, UnusableKind};
use crate::game::Position;

/// The first thing to mend, or else why something is unknown, or else nothing.
pub(super) fn problem(report: &Report) -> String {
    let parts = report.parts();
    let first = parts.values().find(|it| it.is_fault());
    let unknown = || parts.values().find(|it| matches!(it, Standing::Unknown(_)));
    match (&report.findings, first.or_else(unknown)) {
        (Err(why), _) if why.kind != UnusableKind::Unjudged => why.sentence(),
        (_, standing) => standing.map_or(String::new(), |it| sentence(report, it)),
    }
}

/// What there is to say of a part with this `standing`.
pub(super) fn sentence(report: &Report, standing: &Standing<'_>) -> String {
    let found = report.findings.as_ref().ok();
    let said = match standing {
        Standing::Yes | Standing::None => None,
        Standing::Unknown(why) => Some(why.clone()),
        Standing::Played(fault) => Some(fault.what.clone()),
        Standing::Broken(why) => Some(why.sentence()),
        Standing::Forfeits => {
            found.and_then(first_forfeit).map(|Forfeited { position, call, forfeit }| {
                format!("It {}, {}.", forfeit.what, occasion(position, call))
            })
        }
        Standing::Lacks(skill) => found.and_then(|it| example_of(it, *skill)).map(|example| {
            format!(
                "Its computer {}, {}.",
                mistake(example),
                occasion(&example.position, &example.call)
            )
        }),
        Standing::Wrong => report.helpers.iter().find_map(|it| it.example.as_ref()).map(|wrong| {
            format!("{} should give {}, but gives {}.", wrong.call, wrong.expected, wrong.got)
        }),
    };
    said.unwrap_or_default()
}

/// The hint that goes with [`problem`].
pub(super) fn first_hint(report: &Report) -> Option<&str> {
    match (&report.findings, report.parts().into_values().find(Standing::is_fault)) {
        (Err(why), _) if why.kind != UnusableKind::Unjudged => why.hint.as_deref(),
        (_, Some(Standing::Played(fault))) => fault.hint.as_deref(),
        (Ok(found), Some(Standing::Forfeits)) => first_forfeit(found)?.forfeit.hint.as_deref(),
        _ => None,
    }
}

/// The forfeit with the simplest board, of those that are surely the program's own.
pub(super) fn first_forfeit(found: &Findings) -> Option<&Forfeited> {
    found
        .forfeits
        .values()
        .min_by_key(|it| (it.forfeit.doubt.is_some(), it.position.marked().len()))
}

/// The simplest board that shows the lack of `skill`.
pub(super) fn example_of(found: &Findings, skill: Skill) -> Option<&Example> {
    found
        .examples
        .iter()
        .find(|example| match skill {
            Skill::Wins => example.mistake == Mistake::MissedWin,
            Skill::Blocks => example.mistake == Mistake::MissedBlock,
            Skill::Perfect => example.is_slip,
        })
        .or(found.examples.first())
}

/// What the computer does in `example`, as a predicate.
pub(super) fn mistake(example: &Example) -> &'static str {
    match example.mistake {
        Mistake::MissedWin => "misses a win at once",
        Mistake::MissedBlock if example.position.board().line_wins() => "misses a block",
        Mistake::MissedBlock => "loses at once when it need not",
        Mistake::Slip => "gives away a win or a tie",
    }
}

/// "in computer_turn([...])", or the board as one line.
fn occasion(position: &Position, call: &Call) -> String {
    match &call.text {
        Some(call) => format!("in {call}"),
        None => format!("given \"{}\"", bots::spell(position)),
    }
}

/// The keys of `transcript`, as they are listed for a person to type.
pub(super) fn keys(transcript: &Transcript) -> Option<String> {
    let key = |key: &String| match key.as_str() {
        "" => "(only Enter)".into(),
        _ if key.contains([' ', ',']) => format!("\"{key}\""),
        _ => key.clone(),
    };
    let keys: Vec<String> = transcript.keys.iter().map(key).collect();
    (!keys.is_empty()).then(|| keys.join(", "))
}

/// What `part` asks of a program, as a predicate.
pub(super) fn demand(part: Part) -> &'static str {
    match part {
        Part::Starts => "starts and asks for a move",
        Part::ShowsBoard => "draws the board truly",
        Part::AsksAgain => "asks again after a move that cannot be played",
        Part::Stops => "stops when the game is over, and only then",
        Part::Announces => "names the right result",
        Part::Computer => "has a computer that plays as was asked",
        Part::Functions => "has other functions that give the right answers",
    }
}
