//! The moves that one line gives.

use super::error::{Result, Unreadable, ambiguous, ensure};
use super::fields::{self, List, number};
use super::table::Layout;
use crate::game::{Board, Cell, MoveName, Position};

/// Fields that fill a row up after its last move.
const PADDING: [&str; 9] = ["", "?", "-", ".", "na", "n/a", "nan", "null", "none"];
/// Words that stand where a number should be, and so are no labels.
const SLIPS: [&str; 7] = ["o", "l", "inf", "#N/A", "#REF!", "#VALUE!", "#DIV/0!"];
/// Words that may follow moves with only a space between.
const RESULTS: [&str; 6] = ["win", "loss", "tie", "draw", "first", "second"];
pub(super) const ADVICE: &str = "give the columns a heading, such as id,moves";

/// Moves as they are written, before it is known what they count from.
#[derive(Clone, Default)]
pub(super) struct Moves {
    pub(super) numbers: Vec<usize>,
    /// Whether each two numbers are a row and a column.
    pub(super) are_pairs: bool,
    pub(super) label: Option<String>,
}

impl Moves {
    /// The cells marked from `at`, and the last position. `from` is as for [`super::games()`].
    pub(super) fn play(&self, at: Position, from: Option<usize>) -> Result<(Vec<Cell>, Position)> {
        let (shape, first) = (at.board().shape(), *at.board().move_names().start());
        let (from, mut position, mut cells) = (from.unwrap_or(first), at, Vec::new());
        let note = if from == first { "" } else { ", as the game numbers them" };
        let below = |number: usize, limit| number.checked_sub(from).filter(|&it| it < limit);
        let name = |written: &[usize]| match *written {
            [y, x] => Some(below(y, shape.rows())? * shape.columns() + below(x, shape.columns())?),
            _ => written[0].saturating_add(first).checked_sub(from),
        };
        for (count, written) in (1..).zip(self.numbers.chunks(1 + usize::from(self.are_pairs))) {
            let name = name(written).ok_or(Unreadable::NotAMove(format!("{written:?}")))?;
            let (name, illegal) = (MoveName::new(name), |why| Unreadable::Move(count, why, note));
            cells.push(position.cell_named(name).map_err(illegal)?);
            position = position.play_named(name).map_err(illegal)?;
        }
        Ok((cells, position))
    }
}

/// Whether a move on `board` can be given as a row and a column.
pub(super) fn takes_pairs(board: Board) -> bool {
    board.shape().rows() > 1 && board.shape().panels() == 1 && !board.shape().has_gravity()
}

/// Reads `line`, which may have labels at either end.
pub(super) fn read(line: &str, layout: Layout, board: Board) -> Result<Moves> {
    let (caption, line) = fields::caption(line);
    let line = &move_number(line).map_or(Ok(line.into()), |_| without_move_numbers(line))?;
    let Some(List(rows, label)) = fields::list(line)? else {
        let moves = from_row(fields::inside_frame(line).unwrap_or(line), layout, board)?;
        return Ok(Moves { label: caption.or(moves.label), ..moves });
    };
    let is_nested = line.contains('(') || line.matches('[').count() > 1;
    let are_pairs = is_nested && rows.iter().all(|row| row.len() == 2);
    let numbers = numbers(&rows.concat())?;
    ensure(!are_pairs || takes_pairs(board), "this game takes no pairs of row and column")?;
    let is_sound = if are_pairs { numbers.len() == 2 * rows.len() } else { rows.len() < 2 };
    ensure(is_sound, "the inner lists are not pairs of row and column")?;
    Ok(Moves { numbers, are_pairs, label: caption.or(label) })
}

/// The number that `line` starts with, if it is written as `1.` or `1)`.
pub(super) fn move_number(line: &str) -> Option<usize> {
    line.split_whitespace().next()?.strip_suffix(['.', ')'])?.parse().ok()
}

fn without_move_numbers(line: &str) -> Result<String> {
    let words: Vec<_> = line.split_whitespace().collect();
    let turns: Vec<_> = words.chunk_by(|_, word| move_number(word).is_none()).collect();
    let texts: Vec<_> = turns.iter().map(|turn| turn[1..].join(" ").replace(',', " ")).collect();
    let per_move = 1 + usize::from(line.contains(['(', '[']));
    let count = |text: &String| fields::words(text).into_iter().flat_map(number).count() / per_move;
    let counts: Vec<_> = texts.iter().map(count).collect();
    let in_order = (1..).zip(&turns).all(|(number, turn)| move_number(turn[0]) == Some(number));
    let are_even = counts.windows(2).all(|pair| pair[0] == counts[0] && pair[1] <= counts[0]);
    let cause = "the moves must be numbered 1, 2, 3 and so on, with one or two after each number";
    ensure(in_order && are_even && counts[0] <= 2, cause).map(|()| texts.join(" "))
}

/// Reads columns that each hold one move, or padding.
pub(super) fn from_columns(fields: &[String]) -> Result<Moves> {
    let last = fields.iter().rposition(|field| !is_padding(field) && field != "-1");
    let fields = &fields[..=last.ok_or(Unreadable::Nothing)?];
    Ok(Moves { numbers: numbers(fields)?, ..Moves::default() })
}

fn from_row(line: &str, layout: Layout, board: Board) -> Result<Moves> {
    let separator = fields::separator(line);
    let fields = fields::split(line, separator);
    let holds_moves = |field: &String| !is_padding(field) && !is_label(field);
    let first = fields.iter().position(holds_moves).ok_or(Unreadable::Nothing)?;
    let end = fields.iter().rposition(holds_moves).unwrap_or(first) + 1;
    let start = fields[..first].iter().rposition(|field| is_label(field)).map_or(0, |at| at + 1);
    let start = start.max(usize::from(layout.starts_with_name && fields[0].is_empty()));
    let (before, body) = (&fields[..start], &fields[start..end]);
    let mut after: Vec<_> = fields[end..].iter().filter(|field| is_label(field)).cloned().collect();
    // With only a space before it, a word is more likely a slip than a label.
    let is_spaced = separator == ' ' && (body.len() > 1 || !board.shape().has_gravity());
    let is_slip = |word: &&String| is_spaced && !RESULTS.contains(&word.to_lowercase().as_str());
    after.iter().find(is_slip).map_or(Ok(()), |word| Err(Unreadable::NotAMove(word.clone())))?;
    let parts = body.iter().flat_map(|field| field.split([',', ';', '\t'])).map(str::trim);
    let words = parts.flat_map(|it| it.split_whitespace().chain(it.is_empty().then_some("")));
    let mut words: Vec<_> = words.map(String::from).collect();
    if board.shape().has_gravity() {
        after.splice(..0, split_run(&mut words, layout)?);
    }
    let (numbers, all) = (numbers(&words)?, words.join(" "));
    let several = body.iter().find(|field| body.len() > 1 && fields::words(field).len() > 1);
    // In `ada 4,0,2` the name may end before the 4, or after it.
    let name = before.last().filter(|_| body[0].len() < 3 && !line.contains('"'));
    let stray = name.and_then(|name| fields::words(name).pop()).filter(|it| number(it).is_some());
    match (several, stray) {
        (Some(field), _) => Err(ambiguous(field, &all, ADVICE)),
        (_, Some(word)) => Err(ambiguous(&all, &format!("{word} {all}"), ADVICE)),
        _ => Ok(Moves { numbers, are_pairs: false, label: fields::label(before, &after) }),
    }
}

/// Splits `words` into columns if they are run together, and gives the score that follows them.
fn split_run(words: &mut Vec<String>, layout: Layout) -> Result<Option<String>> {
    let (run, score) = (words[0].trim_end_matches(".0").to_owned(), words.get(1).cloned());
    let is_score = |it: &String| layout.ends_with_score || run.len() > 1 || it.starts_with('-');
    if words.len() > 2 || !run.chars().all(char::is_numeric) || !score.iter().all(is_score) {
        return Ok(None);
    }
    let is_long = |it: &String| it.len() > 2 || it.len() >= run.len() && !layout.ends_with_score;
    let is_columns = |it: &String| it.chars().all(|c| ('1'..='7').contains(&c));
    if let Some(score) = score.as_ref().filter(|score| is_long(score) && is_columns(score)) {
        return Err(ambiguous(&run, &format!("{run}{score}"), ADVICE));
    }
    *words = run.chars().map(String::from).collect();
    Ok(score)
}

/// The number in each of `words`, up to any padding at the end.
fn numbers(words: &[String]) -> Result<Vec<usize>> {
    let words = &words[..words.iter().rposition(|word| !is_padding(word)).map_or(0, |at| at + 1)];
    ensure(!words.iter().any(|word| is_padding(word)), "a move is missing: the row has a gap")?;
    words.iter().map(|word| number(word).ok_or(Unreadable::NotAMove(word.clone()))).collect()
}

fn is_padding(field: &str) -> bool {
    PADDING.iter().any(|padding| field.eq_ignore_ascii_case(padding))
}

/// Whether `word` is a move in another notation, such as `b2`.
pub(super) fn is_square(word: &str) -> bool {
    matches!(word.to_ascii_lowercase().as_bytes(), [b'a'..=b'f', b'0'..=b'6'])
}

fn is_label(field: &str) -> bool {
    let is_word = field.contains(char::is_alphabetic) && !field.starts_with(char::is_numeric);
    let is_slip = SLIPS.contains(&field) || fields::words(field).into_iter().all(is_square);
    is_word && !is_slip && !is_padding(field)
}
