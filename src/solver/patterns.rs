//! Reasons on the grids and on misère strips, from the patterns that people see.

use super::reason::Reason;
use super::tactics::Tactics;
use super::value::{Value, Verdict};
use crate::game::{Cell, Cells, Line, Position, Seat};

/// Why marking `cell` has this value. `answer` gives the quickest winning reply, if one is known.
pub(super) fn reason(
    before: &Position,
    cell: Cell,
    value: Value,
    tactics: &Tactics,
    answer: impl FnOnce() -> Option<Cell>,
) -> Reason {
    let after = before.with(before.turn(), cell);
    let pattern = match (before.line_made(before.turn(), cell), value.verdict) {
        (Some(line), _) => Some(Reason::MakesLine(line)),
        _ if after.outcome().is_some() => Some(Reason::FillsBoard),
        (_, verdict) if !before.board().line_wins() => misere(cell, &after, verdict),
        (_, Verdict::Win) => attack(before, cell, &after, value, tactics),
        (_, Verdict::Tie) => defence(before, cell, &after),
        (_, Verdict::Loss) => blunder(&after, value, tactics),
    };
    let lost = value.verdict == Verdict::Loss;
    pattern.or_else(|| lost.then(answer)?.map(Reason::Answered)).unwrap_or(Reason::Search)
}

fn attack(
    before: &Position,
    cell: Cell,
    after: &Position,
    value: Value,
    tactics: &Tactics,
) -> Option<Reason> {
    let mover = before.turn();
    // A threat that was there already would do the work, so no new one gets the credit.
    if !before.completing(mover).is_empty() {
        return None;
    }
    let mut own = threats(after, mover);
    let threat = own.next();
    if let Some((_, one)) = threat
        && let Some((_, two)) = own.find(|&(at, _)| !one.contains(at))
    {
        return Some(open_three(one, two).map_or(Reason::Forks(one, two), Reason::OpenThree));
    }
    let forces = || {
        let (block, _) = threat?;
        let then = tactics.forcing(&after.play(block).ok()?)?;
        then.agrees_with(value, 2).then_some(Reason::Forces { block, then })
    };
    let prepares = || {
        let fork = fork_cells(after, mover).minus(fork_cells(before, mover)).first()?;
        threat.is_none().then_some(Reason::Prepares(fork))
    };
    forces()
        .or_else(|| before.line_made(after.turn(), cell).map(Reason::Blocks))
        .or_else(prepares)
        .or(threat.map(|(_, line)| Reason::Threatens(line)))
}

fn defence(before: &Position, cell: Cell, after: &Position) -> Option<Reason> {
    let (mover, other) = (before.turn(), after.turn());
    // The fork must be one that some other move would really have lost to.
    let stops_fork = || {
        forks(before, other, cell) && before.children().any(|(_, next)| forks(&next, other, cell))
    };
    if let Some(line) = before.line_made(other, cell) {
        Some(Reason::Blocks(line))
    } else if stops_fork() {
        Some(Reason::StopsFork)
    } else if let Some((_, line)) = threats(after, mover).find(|(_, line)| line.contains(cell)) {
        Some(Reason::Threatens(line))
    } else if has_line_left(after, other) {
        None
    } else if has_line_left(after, mover) {
        has_line_left(before, other).then_some(Reason::SpoilsLastLine)
    } else {
        Some(Reason::NoLineLeft)
    }
}

fn blunder(after: &Position, value: Value, tactics: &Tactics) -> Option<Reason> {
    if let Some((at, line)) = threats(after, after.turn()).next() {
        return Some(Reason::AllowsLine { line, at });
    }
    tactics
        .forcing(after)
        .filter(|threats| threats.agrees_with(value, 1))
        .map(Reason::AllowsThreats)
}

fn misere(cell: Cell, after: &Position, verdict: Verdict) -> Option<Reason> {
    let (other, mover) = (after.turn(), after.turn().other());
    if after.completing(other) == after.empty() {
        return Some(Reason::OnlyLines);
    }
    if verdict != Verdict::Tie {
        return None;
    }
    // Whoever keeps this symmetry, and holds any centre, can never be the first to make a line.
    let opposite = |cell: Cell| Cell::new(after.size() - 1 - cell.index());
    let centre = Some(Cell::new(after.size() / 2)).filter(|&middle| opposite(middle) == middle);
    let mirrored: Cells = after.marks(other).iter().map(opposite).chain(centre).collect();
    if after.marks(mover) != mirrored {
        let dead = !has_line_left(after, mover) && !has_line_left(after, other);
        dead.then_some(Reason::NoLineLeft)
    } else if Some(cell) == centre {
        Some(Reason::Centre)
    } else {
        Some(Reason::Mirrors(opposite(cell)))
    }
}

/// Every line that `seat` threatens to make, with the cell that it lacks.
fn threats(position: &Position, seat: Seat) -> impl Iterator<Item = (Cell, Line)> {
    position.completing(seat).iter().flat_map(move |at| {
        let lines = position.board().shape().lines_in(position.marks(seat).with(at));
        lines.map(move |line| (at, line))
    })
}

/// The three marks that two threatened lines share, if they do.
fn open_three(one: Line, two: Line) -> Option<Line> {
    let shared: Vec<usize> = one.cells().and(two.cells()).iter().map(Cell::index).collect();
    let [first, second, _] = shared[..] else { return None };
    Some(Line::new(first, second - first, 3))
}

/// Whether marking `cell` would give `seat` two new threats, and its opponent none to answer with.
fn forks(position: &Position, seat: Seat, cell: Cell) -> bool {
    if !position.playable().contains(cell) {
        return false;
    }
    let after = position.with(seat, cell);
    after.completing(seat).minus(position.completing(seat)).len() >= 2
        && after.completing(seat.other()).is_empty()
}

fn fork_cells(position: &Position, seat: Seat) -> Cells {
    position.moves().filter(|&cell| forks(position, seat, cell)).collect()
}

/// Whether some line holds no mark of the opponent of `seat`.
fn has_line_left(position: &Position, seat: Seat) -> bool {
    let open = position.marks(seat).or(position.empty());
    position.board().shape().lines_in(open).next().is_some()
}
