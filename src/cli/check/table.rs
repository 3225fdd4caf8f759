//! The reports on a class, a row for each student: on the screen, and for a spreadsheet.

use std::collections::BTreeMap;

use color_eyre::eyre;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::feedback::{self, fill_within, indent};
use crate::bots::check::{CheckVerdict, Findings, Report};
use crate::game::Board;
use crate::messages;
use crate::text::shown;

/// The table, how many got each verdict, and what is wrong where something is.
pub(super) fn text(reports: &[Report], board: Board, has_feedback: bool) -> String {
    let names: Vec<_> = reports.iter().map(|report| shown(&report.name, 40)).collect();
    let width = names.iter().map(|name| name.width()).max().unwrap_or(0).max("Name".len());
    let line = |name: &str, [verdict, wins, blocks, chance, helpers]: [&str; 5]| {
        let name = format!("{name}{}", " ".repeat(width - name.width()));
        let line = format!("{name}  {verdict:<12}{wins:<6}{blocks:<8}{chance:<8}{helpers}");
        line.trim_end().to_owned() + "\n"
    };
    let mut text = format!("{}: {}\n\n", messages::board(board), tally(reports));
    text += &line("Name", ["Verdict", "Wins", "Blocks", "Random", "Other functions"]);
    for (report, name) in reports.iter().zip(&names) {
        let column = |is_so: fn(&Findings) -> bool| {
            report.findings.as_ref().map_or("-", |it| yes_or_no(is_so(it)))
        };
        let wins = if board.line_wins() { column(Findings::takes_wins) } else { "-" };
        let (blocks, chance) = (column(Findings::blocks), column(|found| found.is_random));
        let helpers = match (wrong_helpers(report), report.helpers.len()) {
            (_, 0) => "-".into(),
            (wrong, _) if wrong.is_empty() => "right".into(),
            (wrong, _) => format!("wrong: {wrong}"),
        };
        text += &line(name, [&report.verdict().to_string(), wins, blocks, chance, &helpers]);
    }
    for (report, name) in reports.iter().zip(&names) {
        if report.verdict() <= CheckVerdict::Forfeits || !wrong_helpers(report).is_empty() {
            // A call is left on one line, so that it can be pasted.
            text += &format!("\n{name}\n    {}\n", feedback::problem(report));
            text.extend(
                feedback::first_hint(report).map(|hint| indent(&fill_within(hint, 4)) + "\n"),
            );
        }
    }
    if !has_feedback {
        text += "\n--feedback FOLDER writes a report for each student, and --csv this table.\n";
    }
    text
}

/// "1 perfect, 2 legal".
fn tally(reports: &[Report]) -> String {
    let mut counts = BTreeMap::new();
    reports.iter().for_each(|report| *counts.entry(report.verdict()).or_insert(0) += 1);
    let counts = counts.iter().rev().map(|(verdict, count)| format!("{count} {verdict}"));
    counts.collect::<Vec<_>>().join(", ")
}

/// A row of the CSV. The names of its fields are the heading.
#[derive(Serialize)]
struct Row {
    name: String,
    verdict: String,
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
        writer.serialize(Row {
            name: as_text(&shown(&report.name, 300)),
            verdict: report.verdict().to_string(),
            takes_wins: column(Findings::takes_wins),
            blocks: column(Findings::blocks),
            problem: as_text(&feedback::problem(report)),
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
    let wrong = report.helpers.iter().filter(|helper| helper.wrong > 0);
    wrong.map(|helper| &*helper.name).collect::<Vec<_>>().join(" ")
}

fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "yes" } else { "no" }
}
