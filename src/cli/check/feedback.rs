//! The report on one program, as its student reads it: what works, and then what to mend next.

use crate::bots::check::{
    Check, CheckVerdict, Defeat, Example, Findings, Forfeited, Mistake, Report,
};
use crate::bots::{self, Call, Helper, Unusable};
use crate::game::{Board, Mark, Position, Seat};
use crate::solver::{Move, Verdict};
use crate::text::{shown, wrapping};
use crate::{messages, plain};

/// One thing to mend.
struct Section {
    title: String,
    paragraphs: Vec<String>,
}

/// The whole report. It names no other student, and no path of the teacher's.
pub(super) fn text(report: &Report, check: &Check<'_>) -> String {
    let mut parts = vec![heading(report, check.board)];
    let strengths = strengths(report, check.board);
    if !strengths.is_empty() {
        let bullet = |text: &String| format!("  + {}", &indent(&fill_within(text, 4))[4..]);
        parts.push("== What works".into());
        parts.push(strengths.iter().map(bullet).collect::<Vec<_>>().join("\n"));
    }
    let verdict = report.verdict();
    parts.push(fill(&format!("Verdict: {verdict}. {}", meaning(report, check.board))));

    let mut sections = sections(report).into_iter();
    if let Some(Section { title, paragraphs }) = sections.next() {
        parts.push(format!("== Mend this next: {title}"));
        parts.extend(paragraphs);
    }
    if let Ok(found) = &report.findings {
        parts.extend(["== What was tried".into(), fill(&coverage(found, check))]);
        parts.push(counts(check.board, found));
    }
    for Section { title, paragraphs } in sections {
        parts.push(format!("== For later: {title}"));
        parts.extend(paragraphs);
    }
    if let Ok(found) = &report.findings {
        parts.extend(found.beaten_by.iter().map(|game| defeat(game, found.is_exhaustive())));
    }
    parts.join("\n\n") + "\n"
}

/// The thing to mend next in one sentence, or nothing.
pub(super) fn problem(report: &Report) -> String {
    let found = match &report.findings {
        Ok(found) => found,
        Err(unusable) => return sentence(unusable),
    };
    if let Some(Forfeited { position, call, forfeit }) = first_forfeit(found) {
        return format!("It {}, {}.", forfeit.what, occasion(position, call));
    }
    if let Some(wrong) = report.helpers.iter().find_map(|helper| helper.example.as_ref()) {
        return format!("{} should give {}, but gives {}.", wrong.call, wrong.expected, wrong.got);
    }
    let example = found.examples.first().filter(|_| found.verdict() != CheckVerdict::Perfect);
    example.map_or(String::new(), |Example { mistake, position, call, .. }| {
        let did = match mistake {
            Mistake::MissedWin => "misses a win at once",
            Mistake::MissedBlock if position.board().line_wins() => "misses a block",
            Mistake::MissedBlock => "loses at once when it need not",
            Mistake::Slip => "gives away a win or a tie",
        };
        format!("It {did}, {}.", occasion(position, call))
    })
}

/// The hint that goes with [`problem`].
pub(super) fn first_hint(report: &Report) -> Option<&str> {
    match &report.findings {
        Ok(found) => first_forfeit(found)?.forfeit.hint.as_deref(),
        Err(unusable) => unusable.hint.as_deref(),
    }
}

/// Why there is nothing to ask, as a sentence. The name of a file keeps its case.
fn sentence(unusable: &Unusable) -> String {
    let is_file = unusable.problem.contains(".py ");
    (if is_file { unusable.problem.clone() } else { messages::capital(&unusable.problem) }) + "."
}

/// The forfeit with the simplest board.
fn first_forfeit(found: &Findings) -> Option<&Forfeited> {
    found.forfeits.values().min_by_key(|it| it.position.marked().len())
}

/// "in computer_turn([...])", or the line that a command was given.
fn occasion(position: &Position, call: &Call) -> String {
    match &call.text {
        Some(call) => format!("in {call}"),
        None => format!("given \"{}\"", bots::spell(position)),
    }
}

fn heading(report: &Report, board: Board) -> String {
    let game = match report.boards[..] {
        [first, _, ..] => {
            let sizes = format!("{} to {}", first.size_name(), board.size_phrase());
            messages::board(board).replace(&board.size_phrase(), &sizes)
        }
        _ => messages::board(board),
    };
    let checked = match (&report.function, &report.file) {
        (Some(function), Some(file)) => format!("\nChecked: {function} in {file}"),
        (None, Some(file)) => format!("\nChecked: {file}, as a command"),
        _ => String::new(),
    };
    format!("Program: {}\nGame:    {game}{checked}", shown(&report.name, 200))
}

fn strengths(report: &Report, board: Board) -> Vec<String> {
    let mut strengths = Vec::new();
    if let Ok(found) = &report.findings {
        let (total, has_wins) = (found.total(), board.line_wins());
        let (played, asked) = (total.positions - total.illegal, total.positions);
        let legal = match total.illegal {
            0 => format!("Its move can be played on every board: {asked} were tried."),
            _ => {
                format!("Its move can be played on {played} of the {asked} boards that were tried.")
            }
        };
        let blocks = match has_wins {
            true => {
                "It stops you from winning at once whenever it can. That meets the usual extra challenge."
            }
            false => "It never loses at once when another move would not.",
        };
        let all = [
            (played > 0, &*legal),
            (has_wins && found.takes_wins(), "It wins at once whenever it can."),
            (found.blocks(), blocks),
            (found.verdict() == CheckVerdict::Perfect, "It never gives away a win or a tie."),
        ];
        strengths.extend(all.into_iter().filter(|&(is_so, _)| is_so).map(|(_, text)| text.into()));
    }
    let right = report.helpers.iter().filter(|helper| helper.wrong == 0);
    strengths.extend(right.map(|it| format!("{} is right in all {} calls.", it.name, it.tried)));
    strengths
}

/// What the verdict says of the program.
fn meaning(report: &Report, board: Board) -> &'static str {
    let has_examples = report.findings.as_ref().is_ok_and(|found| !found.examples.is_empty());
    match (report.verdict(), board.line_wins()) {
        (CheckVerdict::Missing, _) => "No program was found.",
        (CheckVerdict::Broken, _) => "It could not be asked for a move.",
        (CheckVerdict::Forfeits, _) => "It does not always give a move that can be played.",
        (CheckVerdict::Legal, true) => "The next step is to win at once whenever it can.",
        (CheckVerdict::Legal | CheckVerdict::TakesWins, false) => {
            "The next step is never to lose at once when another move would not."
        }
        (CheckVerdict::TakesWins, true) => "The next step is to stop you from winning at once.",
        (CheckVerdict::Blocks, _) => "The next step is to look further ahead.",
        (CheckVerdict::Perfect, _) if has_examples => "It could still win sooner or lose later.",
        (CheckVerdict::Perfect, _) => "No program does better.",
    }
}

/// All that there is to mend, the most pressing first.
fn sections(report: &Report) -> Vec<Section> {
    let helpers = report.helpers.iter().filter_map(wrong_helper);
    match &report.findings {
        Ok(found) => {
            let mut forfeits: Vec<_> = found.forfeits.values().collect();
            forfeits.sort_by_key(|it| it.position.marked().len());
            let examples = found.examples.iter().map(example);
            forfeits.into_iter().map(forfeit).chain(helpers).chain(examples).collect()
        }
        Err(unusable) => {
            let mut paragraphs = vec![fill(&sentence(unusable))];
            paragraphs.extend(quotation(&unusable.quoted));
            paragraphs.extend(unusable.hint.as_deref().map(hint));
            let title = if unusable.is_missing { "hand in a program" } else { "make it load" };
            [Section { title: title.into(), paragraphs }].into_iter().chain(helpers).collect()
        }
    }
}

fn wrong_helper(Helper { name, tried, wrong, example }: &Helper) -> Option<Section> {
    let example = example.as_ref()?;
    let paragraphs = vec![
        fill(&format!("It is wrong in {wrong} of {tried} calls. This one has the simplest board:")),
        indent(&example.call),
        format!("Expected: {}\nGot:      {}", example.expected, example.got),
    ];
    Some(Section { title: name.clone(), paragraphs })
}

fn forfeit(Forfeited { position, call, forfeit }: &Forfeited) -> Section {
    let mut section = on_board("a forfeit", position, call);
    section.paragraphs.push(fill(&forfeit.sentence()));
    if call.text.is_some() {
        section.paragraphs.extend(quotation(&forfeit.errors));
    } else {
        for (stream, lines) in [("output", &forfeit.output), ("error output", &forfeit.errors)] {
            let quoted = quotation(lines).map(|lines| format!("The end of its {stream}:\n{lines}"));
            section.paragraphs.extend(quoted);
        }
    }
    section.paragraphs.extend(forfeit.hint.as_deref().map(hint));
    section
}

fn example(Example { mistake, position, call, played, better }: &Example) -> Section {
    let title = match mistake {
        Mistake::MissedWin => "a missed win",
        Mistake::MissedBlock if position.board().line_wins() => "a missed block",
        Mistake::MissedBlock => "a needless loss",
        Mistake::Slip => "a slip",
    };
    let name = |option: &Move| position.name_of(option.cell());
    let explain =
        |lead, option| fill(&format!("{lead} {}: {}.", name(option), messages::reason(option)));
    let better = match better.verdict() {
        Verdict::Loss => fill(&format!(
            "Better is {}: it avoids that. The game was already lost against best play, \
             but the other side can go wrong too.",
            name(better)
        )),
        _ => explain("Better is", better),
    };
    let mut section = on_board(title, position, call);
    section.paragraphs.push(format!("{}\n{better}", explain("It played", played)));
    section
}

/// A section that begins with the board, as the program got it and as people see it.
fn on_board(title: &str, position: &Position, call: &Call) -> Section {
    let mark = if call.plays_x { Mark::X } else { Mark::O };
    let starter = mark.of_seat(position.turn());
    let picture = plain::draw(position, starter);
    let own = position.board().own_mark(starter, position.turn());
    let side = own.map_or(String::new(), |mark| format!("It plays {}.", mark.capital()));
    let picture = format!("{}\n\n{side}", with_numbers(&picture, position.board()));
    let picture = indent(picture.trim_end());
    match &call.text {
        Some(call) => Section { title: title.into(), paragraphs: vec![indent(call), picture] },
        None => {
            let title = format!("{title}, given \"{}\"", bots::spell(position));
            Section { title, paragraphs: vec![picture] }
        }
    }
}

/// `picture` with the numbers of the cells, beside it if there is room.
fn with_numbers(picture: &str, board: Board) -> String {
    const GAP: usize = 8;
    let Some(numbers) = plain::numbered(board) else { return picture.into() };
    let width = |text: &str| text.lines().map(str::len).max().unwrap_or(0);
    let left = width(picture) + GAP;
    if left + width(&numbers) + GAP > plain::WIDTH {
        return format!("{picture}\n\n{numbers}");
    }
    let row = |(marks, numbers)| format!("{marks:left$}{numbers}");
    let marks = picture.lines().chain(std::iter::repeat(""));
    marks.zip(numbers.lines()).map(row).collect::<Vec<_>>().join("\n")
}

fn coverage(found: &Findings, check: &Check<'_>) -> String {
    let seats = match check.seats {
        [Seat::First] => "starting",
        [Seat::Second] => "replying",
        _ => "starting and replying",
    };
    let games = if found.gave_up() {
        "The check stopped early, because the program ran out of time.".into()
    } else if found.is_sampled {
        format!(
            "There are too many games, so a sample was played, with the program {seats}. The \
             verdict holds for that alone. --seed {} repeats it.",
            check.seed
        )
    } else if found.is_partial {
        format!("Every reply to its moves was played, with the program {seats}.")
    } else {
        format!("Every game that can arise was played, with the program {seats}.")
    };
    let chance = match (found.is_random, found.is_partial) {
        (false, _) => "",
        (true, false) => " It uses chance. Every outcome was tried, and the worst counts.",
        (true, true) => " It uses chance. Not every outcome could be tried; the worst seen counts.",
    };
    let slowest = match found.slowest.as_secs_f64() {
        ..0.1 => String::new(),
        seconds @ ..2.0 => format!(" Its slowest move took {seconds:.1} s."),
        seconds => format!(" Its slowest move took {seconds:.1} s, and a game allows only 2."),
    };
    games + chance + &slowest
}

fn counts(board: Board, found: &Findings) -> String {
    let total = found.total();
    let blunders =
        if board.line_wins() { "let the other side win at once" } else { "lost at once" };
    let rows = [
        Some((total.positions, "boards asked about".to_owned())),
        Some((total.illegal, "where it gave no move that can be played".into())),
        board.line_wins().then(|| (total.missed_wins, "where it missed a win at once".into())),
        Some((total.missed_blocks, format!("where it {blunders}, and need not have"))),
        Some((total.slips, "where it slipped: its move gave away a win or a tie".into())),
    ];
    let rows = rows.into_iter().flatten().map(|(count, what)| format!("{count:>6}  {what}"));
    rows.collect::<Vec<_>>().join("\n")
}

fn defeat(Defeat { seat, moves, end }: &Defeat, is_shortest: bool) -> String {
    let names: Vec<String> = moves.iter().map(|&cell| end.name_of(cell).to_string()).collect();
    let turn = |(index, name)| {
        format!("{} {name}", if Seat::after(index) == *seat { "it" } else { "you" })
    };
    let side = if end.board().info().shared_marks { "" } else { "Here it is O. " };
    let turns: Vec<String> = names.iter().enumerate().map(turn).collect();
    format!(
        "== The shortest game {}that beats it\n\n{}\n\n{}\n\nTo go through it:\n    trebles review {} {}",
        if is_shortest { "" } else { "found " },
        indent(&plain::draw(end, Mark::O.of_seat(*seat))),
        fill(&format!("{side}The moves: {}.", turns.join(", "))),
        messages::board_options(end.board()),
        names.join(" "),
    )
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
