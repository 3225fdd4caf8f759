//! Finds every game in the input.

use std::iter;

use super::fields;
use super::found::{self, Found, Result, Unreadable, Written, ambiguous};
use super::input::Input;
use super::layout::{self, Layout, Question};
use super::moves::{self, ADVICE, Moves, Start, Step};
use super::table::{Data, Entry, Role, Row, Subject, Table};
use crate::game::{Cell, Geometry, Position};

/// Every game in `input`, played from `at`, with numbers that count `from` 0 or 1 if that is known.
pub(crate) fn games(
    input: Input,
    at: Position,
    from: Option<usize>,
) -> impl Iterator<Item = Found<Cell>> {
    let (is_typed, mut table) = (input.is_typed, Table::new(input, Subject::Games(at.board())));
    let entries = iter::from_fn(move || {
        table.next(|table, line| {
            let is_blank = fields::is_empty_row(&line.text) || fields::is_rule(&line.text);
            if !(is_blank && line.whole.is_ok() || table.take_title(&line)) {
                table.take_row(line, Role::Plain);
            }
        })
    });
    let game = move |row: &Row, layout: &mut Layout| {
        let game = match row.data {
            Data::Unknown => Err(Unreadable::NoColumn),
            // In `Week 3` the number is no move.
            Data::Line if Subject::Games(at.board()).is_prose(&row.text) => {
                Err(Unreadable::Nothing)
            }
            _ => read(row, Start { at, from }, layout).map(|(game, _)| game),
        };
        row.place.found(row.whole.clone().and(game))
    };
    let found = layout::settled(entries, is_typed, game).filter_map(|entry| match entry {
        Entry::Row(found) => Some(found),
        Entry::Title(place) => Some(Found::PassedOver(place)),
        Entry::Refused(place, why) => Some(Found::Refused(place, why)),
        Entry::Failed(error) => Some(Found::Failed(error)),
        Entry::Gap => None,
    });
    found::refused_once(found, is_typed)
}

/// The game in `row`, and the position that it ends in.
pub(super) fn read(
    row: &Row,
    start: Start,
    layout: &mut Layout,
) -> Result<(Written<Cell>, Position)> {
    row.whole.clone()?;
    let moves = match &row.data {
        Data::Column(text) => moves::read(text, start, layout)?,
        Data::Series(fields, _) => moves::from_columns(fields, start)?,
        Data::Line | Data::Unknown => moves::read(&row.text, start, layout)?,
    };
    check_rows_are_games(row, &moves, start, layout);
    if start.from.is_none() {
        check_counting(row, &moves, start, layout);
    }
    let (cells, end) = start.play(&moves.steps)?;
    Ok((Written::new(cells, row.label.clone().or(moves.label)), end))
}

/// Asks whether the numbers could count from 1 where the game counts from 0, or the other way round.
fn check_counting(row: &Row, moves: &Moves, start: Start, layout: &mut Layout) {
    let (shape, names) = (start.at.board().shape(), start.at.board().move_names());
    // Each number, with the one that is last when counting from 1.
    let numbers = moves.steps.iter().flat_map(|step| match *step {
        Step::Number(number) => vec![(number, names.clone().count())],
        Step::Pair(y, x) => vec![(y, shape.rows()), (x, shape.columns())],
        Step::Letter { .. } => vec![],
    });
    let zero = numbers.clone().find(|&(number, _)| number == 0);
    let last = numbers.clone().find(|(number, last)| number == last);
    let (proof, stray) = if names.contains(&0) { (zero, last) } else { (last, zero) };
    if proof.is_some() {
        layout.show(Question::CountsOtherwise, false);
    } else if let Some((stray, _)) = stray {
        let why = Unreadable::CountFrom(stray, 1 - names.start());
        layout.suspect(Question::CountsOtherwise, 1, &row.place, why);
    } else if numbers.count() > 0 {
        layout.ask(Question::CountsOtherwise);
    }
}

/// Asks whether the rows could be the moves of one game, or start with their own numbers.
fn check_rows_are_games(row: &Row, moves: &Moves, start: Start, layout: &mut Layout) {
    let (shape, steps) = (start.at.board().shape(), &moves.steps[..]);
    let game = |steps: &[Step]| {
        format!("the game {}", steps.iter().map(Step::to_string).collect::<Vec<_>>().join(" "))
    };
    let mut check = |question, least, other: Option<String>, advice| match other {
        Some(other) => {
            layout.suspect(question, least, &row.place, ambiguous(&game(steps), &other, advice));
        }
        None => layout.show(question, false),
    };

    let is_single =
        steps.len() == 1 && !row.text.contains('[') && !matches!(row.data, Data::Series(..));
    let other = is_single.then(|| "one move of a game that goes on below".into());
    let advice = "write a game on one line, or each game of one move in brackets, as [4]";
    check(Question::OneMoveEach, 2, other, advice);

    // A heading shows which numbers are moves.
    let steps = if matches!(row.data, Data::Line | Data::Unknown) { steps } else { &[] };
    let numbers = fields::each_word(&row.text).filter_map(fields::number).count();
    let (is_pair, advice) = match shape.geometry() {
        Geometry::Grid => {
            (true, "write one game as (1,1) (0,0), or many under the heading id,moves")
        }
        Geometry::Frame => {
            (numbers == 2, "write a game on one line, or many under the heading id,moves")
        }
        Geometry::Strip | Geometry::Grids => (false, ""),
    };
    let other = match *steps {
        [Step::Number(y), Step::Number(x)] if is_pair && y.max(x) <= shape.columns() => {
            Some(format!("a move in row {y} and column {x}"))
        }
        _ => None,
    };
    check(Question::OnePairEach, 3, other, advice);

    // A spreadsheet's index may count from 0. With only spaces, it is the number of a single move.
    let field = row.text.split_once([',', ';', '\t']).and_then(|(first, _)| fields::number(first));
    let first = match (steps, field) {
        ([_, _, ..], Some(first)) => Some(first),
        (&[Step::Number(first), _], None) if first > 0 => Some(first),
        _ => None,
    };
    for (from, question) in
        [Question::IndexedFromZero, Question::IndexedFromOne].into_iter().enumerate()
    {
        let is_index = first == Some(row.index + from);
        check(question, 3, is_index.then(|| game(&steps[1..]) + " and its id"), ADVICE);
    }
}
