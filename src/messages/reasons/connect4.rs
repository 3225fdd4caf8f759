//! The reasons of Connect Four in words. Rows count from the bottom, from 1, as players count them.

use super::audience::{Audience, unexplained};
use crate::game::{Board, Cell, Game, Line, MoveName};
use crate::messages::{count, list};
use crate::solver::connect4::Reason;
use crate::solver::{Feature, Move, Opportunity, Sequence, Verdict};
use crate::sort::SortOn;

/// What the move itself does, as a clause.
pub(super) fn pattern(option: &Move, reason: Reason, audience: Audience) -> String {
    let (other, verdict) = (audience.other(), option.verdict());
    match reason {
        Reason::Wins(_) => "it makes four in a row".into(),
        Reason::Blocks(_) if verdict == Verdict::Loss => {
            format!("it blocks four in a row, but {other} can still force a win")
        }
        Reason::Blocks(_) => "it blocks four in a row".into(),
        Reason::FailsToBlock { at, .. } => {
            format!("it lets {other} make four in column {}", column(at))
        }
        Reason::GivesCellAbove(_) => format!("it gives {other} the winning cell above it"),
        Reason::DoubleThreat(one, two) => {
            format!("it makes a double threat, in columns {} and {}", column(one), column(two))
        }
        Reason::ThreatensAndOpens(threat) => {
            format!(
                "it threatens four in column {}, and opens the winning cell above it too",
                column(threat)
            )
        }
        Reason::Stacked { lower, .. } => {
            format!("it makes two threats one above the other, in column {}", column(lower))
        }
        Reason::ReachesStacked => {
            "it fills the column up to two winning cells, one above the other".into()
        }
        Reason::Zugzwang => format!("it leaves {other} only moves that give away the cell above"),
        Reason::Forces { block, then } => match then.only() {
            Some(last) => {
                format!(
                    "it forces a block in column {}, and then column {} wins by two threats",
                    column(block),
                    column(last)
                )
            }
            None => {
                format!("it starts a forcing sequence, which goes on in columns {}", columns(then))
            }
        },
        Reason::Allows(sequence) => match sequence.only() {
            Some(last) => {
                format!("it lets {other} play column {} and win by two threats", column(last))
            }
            None => format!("it allows a forcing sequence, in columns {}", columns(sequence)),
        },
        Reason::ParityThreat(threat) => {
            format!("it makes an {}, which wins as the board fills up", parity_threat(threat))
        }
        Reason::LosesToParity { reply, threat } => {
            format!(
                "{other} can answer in column {} and win by an {} as the board fills up",
                column(reply),
                parity_threat(threat)
            )
        }
        Reason::FollowUp { except } => {
            let result = match verdict {
                Verdict::Win => "leads to four".into(),
                Verdict::Tie | Verdict::Loss => format!("leaves {other} no four"),
            };
            let exception = except.map(|cells| {
                let [one, two] = cells.map(column);
                format!(", if the first disc in column {one} or {two} is answered in the other")
            });
            format!("answering each disc on top {result}{}", exception.unwrap_or_default())
        }
        Reason::SpendsThreat(_) => format!("it lets {other} block the threat above it"),
        Reason::StopsDoubleThreat => {
            format!("it takes a cell from which {other} could make two threats")
        }
        Reason::Threatens(threat) if verdict == Verdict::Win => {
            format!("it forces a block in column {}, which only delays the end", column(threat))
        }
        Reason::Threatens(threat) => {
            format!("it threatens four in column {}, so {other} must block", column(threat))
        }
        Reason::NoLineLeft => "neither side has a line left to make".into(),
        Reason::Search => unexplained(option, audience),
    }
}

/// What can be seen of a move now, as a clause.
pub(super) fn feature(feature: Feature, audience: Audience) -> String {
    let other = audience.other();
    match feature {
        Feature::Threatens(threat) => format!("it makes three, with a threat in {}", place(threat)),
        Feature::Prevents(threat) => {
            format!("it takes the cell that would give {other} a threat in {}", place(threat))
        }
        Feature::Builds(line) => format!("it adds a disc to {}", four(line)),
        Feature::Breaks(line) => format!("it blocks {} early", four(line)),
        Feature::MostFours(most) => {
            format!("it lies on {most} unblocked fours, the most of any move")
        }
        Feature::AllowsThreat { reply, threat } => {
            format!(
                "it lets {other} play column {} for a threat in {}",
                column(reply),
                place(threat)
            )
        }
        Feature::MissesThreat { better, threat } => {
            format!(
                "it passes up column {}, which makes a threat in {}",
                column(better),
                place(threat)
            )
        }
        Feature::GivesCellAbove(line) => {
            format!("it gives {other} the cell above it, in {}", four(line))
        }
        Feature::FewFours { own, better, more } => {
            let own = count(own, "unblocked four");
            format!("it lies on only {own}, while column {} lies on {more}", column(better))
        }
        Feature::Leaves(line) => format!("it leaves {other} {}", four(line)),
    }
}

/// "the diagonal from column 2, row 1 to column 5, row 4", or "row 3, columns 2 to 5".
fn four(line: Line) -> String {
    let mut cells: Vec<_> = line.iter().collect();
    cells.sort_on(|&cell| (column(cell), row(cell)));
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    if row(first) == row(last) {
        format!("the line in row {}, columns {} to {}", row(first), column(first), column(last))
    } else if column(first) == column(last) {
        format!("the line in column {}, rows {} to {}", column(first), row(first), row(last))
    } else {
        format!("the diagonal from {} to {}", place(first), place(last))
    }
}

/// What playing `cell` would have done, as a noun phrase.
pub(super) fn missed(cell: Cell, opportunity: Opportunity) -> String {
    let column = column(cell);
    match opportunity {
        Opportunity::Line(_) | Opportunity::LastSafe => {
            format!("the win at once in column {column}")
        }
        Opportunity::Fork => format!("the double threat from column {column}"),
        Opportunity::Win => format!("a forced win that starts in column {column}"),
        Opportunity::Tie => format!("the tie that column {column} would hold"),
    }
}

/// A hint at a win or a tie that keeps its column back, as whole sentences.
pub(super) fn nudge(verdict: Verdict, reason: Reason) -> String {
    let idea = match (verdict, reason) {
        (_, Reason::Wins(_)) => return "You can make four right now.".into(),
        (Verdict::Tie, Reason::Blocks(_)) => return "The other side is about to make four.".into(),
        (Verdict::Tie, Reason::StopsDoubleThreat) => {
            return "The other side is planning a double threat.".into();
        }
        (Verdict::Tie, _) => return "There is no forced win, but the tie can be held.".into(),
        (_, Reason::DoubleThreat(..) | Reason::ThreatensAndOpens(_)) => "look for a double threat",
        (_, Reason::Stacked { .. } | Reason::ReachesStacked) => {
            "look for two threats one above the other"
        }
        (_, Reason::Forces { .. } | Reason::Threatens(_)) => "start with a threat",
        (_, Reason::Blocks(_)) => "start with a block",
        (_, Reason::StopsDoubleThreat) => "first stop a double threat",
        (_, Reason::ParityThreat(threat)) if row(threat) % 2 == 1 => "make a threat on an odd row",
        (_, Reason::ParityThreat(_)) => "make a threat on an even row",
        (_, Reason::Zugzwang | Reason::FollowUp { .. }) => {
            "let the other side run out of safe moves"
        }
        _ => return "There is a forced win here.".into(),
    };
    format!("There is a forced win here: {idea}.")
}

/// "odd threat in column 5, row 3".
fn parity_threat(threat: Cell) -> String {
    let parity = if row(threat) % 2 == 1 { "odd" } else { "even" };
    format!("{parity} threat in {}", place(threat))
}

/// "column 5, row 3".
pub(super) fn place(cell: Cell) -> String {
    format!("column {}, row {}", column(cell), row(cell))
}

/// Which way a four lies.
pub(super) fn direction(line: Line) -> &'static str {
    let mut pairs = line.iter().zip(line.iter().skip(1));
    match pairs.next() {
        Some((one, two)) if row(one) == row(two) => "horizontal",
        Some((one, two)) if column(one) == column(two) => "vertical",
        _ => "diagonal",
    }
}

fn columns(sequence: Sequence) -> String {
    list(sequence.iter().map(column))
}

fn column(cell: Cell) -> MoveName {
    Board::usual(Game::ConnectFour).name_of(cell)
}

fn row(cell: Cell) -> usize {
    let shape = Board::usual(Game::ConnectFour).shape();
    shape.rows() - cell.index() / shape.columns()
}
