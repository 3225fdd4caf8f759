//! The counting aid in words: what a player could work out with pencil and paper, and no verdicts.

use std::ops::Range;

use crate::game::{Board, Cell, Cells, Geometry, Position, Seat};
use crate::messages::{count, list};
use crate::solver::notakto::{self, Kind, Kinds};
use crate::solver::{self, Aid, Method, worth};
use crate::sort::SortOn;

/// How to read the aid on `board`, in a paragraph, unless it shows nothing there.
pub(crate) fn aid_help(board: Board) -> Option<&'static str> {
    let text = match Method::of(board) {
        Method::Runs => include_str!("../../../assets/rules/aid-treblecross.txt"),
        Method::ConnectFour => include_str!("../../../assets/rules/aid-connect4.txt"),
        Method::Notakto => include_str!("../../../assets/rules/aid-notakto.txt"),
        Method::Exhaustive | Method::LargeGrid => "A dot marks each cell that makes a line.",
    };
    (Aid::most(board) > Aid::None).then(|| text.trim_ascii())
}

/// The same in a clause, to follow "The aid is on:".
pub(crate) fn aid_legend(board: Board) -> Option<&'static str> {
    (Aid::most(board) > Aid::None).then_some(match Method::of(board) {
        Method::Runs => "dots are unsafe cells, and *2 is a run of safe ones worth 2",
        Method::ConnectFour => "it marks threats, and columns that lose at once",
        Method::Notakto => "a dot finishes a board, and Learn explains the labels",
        Method::Exhaustive | Method::LargeGrid => "a dot marks each cell that makes a line",
    })
}

/// The worths of the runs that are on a strip, unless it has none or runs do not decide the game.
pub(crate) fn run_worths(position: &Position) -> Option<String> {
    let runs = solver::runs(position)?;
    let mut lengths: Vec<_> = runs.map(|run| run.len()).collect();
    lengths.sort_unstable();
    lengths.dedup();
    let named = lengths.iter().map(|&len| format!("{} *{}", count(len, "cell"), worth(len)));
    (!lengths.is_empty()).then(|| format!("Worths: {}.", list(named)))
}

/// What the counting aid shows of `position`, as sentences, unless there is nothing to count.
pub(crate) fn counted(position: &Position) -> Option<String> {
    let board = position.board();
    let lines = || {
        let cells = position.completing(position.turn()).iter();
        format!("Cells that make a line: {}.", or_none(cells))
    };
    Some(match Method::of(board) {
        Method::Runs => {
            let name =
                |run: Range<usize>| format!("{} from cell {}", count(run.len(), "cell"), run.start);
            format!("Safe runs: {}.", or_none(position.runs().map(name)))
        }
        Method::ConnectFour => threats(position),
        Method::Notakto => {
            let labels = board_labels(position).into_iter();
            let labels =
                labels.map(|label| if label.is_empty() { "finished".into() } else { label });
            format!("{} Boards: {}. {}", lines(), or_none(labels), aid_aim(position)?)
        }
        Method::Exhaustive | Method::LargeGrid => return (!board.line_wins()).then(lines),
    })
}

/// The aid's label for each board of Notakto, which is empty once the board is finished. Other
/// games have none.
pub(crate) fn board_labels(position: &Position) -> Vec<String> {
    let Some(Kinds(kinds)) = kinds(position) else { return Vec::new() };
    let label = |kind| match kind {
        Kind::Finished => String::new(),
        Kind::Empty => "empty".into(),
        Kind::Centre => "centre".into(),
        Kind::Spare => "spare".into(),
        Kind::Worth(worth) => format!("*{worth}"),
    };
    kinds.into_iter().take(position.board().shape().panels()).map(label).collect()
}

/// What a move must leave to win at Notakto, in the fewest terms that this position needs. Other
/// games have no such rule.
pub(crate) fn aid_aim(position: &Position) -> Option<&'static str> {
    let kinds = kinds(position)?;
    Some(if kinds.are_simple() {
        "To win, leave an even number of empty boards, and a board that is not spare."
    } else if kinds.live().any(|kind| kind == Kind::Empty) {
        "Leave worths that cancel; if all are spare or *1, leave an odd number of *1. \
         An empty board is *1 if another is empty, centre, *4 or *5, and else *2."
    } else {
        "Leave worths that cancel; if all are spare or *1, leave an odd number of *1."
    })
}

fn kinds(position: &Position) -> Option<Kinds> {
    (position.game().geometry() == Geometry::Grids).then(|| notakto::kinds(position))
}

/// Each side's threats in Connect Four, and the columns that lose at once.
fn threats(position: &Position) -> String {
    let shape = position.board().shape();
    let by_column = |cells: Cells| {
        let place =
            |cell: Cell| (position.name_of(cell), shape.rows() - cell.index() / shape.columns());
        let mut places: Vec<_> = cells.iter().map(place).collect();
        places.sort_on(|&place| place);
        places
    };
    let [first, second] = Seat::BOTH.map(|seat| {
        let places = by_column(position.threats(seat)).into_iter();
        or_none(places.map(|(column, row)| format!("column {column} row {row}")))
    });
    let losing = by_column(solver::losing_moves(position)).into_iter().map(|(column, _)| column);
    format!(
        "Threats of the starter: {first}. Of the second player: {second}. Columns that lose at once: {}.",
        or_none(losing)
    )
}

fn or_none<T: ToString>(items: impl Iterator<Item = T>) -> String {
    let items: Vec<String> = items.map(|item| item.to_string()).collect();
    if items.is_empty() { "none".into() } else { items.join(", ") }
}

/// The worths of runs of 1 to `longest` cells, as stretches of lengths such as "4-5".
pub(crate) fn worth_stretches(longest: usize) -> Vec<(String, u16)> {
    let lengths: Vec<usize> = (1..=longest).collect();
    let name = |stretch: &[usize]| match *stretch {
        [first, .., last] => (format!("{first}-{last}"), worth(first)),
        _ => (stretch[0].to_string(), worth(stretch[0])),
    };
    lengths.chunk_by(|&a, &b| worth(a) == worth(b)).map(name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Rule};
    use crate::testing::spelt;

    #[test]
    fn a_strip_is_told_only_the_worths_of_its_own_runs() {
        let strip = |board, rule| run_worths(&spelt(Game::Treblecross, rule, board));
        let board = ".....x.........";
        assert_eq!(strip(board, Rule::Normal).unwrap(), "Worths: 3 cells *1 and 7 cells *3.");
        assert_eq!([strip(board, Rule::Misere), strip("..x..", Rule::Normal)], [None, None]);
    }

    #[test]
    fn notakto_is_told_the_kind_of_each_board_and_what_to_leave() {
        let told = |boards| counted(&spelt(Game::Notakto, Rule::Normal, boards)).unwrap();
        assert_eq!(
            told("x......../....x..../........."),
            "Cells that make a line: none. Boards: spare, centre, empty. \
             To win, leave an even number of empty boards, and a board that is not spare."
        );
        assert_eq!(
            told("xxx....../x...x...."),
            "Cells that make a line: 17. Boards: finished, *2. \
             Leave worths that cancel; if all are spare or *1, leave an odd number of *1."
        );
    }

    #[test]
    fn connect_four_is_told_the_threats_and_the_columns_that_lose() {
        let board = format!("{:.>42}", concat!("ooo....", "xxo.x.x"));
        assert_eq!(
            counted(&spelt(Game::ConnectFour, Rule::Normal, &board)).unwrap(),
            "Threats of the starter: none. Of the second player: column 4 row 2. \
             Columns that lose at once: 4."
        );
    }
}
