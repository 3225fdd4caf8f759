//! The levels do what they promise. Run with `--nocapture` to see the figures.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use super::*;
use crate::game::{Board, Cells, Game, Outcome, Rule};
use crate::solver;
use crate::testing::{reachable, sampled, spelt, unfinished};

/// The exact chance that the perfect level wins from `position` as `us`, when `model` gives the
/// other side's moves and their chances.
fn chance(
    engine: &mut Engine,
    position: Position,
    us: Seat,
    model: fn(&mut Engine, &Position) -> Vec<(Cell, f64)>,
    known: &mut HashMap<Position, f64>,
) -> f64 {
    if let Some(outcome) = position.outcome() {
        return f64::from(outcome == Outcome::Won(us));
    }
    if let Some(&chance) = known.get(&position) {
        return chance;
    }
    let moves = if position.turn() == us {
        evenly(perfect_moves(engine, &position), 1.0)
    } else {
        model(engine, &position)
    };
    let after = |(cell, p)| p * chance(engine, position.play(cell).unwrap(), us, model, known);
    let total = moves.into_iter().map(after).sum();
    known.insert(position, total);
    total
}

/// Every move that the perfect level may choose, where chance only picks among them.
fn perfect_moves(engine: &mut Engine, position: &Position) -> Cells {
    let mut rng = engine.rng(position);
    engine.strategies.of(position).perfect(position, &mut engine.solver, &mut rng).unwrap()
}

fn evenly(cells: Cells, total: f64) -> Vec<(Cell, f64)> {
    cells.iter().map(|cell| (cell, total / cells.len() as f64)).collect()
}

fn win_rate(
    start: Position,
    us: Seat,
    model: fn(&mut Engine, &Position) -> Vec<(Cell, f64)>,
) -> f64 {
    let rate = 100.0 * chance(&mut Engine::new(0), start, us, model, &mut HashMap::new());
    println!("{:?} of {}, perfect as {us:?}: wins {rate:.1}%", start.game(), start.size());
    rate
}

#[test]
fn perfect_never_loses_the_grid_whatever_either_side_chooses() {
    fn walk(engine: &mut Engine, position: Position, us: Seat) {
        assert_ne!(position.outcome(), Some(Outcome::Won(us.other())), "{position:?}");
        let moves = match position.to_move() {
            Some(seat) if seat == us => perfect_moves(engine, &position),
            _ => position.playable(),
        };
        assert_eq!(moves.is_empty(), position.outcome().is_some());
        for cell in moves.iter() {
            walk(engine, position.play(cell).unwrap(), us);
        }
    }
    for (rule, us) in Rule::ALL.into_iter().flat_map(|rule| Seat::BOTH.map(|us| (rule, us))) {
        walk(&mut Engine::new(0), Position::tictactoe(rule), us);
    }
}

fn board(game: Game, size: usize, rule: Rule) -> Board {
    Board::new(game, size, rule).unwrap()
}

/// Seeded positions of the boards that are too large to go through.
fn samples() -> impl Iterator<Item = Position> {
    let grids = [(16, Rule::Normal, 2), (16, Rule::Misere, 4), (25, Rule::Normal, 5)];
    let grids = grids.into_iter().chain([(30, Rule::Normal, 7)]);
    let notakto = [18, 54].map(|size| sampled(board(Game::Notakto, size, Rule::Normal), 2, 0));
    grids
        .map(|(size, rule, marks)| sampled(board(Game::TicTacToe, size, rule), 4, marks))
        .chain(notakto)
        .chain([sampled(Board::usual(Game::ConnectFour), 12, 14)])
        .flatten()
}

/// The game from `position`, with a level for each seat.
fn play_out(engine: &mut Engine, mut position: Position, levels: [Level; 2]) -> Outcome {
    while let Some(cell) = engine.choose(&position, levels[position.turn().index()]) {
        position = position.play(cell).unwrap();
    }
    position.outcome().unwrap()
}

#[test]
fn perfect_tips_and_defence_keep_the_verdict_and_no_level_misses_a_tactic() {
    let mut engine = Engine::new(1);
    let notakto = reachable(board(Game::Notakto, 9, Rule::Normal).empty());
    for position in unfinished(12).chain(notakto).chain(samples()) {
        let analysis = engine.solver.analyse(&position);
        let Some(principal) = analysis.principal() else { continue };
        let perfect = engine.choose(&position, Level::Perfect).unwrap();
        let mut best = vec![perfect, engine.advise(&position).unwrap().cell];
        best.extend(engine.defend(&position));
        if !solver::is_slow(position.board()) {
            best.extend(perfect_moves(&mut engine, &position).iter());
        }
        for &cell in &best {
            assert_eq!(analysis.of(cell).unwrap().verdict(), principal.verdict());
        }
        assert_eq!(analysis.of(best[2]).unwrap().value, principal.value);
        if principal.verdict() == Verdict::Loss {
            assert_eq!(analysis.of(best[1]).unwrap().value, principal.value, "it must hold out");
        }
        if principal.verdict() == Verdict::Win && solver::runs(&position).is_none() {
            assert_eq!(analysis.of(perfect).unwrap().value, principal.value, "it must hurry");
        }

        let wins_now = |m: &Move| m.verdict() == Verdict::Win && m.plies() == Some(1);
        let horizon = if position.board().line_wins() { 2 } else { 1 };
        let loses_now = |m: &Move| m.verdict() == Verdict::Loss && m.plies() == Some(horizon);
        for level in [Level::Medium, Level::Tricky, Level::Hard, Level::Perfect] {
            let chosen = analysis.of(engine.choose(&position, level).unwrap()).unwrap();
            assert_eq!(wins_now(chosen), analysis.moves().iter().any(wins_now));
            assert_eq!(loses_now(chosen), analysis.moves().iter().all(loses_now));
        }
    }
}

#[test]
fn the_tip_in_a_lost_position_holds_out_longest() {
    let lost = spelt(Game::TicTacToe, Rule::Normal, "..............ox.....o........");
    assert!([0, 7, 28].contains(&Engine::new(0).advise(&lost).unwrap().cell.index()));
}

#[test]
fn in_connect_four_hard_misses_only_what_lies_deep() {
    let (mut engine, mut slips) = (Engine::new(3), 0);
    let is_short = |option: &Move| option.value.winners_moves().is_some_and(|moves| moves <= 3);
    for position in sampled(Board::usual(Game::ConnectFour), 60, 14) {
        let analysis = engine.solver.analyse(&position);
        let best = analysis.principal().unwrap();
        let chosen = analysis.of(engine.choose(&position, Level::Hard).unwrap()).unwrap();
        if is_short(best) || is_short(chosen) {
            assert_eq!(chosen.value, best.value, "{position:?}");
        }
        slips += usize::from(chosen.verdict() < best.verdict());
    }
    assert!(slips > 10, "{slips}");
}

#[test]
fn in_connect_four_tricky_sees_two_moves_ahead() {
    let mut engine = Engine::new(3);
    let is_short = |option: &Move| option.value.winners_moves().is_some_and(|moves| moves <= 2);
    for position in sampled(Board::usual(Game::ConnectFour), 30, 18) {
        let analysis = engine.solver.analyse(&position);
        let best = analysis.principal().unwrap();
        let chosen = analysis.of(engine.choose(&position, Level::Tricky).unwrap()).unwrap();
        assert!(chosen.value == best.value || !is_short(best) && !is_short(chosen), "{position:?}");
    }
}

#[test]
fn the_best_defence_blocks_one_line_of_a_fork() {
    let mut engine = Engine::new(0);
    let open_three = spelt(Game::TicTacToe, Rule::Normal, "o..../.xxx./...../...../....o");
    let mut forks = 0;
    for position in unfinished(0).chain([open_three]).filter(|p| p.board().line_wins()) {
        let threats = position.completing(position.turn().other());
        if threats.len() > 1 && position.completing(position.turn()).is_empty() {
            assert!(threats.contains(engine.defend(&position).unwrap()));
            forks += 1;
        }
    }
    assert!(forks > 100);
}

#[test]
fn perfect_wins_every_won_strip_and_set_of_boards() {
    let mut engine = Engine::new(2);
    for (game, rule) in [Game::Treblecross, Game::Notakto].into_iter().flat_map(with_each_rule) {
        for start in Board::all(game, rule).map(Board::empty) {
            let won = engine.solver.verdict(&start) == Verdict::Win;
            let winner = if won { Seat::First } else { Seat::Second };
            assert_eq!(play_out(&mut engine, start, [Level::Perfect; 2]), Outcome::Won(winner));
        }
    }
}

fn with_each_rule(game: Game) -> [(Game, Rule); 2] {
    Rule::ALL.map(|rule| (game, rule))
}

#[test]
fn easy_is_even_and_perfect_varies_with_the_seed() {
    let mut engine = Engine::new(0);
    let mut opening = |start: Position, level, seed| {
        engine.reseed(seed);
        engine.choose(&start, level).unwrap()
    };
    for game in [Game::TicTacToe, Game::Treblecross, Game::Notakto] {
        let mut counts = [0; 9];
        for seed in 0..9000 {
            counts[opening(board(game, 9, Rule::Normal).empty(), Level::Easy, seed).index()] += 1;
        }
        assert!(counts.iter().all(|count| (880..1120).contains(count)), "{counts:?}");
    }
    let grids = [9, 16, 25].map(|size| board(Game::TicTacToe, size, Rule::Normal));
    let usual = [Game::TicTacToe, Game::Treblecross, Game::Notakto].map(Board::usual);
    for start in usual.into_iter().chain(grids).map(Board::empty) {
        let cells: HashSet<_> = (0..30).map(|seed| opening(start, Level::Perfect, seed)).collect();
        assert!(cells.len() > 2, "{start:?}");
    }
}

#[test]
fn games_of_connect_four_vary_with_the_seed() {
    let mut engine = Engine::new(0);
    for level in [Level::Hard, Level::Perfect] {
        let opening = |seed| {
            engine.reseed(seed);
            (0..12).fold(Position::connect4(), |at, _| {
                at.play(engine.choose(&at, level).unwrap()).unwrap()
            })
        };
        let openings: HashSet<_> = (0..30).map(opening).collect();
        assert!(openings.len() >= 15, "{level:?}: {}", openings.len());
    }
}

#[test]
fn a_choice_depends_on_the_seed_and_the_position_alone() {
    let mut used = Engine::new(0);
    for (seed, position) in (0..).zip(samples().chain(unfinished(0).step_by(50)).step_by(3)) {
        used.solver.stop_on(Arc::new(AtomicBool::new(true)));
        used.choose(&position, Level::Perfect);
        used.advise(&position);
        used.solver.stop_on(Arc::default());
        used.reseed(seed);
        used.solver.analyse(&position);
        for &level in Level::VARIANTS {
            assert_eq!(used.choose(&position, level), Engine::new(seed).choose(&position, level));
        }
        assert_eq!(used.defend(&position), Engine::new(seed + 1).defend(&position));
    }
}

#[test]
fn a_search_on_another_thread_can_be_stopped_and_then_asked_again() {
    let (mut engine, stop) = (Engine::new(0), Arc::new(AtomicBool::new(false)));
    engine.solver.stop_on(stop.clone());
    let position = board(Game::TicTacToe, 30, Rule::Normal).empty();
    let answers = |engine: &mut Engine| {
        let tip = engine.advise(&position).map(|tip| tip.cell);
        [engine.choose(&position, Level::Perfect), tip, engine.defend(&position)]
    };
    stop.store(true, Ordering::Relaxed);
    let stopped = thread::scope(|scope| scope.spawn(|| answers(&mut engine)).join().unwrap());
    assert_eq!(stopped, [None; 3]);

    stop.store(false, Ordering::Relaxed);
    let expected = answers(&mut Engine::new(0));
    assert!(expected.iter().all(Option::is_some));
    assert_eq!(answers(&mut engine), expected);
}

#[test]
fn perfect_sets_traps_on_the_grid() {
    let model = |_: &mut Engine, position: &Position| evenly(sensible(position), 1.0);
    let grid = Position::tictactoe(Rule::Normal);
    assert!(win_rate(grid, Seat::First, model) >= 90.0);
    assert!(win_rate(grid, Seat::Second, model) >= 24.0);
}

#[test]
fn perfect_fights_on_lost_strips() {
    let model = |engine: &mut Engine, position: &Position| {
        let best = evenly(strategy::sound(position, &mut engine.solver), 0.8);
        [best, evenly(sensible(position), 0.2)].concat()
    };
    for (size, least) in [(22, 35.0), (30, 50.0)] {
        let strip = Position::treblecross(size, Rule::Normal).unwrap();
        assert!(win_rate(strip, Seat::First, model) >= least);
    }
}

/// Plays each level against the one below, `games` times with the sides alternating.
fn check_ladder(game: Game, size: usize, rule: Rule, games: usize) {
    let mut engine = Engine::new(0);
    for pair in Level::VARIANTS.windows(2) {
        let (mut wins, mut ties, mut losses) = (0, 0, 0);
        for (seed, stronger) in (0..).zip((0..games).map(Seat::after)) {
            engine.reseed(seed);
            let levels = Seat::BOTH.map(|seat| pair[usize::from(seat == stronger)]);
            match play_out(&mut engine, board(game, size, rule).empty(), levels) {
                Outcome::Won(seat) if seat == stronger => wins += 1,
                Outcome::Won(_) => losses += 1,
                Outcome::Tie => ties += 1,
            }
        }
        let (high, low) = (pair[1], pair[0]);
        println!("{game:?} {size} {rule:?}: {high:?} v {low:?} {wins}-{ties}-{losses}");
        assert!(wins > losses);
    }
}

#[test]
fn each_level_outscores_the_one_below_on_the_classic_boards() {
    for (game, size) in [(Game::TicTacToe, 9), (Game::Treblecross, 9), (Game::Treblecross, 20)] {
        for rule in Rule::ALL {
            check_ladder(game, size, rule, 1000);
        }
    }
}

#[test]
fn each_level_outscores_the_one_below_in_notakto() {
    for size in Game::Notakto.all_sizes(Rule::Normal) {
        check_ladder(Game::Notakto, size, Rule::Normal, 40);
    }
}

#[test]
fn each_level_outscores_the_one_below_on_the_larger_grids() {
    check_ladder(Game::TicTacToe, 16, Rule::Normal, 100);
    check_ladder(Game::TicTacToe, 16, Rule::Misere, 40);
    check_ladder(Game::TicTacToe, 25, Rule::Normal, 20);
    check_ladder(Game::TicTacToe, 30, Rule::Normal, 10);
}

#[test]
fn each_level_outscores_the_one_below_in_connect_four() {
    check_ladder(Game::ConnectFour, 42, Rule::Normal, 20);
}
