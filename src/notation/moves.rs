//! Lists of moves: cell numbers, perhaps with a name.

use std::io::{self, BufRead};

use super::fields::{self, Field};
use super::{Found, Place, StreamLine, Unreadable, lines, rules};
use crate::game::Cell;

/// First columns that make a heading of `name,1,2,3`, which would otherwise be a game.
const COLUMNS: [&str; 6] = ["name", "student", "player", "login", "label", "id"];

/// The moves of a game that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MoveList {
    pub(crate) cells: Vec<Cell>,
    /// The name beside it. This is outside text: see [`crate::text::shown`].
    pub(crate) label: Option<String>,
}

/// The one game in `text`. Whether its moves can be played is not checked.
pub(crate) fn moves(text: &str) -> Result<MoveList, Unreadable> {
    let text = fields::tidy(text);
    let (title, text) = fields::titled(&text);
    let (mut all, beside) = match fields::list(text).transpose()? {
        Some(list) => (list.rows.concat(), list.label),
        None => (fields::split(text), None),
    };
    if let [only] = all[..] {
        let words = only.text.split_whitespace();
        // With only spaces to go by, a word after the moves is more likely a slip than a name.
        if let Some(word) = words.clone().skip_while(|word| is_name(word)).find(|w| is_name(w)) {
            return Err(Unreadable::Number(word.to_owned()));
        }
        all = words.map(Field::bare).collect();
    }
    let is_moves = |field: &Field| !field.is_blank() && !is_name(field.text);
    let start = all.iter().position(is_moves).unwrap_or(all.len());
    let end = all.iter().rposition(is_moves).map_or(start, |last| last + 1);
    let label = title.or(beside).or(fields::label(&all[..start])).or(fields::label(&all[end..]));
    let body = &all[start..end];
    let mut cells = Vec::new();
    for field in body {
        if field.is_blank() {
            return Err(Unreadable::Gap);
        }
        for word in words(field) {
            let number = word.parse().map_err(|_| Unreadable::Number(word.to_owned()))?;
            cells.push(Cell::new(number));
        }
    }
    if cells.is_empty() && label.is_some() {
        return Err(Unreadable::NoMoves);
    }

    let spell = |fields: &[Field]| fields.iter().flat_map(words).collect::<Vec<_>>().join(" ");
    let advice = "put the moves, and nothing else, in one quoted field";
    let several = body.iter().find(|field| words(field).count() > 1);
    let last_word = all[..start].last().and_then(|name| name.text.split_whitespace().next_back());
    match (several, last_word) {
        // A column of numbers beside the moves.
        (Some(&field), _) if body.len() > 1 && (field.quoted || label.is_some()) => {
            Err(Unreadable::Ambiguous { one: spell(&[field]), other: spell(body), advice })
        }
        // In `ada 4,0,2` the name may end before the 4, or after it.
        (None, Some(word)) if word.parse::<u8>().is_ok() && !all[start - 1].quoted => {
            let one = spell(body);
            Err(Unreadable::Ambiguous { other: format!("{word} {one}"), one, advice })
        }
        _ => Ok(MoveList { cells, label }),
    }
}

/// Every game in `input`, one a line, each given before the next line is read.
pub(crate) fn games<'a>(
    input: impl BufRead + 'a,
) -> impl Iterator<Item = io::Result<Found<MoveList>>> + 'a {
    let (mut begun, mut titled) = (false, false);
    let mut take = move |StreamLine { number, text, .. }| {
        let place = Place::new(number, text.as_deref().unwrap_or(""));
        let text = text.map(|text| fields::tidy(&text));
        match &text {
            Ok(text) if text.contains('|') && rules::may_be_rule(text) => return None,
            Ok(text)
                if fields::is_filler(text) || fields::split(text).iter().all(Field::is_blank) =>
            {
                // After a title and a gap, the columns may still be named.
                begun &= !titled;
                return None;
            }
            _ => {}
        }
        titled = !std::mem::replace(&mut begun, true) && text.as_deref().is_ok_and(is_heading);
        Some(place.found(if titled {
            Err(Unreadable::Heading)
        } else {
            text.and_then(|text| moves(&text))
        }))
    };
    lines(input).filter_map(move |input| input.map(&mut take).transpose())
}

fn is_heading(line: &str) -> bool {
    let is_column = |label: String| COLUMNS.contains(&&*label.to_lowercase());
    fields::is_heading(line)
        && match moves(line) {
            Ok(game) => game.cells.len() > 2 && game.label.is_some_and(is_column),
            Err(fault) => fault == Unreadable::NoMoves,
        }
}

fn words<'a>(field: &Field<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    field.text.split([' ', ',', ';', '\t']).filter(|word| !word.is_empty())
}

/// Whether `text` is a name. One letter, or a number with a letter after it, is a slip.
fn is_name(text: &str) -> bool {
    let text = text.trim().trim_start_matches(['#', '*', '<', '@', '_', '(']);
    let slip =
        text.len() == 1 || text.starts_with(['o', 'O', 'l']) && text[1..].parse::<u8>().is_ok();
    text.starts_with(char::is_alphabetic) && !slip
}
