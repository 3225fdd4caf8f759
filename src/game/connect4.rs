//! Connect Four: discs fall to the lowest free cell of 7 columns, and four in a row wins.
//!
//! Cells count from the top left, row by row, as on every grid. A move is named by its column.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::arrange::Impossible;
use super::rules::{GameInfo, Rules};
use super::{Cell, Cells, Geometry, Illegal, Mark, MoveName, Position, Rule, Seat, Shape};

/// The rules of Connect Four.
pub(super) struct ConnectFour;

const COLUMNS: usize = 7;
const ROWS: usize = 6;

/// Its names, texts, boards and defaults.
pub(super) static INFO: GameInfo = GameInfo {
    id: "connect4",
    aliases: &["connect-four", "c4"],
    name: "Connect Four",
    surface: "board",
    move_noun: "column",
    blurb: "Drop discs into seven columns. Whoever makes four in a row wins.",
    rules: include_str!("../../assets/rules/connect4.txt").trim_ascii(),
    starters: &[Mark::X],
    shapes: &[Shape::new(Geometry::Frame, [COLUMNS as u8, ROWS as u8, 1], 4)],
    usual: COLUMNS * ROWS,
    size_option: None,
    two_players: false,
    computer_starts: false,
    sample: (COLUMNS * ROWS, &[4, 4, 5, 3, 4, 5, 3, 4]),
};

impl Rules for ConnectFour {
    fn sizes_allowed(&self, _rule: Rule) -> String {
        format!("Connect Four has {} cells", INFO.usual)
    }

    /// The open cells that have no open cell below them.
    fn playable(&self, open: Cells) -> Cells {
        open.minus(above(open))
    }

    fn move_names(&self, _shape: &Shape) -> RangeInclusive<usize> {
        1..=COLUMNS
    }

    fn name_of(&self, cell: Cell) -> MoveName {
        MoveName::new(cell.index() % COLUMNS + 1)
    }

    fn cell_named(&self, position: &Position, name: MoveName) -> Result<Cell, Illegal> {
        if !(1..=COLUMNS).contains(&name.number()) {
            return Err(Illegal::NoSuchColumn(name));
        }
        let lowest = position.empty().iter().filter(|&cell| self.name_of(cell) == name).last();
        lowest.ok_or(Illegal::ColumnFull(name))
    }

    fn check_order(&self, position: &Position) -> Result<(), Impossible> {
        if let Some(disc) = position.marked().and(above(position.empty())).first() {
            return Err(Impossible::Floating(self.name_of(disc)));
        }
        let discs = Seat::BOTH.map(|seat| position.marks(seat));
        let is_reachable = can_take_back(discs, position.turn().other(), &mut HashSet::new());
        is_reachable.then_some(()).ok_or(Impossible::NoOrder)
    }
}

/// The cells just above `cells`.
fn above(cells: Cells) -> Cells {
    Cells(cells.0 >> COLUMNS)
}

/// Whether the sides, `last` first, can lift all their discs off in turn, with no four left after
/// any lift. `tried` holds the sets of discs from which they cannot.
fn can_take_back(discs: [Cells; 2], last: Seat, tried: &mut HashSet<Cells>) -> bool {
    let all = discs[0].or(discs[1]);
    if all.is_empty() {
        return true;
    }
    let covered = Cells(all.0 << COLUMNS);
    tried.insert(all)
        && discs[last.index()].minus(covered).iter().any(|top| {
            let mut before = discs;
            before[last.index()] = discs[last.index()].minus(Cells::default().with(top));
            !INFO.shapes[0].has_line(before[last.index()])
                && can_take_back(before, last.other(), tried)
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::arrange::{self, Arranged};
    use crate::game::{Game, Mark, Outcome};

    fn after(columns: &str) -> Result<Position, Illegal> {
        let mut names = columns.bytes().map(|digit| MoveName::new(usize::from(digit - b'0')));
        names.try_fold(Position::connect4(), |position, name| position.play_named(name))
    }

    fn read(bottom_rows: &str) -> Result<Arranged, Impossible> {
        let cells = arrange::cells(&format!("{:.>42}", bottom_rows.replace('/', ""))).unwrap();
        arrange::arrange(Game::ConnectFour, Rule::Normal, &cells, Mark::X)
    }

    #[test]
    fn a_disc_falls_to_the_lowest_free_cell() {
        let spelt = arrange::spell_position(&after("4453").unwrap(), Mark::X);
        assert_eq!(spelt, format!("{:.>42}", "...o.....oxx.."));
        assert_eq!(Position::connect4().play(Cell::new(3)), Err(Illegal::Floating(Cell::new(3))));
    }

    #[test]
    fn each_bad_move_has_its_own_refusal() {
        assert_eq!(after("4444444"), Err(Illegal::ColumnFull(MoveName::new(4))));
        assert_eq!(after("48"), Err(Illegal::NoSuchColumn(MoveName::new(8))));
        assert_eq!(after("0"), Err(Illegal::NoSuchColumn(MoveName::new(0))));
        assert_eq!(after("1212121").unwrap().outcome(), Some(Outcome::Won(Seat::First)));
        assert_eq!(after("12121212"), Err(Illegal::GameOver));
    }

    #[test]
    fn a_board_is_read_only_if_some_order_of_moves_makes_it() {
        assert_eq!(
            read("...o.../..oxx.."),
            Ok(Arranged::Playable(after("4453").unwrap(), Mark::X))
        );
        assert_eq!(read("..x..../......."), Err(Impossible::Floating(MoveName::new(3))));
        assert_eq!(read("o....../o....../x....../x......"), Err(Impossible::NoOrder));
        // Each disc of the four lies under another, so none of them came last.
        assert_eq!(read("ooxo.../xxxx..o"), Err(Impossible::NoOrder));
    }
}
