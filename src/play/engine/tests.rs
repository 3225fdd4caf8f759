//! The levels do what they promise. Run with `--nocapture` to see the figures.

use std::collections::{HashMap, HashSet};

use super::*;
use crate::game::{Game, Outcome, Rule, Seat};
use crate::testing::unfinished;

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
        evenly(engine.perfect(&position), 1.0)
    } else {
        model(engine, &position)
    };
    let after = |(cell, p)| p * chance(engine, position.play(cell).unwrap(), us, model, known);
    let total = moves.into_iter().map(after).sum();
    known.insert(position, total);
    total
}

fn evenly(cells: Vec<Cell>, total: f64) -> Vec<(Cell, f64)> {
    cells.iter().map(|&cell| (cell, total / cells.len() as f64)).collect()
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
            Some(seat) if seat == us => engine.perfect(&position),
            _ => position.moves().collect(),
        };
        assert_eq!(moves.is_empty(), position.outcome().is_some());
        for cell in moves {
            walk(engine, position.play(cell).unwrap(), us);
        }
    }
    for (rule, us) in Rule::ALL.into_iter().flat_map(|rule| Seat::BOTH.map(|us| (rule, us))) {
        walk(&mut Engine::new(0), Position::tictactoe(rule), us);
    }
}

#[test]
fn perfect_tips_and_defence_keep_the_verdict_and_no_level_misses_a_tactic() {
    let mut engine = Engine::new(1);
    for position in unfinished(12) {
        let analysis = engine.solver.analyse(&position);
        let mut best = engine.perfect(&position);
        best.push(engine.advise(&position).unwrap().cell);
        best.push(engine.defend(&position).unwrap());
        for &cell in &best {
            assert_eq!(Some(analysis.of(cell).unwrap().verdict()), analysis.verdict());
        }

        let wins_now = |m: &Move| m.verdict() == Verdict::Win && m.plies() == Some(1);
        let horizon = if position.rule() == Rule::Normal { 2 } else { 1 };
        let loses_now = |m: &Move| m.verdict() == Verdict::Loss && m.plies() == Some(horizon);
        for level in [Level::Medium, Level::Hard, Level::Perfect] {
            let chosen = analysis.of(engine.choose(&position, level).unwrap()).unwrap();
            assert_eq!(wins_now(chosen), analysis.moves().iter().any(wins_now));
            assert_eq!(loses_now(chosen), analysis.moves().iter().all(loses_now));
        }
    }
}

#[test]
fn perfect_wins_every_won_strip_of_any_size() {
    let mut engine = Engine::new(2);
    for rule in Rule::ALL {
        for size in Game::Treblecross.sizes(rule) {
            let mut position = Position::nearest(Game::Treblecross, size, rule);
            let won = engine.solver.verdict(&position) == Verdict::Win;
            while let Some(cell) = engine.choose(&position, Level::Perfect) {
                position = position.play(cell).unwrap();
            }
            let winner = if won { Seat::First } else { Seat::Second };
            assert_eq!(position.outcome(), Some(Outcome::Won(winner)));
        }
    }
}

#[test]
fn easy_is_even_and_perfect_varies() {
    let mut engine = Engine::new(3);
    for game in Game::ALL {
        let start = Position::nearest(game, 9, Rule::Normal);
        let mut counts = [0; 9];
        for _ in 0..9000 {
            counts[engine.choose(&start, Level::Easy).unwrap().index()] += 1;
        }
        assert!(counts.iter().all(|count| (880..1120).contains(count)), "{counts:?}");
        let openings: HashSet<_> = (0..50).map(|_| engine.choose(&start, Level::Perfect)).collect();
        assert!(openings.len() > 2);
    }
}

#[test]
fn perfect_sets_traps_on_the_grid() {
    let model =
        |_: &mut Engine, position: &Position| evenly(sensible(position).iter().collect(), 1.0);
    let grid = Position::tictactoe(Rule::Normal);
    assert!(win_rate(grid, Seat::First, model) >= 90.0);
    assert!(win_rate(grid, Seat::Second, model) >= 24.0);
}

#[test]
fn perfect_fights_on_lost_strips() {
    let model = |engine: &mut Engine, position: &Position| {
        let best = evenly(engine.sound(position).iter().collect(), 0.8);
        [best, evenly(sensible(position).iter().collect(), 0.2)].concat()
    };
    for (size, least) in [(22, 35.0), (30, 50.0)] {
        let strip = Position::treblecross(size, Rule::Normal).unwrap();
        assert!(win_rate(strip, Seat::First, model) >= least);
    }
}

#[test]
fn each_level_outscores_the_one_below() {
    let boards = [(Game::TicTacToe, 9), (Game::Treblecross, 9), (Game::Treblecross, 20)];
    for (game, size, rule) in boards.into_iter().flat_map(|(g, n)| Rule::ALL.map(|r| (g, n, r))) {
        for pair in Level::ALL.windows(2) {
            let mut engine = Engine::new(4);
            let (mut wins, mut ties, mut losses) = (0, 0, 0);
            for stronger in (0..1000).map(Seat::after) {
                let mut position = Position::nearest(game, size, rule);
                while let Some(seat) = position.to_move() {
                    let cell = engine.choose(&position, pair[usize::from(seat == stronger)]);
                    position = position.play(cell.unwrap()).unwrap();
                }
                match position.outcome() {
                    Some(Outcome::Won(seat)) if seat == stronger => wins += 1,
                    Some(Outcome::Won(_)) => losses += 1,
                    _ => ties += 1,
                }
            }
            let (high, low) = (pair[1], pair[0]);
            println!("{game:?} {size} {rule:?}: {high:?} v {low:?} {wins}-{ties}-{losses}");
            assert!(wins > losses);
        }
    }
}
