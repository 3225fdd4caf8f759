//! The levels do what they promise. Run with `--nocapture` to see the figures.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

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
        if principal.verdict() == Verdict::Win && !solver::has_runs(position.board()) {
            assert_eq!(analysis.of(perfect).unwrap().value, principal.value, "it must hurry");
        }

        let wins_now = |m: &Move| m.verdict() == Verdict::Win && m.plies() == Some(1);
        let horizon = if position.board().line_wins() { 2 } else { 1 };
        let loses_now = |m: &Move| m.verdict() == Verdict::Loss && m.plies() == Some(horizon);
        for level in [Level::Medium, Level::Hard, Level::Perfect] {
            let chosen = analysis.of(engine.choose(&position, level).unwrap()).unwrap();
            assert_eq!(wins_now(chosen), analysis.moves().iter().any(wins_now));
            assert_eq!(loses_now(chosen), analysis.moves().iter().all(loses_now));
        }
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
    for start in Game::ALL.map(Board::usual).into_iter().chain(grids).map(Board::empty) {
        let cells: HashSet<_> = (0..30).map(|seed| opening(start, Level::Perfect, seed)).collect();
        assert!(cells.len() > 2, "{start:?}");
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
        for level in Level::ALL {
            assert_eq!(used.choose(&position, level), Engine::new(seed).choose(&position, level));
        }
        assert_eq!(used.defend(&position), Engine::new(seed + 1).defend(&position));
    }
}

#[test]
fn the_engine_can_think_on_another_thread() {
    let start = Position::tictactoe(Rule::Misere);
    let mut engine = Engine::new(0);
    let analysis = std::thread::spawn(move || engine.solver.analyse(&start)).join().unwrap();
    assert_eq!(analysis.verdict(), Some(Verdict::Tie));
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
    for pair in Level::ALL.windows(2) {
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
