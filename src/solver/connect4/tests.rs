//! The solver against plain search, and its book against the solver.

mod claims;
mod plain;

use std::collections::HashMap;
use std::mem::discriminant;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::thread;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::MoveName;
use crate::solver::{Opportunity, Solver, losing_moves};
use plain::{Minimax, wins_at_once, wins_within};

static NEVER: AtomicBool = AtomicBool::new(false);

/// The unfinished positions of a seeded game, by their number of discs. Its players seldom win or
/// lose at once, so that it lasts.
fn game(seed: u64) -> Vec<Position> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let step = |position: &Position| {
        let quiet = position.playable().minus(position.completing(position.turn()));
        let careful = quiet.minus(losing_moves(position));
        let options = if careful.is_empty() || rng.random_ratio(1, 30) { quiet } else { careful };
        let next = position.play(options.iter().choose(&mut rng)?).ok();
        next.filter(|next| next.outcome().is_none())
    };
    std::iter::successors(Some(Position::connect4()), step).collect()
}

/// Checks the reason of every move, and what it is said to have missed.
fn check_reasons(solver: &mut Solver, position: &Position, analysis: &Analysis) -> Vec<Reason> {
    let best = analysis.verdict().unwrap();
    let check = |option: &Move| {
        let reason::Reason::ConnectFour(reason) = option.reason else { panic!("{option:?}") };
        assert!(claims::holds(solver, position, option, reason), "{option:?} in {position:?}");
        let passes_over_win = wins_at_once(position) && option.plies() != Some(1);
        let is_told = match option.missed {
            None => {
                !passes_over_win && (option.verdict() == best || option.reason.names_an_answer())
            }
            Some(missed) => {
                let better = analysis.of(missed.cell).unwrap();
                let is_true = match missed.opportunity {
                    Opportunity::Line(_) => passes_over_win && better.plies() == Some(1),
                    Opportunity::Fork => !passes_over_win && better.plies() == Some(3),
                    Opportunity::Win => !passes_over_win && best == Verdict::Win,
                    Opportunity::Tie => best == Verdict::Tie,
                    Opportunity::LastSafe => false,
                };
                is_true && better.verdict() == best && (passes_over_win || option.verdict() < best)
            }
        };
        assert!(is_told, "{option:?} in {position:?}");
        reason
    };
    analysis.moves().iter().map(check).collect()
}

#[test]
fn near_the_end_values_and_reasons_agree_with_plain_search() {
    let (mut solver, mut positions) = (Solver::new(), 0);
    for seed in 0..800 {
        let mut plain = Minimax::default();
        for position in game(seed).iter().skip(28) {
            let analysis = solver.analyse(position);
            let values: Vec<_> = analysis.moves().iter().map(|option| option.value).collect();
            let expected: Vec<_> = position.children().map(|(_, next)| plain.value(next)).collect();
            assert_eq!(values, expected, "{position:?}");
            let searched = solver.analyse_in(position, Detail::Distances);
            assert!(searched.moves().iter().map(|option| option.value).eq(expected));
            check_reasons(&mut solver, position, &analysis);
            positions += 1;
        }
    }
    assert!(positions > 3000, "{positions}");
}

#[test]
fn in_the_middle_game_every_reason_is_true_and_short_distances_are_exact() {
    let (mut solver, mut given) = (Solver::new(), HashMap::new());
    for position in (0..250).flat_map(|seed| game(seed).into_iter().skip(18)) {
        let analysis = solver.analyse(&position);
        for reason in check_reasons(&mut solver, &position, &analysis) {
            given.entry(discriminant(&reason)).or_insert((reason, 0)).1 += 1;
        }
        let best = analysis.principal().unwrap().value;
        let said = best.winners_moves().filter(|&moves| best.verdict == Verdict::Win && moves <= 3);
        assert_eq!(said, (1..=3).find(|&moves| wins_within(&position, moves)), "{position:?}");
        assert_eq!(said, shortest_win(&position, 3));
        assert_eq!(solver.verdict(&position), best.verdict);
    }
    assert_eq!(given.len(), 19, "some kind is never given: {:#?}", given.values());
}

#[test]
fn long_distances_agree_with_the_lookahead_and_with_the_position_one_move_later() {
    let mut solver = Solver::new();
    for position in (0..60).filter_map(|seed| game(seed).get(18).copied()) {
        let quick = solver.analyse(&position);
        for option in solver.analyse_in(&position, Detail::Distances).moves() {
            assert_eq!(option.plies().is_none(), option.verdict() == Verdict::Tie);
            let seen = quick.of(option.cell).unwrap().plies();
            assert_eq!(seen, option.plies().filter(|&plies| plies <= 2 * usize::from(HORIZON)));
            let later = solver.analyse_in(&position.play(option.cell).unwrap(), Detail::Distances);
            assert!(later.principal().is_none_or(|best| best.value.backed_up() == option.value));
        }
    }
}

#[test]
fn answering_on_top_is_advised_with_its_exceptions() {
    let names = "6444444666176565552552222".bytes().map(|digit| usize::from(digit - b'0'));
    let play = |at: Position, name| at.play_named(MoveName::new(name)).unwrap();
    let (position, mut solver) = (names.fold(Position::connect4(), play), Solver::new());
    let analysis = solver.analyse(&position);
    let reasons = check_reasons(&mut solver, &position, &analysis);
    assert!(reasons.iter().any(|reason| matches!(reason, Reason::FollowUp { except: Some(_) })));
}

#[test]
fn the_aid_names_exactly_the_moves_that_lose_at_once() {
    for position in (0..100).flat_map(game) {
        let losing = position.children().filter(|(_, after)| wins_at_once(after));
        assert_eq!(losing_moves(&position), losing.map(|(cell, _)| cell).collect());
    }
}

#[test]
fn a_sample_of_the_book_agrees_with_the_search() {
    let mut search = Search::new(TABLE_BYTES);
    for position in (0..20).filter_map(|seed| game(seed).get(book::DEPTH).copied()) {
        let board = bitboard(&position);
        let verdict = search.verdict(board, &NEVER).unwrap();
        assert_eq!(book::score(BOOK, board), search.score(board, verdict, &NEVER).ok());
    }
}

#[test]
fn the_book_follows_from_its_deepest_positions() {
    for position in (0..500).flat_map(|seed| game(seed).into_iter().take(book::DEPTH)) {
        let board = bitboard(&position);
        let known = |board| book::score(BOOK, board).unwrap();
        let best = match board.winning_moves() {
            0 => each(board.playable()).map(|cell| -known(board.play(cell))).max(),
            _ => Some(win_at_once(board)),
        };
        assert_eq!([Some(known(board)), Some(known(board.mirrored()))], [best; 2]);
    }
}

#[test]
fn the_table_is_not_allocated_while_the_book_knows() {
    let mut solver = ConnectFour::default();
    solver.analyse(&game(0)[book::DEPTH - 1], Detail::Distances, &NEVER).unwrap();
    assert!(solver.search.is_none());
}

#[test]
fn a_search_cancelled_midway_leaves_nothing_false_in_the_table() {
    let (mut used, mut fresh) = (Search::new(TABLE_BYTES), Search::new(TABLE_BYTES));
    for board in (0..30).filter_map(|seed| game(seed).get(14).map(bitboard)) {
        let moves = || each(board.playable() & !board.winning_moves()).map(|cell| board.play(cell));
        let (stop, (done, first_done)) = (AtomicBool::new(false), mpsc::channel());
        thread::scope(|scope| {
            scope.spawn(|| {
                // The empty board takes so long that the flag always finds a search under way.
                for next in moves().chain([Bitboard::default()]) {
                    let verdict = used.verdict(next, &stop);
                    assert!(next.discs() > 0 || verdict == Err(Cancelled));
                    done.send(()).unwrap();
                }
            });
            first_done.recv().unwrap();
            stop.store(true, Relaxed);
        });
        for next in moves() {
            assert_eq!(used.verdict(next, &NEVER), fresh.verdict(next, &NEVER));
        }
    }
}
