//! Checks each claim of a reason by playing it out, with none of the code that found it.

use rustc_hash::FxHashMap;

use super::plain::{wins_at_once, wins_on};
use crate::game::{Cell, Cells, Line, Outcome, Position, Seat};
use crate::solver::connect4::Reason;
use crate::solver::{Move, Sequence, Solver, Verdict};

/// With this many free cells or fewer, a threat on an odd or even row is played out to the end.
const PLAYED_OUT: usize = 18;

fn play(position: &Position, cell: Cell) -> Position {
    position.play(cell).unwrap()
}

fn above(cell: Cell) -> Option<Cell> {
    cell.index().checked_sub(7).map(Cell::new)
}

/// The moves after which the other side cannot win at once.
fn defences(position: &Position) -> Vec<Cell> {
    assert_eq!(position.outcome(), None);
    let holds = position.children().filter(|(_, after)| !wins_at_once(after));
    holds.map(|(cell, _)| cell).collect()
}

/// Whether `seat` has three of `line`, and can play the fourth, which is `at`.
fn lacks_only(position: &Position, seat: Seat, line: Line, at: Cell) -> bool {
    position.board().shape().lines().any(|real| real == line)
        && line.cells().minus(position.marks(seat)) == Cells::default().with(at)
        && position.playable().contains(at)
}

/// Whether the side that has just moved threatens four, and no move is a defence.
fn has_two_threats(after: &Position) -> bool {
    !after.completing(after.turn().other()).is_empty()
        && after.threats(after.turn().other()).len() >= 2
        && defences(after).is_empty()
}

/// Whether each of these moves leaves one defence, and the last none.
fn forces(mut position: Position, sequence: Sequence) -> bool {
    let cells: Vec<Cell> = sequence.iter().collect();
    let (&last, earlier) = cells.split_last().unwrap();
    for &cell in earlier {
        let after = play(&position, cell);
        let [block] = defences(&after)[..] else { return false };
        assert!(after.completing(position.turn()).contains(block));
        position = play(&after, block);
    }
    has_two_threats(&play(&position, last))
}

/// Whether the side that has just moved has `threat` on one of its rows, and wins by it.
fn wins_by_parity(after: Position, threat: Cell) -> bool {
    let (owner, row) = (after.turn().other(), 6 - threat.index() / 7);
    after.threats(owner).contains(threat)
        && (row % 2 == 1) == (owner == Seat::First)
        && (after.empty().len() > PLAYED_OUT || wins_on(after, threat, &mut FxHashMap::default()))
}

/// Whether the side that has just moved gets its result by doing just as it is told: it answers each
/// disc on top, but a disc on one of the cells in `except` on the other.
fn answering_holds(
    position: Position,
    except: Option<[Cell; 2]>,
    must_win: bool,
    known: &mut FxHashMap<Position, bool>,
) -> bool {
    if let Some(outcome) = position.outcome() {
        return !must_win || outcome != Outcome::Tie;
    } else if let Some(&holds) = known.get(&position) {
        return holds;
    }
    let holds = position.children().all(|(disc, next)| {
        let answer = match except {
            Some([one, two]) if disc == one => Some(two),
            Some([one, two]) if disc == two => Some(one),
            _ => above(disc),
        };
        let answered = answer.and_then(|answer| next.play(answer).ok());
        answered.is_some_and(|answered| answering_holds(answered, except, must_win, known))
    });
    known.insert(position, holds);
    holds
}

/// Whether what `reason` says of `option` is true.
pub(super) fn holds(solver: &mut Solver, before: &Position, option: &Move, reason: Reason) -> bool {
    let (cell, verdict) = (option.cell, option.verdict());
    let after = play(before, cell);
    let (mover, other) = (before.turn(), after.turn());
    let (won, lost) = (verdict == Verdict::Win, verdict == Verdict::Loss);
    let is_new = |at| after.threats(mover).minus(before.threats(mover)).contains(at);
    let is_old = |at: Option<Cell>| at.is_some_and(|at| before.threats(mover).contains(at));
    let is_urgent = |at| after.completing(mover).contains(at);
    let has_a_line =
        |seat| after.board().shape().lines_in(after.marks(seat).or(after.empty())).next().is_some();
    match reason {
        Reason::Wins(line) => lacks_only(before, mover, line, cell) && won,
        Reason::Blocks(line) => lacks_only(before, other, line, cell) && !wins_at_once(&after),
        Reason::FailsToBlock { line, at } => {
            lacks_only(before, other, line, at) && at != cell && lost
        }
        Reason::GivesCellAbove(line) => {
            lacks_only(&after, other, line, above(cell).unwrap()) && lost
        }
        Reason::DoubleThreat(one, two) => {
            one != two && [one, two].iter().all(|&at| is_new(at) && is_urgent(at)) && won
        }
        Reason::ThreatensAndOpens(at) => is_new(at) && is_urgent(at) && is_old(above(cell)) && won,
        Reason::Stacked { lower, upper } => {
            above(lower) == Some(upper)
                && [lower, upper].iter().all(|&at| after.threats(mover).contains(at))
                && (is_new(lower) || is_new(upper))
                && won
        }
        Reason::ReachesStacked => is_old(above(cell)) && is_old(above(cell).and_then(above)) && won,
        Reason::Zugzwang => {
            after.completing(mover).is_empty() && defences(&after).is_empty() && won
        }
        Reason::Forces { block, then } => {
            defences(&after) == [block]
                && is_urgent(block)
                && forces(play(&after, block), then)
                && won
        }
        Reason::Allows(sequence) => forces(after, sequence) && lost,
        Reason::ParityThreat(threat) => is_new(threat) && wins_by_parity(after, threat) && won,
        Reason::LosesToParity { reply, threat } => {
            let next = play(&after, reply);
            wins_by_parity(next, threat) && solver.verdict(&next) == Verdict::Loss && lost
        }
        Reason::FollowUp { except } => {
            !lost && answering_holds(after, except, won, &mut FxHashMap::default())
        }
        Reason::SpendsThreat(at) => above(cell) == Some(at) && is_old(Some(at)) && !won,
        Reason::StopsDoubleThreat => {
            let falls = |next: Position| {
                next.play(cell).is_ok_and(|end| end.outcome().is_none() && has_two_threats(&end))
            };
            before.children().any(|(_, next)| falls(next)) && !lost
        }
        Reason::Threatens(at) => is_new(at) && defences(&after) == [at] && !lost,
        Reason::NoLineLeft => !has_a_line(mover) && !has_a_line(other),
        Reason::Search => after.outcome().is_none() || option.missed.is_some(),
    }
}
