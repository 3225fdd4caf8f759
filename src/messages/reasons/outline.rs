//! Lines of best play in words. Each says how the line starts, and what decides it.

use super::audience::Audience;
use super::connect4;
use crate::game::{Cell, Geometry, Line};
use crate::solver::{Feature, Finish, Move, Outline, Verdict, Way};

/// What can be seen of `option` now, if anything, and how best play goes on from it.
pub(super) fn best_play(option: &Move, outline: Outline, audience: Audience) -> String {
    let (other, is_won) = (audience.other(), option.verdict() == Verdict::Win);
    let end = match outline.finish {
        Finish::Threat { cell, line, is_later, way } => {
            let soon = option.value.winners_moves().map(|moves| format!(" in {moves}"));
            let wins = format!("wins{}", soon.unwrap_or_default());
            let whose = if is_won { "a" } else { audience.either("your", "the other side's") };
            let way = match way {
                Way::OneOfTwo => "as one of two at once",
                Way::Stacked => "with a second threat just under it",
                Way::Zugzwang => "once the safe moves run out",
            };
            match outline.feature {
                Some(Feature::Threatens(threat) | Feature::AllowsThreat { threat, .. })
                    if threat == cell =>
                {
                    format!("that threat {wins}, {way}")
                }
                Some(_) => {
                    let when = if is_later { "later " } else { "" };
                    format!("{whose} {when}threat in {} {wins}", place(outline, cell))
                }
                None => format!("{whose} {} {wins}, {way}", threat(outline, cell, line, is_later)),
            }
        }
        Finish::MustMake(line) if is_won => format!("in the end {other} must make {line}"),
        Finish::MustMake(line) => format!("in the end this side must make {line}"),
        Finish::Full { spoils: Some(cell) } if outline.feature.is_none() => {
            let cell = place(outline, cell);
            format!("in time {other} can take {cell}, part of the line that would have won")
        }
        Finish::Full { .. } => "on to a full board".into(),
    };
    let start = outline.feature.map(|it| connect4::feature(it, audience) + ". Best");
    format!("{} play runs {}, and {end}", start.unwrap_or("best".into()), moves(outline))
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
    match outline.board.geometry() {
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
    match outline.board.geometry() {
        Geometry::Frame => connect4::place(cell),
        Geometry::Strip | Geometry::Grid | Geometry::Grids => format!("cell {cell}"),
    }
}
