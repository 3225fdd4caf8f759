//! Boards as rows of marks. Marks become a position only if it could arise in play.

use std::cmp::Ordering;

use super::{Board, Cell, Cells, Game, LongStrip, Mark, MoveName, Position, Rule, Seat};

/// Marks that passed the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Arranged {
    /// A position, with the mark of the side that started.
    Playable(Position, Mark),
    /// A strip under the normal rule that is too long to play.
    Long(LongStrip),
}

/// Why some marks are no position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Impossible {
    #[error("{}, and this has {}", game.rules().sizes_allowed(*rule), if *size == usize::MAX { "far more".into() } else { size.to_string() })]
    Size { game: Game, rule: Rule, size: usize },
    #[error("cell {0} is o, but in this game both sides place x")]
    Nought(usize),
    #[error("{x} x and {o} o cannot arise in play, since the sides take turns")]
    Counts { x: usize, o: usize },
    #[error("this cannot arise in play: the game went on after a line was made")]
    PlayedOn,
    #[error("a disc in column {0} floats above an empty cell")]
    Floating(MoveName),
    #[error("this cannot arise in play: no order of turns stacks the discs so")]
    NoOrder,
}

/// The cells of a plain spelling, in which `/` is passed over. `None` for any other character.
pub(crate) fn cells(text: &str) -> Option<Vec<Option<Mark>>> {
    let read = |c| match c {
        'x' => Some(Some(Mark::X)),
        'o' => Some(Some(Mark::O)),
        '.' => Some(None),
        _ => None,
    };
    text.chars().filter(|&c| c != '/').map(read).collect()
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

/// The plain spelling of `position`, when the side that started draws `starter`.
pub(crate) fn spell_position(position: &Position, starter: Mark) -> String {
    spell(&marks(position, starter))
}

/// The playable position with this plain spelling, and the mark of the side that started.
pub(crate) fn position(game: Game, rule: Rule, text: &str, turn: Mark) -> Option<(Position, Mark)> {
    match arrange(game, rule, &cells(text)?, turn).ok()? {
        Arranged::Playable(position, starter) => Some((position, starter)),
        Arranged::Long(_) => None,
    }
}

/// Checks a number of cells, before anything of that length is made.
pub(crate) fn check_size(game: Game, rule: Rule, size: usize) -> Result<(), Impossible> {
    let allowed = game.rules().solves_long(size, rule) || Board::new(game, size, rule).is_ok();
    allowed.then_some(()).ok_or(Impossible::Size { game, rule, size })
}

/// Checks `cells` against the rules. `turn` moves next where X and O have equal counts.
pub(crate) fn arrange(
    game: Game,
    rule: Rule,
    cells: &[Option<Mark>],
    turn: Mark,
) -> Result<Arranged, Impossible> {
    check_size(game, rule, cells.len())?;
    let count = |mark| cells.iter().filter(|&&cell| cell == Some(mark)).count();
    let (x, o) = (count(Mark::X), count(Mark::O));
    let starters: &[Mark] = match (cells.iter().position(|&cell| cell == Some(Mark::O)), x.cmp(&o))
    {
        (Some(cell), _) if game.geometry().shares_marks() => return Err(Impossible::Nought(cell)),
        _ if game.geometry().shares_marks() => &[Mark::X],
        _ if x.abs_diff(o) > 1 => return Err(Impossible::Counts { x, o }),
        (_, Ordering::Greater) => &[Mark::X],
        (_, Ordering::Less) => &[Mark::O],
        // A finished grid shows by its line who moved last, whatever `turn` says.
        (_, Ordering::Equal) => &[turn, turn.of_seat(Seat::Second)],
    };
    let Ok(board) = Board::new(game, cells.len(), rule) else { return long(cells) };
    let started_by = |&starter: &Mark| {
        let mut position = board.empty();
        for (cell, mark) in cells.iter().enumerate() {
            if let Some(mark) = *mark {
                let seat = if mark == starter { Seat::First } else { Seat::Second };
                position = position.with(seat, Cell::new(cell));
            }
        }
        if was_played_on(&position) {
            return Err(Impossible::PlayedOn);
        }
        game.rules().check_order(&position).map(|()| Arranged::Playable(position, starter))
    };
    let readings = starters.iter().map(started_by);
    readings
        .reduce(|first, next| first.or_else(|why| next.or(Err(why))))
        .unwrap_or(Err(Impossible::PlayedOn))
}

/// Whether some panel's lines were not all made at once, by a mark of the side that moved last.
fn was_played_on(position: &Position) -> bool {
    let shape = position.board().shape();
    (0..shape.panels()).map(|index| shape.panel(index)).any(|panel| {
        let lines = position.lines().map(|line| line.cells().and(panel));
        let shared = lines.filter(|line| !line.is_empty()).reduce(Cells::and);
        shared.is_some_and(|shared| shared.and(position.marks(position.turn().other())).is_empty())
    })
}

fn long(cells: &[Option<Mark>]) -> Result<Arranged, Impossible> {
    let strip = LongStrip::new(cells.len(), (0..cells.len()).filter(|&cell| cells[cell].is_some()));
    // The last move must lie in every three.
    match (strip.threes().next(), strip.threes().last()) {
        (Some(first), Some(last)) if last > first + 2 => Err(Impossible::PlayedOn),
        _ => Ok(Arranged::Long(strip.clone())),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::testing::reachable;

    #[test]
    fn a_board_is_read_exactly_when_it_can_arise() {
        for game in [Game::TicTacToe, Game::Treblecross, Game::Notakto] {
            let arising: HashSet<String> = reachable(Board::nearest(game, 9, Rule::Normal).empty())
                .iter()
                .flat_map(|position| [Mark::X, Mark::O].map(|mark| spell(&marks(position, mark))))
                .collect();
            for number in 0..3usize.pow(9) {
                let digit = |place| char::from(b".xo"[number / 3usize.pow(place) % 3]);
                let text: String = (0..9).map(digit).collect();
                let read = position(game, Rule::Normal, &text, Mark::X);
                let spelt = read.map(|(position, starter)| spell(&marks(&position, starter)));
                assert_eq!(spelt.as_ref(), arising.get(&text), "{text}");
            }
        }
    }

    #[test]
    fn lines_that_no_one_move_made_cannot_arise() {
        let read = |game, text| position(game, Rule::Normal, text, Mark::X).is_some();
        assert!(read(Game::TicTacToe, "xxxx./xoo../xoo../x..../oo..."));
        assert!(!read(Game::TicTacToe, "xxxx./ooo../xxxx./ooo../o...."));
        assert!(read(Game::Notakto, "xxx....../xxx......"));
        assert!(!read(Game::Notakto, "xxxxxx.../........."));
    }
}
