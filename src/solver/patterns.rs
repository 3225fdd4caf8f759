//! Analysis of searched boards: values from the search, reasons from the patterns people see.

use super::search::Search;
use super::{Analysis, Move, Reason, Verdict};
use crate::game::{Cell, Cells, Game, Line, Position, Rule, Seat};

const CENTRE: Cell = Cell::new(4);

/// Values and reasons on the grid or a misère strip.
pub(super) fn analyse(position: &Position, search: &mut Search) -> Analysis {
    let explain = |(cell, after): (Cell, Position)| {
        let value = search.value(&after).backed_up();
        let pattern = match (after.three(), position.rule()) {
            (Some(line), _) => Some(Reason::MakesThree(line)),
            (None, _) if after.outcome().is_some() => Some(Reason::FillsBoard),
            (None, Rule::Normal) => tactic(position, cell, &after, value.verdict),
            (None, Rule::Misere) => misere_pattern(cell, &after, value.verdict),
        };
        let reason = pattern.unwrap_or_else(|| match value.verdict {
            Verdict::Loss => after
                .children()
                .min_by_key(|(_, answer)| search.value(answer).rank())
                .map_or(Reason::Search, |(answer, _)| Reason::Answered(answer)),
            Verdict::Tie | Verdict::Win => Reason::Search,
        });
        Move { cell, value, reason }
    };
    Analysis { moves: position.children().map(explain).collect(), runs: None }
}

/// The Tic-Tac-Toe tactic behind a move that does not end the game.
fn tactic(before: &Position, cell: Cell, after: &Position, verdict: Verdict) -> Option<Reason> {
    let (mover, other) = (before.turn(), after.turn());
    if let Some((at, line)) = threats(after, other).next() {
        return Some(Reason::AllowsThree { line, at });
    }
    let mut own = threats(after, mover);
    let blocks = before.line_made(other, cell).map(Reason::Blocks);
    match (verdict, own.next(), own.next()) {
        (_, Some((_, one)), Some((_, two))) => Some(Reason::Forks(one, two)),
        (Verdict::Loss, ..) => fork_cell(after).map(Reason::AllowsFork),
        (Verdict::Win, Some((block, _)), _) => {
            let fork = fork_cell(&after.play(block).ok()?);
            fork.map(|fork| Reason::Forces { block, fork }).or(blocks)
        }
        (Verdict::Win, None, _) => blocks,
        (Verdict::Tie, threat, _) => blocks
            .or_else(|| (before.threats_from(other, cell) >= 2).then_some(Reason::StopsFork))
            .or(threat.map(|(_, line)| Reason::Threatens(line))),
    }
}

/// The cells where `seat` threatens to make three, each with its line.
fn threats(position: &Position, seat: Seat) -> impl Iterator<Item = (Cell, Line)> {
    let cells = position.completing(seat).iter();
    cells.filter_map(move |cell| Some((cell, position.line_made(seat, cell)?)))
}

/// A cell where the side to move threatens two lines, leaving no three to be made in answer.
fn fork_cell(position: &Position) -> Option<Cell> {
    let seat = position.turn();
    let forks = |after: &Position| {
        after.outcome().is_none()
            && after.completing(seat).len() >= 2
            && after.completing(seat.other()).is_empty()
    };
    position.children().find(|(_, after)| forks(after)).map(|(cell, _)| cell)
}

fn misere_pattern(cell: Cell, after: &Position, verdict: Verdict) -> Option<Reason> {
    let other = after.turn();
    if after.completing(other) == after.empty() {
        return Some(Reason::OnlyThrees);
    }
    if after.game() != Game::TicTacToe || verdict != Verdict::Tie {
        return None;
    }
    // Whoever holds the centre and keeps this symmetry can never be the first to make three.
    let opposite = |cell: Cell| Cell::new(8 - cell.index());
    let mirrored: Cells = after.marks(other).iter().map(opposite).collect();
    (after.marks(other.other()) == mirrored.with(CENTRE))
        .then(|| if cell == CENTRE { Reason::Centre } else { Reason::Mirrors(opposite(cell)) })
}
