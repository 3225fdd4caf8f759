//! The solver against a brute force that shares no code with it and knows no theory.

use std::collections::HashMap;

use trebles::game::{Cell, Position, Rule};
use trebles::solver::{Solver, Verdict};

/// Boards are bytes: 0 for empty, and 1 or 2 for a mark.
struct BruteForce {
    lines: Vec<[usize; 3]>,
    two_marks: bool,
    misere: bool,
    /// For each empty cell: 1, 0 or -1 for the side that plays it, and the plies to the end.
    known: HashMap<Vec<u8>, Vec<(usize, i32, i32)>>,
}

impl BruteForce {
    fn play(&self, board: &[u8], cell: usize) -> Vec<u8> {
        let count = board.iter().filter(|&&mark| mark != 0).count();
        let mut after = board.to_vec();
        after[cell] = if self.two_marks { 1 + (count % 2) as u8 } else { 1 };
        after
    }

    fn moves(&mut self, board: &[u8]) -> Vec<(usize, i32, i32)> {
        if let Some(known) = self.known.get(board) {
            return known.clone();
        }
        let mut moves = Vec::new();
        for cell in (0..board.len()).filter(|&cell| board[cell] == 0) {
            let after = self.play(board, cell);
            let three = self.lines.iter().any(|line| line.iter().all(|&c| after[c] == after[cell]));
            moves.push(if three {
                (cell, if self.misere { -1 } else { 1 }, 1)
            } else {
                let replies = self.moves(&after).into_iter();
                let best = replies.max_by_key(|&(_, value, plies)| (value, -value * plies));
                best.map_or((cell, 0, 1), |(_, value, plies)| (cell, -value, plies + 1))
            });
        }
        self.known.insert(board.to_vec(), moves.clone());
        moves
    }
}

fn compare(start: Position, lines: Vec<[usize; 3]>, two_marks: bool) {
    let misere = start.rule() == Rule::Misere;
    let mut brute = BruteForce { lines, two_marks, misere, known: HashMap::new() };
    let mut solver = Solver::new();
    let mut seen = std::collections::HashSet::new();
    let mut waiting = vec![(start, vec![0; start.size()])];
    while let Some((position, board)) = waiting.pop() {
        let analysis = solver.analyse(&position);
        if position.outcome().is_some() {
            assert_eq!((analysis.verdict(), analysis.moves().len()), (None, 0));
            continue;
        }
        let expected = brute.moves(&board).into_iter().map(|(cell, value, plies)| {
            let verdict = [Verdict::Loss, Verdict::Tie, Verdict::Win][(value + 1) as usize];
            (cell, verdict, (value != 0).then_some(plies as usize))
        });
        let found = analysis.moves().iter().map(|m| (m.cell().index(), m.verdict(), m.plies()));
        assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{board:?}");
        for cell in position.moves() {
            let next = position.play(cell).unwrap();
            if seen.insert(next) {
                waiting.push((next, brute.play(&board, cell.index())));
            }
        }
    }
}

#[test]
fn every_grid_agrees_with_brute_force() {
    let lines = [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)]
        .map(|(first, step)| [first, first + step, first + 2 * step]);
    for rule in [Rule::Normal, Rule::Misere] {
        compare(Position::tictactoe(rule), lines.to_vec(), true);
    }
}

#[test]
fn every_strip_up_to_16_agrees_with_brute_force() {
    for (size, rule) in (3..=16).flat_map(|size| [(size, Rule::Normal), (size, Rule::Misere)]) {
        let lines = (2..size).map(|end| [end - 2, end - 1, end]).collect();
        compare(Position::treblecross(size, rule).unwrap(), lines, false);
    }
}

#[test]
fn distances_on_long_strips_follow_from_those_one_move_later() {
    let mut solver = Solver::new();
    for size in [23, 37, 51, 60] {
        let position = Position::treblecross(size, Rule::Normal).unwrap();
        for option in solver.analyse(&position).moves() {
            let next = solver.analyse(&position.play(option.cell()).unwrap());
            let plies = match option.verdict() {
                Verdict::Win => next.moves().iter().map(|reply| reply.plies().unwrap()).max(),
                _ => next.best().map(|reply| reply.plies().unwrap()).min(),
            };
            assert_eq!(option.plies(), plies.map(|plies| plies + 1));
        }
    }
}

#[test]
fn distances_are_exact_at_60_and_left_out_at_99() {
    let mut solver = Solver::new();
    let sixty = solver.analyse(&Position::treblecross(60, Rule::Normal).unwrap());
    assert_eq!(sixty.best().filter_map(|best| best.plies()).min(), Some(21));

    let long = Position::treblecross(99, Rule::Normal).unwrap().play(Cell::new(0)).unwrap();
    let plies: Vec<_> = solver.analyse(&long).moves().iter().map(|m| m.plies()).collect();
    assert_eq!(plies[..2], [Some(2), Some(2)]);
    assert!(plies[2..].iter().all(Option::is_none));
}
