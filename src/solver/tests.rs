//! What the public interface cannot show. Values are compared with brute force in `tests/`.

mod best_play;
mod claims;
mod notakto;

use std::collections::HashSet;
use std::mem::discriminant;

use super::*;
use crate::game::{Board, Game, Rule, Seat};
use crate::testing::{reachable, sampled, unfinished};

#[test]
fn every_reason_is_true() {
    let notakto = |boards: usize| Board::nearest(Game::Notakto, 9 * boards, Rule::Normal);
    let grid = |size, rule| Board::nearest(Game::TicTacToe, size, rule);
    let one_board = reachable(notakto(1).empty());
    let classes: HashSet<_> = one_board.iter().map(|one| one.canonical().marked()).collect();
    let pairs = classes.iter().flat_map(|one| classes.iter().map(move |two| (one, two)));
    let pairs = pairs.map(|(one, two)| {
        let cells = one.iter().chain(two.iter().map(|cell| Cell::new(cell.index() + 9)));
        cells.fold(notakto(2).empty(), |position, cell| position.with(position.turn(), cell))
    });
    let positions = unfinished(14)
        .chain(one_board)
        .chain(pairs)
        .chain((3..=6).flat_map(|boards| sampled(notakto(boards), 3, 0)))
        .chain(sampled(Board::nearest(Game::Treblecross, 60, Rule::Normal), 5, 0))
        .chain(Rule::ALL.into_iter().flat_map(|rule| sampled(grid(16, rule), 30, 2)))
        .chain(sampled(grid(25, Rule::Normal), 20, 5))
        .chain(sampled(grid(30, Rule::Normal), 20, 7));

    let mut solver = Solver::new();
    let (mut reasons, mut opportunities) = (HashSet::new(), HashSet::new());
    for position in positions.filter(|position| position.outcome().is_none()) {
        let analysis = solver.analyse(&position);
        assert_eq!(Some(solver.verdict(&position)), analysis.verdict());
        for option in analysis.moves() {
            claims::check_reason(&mut solver, &position, option);
            reasons.insert(discriminant(&option.reason));
            opportunities.extend(option.missed.map(|missed| discriminant(&missed.opportunity)));
        }
        claims::check_missed(&position, &analysis);
    }
    assert_eq!((reasons.len(), opportunities.len()), (22, 5), "some kind is never given");
}

#[test]
fn tactics_see_cells_beyond_the_first_32() {
    let marks = [(Seat::First, [35, 36, 37]), (Seat::Second, [0, 2, 4])];
    let marks =
        marks.into_iter().flat_map(|(seat, cells)| cells.map(|cell| (seat, Cell::new(cell))));
    let position = marks.fold(Position::connect4(), |at, (seat, cell)| at.with(seat, cell));
    assert!(Tactics::new(&position).quickest_wins(&position).iter().eq([Cell::new(38)]));
}

#[test]
fn a_win_in_n_counts_the_winners_own_moves() {
    let count = |verdict, plies| Value::new(verdict, plies).winners_moves();
    assert_eq!([count(Verdict::Win, 1), count(Verdict::Win, 5)], [Some(1), Some(3)]);
    assert_eq!([count(Verdict::Loss, 2), count(Verdict::Loss, 4)], [Some(1), Some(2)]);
    // Under misère the loser makes the last move.
    assert_eq!([count(Verdict::Win, 2), count(Verdict::Loss, 1)], [Some(1), Some(0)]);
}

#[test]
fn no_answer_depends_on_earlier_questions_or_on_a_stop() {
    let boards = [
        (Game::TicTacToe, 30),
        (Game::Notakto, 36),
        (Game::TicTacToe, 25),
        (Game::ConnectFour, 42),
    ];
    let mut used = Solver::new();
    for (game, size) in boards {
        for position in sampled(Board::nearest(game, size, Rule::Normal), 1, 6) {
            used.stop_on(Arc::new(AtomicBool::new(true)));
            let stopped = used.try_analyse(&position);
            used.stop_on(Arc::default());
            let fresh = Solver::new().analyse(&position);
            assert!(stopped == Err(Cancelled) || stopped.as_ref() == Ok(&fresh));
            assert_eq!(used.analyse(&position), fresh);
        }
    }
}
