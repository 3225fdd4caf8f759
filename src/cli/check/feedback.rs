//! The report on one program, as its student reads it: what works, and then what to mend.
//!
//! It asks only for what was set, and names cells as the program's own player or code does.

use super::picture::Numbering;
use super::problems;
use crate::bots::check::{
    Check, CheckVerdict, Defeat, Example, Findings, Forfeited, Mistake, Report, Skill, Standing,
};
use crate::bots::whole::{Fault, Part};
use crate::bots::{self, Call, Helper, Unusable};
use crate::game::{Board, Position, Seat};
use crate::solver::Verdict;
use crate::text::{shown, wrapping};
use crate::{messages, plain};

/// The whole report. It names no other student, and no path of the teacher's.
pub(super) fn text(report: &Report, check: &Check<'_>) -> String {
    let parts = report.parts();
    let mut text = vec![heading(report, check.board)];
    let tried = parts.iter().filter(|(_, standing)| **standing != Standing::None);
    let line = |(&part, standing): (&Part, &Standing<'_>)| {
        format!("  {:<9}It {}.", standing.name(), problems::demand(part))
    };
    text.extend(Some(tried.map(line).collect::<Vec<_>>().join("\n")).filter(|it| !it.is_empty()));
    text.push(fill(&summary(report)));

    let faults = parts.iter().filter(|(_, standing)| standing.is_fault());
    let mut shown_already = Vec::new();
    for (index, (&part, standing)) in faults.enumerate() {
        let paragraphs = mend(report, standing);
        let first = paragraphs.first().cloned();
        // One game can show two faults.
        if !shown_already.contains(&first) {
            text.push(format!(
                "== {}: {}",
                if index == 0 { "Mend this first" } else { "Then" },
                title(part)
            ));
            text.extend(paragraphs);
            shown_already.push(first);
        }
    }
    if let (Err(why), CheckVerdict::Missing) = (&report.findings, report.verdict()) {
        text.extend(unusable(why));
    }
    let unknown = parts.values().filter(|standing| matches!(standing, Standing::Unknown(_)));
    let mut reasons: Vec<_> = unknown.map(|it| fill(&problems::sentence(report, it))).collect();
    reasons.dedup();
    if !reasons.is_empty() {
        text.push("== What could not be checked".into());
        text.extend(reasons);
        text.push(fill(
            "This is not counted against the program. A person has to try these parts.",
        ));
    }
    if let (Ok(found), false) = (&report.findings, parts.values().any(Standing::is_fault)) {
        text.extend(next_step(report, found));
    }
    let tried = coverage(report, check);
    text.extend((!tried.is_empty()).then(|| format!("== What was tried\n\n{}", fill(&tried))));
    text.join("\n\n") + "\n"
}

fn heading(report: &Report, board: Board) -> String {
    let game = match report.boards[..] {
        [first, _, ..] => {
            let sizes = format!("{} to {}", first.size_name(), board.size_phrase());
            messages::board(board).replace(&board.size_phrase(), &sizes)
        }
        _ => messages::board(report.boards.first().copied().unwrap_or(board)),
    };
    let file = report.file.as_ref().map_or(String::new(), |file| format!("\nFile:    {file}"));
    format!("Program: {}\nGame:    {game}{file}", shown(&report.name, 200))
}

/// The score, the verdict, and whether anything is left to do.
fn summary(report: &Report) -> String {
    let (verdict, parts) = (report.verdict(), report.parts());
    let has_wins = report.boards.iter().all(|board| board.line_wins());
    let meaning = match verdict {
        CheckVerdict::Missing => "No program was found.",
        CheckVerdict::Broken => "The program does not start.",
        CheckVerdict::Unjudged => "The computer's moves could not be judged.",
        CheckVerdict::Forfeits => "The computer does not always make a move that can be played.",
        CheckVerdict::TwoPlayers => "It is a game for two people, with no computer.",
        CheckVerdict::Legal => "The computer's moves follow the rules.",
        CheckVerdict::TakesWins => "The computer wins at once whenever it can.",
        CheckVerdict::Blocks if has_wins => "The computer takes its wins, and stops yours.",
        CheckVerdict::Blocks => "The computer never loses at once when it need not.",
        CheckVerdict::Perfect => "The computer never gives away a win or a tie.",
    };
    let blocks = report.findings.as_ref().is_ok_and(|found| found.has(Skill::Blocks) == Some(true));
    let extra = if verdict == CheckVerdict::Legal && blocks {
        " It also stops you from winning at once."
    } else {
        ""
    };
    let most = parts.values().filter(|standing| **standing != Standing::None).count();
    let score = match report.score() {
        Some(score) if score == most && most > 0 => {
            format!("\nScore: {score}. The program is complete, and there is nothing to mend.")
        }
        Some(score) => format!("\nScore: {score}."),
        None => String::new(),
    };
    format!("Verdict: {verdict}. {meaning}{extra}{score}")
}

fn title(part: Part) -> &'static str {
    match part {
        Part::Starts => "starting the game",
        Part::ShowsBoard => "drawing the board",
        Part::AsksAgain => "a move that cannot be played",
        Part::Stops => "ending the game",
        Part::Announces => "naming the result",
        Part::Computer => "the computer's move",
        Part::Functions => "the other functions",
    }
}

/// The paragraphs that show a fault.
fn mend(report: &Report, standing: &Standing<'_>) -> Vec<String> {
    let found = report.findings.as_ref().ok();
    match standing {
        Standing::Yes | Standing::None | Standing::Unknown(_) => Vec::new(),
        Standing::Played(fault) => played(report, fault),
        Standing::Broken(why) => unusable(why),
        Standing::Forfeits => {
            found.and_then(problems::first_forfeit).map_or(Vec::new(), |it| forfeit(report, it))
        }
        Standing::Lacks(skill) => found
            .and_then(|it| problems::example_of(it, *skill))
            .map_or(Vec::new(), |it| example(report, it)),
        Standing::Wrong => report.helpers.iter().flat_map(wrong_helper).collect(),
    }
}

fn played(report: &Report, Fault { what, hint: advice, transcript }: &Fault) -> Vec<String> {
    let is_random = report.findings.as_ref().is_ok_and(|found| found.is_random);
    let chance =
        if is_random { " Its computer uses chance, so it may reply otherwise." } else { "" };
    let keys = problems::keys(transcript).map(|keys| {
        let lead = fill(&format!("To see it, type these, with Enter after each.{chance}"));
        format!("{lead}\n\n{}", indent(&fill_within(&keys, 4)))
    });
    let printed =
        quotation(&transcript.lines).map(|lines| format!("This is what happened:\n\n{lines}"));
    let loading =
        report.findings.as_ref().err().filter(|_| report.verdict() == CheckVerdict::Broken);
    let advice = advice.as_deref().or(loading.and_then(|why| why.hint.as_deref()));
    [Some(fill(what)), keys, printed, advice.map(hint)].into_iter().flatten().collect()
}

fn unusable(why: &Unusable) -> Vec<String> {
    [Some(fill(&why.sentence())), quotation(&why.quoted), why.hint.as_deref().map(hint)]
        .into_iter()
        .flatten()
        .collect()
}

fn wrong_helper(Helper { name, tried, wrong, example }: &Helper) -> Vec<String> {
    let Some(example) = example else { return Vec::new() };
    vec![
        fill(&format!(
            "{name} is wrong in {wrong} of {tried} calls. This one has the simplest board:"
        )),
        indent(&example.call),
        format!("Expected: {}\nGot:      {}", example.expected, example.got),
    ]
}

fn forfeit(report: &Report, Forfeited { position, call, forfeit }: &Forfeited) -> Vec<String> {
    let mut paragraphs = on_board(report, position, call);
    paragraphs.push(fill(&forfeit.sentence()));
    if call.text.is_some() {
        paragraphs.extend(quotation(&forfeit.errors));
    } else {
        for (stream, lines) in [("output", &forfeit.output), ("error output", &forfeit.errors)] {
            paragraphs
                .extend(quotation(lines).map(|lines| format!("The end of its {stream}:\n{lines}")));
        }
    }
    paragraphs.extend(forfeit.hint.as_deref().map(hint));
    paragraphs
}

/// The simplest mistake of a computer that has done all that was asked.
fn next_step(report: &Report, found: &Findings) -> Vec<String> {
    let first = found.examples.first().filter(|_| found.verdict() != CheckVerdict::Perfect);
    let Some(first) = first else { return Vec::new() };
    let mut paragraphs = vec![
        "== If you want to go further".into(),
        fill(&format!(
            "This was not asked for. The computer sometimes {}.",
            problems::mistake(first)
        )),
    ];
    paragraphs.extend(example(report, first));
    paragraphs.extend(
        found.beaten_by.iter().map(|game| defeat(game, &Numbering::new(report, &first.call))),
    );
    paragraphs
}

fn example(
    report: &Report,
    Example { mistake, position, call, played, better, analysed, .. }: &Example,
) -> Vec<String> {
    let numbering = Numbering::new(report, call);
    let [did, could] = [played, better].map(|it| numbering.name(position, *it));
    let said = match (mistake, analysed.map(|it| it.verdict())) {
        (Mistake::MissedWin, _) => format!("It played {did}, but {could} wins at once."),
        (Mistake::MissedBlock, _) if position.board().line_wins() => {
            format!("It played {did}, and you can then win at once. Playing {could} stops that.")
        }
        (Mistake::MissedBlock, _) => {
            format!("It played {did}, which loses sooner than it need. Better is {could}.")
        }
        (Mistake::Slip, Some(Verdict::Loss)) => {
            format!(
                "It played {did}, and a careful player can then beat it. After {could}, nobody can."
            )
        }
        (Mistake::Slip, _) => {
            format!("It played {did}, but after {could} it could have been sure to win.")
        }
    };
    [on_board(report, position, call), vec![fill(&said)]].concat()
}

/// The board as the program got it, and as people see it.
fn on_board(report: &Report, position: &Position, call: &Call) -> Vec<String> {
    let is_played = report.findings.as_ref().is_ok_and(|found| found.is_played);
    let given = match &call.text {
        Some(call) => Some(indent(call)),
        None => (!is_played).then(|| format!("It was given \"{}\".", bots::spell(position))),
    };
    given.into_iter().chain([indent(&Numbering::new(report, call).picture(position))]).collect()
}

fn defeat(Defeat { seat, moves, end }: &Defeat, numbering: &Numbering<'_>) -> String {
    let turn = |(index, &cell)| {
        format!(
            "{} {}",
            if Seat::after(index) == *seat { "it" } else { "you" },
            numbering.name(end, cell)
        )
    };
    let turns: Vec<String> = moves.iter().enumerate().map(turn).collect();
    fill(&format!("This game beats it: {}.", turns.join(", ")))
}

fn coverage(report: &Report, check: &Check<'_>) -> String {
    let mut said = Vec::new();
    if report.played.games > 0 {
        said.push(format!(
            "{} whole games were played, some of them with bad moves.",
            report.played.games
        ));
        if report.names_winner() {
            let winner = if report.played.is_reversed { "the other side" } else { "that side" };
            said.push(format!(
                "When one side makes three in a row, it names {winner} as the winner."
            ));
        }
    }
    let Ok(found) = &report.findings else { return said.join(" ") };
    let boards = messages::count(found.total().positions, "board");
    let seats = match check.seats {
        [Seat::First] => "starting",
        [Seat::Second] => "replying",
        _ => "starting and replying",
    };
    said.push(match &report.function {
        _ if found.is_played => {
            format!("The computer moved on {boards}, and the verdict holds for those.")
        }
        Some(function) => format!("{function} was called on {boards}, {seats}."),
        None => format!("It was asked about {boards}, {seats}."),
    });
    if found.gave_up() {
        said.push("The check stopped early, because the program ran out of time.".into());
    } else if found.is_sampled && !found.is_played {
        said.push(format!("They are a sample, which --seed {} repeats.", check.seed));
    } else if found.is_exhaustive() {
        said.push("That is every board that it can meet.".into());
    }
    said.extend(
        found.is_random.then(|| "It uses chance, and the worst that it did counts.".into()),
    );
    let slowest = found.slowest.as_secs_f64();
    said.extend((slowest >= 1.0).then(|| format!("Its slowest move took {slowest:.1} s.")));
    said.join(" ")
}

fn quotation(lines: &[String]) -> Option<String> {
    (!lines.is_empty()).then(|| indent(&lines.join("\n")))
}

fn hint(hint: &str) -> String {
    fill(&format!("Hint: {hint}"))
}

fn fill(text: &str) -> String {
    fill_within(text, 0)
}

/// `text` in lines that leave room for a `margin`.
pub(super) fn fill_within(text: &str, margin: usize) -> String {
    textwrap::fill(text, wrapping(plain::WIDTH - margin))
}

pub(super) fn indent(text: &str) -> String {
    textwrap::indent(text, "    ")
}
