//! Lines of best play in words. Each says how the line starts, and what decides it.

use super::audience::Audience;
use super::connect4;
use crate::game::{Cell, Geometry, Line};
use crate::solver::{Finish, Move, Outline, Verdict, Way};

/// How best play goes on from `option`, as a clause.
pub(super) fn best_play(option: &Move, outline: Outline, audience: Audience) -> String {
    let (moves, other) = (moves(outline), audience.other());
    let is_won = option.verdict() == Verdict::Win;
    match outline.finish {
        Finish::Threat { cell, line, is_later, way } => {
            let whose = if is_won { "a" } else { audience.either("your", "the other side's") };
            let threat = threat(outline, cell, line, is_later);
            let soon = option.value.winners_moves().map(|moves| format!(" in {moves}"));
            let way = match way {
                Way::OneOfTwo => "as one of two at once",
                Way::Stacked => "with another just under it",
                Way::Zugzwang => "once the cell under it must be played",
            };
            let soon = soon.unwrap_or_default();
            format!("best play runs {moves}, and {whose} {threat} wins{soon}, {way}")
        }
        Finish::MustMake(line) if is_won => {
            format!("best play runs {moves}, and in the end {other} must make {line}")
        }
        Finish::MustMake(line) => {
            format!("best play runs {moves}, and in the end this side must make {line}")
        }
        Finish::Full { spoils: Some(cell) } => {
            let cell = place(outline, cell);
            format!(
                "best play runs {moves}, and in time {other} can take {cell}, part of the line that would have won"
            )
        }
        Finish::Full { spoils: None } => format!("best play runs {moves}, and on to a full board"),
    }
}

/// What the likeliest other move loses to, as a clause.
pub(super) fn avoids(outline: Outline) -> String {
    let (board, moves) = (outline.board, moves(outline));
    let other = outline.moves().next().map(|cell| board.name_of(cell).to_string());
    let end = match outline.finish {
        Finish::Threat { cell, line, is_later, .. } => {
            format!("a {}", threat(outline, cell, line, is_later))
        }
        Finish::MustMake(line) => format!("having to make {line}"),
        Finish::Full { .. } => "a full board".into(),
    };
    let (noun, other) = (board.info().move_noun, other.unwrap_or_default());
    format!("{noun} {other} would lose instead: best play then runs {moves}, and leads to {end}")
}

/// What to aim for, when the best move starts this line.
pub(super) fn idea(outline: Outline) -> &'static str {
    let Finish::Threat { way, .. } = outline.finish else {
        return "plan to make the last safe move";
    };
    match way {
        Way::OneOfTwo => "work towards two threats at once",
        Way::Stacked => "work towards two threats one above the other",
        Way::Zugzwang => "work towards a threat that the other side must play under",
    }
}

/// "4 3 5 5".
fn moves(outline: Outline) -> String {
    let names: Vec<_> = outline.moves().map(|at| outline.board.name_of(at).to_string()).collect();
    names.join(" ")
}

/// "diagonal threat in column 3, row 5", or "later threat on 8 (2-5-8)".
fn threat(outline: Outline, cell: Cell, line: Line, is_later: bool) -> String {
    let when = if is_later { "later " } else { "" };
    match outline.board.shape().geometry() {
        Geometry::Frame => {
            format!("{when}{} threat in {}", connect4::direction(line), connect4::place(cell))
        }
        Geometry::Strip | Geometry::Grid | Geometry::Grids => {
            format!("{when}threat on {cell} ({line})")
        }
    }
}

/// "column 3, row 5", or "cell 8".
pub(in crate::messages) fn place(outline: Outline, cell: Cell) -> String {
    match outline.board.shape().geometry() {
        Geometry::Frame => connect4::place(cell),
        Geometry::Strip | Geometry::Grid | Geometry::Grids => format!("cell {cell}"),
    }
}
