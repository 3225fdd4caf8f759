//! Checks each claim of a reason by playing it out, with none of the code that found it.

use crate::game::{Cell, Line, Outcome, Position, Seat};
use crate::solver;
use crate::solver::{Analysis, Missed, Move, Opportunity, Reason, Sequence, Solver, Verdict};

pub(super) fn play(position: &Position, cell: Cell) -> Position {
    position.play(cell).unwrap()
}

/// The one empty cell of a line whose other cells count for `seat`.
pub(super) fn gap(position: &Position, seat: Seat, line: Line) -> Cell {
    assert!(position.board().shape().lines().any(|real| real == line));
    let missing: Vec<_> = line.iter().filter(|&c| !position.marks(seat).contains(c)).collect();
    assert!(missing.len() == 1 && position.playable().contains(missing[0]));
    missing[0]
}

/// The lines with no mark against `seat`.
fn open_lines(position: &Position, seat: Seat) -> impl Iterator<Item = Line> {
    let lines = position.board().shape().lines();
    lines.filter(move |line| line.iter().all(|cell| position.owner(cell) != Some(seat.other())))
}

pub(super) fn has_lost(position: &Position, seat: Seat) -> bool {
    position.outcome() == Some(Outcome::Won(seat.other()))
}

fn wins_at_once(position: &Position) -> bool {
    position.children().any(|(_, after)| has_lost(&after, after.turn()))
}

/// Whether the side to move has moves, and each loses on the spot.
pub(super) fn is_cornered(position: &Position) -> bool {
    position.outcome().is_none()
        && position.children().all(|(_, after)| has_lost(&after, position.turn()))
}

/// The moves after which the other side cannot win at once.
fn defences(position: &Position) -> Vec<Cell> {
    assert_eq!(position.outcome(), None);
    position.children().filter(|(_, after)| !wins_at_once(after)).map(|(cell, _)| cell).collect()
}

/// Whether the mark just put on `cell` is in two threats, and wins next move whatever happens.
fn has_forked(after: &Position, cell: Cell) -> bool {
    let lines = open_lines(after, after.turn().other()).filter(|line| line.contains(cell));
    let threats = lines.filter(|line| line.iter().filter(|&c| !after.is_marked(c)).count() == 1);
    threats.count() >= 2 && after.outcome().is_none() && defences(after).is_empty()
}

/// Plays `threats` for the side to move. Each must leave one defence, and the last none.
fn check_threats(mut position: Position, threats: Sequence) {
    let cells: Vec<Cell> = threats.iter().collect();
    let (&fork, singles) = cells.split_last().unwrap();
    for &cell in singles {
        position = play(&position, cell);
        let [block] = defences(&position)[..] else { panic!("{cell} forces nothing") };
        position = play(&position, block);
    }
    assert!(has_forked(&play(&position, fork), fork));
}

/// Whether the side that just moved never loses by mirroring, taking a win when one is offered.
fn mirroring_holds(position: &Position) -> bool {
    let us = position.turn().other();
    !has_lost(position, us)
        && position.children().all(|(cell, after)| match after.outcome() {
            Some(_) => !has_lost(&after, us),
            None if wins_at_once(&after) => true,
            None => after
                .play(Cell::new(position.size() - 1 - cell.index()))
                .is_ok_and(|mirrored| mirroring_holds(&mirrored)),
        })
}

pub(super) fn check_reason(solver: &mut Solver, before: &Position, option: &Move) {
    let (cell, verdict) = (option.cell, option.verdict());
    let after = play(before, cell);
    let (mover, other) = (before.turn(), after.turn());
    let line_wins = before.board().line_wins();
    let (won, tied, lost) =
        (verdict == Verdict::Win, verdict == Verdict::Tie, verdict == Verdict::Loss);
    let mut wins = |from: &Position, at: Cell| solver.verdict(&play(from, at)) == Verdict::Loss;
    let holds = match option.reason {
        Reason::MakesLine(line) => {
            gap(before, mover, line) == cell
                && has_lost(&after, if line_wins { other } else { mover })
        }
        Reason::AllowsLine { line, at } => line_wins && gap(&after, other, line) == at && lost,
        Reason::TooClose { mark, line } => {
            has_lost(&play(&after, gap(&after, other, line)), mover)
                && line.contains(cell)
                && line.contains(mark)
                && before.is_marked(mark)
        }
        Reason::Blocks(line) => line_wins && gap(before, other, line) == cell && !lost,
        Reason::Forks(one, two) => {
            gap(&after, mover, one) != gap(&after, mover, two)
                && one.contains(cell)
                && two.contains(cell)
                && has_forked(&after, cell)
        }
        Reason::OpenThree(three) => {
            let fours =
                open_lines(&after, mover).filter(|four| three.iter().all(|c| four.contains(c)));
            fours.count() == 2
                && three.contains(cell)
                && three.iter().all(|c| after.owner(c) == Some(mover))
                && has_forked(&after, cell)
        }
        Reason::Forces { block, then } => {
            check_threats(play(&after, block), then);
            defences(&after) == [block] && !wins_at_once(before) && won
        }
        Reason::AllowsThreats(threats) => {
            check_threats(after, threats);
            lost
        }
        Reason::Prepares(fork) => {
            let lines = open_lines(&after, mover).filter(|l| l.contains(cell) && l.contains(fork));
            lines.into_iter().any(|l| l.iter().filter(|&c| !after.is_marked(c)).count() == 2)
                && after
                    .children()
                    .any(|(_, next)| next.play(fork).is_ok_and(|forked| has_forked(&forked, fork)))
                && won
        }
        Reason::StopsFork => {
            let falls = |next: Position| next.play(cell).is_ok_and(|end| has_forked(&end, cell));
            before.children().any(|(_, next)| falls(next)) && !wins_at_once(before) && tied
        }
        Reason::Threatens(line) => {
            let block = gap(&after, mover, line);
            line.contains(cell) && defences(&after).iter().all(|&reply| reply == block) && !lost
        }
        Reason::SpoilsLastLine => {
            open_lines(before, other).count() > 0 && open_lines(&after, other).count() == 0
        }
        Reason::NoLineLeft => {
            open_lines(&after, mover).chain(open_lines(&after, other)).count() == 0
        }
        Reason::FillsBoard => after.outcome() == Some(Outcome::Tie),
        Reason::Centre => 2 * cell.index() + 1 == before.size() && mirroring_holds(&after),
        Reason::Mirrors(twin) => {
            twin.index() + cell.index() + 1 == before.size()
                && before.marks(other).contains(twin)
                // A long strip has too many games to play out.
                && (after.empty().len() > 20 || mirroring_holds(&after))
        }
        Reason::NoSafeCell => defences(&after).is_empty() && won,
        Reason::OnlyLines => is_cornered(&after) && won,
        Reason::Leaves(left) => {
            let answered = left.answer.map(|at| wins(&after, at));
            let analysis = solver.analyse(&after);
            let runs = analysis.runs().unwrap();
            assert_eq!((left.count, Some(left.sum.into())), (runs.len(), analysis.nim_sum()));
            for (named, run) in left.named().iter().zip(runs) {
                assert_eq!((named.cells(), named.worth), (run.cells.clone(), run.worth));
            }
            (left.sum == 0) == won && answered == lost.then_some(true)
        }
        Reason::Notakto(reason) => super::notakto::holds(solver, before, option, reason),
        Reason::ConnectFour(_) | Reason::BestPlay(_) | Reason::Avoids(_) => false,
        Reason::Answered(reply) => wins(&after, reply),
        Reason::Search if option.missed.is_some() => true,
        // Only a deep board may leave a loss unexplained.
        Reason::Search => {
            solver::runs(before).is_none() && (!lost || solver::is_slow(before.board()))
        }
    };
    assert!(holds, "{option:?} in {before:?}");
}

/// Every slip names what it missed or what it allows, and every move a win at once that it missed.
pub(super) fn check_missed(before: &Position, analysis: &Analysis) {
    let at_once = |after: &Position| has_lost(after, after.turn()) || is_cornered(after);
    let was_there = before.children().any(|(_, after)| at_once(&after));
    let best = analysis.verdict().unwrap();
    for option in analysis.moves() {
        let passed_over = was_there && !at_once(&play(before, option.cell));
        let holds = match option.missed {
            None => !passed_over && (option.verdict() == best || option.reason.names_an_answer()),
            Some(Missed { cell, opportunity }) => {
                let better = play(before, cell);
                let is_true = match opportunity {
                    Opportunity::Line(line) => {
                        gap(before, before.turn(), line) == cell && passed_over
                    }
                    Opportunity::LastSafe => is_cornered(&better) && passed_over,
                    Opportunity::Fork => has_forked(&better, cell) && !passed_over,
                    Opportunity::Win => best == Verdict::Win && !passed_over,
                    Opportunity::Tie => best == Verdict::Tie,
                };
                is_true
                    && analysis.of(cell).unwrap().verdict() == best
                    && (passed_over || option.verdict() < best)
            }
        };
        assert!(holds, "{option:?} in {before:?}");
        assert!(!option.reason.names_an_answer() || option.verdict() == Verdict::Loss);
    }
}
