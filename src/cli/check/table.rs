//! The reports on a class, a row for each student: on the screen, and for a spreadsheet.

use color_eyre::eyre;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::feedback::{fill_within, indent};
use super::problems;
use crate::bots::check::{CheckVerdict, Findings, Report, Skill, Standing};
use crate::bots::whole::Part;
use crate::game::Board;
use crate::messages;
use crate::sort::SortOn;
use crate::text::shown;

/// The columns after the name. Those of the parts are in the order of [`Part`].
const HEADINGS: [&str; 9] =
    ["Score", "Starts", "Board", "Asks", "Stops", "Result", "Computer", "Functions", "Verdict"];

/// The table, how many got each verdict, and what is wrong where something is.
pub(super) fn text(reports: &[Report], board: Board, has_feedback: bool) -> String {
    let names: Vec<_> = reports.iter().map(|report| shown(&report.label, 40)).collect();
    let width = names.iter().map(|name| name.width()).max().unwrap_or(0).max("Name".len());
    let line = |name: &str, cells: Vec<String>| {
        let cells = cells.iter().zip(HEADINGS).map(|(cell, top)| format!("{cell:0$} ", top.len()));
        let line =
            format!("{name}{}  {}", " ".repeat(width - name.width()), cells.collect::<String>());
        line.trim_end().to_owned() + "\n"
    };
    let mut text = format!("{}: {}\n\n", messages::board(board), tally(reports));
    text += &line("Name", HEADINGS.map(String::from).into());
    for (report, name) in reports.iter().zip(&names) {
        let cell = |standing: Standing<'_>| match standing {
            Standing::None => "-".into(),
            Standing::Unknown(_) => "?".into(),
            _ => standing.name().to_owned(),
        };
        let score = report.score().map_or("?".into(), |score| score.to_string());
        let cells = [score].into_iter().chain(report.parts().into_values().map(cell));
        text += &line(name, cells.chain([report.verdict().to_string()]).collect());
    }
    for (report, name) in reports.iter().zip(&names) {
        let notes = notes(report);
        text.extend(
            (!notes.is_empty()).then(|| format!("\n{name}\n{}\n", indent(&notes.join("\n")))),
        );
    }
    if !has_feedback {
        text += "\n--feedback FOLDER writes a report for each student, and --csv this table.\n";
    }
    text
}

/// Each fault with the keys that show it, and each reason why a part is unknown.
fn notes(report: &Report) -> Vec<String> {
    if report.verdict() <= CheckVerdict::Broken {
        let hint = problems::first_hint(report).map(|hint| fill_within(hint, 4));
        return [fill_within(&problems::problem(report), 4)].into_iter().chain(hint).collect();
    }
    let mut notes = Vec::new();
    for standing in report.parts().values() {
        let said = problems::sentence(report, standing);
        let note = match standing {
            Standing::Played(fault) => {
                let keys = problems::keys(&fault.transcript).map(|keys| format!("\nKeys: {keys}"));
                fill_within(&(said + &keys.unwrap_or_default()), 4)
            }
            Standing::Unknown(_) => fill_within(&said, 4),
            // A call is left on one line, so that it can be pasted.
            _ => said,
        };
        if !note.is_empty() && !notes.contains(&note) {
            notes.push(note);
        }
    }
    notes
}

/// "1 perfect, 2 legal".
fn tally(reports: &[Report]) -> String {
    let mut verdicts: Vec<_> = reports.iter().map(Report::verdict).collect();
    verdicts.sort_on(|&verdict| verdict);
    let counts = verdicts.chunk_by(|a, b| a == b).rev().map(|it| format!("{} {}", it.len(), it[0]));
    counts.collect::<Vec<_>>().join(", ")
}

/// A row of the CSV. The names of its fields are the heading.
#[derive(Serialize)]
struct Row {
    name: String,
    id: String,
    verdict: String,
    score: Option<usize>,
    starts: &'static str,
    shows_board: &'static str,
    asks_again: &'static str,
    stops: &'static str,
    announces: &'static str,
    computer: &'static str,
    functions: &'static str,
    takes_wins: &'static str,
    blocks: &'static str,
    problem: String,
    wrong_functions: String,
    random: &'static str,
    exhaustive: &'static str,
    positions: usize,
    illegal: usize,
    missed_wins: usize,
    missed_blocks: usize,
    slips: usize,
    file: String,
}

/// A heading, and a row for each report.
pub(super) fn csv(reports: &[Report]) -> eyre::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for report in reports {
        let found = report.findings.as_ref().ok();
        let column = |is_so: fn(&Findings) -> bool| yes_or_no(found.is_some_and(is_so));
        let total = found.map(Findings::total).unwrap_or_default();
        let has = |skill| yes_or_no(found.is_some_and(|found| found.has(skill) == Some(true)));
        let parts = report.parts();
        writer.serialize(Row {
            name: as_text(&shown(&report.name, 300)),
            id: as_text(&shown(report.id.as_deref().unwrap_or_default(), 100)),
            verdict: report.verdict().to_string(),
            score: report.score(),
            starts: parts[&Part::Starts].name(),
            shows_board: parts[&Part::ShowsBoard].name(),
            asks_again: parts[&Part::AsksAgain].name(),
            stops: parts[&Part::Stops].name(),
            announces: parts[&Part::Announces].name(),
            computer: parts[&Part::Computer].name(),
            functions: parts[&Part::Functions].name(),
            takes_wins: has(Skill::Wins),
            blocks: has(Skill::Blocks),
            problem: as_text(&problems::problem(report)),
            wrong_functions: wrong_helpers(report),
            random: column(|found| found.is_random),
            exhaustive: column(Findings::is_exhaustive),
            positions: total.positions,
            illegal: total.illegal,
            missed_wins: total.missed_wins,
            missed_blocks: total.missed_blocks,
            slips: total.slips,
            file: as_text(report.file.as_deref().unwrap_or_default()),
        })?;
    }
    let text = String::from_utf8(writer.into_inner()?)?;
    // Without the byte-order mark, Excel garbles a name such as José.
    Ok(if text.is_ascii() { text } else { format!("\u{feff}{text}") })
}

/// `field` with an apostrophe wherever a spreadsheet would see a formula begin. In many countries
/// a field also begins after a semicolon.
fn as_text(field: &str) -> String {
    let guard =
        |part: &str| match part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
            true => format!("'{part}"),
            false => part.into(),
        };
    field.split(';').map(guard).collect::<Vec<_>>().join(";")
}

fn wrong_helpers(report: &Report) -> String {
    let is_charged = report.parts()[&Part::Functions].is_fault();
    let wrong = report.helpers.iter().filter(|helper| is_charged && helper.wrong > 0);
    wrong.map(|helper| &*helper.name).collect::<Vec<_>>().join(" ")
}

fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "yes" } else { "no" }
}
