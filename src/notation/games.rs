//! Finds every game in the input.

use std::{iter, mem};

use super::error::{Result, Unreadable, ambiguous};
use super::fields;
use super::input::{Found, Input, Line, MAX_LINE, Place, Written};
use super::moves::{self, ADVICE, Moves};
use super::table::{Data, Layout, Subject, Table};
use crate::game::{Board, Cell, Position};

/// A game as the cells that were played, or why there is none.
type Game = Found<Cell>;

/// About how many bytes of games are held back before the doubts about them are decided.
const MAX_HELD: usize = 4 << 20;

/// Every game in `input`, played from `at`, with numbers that count `from` 0 or 1 if that is known.
/// Unless a person is typing, games wait while a later line could show all of them to be misread.
pub(crate) fn games(input: Input, at: Position, from: Option<usize>) -> impl Iterator<Item = Game> {
    let (board, may_hold) = (at.board(), !input.is_typed);
    let subject = Subject {
        names: &["moves", "movelist", "sequence", "history", "cells", "columns"],
        stems: &["move", "m", "mv", "ply", "turn", "step"],
        is_part: moves::is_square,
        digits: if board.shape().has_gravity() { "1234567" } else { "" },
        counting_heading: board.size().max(10),
    };
    let (mut table, mut has_ended, mut held) = (Table::new(input, subject), false, 0);
    let counting = may_hold && from.is_none();
    let mut doubts = Doubts { counting, pairs: may_hold, index: may_hold, ..Doubts::default() };
    let play = move |it: Moves| Ok(Written::new(it.play(at, from)?.0, it.label));
    iter::from_fn(move || {
        let remain = |doubts: &Doubts| doubts.counting || doubts.pairs || doubts.index;
        while !has_ended && (table.found.is_empty() || remain(&doubts)) {
            let row = next_row(&mut table);
            has_ended = row.is_none();
            if let Some(line) = row {
                let moves = read(&line, &mut table, board);
                moves.iter().for_each(|moves| doubts.take(&line, moves, &table, board));
                table.found.push_back(line.place.found(moves.and_then(play)));
                held = MAX_HELD.min(held + line.text.len() + size_of::<Game>());
            }
            let is_due = has_ended || held == MAX_HELD;
            if is_due && let Some(refusal) = doubts.decide() {
                (table.found, has_ended) = ([refusal].into(), true);
            }
        }
        table.found.pop_front()
    })
}

/// The next line that should hold a game, joined to those that go on with its numbered moves.
fn next_row(table: &mut Table<Cell>) -> Option<Line> {
    let is_blank = |text: &str| fields::is_empty_row(text) || fields::is_rule(text);
    let mut line = table.next_line()?;
    while line.whole.is_ok() && is_blank(&line.text) || table.take_title(&line) {
        line = table.next_line()?;
    }
    table.start_row(&line.text);
    let goes_on = |text: &&str| text.is_empty() || moves::move_number(text) > Some(1);
    while moves::move_number(&line.text).is_some() && line.text.len() < MAX_LINE {
        let Some(text) = table.input.line_ahead(0).filter(goes_on) else { break };
        line.text.extend([" ", text]);
        line.whole = line.whole.and(table.next_line()?.whole);
    }
    Some(line)
}

fn read(line: &Line, table: &mut Table<Cell>, board: Board) -> Result<Moves> {
    let (data, label) = line.whole.clone().and_then(|()| table.row(&line.text))?;
    let unknown = "the heading does not show the moves; call their columns moves, or move1, move2";
    let moves = match data {
        Data::Text(text) if text != line.text => moves::read(&text, Layout::default(), board)?,
        Data::Series(fields, _) => moves::from_columns(&fields)?,
        Data::Unknown => return Err(Unreadable::Because(unknown)),
        // In `Week 3` the number is no move.
        Data::Text(text) if table.subject.is_prose(&text) => return Err(Unreadable::Nothing),
        Data::Text(text) => moves::read(&text, table.layout.unwrap_or_default(), board)?,
    };
    Ok(Moves { label: label.or(moves.label), ..moves })
}

/// What could still be true of all the rows so far, and would make them other games than they seem.
#[derive(Default)]
struct Doubts {
    /// They could count from 1 where the game counts from 0, or the other way round.
    counting: bool,
    /// The first number that fits only that other way of counting.
    stray: Option<Game>,
    /// Each could be the row and the column of one move.
    pairs: bool,
    /// Each could start with its own number.
    index: bool,
    first: Option<(Place, Vec<usize>)>,
    rows: usize,
}

impl Doubts {
    fn take(&mut self, line: &Line, moves: &Moves, table: &Table<Cell>, board: Board) {
        let (numbers, shape, names) = (&moves.numbers, board.shape(), board.move_names());
        let (sides, cells) = ([shape.rows(), shape.columns()], [names.clone().count(); 2]);
        let counts = if moves.are_pairs { sides } else { cells };
        let last = numbers.iter().zip(counts.iter().cycle()).find(|pair| pair.0 == pair.1);
        let (zero, last) = (numbers.iter().find(|&&number| number == 0), last.map(|pair| pair.0));
        let (proof, stray) = if names.contains(&0) { (zero, last) } else { (last, zero) };
        self.counting &= proof.is_none();
        let fault = stray.map(|&stray| Unreadable::CountFrom(stray, 1 - names.start()));
        self.stray = self.stray.take().or(fault.map(|fault| line.place.found(Err(fault))));

        // A letter beside two numbers may be the side that moves, but a name has a game of its own.
        let is_named = moves.label.as_ref().is_some_and(|label| label.len() > 1);
        let is_pair = numbers.len() == 2 && numbers.iter().all(|&number| number <= shape.columns());
        self.pairs &= !table.has_heading() && !is_named && is_pair && moves::takes_pairs(board);

        let first = &self.first.get_or_insert_with(|| (line.place.clone(), numbers.clone())).1;
        let index = first.first().filter(|&&index| index <= 1).map(|index| index + self.rows);
        let field = line.text.split_once([',', ';', '\t']).and_then(|it| fields::number(it.0));
        self.index &= !table.has_heading() && index.is_some() && field == index;
        self.rows += 1;
    }

    /// Ends all doubts, and says why the whole input is refused if it is.
    fn decide(&mut self) -> Option<Game> {
        let Self { counting, stray, pairs, index, first, rows } = mem::take(self);
        let (place, numbers) = first?;
        let game = |numbers: &[usize]| format!("the game {numbers:?}");
        let advice = "write one game as (1,1) (0,0), or many under the heading id,moves";
        let (other, advice) = match numbers[..] {
            [y, x] if pairs && rows >= 3 => (format!("a move in row {y} and column {x}"), advice),
            [_, _, ..] if index && rows >= 3 => (game(&numbers[1..]) + " and its id", ADVICE),
            _ => return stray.filter(|_| counting),
        };
        Some(place.found(Err(ambiguous(&game(&numbers), &other, advice))))
    }
}
