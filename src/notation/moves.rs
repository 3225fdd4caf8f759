//! The moves that one row gives.

use std::fmt;

use super::fields::{self, List, number};
use super::found::{Result, Unreadable, ambiguous, ensure};
use super::layout::{Layout, Question};
use crate::game::{Cell, Geometry, MoveName, Position};

/// Fields that fill a row up after its last move.
const PADDING: [&str; 9] = ["", "?", "-", ".", "na", "n/a", "nan", "null", "none"];
/// Words that stand where a number should be, and so are no labels.
const SLIPS: [&str; 7] = ["o", "l", "inf", "#N/A", "#REF!", "#VALUE!", "#DIV/0!"];
/// Words that may follow moves with only a space between.
const RESULTS: [&str; 6] = ["win", "loss", "tie", "draw", "first", "second"];
pub(super) const ADVICE: &str = "give the columns a heading, such as id,moves";

/// One move as it is written.
#[derive(Clone, Copy)]
pub(super) enum Step {
    /// A cell or a column, before it is known what those count from.
    Number(usize),
    /// A row and a column, likewise.
    Pair(usize, usize),
    /// A column of Connect Four from `a`, and perhaps the row from 1 at the bottom.
    Letter { letter: char, row: Option<usize> },
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Pair(y, x) => write!(f, "({y},{x})"),
            Self::Letter { letter, .. } => write!(f, "{letter}"),
        }
    }
}

/// The moves of a row, and the name beside them.
pub(super) struct Moves {
    pub(super) steps: Vec<Step>,
    pub(super) label: Option<String>,
}

/// Where games start, and what their numbers count from if an option says.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub(super) at: Position,
    pub(super) from: Option<usize>,
}

impl Start {
    /// The number of the first cell or column, as the input has it.
    pub(super) fn first(self) -> usize {
        self.from.unwrap_or(*self.at.board().move_names().start())
    }

    fn has_columns(self) -> bool {
        self.at.board().geometry() == Geometry::Frame
    }

    /// The cells that `steps` mark, and the last position.
    pub(super) fn play(self, steps: &[Step]) -> Result<(Vec<Cell>, Position)> {
        let (shape, first) = (self.at.board().shape(), *self.at.board().move_names().start());
        let (from, mut position, mut cells) = (self.first(), self.at, Vec::new());
        let note = if from == first { "" } else { ", as the game numbers them" };
        let below = |number: usize, limit| number.checked_sub(from).filter(|&it| it < limit);
        let name = |step| match step {
            Step::Number(number) => number.saturating_add(first).checked_sub(from),
            Step::Pair(y, x) => {
                Some(below(y, shape.rows())? * shape.columns() + below(x, shape.columns())?)
            }
            Step::Letter { letter, .. } => Some(first + letter as usize - 'a' as usize),
        };
        for (count, &step) in (1..).zip(steps) {
            let name = name(step).ok_or_else(|| Unreadable::NotAMove(step.to_string()))?;
            let (name, illegal) = (MoveName::new(name), |why| Unreadable::Move(count, why, note));
            let cell = position.cell_named(name).map_err(illegal)?;
            position = position.play_named(name).map_err(illegal)?;
            let height = shape.rows() - cell.index() / shape.columns() % shape.rows();
            if matches!(step, Step::Letter { row: Some(row), .. } if row != height) {
                return Err(Unreadable::OtherRow(count, height));
            }
            cells.push(cell);
        }
        Ok((cells, position))
    }
}

/// Whether `line` is a legal game, with nothing known of the layout.
pub(super) fn can_be_played(line: &str, start: Start) -> bool {
    read(line, start, &mut Layout::default()).and_then(|moves| start.play(&moves.steps)).is_ok()
}

/// Reads `line`, which may have labels at either end.
pub(super) fn read(line: &str, start: Start, layout: &mut Layout) -> Result<Moves> {
    let (caption, line) = fields::caption(line);
    let Moves { steps, label } = if is_numbered(line) {
        // The numbers say that all of these are moves, so none is a score.
        let mut alone = Layout::default();
        alone.show(Question::EndsWithScore, false);
        from_text(&without_move_numbers(line)?, start, &mut alone)?
    } else {
        from_text(line, start, layout)?
    };
    Ok(Moves { steps, label: caption.or(label) })
}

fn from_text(line: &str, start: Start, layout: &mut Layout) -> Result<Moves> {
    let Some(List(rows, label)) = fields::list(line)? else {
        return from_row(fields::inside_frame(line).unwrap_or(line), start, layout);
    };
    let is_nested = line.contains('(') || line.matches('[').count() > 1;
    let steps = steps(&rows.concat(), start)?;
    let unpaired = Unreadable::Because("the inner lists are not pairs of row and column");
    if !is_nested || rows.iter().any(|row| row.len() != 2) {
        return if rows.len() < 2 { Ok(Moves { steps, label }) } else { Err(unpaired) };
    }
    let takes_pairs = start.at.board().geometry() == Geometry::Grid;
    ensure(takes_pairs, "this game takes no pairs of row and column")?;
    let pair = |at: usize| match steps.get(2 * at..2 * at + 2)? {
        &[Step::Number(y), Step::Number(x)] => Some(Step::Pair(y, x)),
        _ => None,
    };
    Ok(Moves { steps: (0..rows.len()).map(pair).collect::<Option<_>>().ok_or(unpaired)?, label })
}

/// The number that `word` starts with, as in `1.`, `1)` or `1.d1`, and what follows it.
fn split_number(word: &str) -> Option<(usize, &str)> {
    let (number, rest) = word.split_once(['.', ')'])?;
    Some((number.parse().ok()?, rest))
}

/// The number of the move that `line` starts with, if its moves are numbered.
pub(super) fn move_number(line: &str) -> Option<usize> {
    split_number(line.split_whitespace().next()?).map(|(number, _)| number)
}

/// Whether the moves in `line` are numbered. A spreadsheet's `1.0 4.0` and `5.1 3.5` are not.
pub(super) fn is_numbered(line: &str) -> bool {
    let mut numbered = line.split_whitespace().map(split_number);
    match numbered.clone().next().flatten() {
        Some((_, "")) => true,
        Some((1, _)) => numbered.any(|word| word.is_some_and(|(_, rest)| !rest.starts_with('0'))),
        _ => false,
    }
}

fn without_move_numbers(line: &str) -> Result<String> {
    let words: Vec<_> = line.split_whitespace().collect();
    let turns: Vec<_> = words.chunk_by(|_, word| split_number(word).is_none()).collect();
    let text = |turn: &&[&str]| {
        let rest = split_number(turn[0]).map_or("", |(_, rest)| rest);
        format!("{rest} {}", turn[1..].join(" ")).replace([',', ';'], " ")
    };
    let texts: Vec<_> = turns.iter().map(text).collect();
    let per_move = 1 + usize::from(line.contains(['(', '[']));
    let is_move = |word: &&str| number(word).is_some() || letters(word).is_some();
    let count = |text: &String| fields::words(text).into_iter().filter(is_move).count() / per_move;
    let counts: Vec<_> = texts.iter().map(count).collect();
    let in_order = (1..).zip(&turns).all(|(number, turn)| move_number(turn[0]) == Some(number));
    let are_even = counts.windows(2).all(|pair| pair[0] == counts[0] && pair[1] <= counts[0]);
    let cause = "the moves must be numbered 1, 2, 3 and so on, with one or two after each number";
    ensure(in_order && are_even && counts[0] <= 2, cause).map(|()| texts.join(" "))
}

/// Reads columns that each hold one move, or padding.
pub(super) fn from_columns(fields: &[String], start: Start) -> Result<Moves> {
    let last = fields.iter().rposition(|field| !is_padding(field) && field != "-1");
    Ok(Moves { steps: steps(&fields[..=last.ok_or(Unreadable::Nothing)?], start)?, label: None })
}

fn from_row(line: &str, start: Start, layout: &mut Layout) -> Result<Moves> {
    let separator = fields::separator(line);
    let (fields, all_words) = (fields::split(line, separator), fields::words(line));
    // Moves are letters or numbers, whichever the row has more of. The others are labels.
    let digits = all_words.iter().filter(|word| letters(word).is_none());
    let digits = digits.filter(|word| word.starts_with(char::is_numeric)).map(|word| word.len());
    let is_lettered = start.has_columns() && count_letters(&all_words) > digits.sum();
    let is_label = |field: &String| match is_lettered {
        true => !is_padding(field) && !fields::words(field).first().is_some_and(|it| is_letter(it)),
        false => is_word(field),
    };
    let holds_moves = |field: &String| !is_padding(field) && !is_label(field);
    let first = fields.iter().position(holds_moves).ok_or(Unreadable::Nothing)?;
    let end = fields.iter().rposition(holds_moves).unwrap_or(first) + 1;
    if separator != ' ' && !fields[0].is_empty() {
        layout.show(Question::StartsWithName, first > 0);
    }
    let begin = match fields[..first].iter().rposition(is_label) {
        Some(label) => label + 1,
        None => usize::from(fields[0].is_empty() && layout.is(Question::StartsWithName)),
    };
    let (before, body) = (&fields[..begin], &fields[begin..end]);
    let mut after: Vec<_> = fields[end..].iter().filter(|field| is_label(field)).cloned().collect();
    // With only a space before it, a word is more likely a slip than a label.
    let is_spaced = separator == ' ' && (body.len() > 1 || !start.has_columns());
    let is_slip = |word: &&String| is_spaced && !RESULTS.contains(&word.to_lowercase().as_str());
    after.iter().find(is_slip).map_or(Ok(()), |word| Err(Unreadable::NotAMove(word.clone())))?;
    let parts = body.iter().flat_map(|field| field.split([',', ';', '\t'])).map(str::trim);
    let words = parts.flat_map(|it| it.split_whitespace().chain(it.is_empty().then_some("")));
    let mut words: Vec<_> = words.map(String::from).collect();
    if start.has_columns() && !is_lettered {
        after.splice(..0, split_run(&mut words, start, layout)?);
    }
    let (steps, all) = (steps(&words, start)?, words.join(" "));
    let several = body.iter().find(|field| body.len() > 1 && fields::words(field).len() > 1);
    // In `ada 4,0,2` the name may end before the 4, or after it.
    let name = before.last().filter(|_| body[0].len() < 3 && !line.contains('"') && !is_lettered);
    let stray = name.and_then(|name| fields::words(name).pop()).filter(|it| number(it).is_some());
    match (several, stray) {
        (Some(field), _) => Err(ambiguous(field, &all, ADVICE)),
        (_, Some(word)) => Err(ambiguous(&all, &format!("{word} {all}"), ADVICE)),
        _ => Ok(Moves { steps, label: fields::label(before, &after) }),
    }
}

/// Splits `words` into columns if they are run together, and gives the score that follows them.
fn split_run(words: &mut Vec<String>, start: Start, layout: &mut Layout) -> Result<Option<String>> {
    let digits = |word: &str| {
        let digits = word.trim_end_matches(".0").chars().map(|c| c.to_digit(10));
        // A game is over by then, and the first move too many is enough to say so.
        let digits = digits.take(start.at.size() + 1);
        digits.map(|digit| Some(digit? as usize)).collect::<Option<Vec<_>>>()
    };
    let rounded = "a spreadsheet has rounded these moves as a number; store them as text";
    ensure(!words[0].to_lowercase().contains("e+"), rounded)?;
    let Some(run) = digits(&words[0]).filter(|run| !run.is_empty() && words.len() <= 2) else {
        layout.show(Question::EndsWithScore, false);
        let is_group = |word: &String| digits(word).is_some_and(|run| run.len() > 1);
        let advice = "run all the columns together, or put a space after each";
        return ensure(!words.iter().any(is_group), advice).map(|()| None);
    };
    let score = words.get(1).cloned();
    if let Some(score) = &score {
        let columns = start.first()..start.first() + start.at.board().shape().columns();
        let steps: Vec<_> = run.iter().copied().map(Step::Number).collect();
        let is_over = start.play(&steps).is_ok_and(|(_, end)| end.outcome().is_some());
        let is_pair = run.len() == 1 && digits(score).is_none_or(|more| more.len() == 1);
        // A score has one or two digits. More are columns, even with a slip among them.
        let is_columns =
            |more: Vec<_>| more.len() > 2 || more.iter().all(|it| columns.contains(it));
        let may_be_moves =
            is_pair && !score.starts_with('-') || digits(score).is_some_and(is_columns);
        if !may_be_moves || is_over && score.len() <= 2 {
            layout.show(Question::EndsWithScore, true);
        } else if !layout.is(Question::EndsWithScore) {
            let advice = "run all the columns together, or add a heading such as moves,score";
            let why = ambiguous(&words[0], &words.concat(), advice);
            return if is_pair { Ok(None) } else { Err(why) };
        }
    } else {
        layout.show(Question::EndsWithScore, false);
    }
    *words = run.iter().map(usize::to_string).collect();
    Ok(score)
}

/// The moves in `words`, up to any padding at the end. They are all numbers, or all letters.
fn steps(words: &[String], start: Start) -> Result<Vec<Step>> {
    let words = &words[..words.iter().rposition(|word| !is_padding(word)).map_or(0, |at| at + 1)];
    ensure(!words.iter().any(|word| is_padding(word)), "a move is missing: the row has a gap")?;
    let is_lettered = start.has_columns() && words.first().is_some_and(|word| is_letter(word));
    let read = |word: &String| {
        let steps =
            if is_lettered { letters(word) } else { number(word).map(|it| vec![Step::Number(it)]) };
        steps.ok_or_else(|| Unreadable::NotAMove(word.clone()))
    };
    Ok(words.iter().map(read).collect::<Result<Vec<_>>>()?.concat())
}

/// The columns in a word such as `d`, `d1`, `d1d2` or `ddce`. Shorter runs, and runs with one
/// capital, are names such as `ada` and `Gabe`.
fn letters(word: &str) -> Option<Vec<Step>> {
    let lower = word.to_ascii_lowercase();
    let step = |text: &[u8]| match *text {
        [letter @ b'a'..=b'g'] => Some(Step::Letter { letter: letter.into(), row: None }),
        [letter @ b'a'..=b'g', row @ b'0'..=b'9'] => {
            Some(Step::Letter { letter: letter.into(), row: Some((row - b'0').into()) })
        }
        _ => None,
    };
    let has_rows = word.ends_with(|c: char| c.is_ascii_digit());
    let is_run = word.len() >= 4 && (word == lower || word == word.to_ascii_uppercase());
    let chunks = lower.as_bytes().chunks(1 + usize::from(has_rows));
    (has_rows || word.len() == 1 || is_run).then(|| chunks.map(step).collect())?
}

/// How many moves `words` give as letters.
pub(super) fn count_letters(words: &[&str]) -> usize {
    words.iter().filter_map(|word| letters(word)).map(|steps| steps.len()).sum()
}

/// Whether `word` is columns as letters, or a slip for one such as `h`.
fn is_letter(word: &str) -> bool {
    let lower = word.to_ascii_lowercase();
    letters(word).is_some()
        || matches!(lower.as_bytes(), [b'h'..=b'j'] | [b'h'..=b'j', b'0'..=b'9'])
}

fn is_padding(field: &str) -> bool {
    PADDING.iter().any(|padding| field.eq_ignore_ascii_case(padding))
}

/// Whether `word` names a square, as `b2` does.
pub(super) fn is_square(word: &str) -> bool {
    matches!(word.to_ascii_lowercase().as_bytes(), [b'a'..=b'g', b'0'..=b'6'])
}

/// Whether `field`, beside moves that are numbers, is a label.
fn is_word(field: &str) -> bool {
    let is_word = field.contains(char::is_alphabetic) && !field.starts_with(char::is_numeric);
    let is_slip = SLIPS.contains(&field) || fields::words(field).into_iter().all(is_square);
    is_word && !is_slip && !is_padding(field)
}
