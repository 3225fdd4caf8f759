//! Every reason, checked against the rules on every reachable grid and every strip up to 14.

use std::collections::HashSet;
use std::mem::discriminant;

use super::*;
use crate::game::{Cell, Line, Outcome, Seat};
use crate::testing::unfinished;

fn is_line(position: &Position, line: Line) -> bool {
    let [a, b, c] = line.map(Cell::index);
    match position.game() {
        Game::Treblecross => b == a + 1 && c == b + 1 && c < position.size(),
        Game::TicTacToe => {
            a < b && a / 3 + c / 3 == 2 * (b / 3) && a % 3 + c % 3 == 2 * (b % 3) && c < 9
        }
    }
}

/// The one empty cell of a line whose other two count for `seat`.
fn gap(position: &Position, seat: Seat, line: Line) -> Cell {
    assert!(is_line(position, line));
    let missing: Vec<_> = line.into_iter().filter(|&c| !position.marks(seat).contains(c)).collect();
    assert!(missing.len() == 1 && !position.is_marked(missing[0]));
    missing[0]
}

fn wins_at_once(position: &Position) -> bool {
    position.children().any(|(_, after)| after.outcome() == Some(Outcome::Won(position.turn())))
}

/// Whether the side that just moved threatens two cells, and wins next move whatever happens.
fn is_forked(position: &Position) -> bool {
    position.completing(position.turn().other()).len() >= 2
        && position.children().all(|(_, after)| wins_at_once(&after))
}

/// Whether the side that just moved never loses by mirroring, taking a win when one is offered.
fn mirroring_holds(position: &Position) -> bool {
    let other = position.turn();
    position.outcome() != Some(Outcome::Won(other))
        && position.children().all(|(cell, after)| match after.outcome() {
            Some(outcome) => outcome != Outcome::Won(other),
            None if wins_at_once(&after) => true,
            None => after
                .play(Cell::new(position.size() - 1 - cell.index()))
                .is_ok_and(|mirrored| mirroring_holds(&mirrored)),
        })
}

fn check(solver: &mut Solver, before: &Position, option: &Move) {
    let (cell, verdict) = (option.cell, option.verdict());
    let after = before.play(cell).unwrap();
    let (mover, other) = (before.turn(), after.turn());
    let normal = before.rule() == Rule::Normal;
    match option.reason {
        Reason::MakesThree(line) => {
            assert_eq!(gap(before, mover, line), cell);
            assert_eq!(verdict, if normal { Verdict::Win } else { Verdict::Loss });
        }
        Reason::AllowsThree { line, at } => {
            assert!(normal && gap(&after, other, line) == at && verdict == Verdict::Loss);
        }
        Reason::TooClose { mark, line } => {
            gap(&after, other, line);
            assert!(line.contains(&cell) && line.contains(&mark) && before.is_marked(mark));
            assert!(normal && verdict == Verdict::Loss);
        }
        Reason::Blocks(line) => {
            assert!(normal && gap(before, other, line) == cell && verdict != Verdict::Loss);
        }
        Reason::Forks(one, two) => {
            assert_ne!(gap(&after, mover, one), gap(&after, mover, two));
            assert!(is_forked(&after) && verdict == Verdict::Win);
        }
        Reason::Forces { block, fork } => {
            assert!(after.children().all(|(reply, next)| reply == block || wins_at_once(&next)));
            assert!(is_forked(&after.play_all([block, fork]).unwrap()) && verdict == Verdict::Win);
        }
        Reason::AllowsFork(at) => {
            assert!(is_forked(&after.play(at).unwrap()) && verdict == Verdict::Loss);
        }
        Reason::StopsFork => {
            assert!(before.threats_from(other, cell) >= 2 && verdict == Verdict::Tie);
        }
        Reason::Threatens(line) => {
            let block = gap(&after, mover, line);
            assert!(after.children().all(|(reply, next)| reply == block || wins_at_once(&next)));
        }
        Reason::FillsBoard => assert_eq!(after.outcome(), Some(Outcome::Tie)),
        Reason::Centre => {
            assert!(2 * cell.index() + 1 == before.size() && mirroring_holds(&after));
        }
        Reason::Mirrors(twin) => {
            assert_eq!(twin.index() + cell.index() + 1, before.size());
            assert!(before.marks(other).contains(twin) && mirroring_holds(&after));
        }
        Reason::NoSafeCell => {
            assert!(after.children().all(|(_, next)| wins_at_once(&next)));
            assert_eq!(verdict, Verdict::Win);
        }
        Reason::OnlyThrees => {
            assert!(!normal && after.children().all(|(_, next)| next.three().is_some()));
        }
        Reason::Leaves(left) => {
            let analysis = solver.analyse(&after);
            let runs = analysis.runs().unwrap();
            assert_eq!((left.count, Some(left.sum.into())), (runs.len(), analysis.nim_sum()));
            for (named, run) in left.named().iter().zip(runs) {
                assert_eq!((named.start..named.end, named.worth), (run.cells.clone(), run.worth));
            }
            assert_eq!(left.sum == 0, verdict == Verdict::Win);
        }
        Reason::Answered(reply) => {
            assert_eq!(solver.analyse(&after).of(reply).unwrap().verdict(), Verdict::Win);
        }
        Reason::Search => assert!(verdict != Verdict::Loss && !has_runs(before)),
    }
}

#[test]
fn every_reason_is_true() {
    let mut solver = Solver::new();
    let mut kinds = HashSet::new();
    for position in unfinished(14) {
        let analysis = solver.analyse(&position);
        assert_eq!(Some(solver.verdict(&position)), analysis.verdict());
        for option in analysis.moves() {
            check(&mut solver, &position, option);
            kinds.insert(discriminant(&option.reason));
        }
    }
    assert_eq!(kinds.len(), 17, "some kind of reason is never given");
}

#[test]
fn a_win_in_n_counts_the_winners_own_moves() {
    let count = |verdict, plies| Value::new(verdict, plies).winners_moves();
    assert_eq!([count(Verdict::Win, 1), count(Verdict::Win, 5)], [Some(1), Some(3)]);
    assert_eq!([count(Verdict::Loss, 2), count(Verdict::Loss, 4)], [Some(1), Some(2)]);
    // Under misère the loser makes the last move.
    assert_eq!([count(Verdict::Win, 2), count(Verdict::Loss, 1)], [Some(1), Some(0)]);
}
