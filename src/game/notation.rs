//! Boards as text. Text becomes a board only if that board could arise in play.

use std::cmp::Ordering;

use super::{Cell, Game, Mark, Position, Row, Rule, Seat};

/// A board that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Board {
    /// A position, with the mark of the side that started.
    Playable(Position, Mark),
    /// A strip under the normal rule that is too long to play.
    Long(Row),
}

/// Why some text is not a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("cell {cell} is '{}', but a cell is {allowed}", found.escape_default())]
    Character { cell: usize, found: char, allowed: &'static str },
    #[error("a grid has 9 cells on one line, and this has {0}")]
    GridSize(usize),
    #[error("a strip has 3 to {} cells, and this has {}", Row::MAX_SIZE, .0)]
    StripSize(usize),
    #[error("a misere strip has 3 to {} cells, and this has {}", Game::Treblecross.sizes(Rule::Misere).end(), .0)]
    MisereSize(usize),
    #[error("{x} x and {o} o cannot arise in play, since the sides take turns")]
    Counts { x: usize, o: usize },
    #[error("this cannot arise in play: the game went on after three in a row")]
    PlayedOn,
}

/// Whether `c` only separates cells. A byte-order mark is as invisible as a space.
pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, '/' | '|' | ',' | '\u{feff}')
}

/// The cells that `text` spells.
pub(crate) fn cells(game: Game, text: &str) -> Result<Vec<Option<Mark>>, Unreadable> {
    let allowed = match game {
        Game::TicTacToe => "x, o, or one of . - _ for empty",
        Game::Treblecross => "x, or one of . - _ for empty",
    };
    let read = |(cell, found)| match found {
        'x' | 'X' => Ok(Some(Mark::X)),
        'o' | 'O' if game == Game::TicTacToe => Ok(Some(Mark::O)),
        '.' | '-' | '_' => Ok(None),
        _ => Err(Unreadable::Character { cell, found, allowed }),
    };
    text.chars().filter(|&c| !is_separator(c)).enumerate().map(read).collect()
}

/// The plain spelling of `cells`: lower case, with `.` for empty.
pub(crate) fn spell(cells: &[Option<Mark>]) -> String {
    cells.iter().map(|cell| cell.map_or('.', Mark::letter)).collect()
}

/// What each cell of `position` shows, when the side that started draws `starter`.
pub(crate) fn marks(position: &Position, starter: Mark) -> Vec<Option<Mark>> {
    let mark = |cell| position.owner(cell).map_or(Mark::X, |seat| starter.of_seat(seat));
    let cells = (0..position.size()).map(Cell::new);
    cells.map(|cell| position.is_marked(cell).then(|| mark(cell))).collect()
}

/// Checks `cells` against the rules. `turn` moves next on a grid with equal counts.
pub(crate) fn board(
    game: Game,
    rule: Rule,
    cells: &[Option<Mark>],
    turn: Mark,
) -> Result<Board, Unreadable> {
    match game {
        Game::TicTacToe => grid(rule, cells, turn),
        Game::Treblecross => strip(rule, cells),
    }
}

/// Checks the length of a strip, before anything of that length is made.
pub(crate) fn check_strip_size(rule: Rule, size: usize) -> Result<(), Unreadable> {
    match rule {
        Rule::Normal if (3..=Row::MAX_SIZE).contains(&size) => Ok(()),
        Rule::Normal => Err(Unreadable::StripSize(size)),
        Rule::Misere if Game::Treblecross.sizes(rule).contains(&size) => Ok(()),
        Rule::Misere => Err(Unreadable::MisereSize(size)),
    }
}

fn grid(rule: Rule, cells: &[Option<Mark>], turn: Mark) -> Result<Board, Unreadable> {
    if cells.len() != 9 {
        return Err(Unreadable::GridSize(cells.len()));
    }
    let count = |mark| cells.iter().filter(|&&cell| cell == Some(mark)).count();
    let (x, o) = (count(Mark::X), count(Mark::O));
    if x.abs_diff(o) > 1 {
        return Err(Unreadable::Counts { x, o });
    }
    let starters: &[Mark] = match x.cmp(&o) {
        Ordering::Greater => &[Mark::X],
        Ordering::Less => &[Mark::O],
        // A finished grid shows by its three who moved last, whatever `turn` says.
        Ordering::Equal => &[turn, turn.of_seat(Seat::Second)],
    };
    let arrange = |&starter: &Mark| {
        let mut position = Position::tictactoe(rule);
        for (cell, mark) in cells.iter().enumerate() {
            if let Some(mark) = *mark {
                let seat = if mark == starter { Seat::First } else { Seat::Second };
                position = position.with(seat, Cell::new(cell));
            }
        }
        // The side to move must not hold a three already.
        let own = position.marks(position.turn());
        let alone = own.iter().fold(Position::tictactoe(rule), |p, c| p.with(Seat::First, c));
        let played_on = own.iter().any(|cell| alone.line_made(Seat::First, cell).is_some());
        (!played_on).then_some(Board::Playable(position, starter))
    };
    starters.iter().find_map(arrange).ok_or(Unreadable::PlayedOn)
}

fn strip(rule: Rule, cells: &[Option<Mark>]) -> Result<Board, Unreadable> {
    check_strip_size(rule, cells.len())?;
    let row = Row::new(cells.iter().map(Option::is_some));
    // The last move must lie in every three.
    if let (Some(first), Some(last)) = (row.threes().next(), row.threes().last())
        && last > first + 2
    {
        return Err(Unreadable::PlayedOn);
    }
    Ok(match Position::treblecross(row.size(), rule) {
        Ok(empty) => {
            let position = row.marks().fold(empty, |p, cell| p.with(Seat::First, Cell::new(cell)));
            Board::Playable(position, Mark::X)
        }
        Err(_) => Board::Long(row),
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::testing::reachable;

    fn read(game: Game, text: &str) -> Result<Board, Unreadable> {
        board(game, Rule::Normal, &cells(game, text)?, Mark::X)
    }

    #[test]
    fn a_board_is_read_exactly_when_it_can_arise() {
        for (game, alphabet) in [(Game::TicTacToe, &b".xo"[..]), (Game::Treblecross, b".x")] {
            let arising: HashSet<String> = reachable(Position::nearest(game, 9, Rule::Normal))
                .iter()
                .flat_map(|position| [Mark::X, Mark::O].map(|mark| spell(&marks(position, mark))))
                .collect();
            let base = alphabet.len();
            for number in 0..base.pow(9) {
                let digit = |place| char::from(alphabet[number / base.pow(place) % base]);
                let text: String = (0..9).map(digit).collect();
                match read(game, &text) {
                    Ok(Board::Playable(position, starter)) => {
                        assert!(arising.contains(&text), "{text}");
                        assert_eq!(spell(&marks(&position, starter)), text);
                    }
                    _ => assert!(!arising.contains(&text), "{text}"),
                }
            }
        }
    }

    #[test]
    fn the_strip_is_one_integer_with_cell_0_in_the_lowest_bit() {
        let Ok(Board::Playable(position, _)) = read(Game::Treblecross, "X x,-|_/x") else {
            panic!("not read");
        };
        assert_eq!(position.marked().0, 0b10011);
    }

    #[test]
    fn a_control_character_is_named_but_not_repeated() {
        let message = read(Game::Treblecross, "x.\u{1b}").unwrap_err().to_string();
        assert!(message.starts_with(r"cell 2 is '\u{1b}'"), "{message}");
    }
}
