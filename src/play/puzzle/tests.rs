//! Checks puzzles against the solver, and that there are enough of them.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::*;
use crate::game::{Board, Cell};
use crate::play::{Drill, Format, Setup, position_text};
use crate::testing::reachable;

/// Every grade of every game, under each rule that it has.
fn kinds() -> impl Iterator<Item = (Game, Rule, Grade)> {
    let ruled = Game::ALL.into_iter().flat_map(|game| Rule::ALL.map(|rule| (game, rule)));
    let played = ruled.filter(|&(game, rule)| Board::all(game, rule).next().is_some());
    played.flat_map(|(game, rule)| (1..=Grade::TOP).map(move |n| (game, rule, Grade::new(n))))
}

fn first((game, rule, grade): (Game, Rule, Grade), seed: u64, engine: &mut Engine) -> Puzzle {
    engine.reseed(seed);
    Puzzle::find(game, rule, grade, &BTreeSet::new(), engine).unwrap()
}

fn position(text: &str) -> Position {
    position_text::read(text).unwrap()
}

#[test]
fn few_seeds_give_many_puzzles_of_every_grade() {
    let engine = &mut Engine::new(0);
    for kind in kinds() {
        let mut keys = HashSet::new();
        let seeds = if kind.0 == Game::Treblecross { 30 } else { 40 };
        // Connect Four has no end of positions, and each takes a search.
        let wanted = match kind {
            (Game::ConnectFour, ..) => 3,
            // The short strips of the first grades have few sets of runs.
            (Game::Treblecross, Rule::Normal, grade) if grade.number() <= 3 => 6,
            _ => 20,
        };
        let enough = (0..seeds).any(|seed| {
            keys.insert(first(kind, seed, engine).key());
            keys.len() >= wanted
        });
        assert!(enough, "{kind:?}: {}", keys.len());
    }
}

/// The puzzle asks what is true, and at least half of the plausible moves fail.
fn check(puzzle @ Puzzle { position, task, .. }: Puzzle, solver: &mut Solver) {
    let analysis = solver.analyse(&position);
    let best: Vec<_> = analysis.best().map(|option| option.value).collect();
    assert!(!best.is_empty() && 2 * best.len() <= sensible(&position).len(), "{puzzle:?}");
    assert!(best.iter().all(|value| value.plies != Some(1)), "{puzzle:?}");
    let won = analysis.verdict() == Some(Verdict::Win);
    assert!(match task {
        Task::WinIn(n) => won && best.iter().all(|it| it.winners_moves().is_none_or(|m| m == n)),
        Task::Win => won,
        Task::SaveTie => !won && best.len() == 1,
        Task::HoldTie => false,
    });
}

#[test]
fn puzzles_ask_what_is_true_and_few_moves_work() {
    let engine = &mut Engine::new(0);
    for (kind, seed) in kinds().flat_map(|kind| [(kind, 100), (kind, 101)]) {
        let puzzle @ Puzzle { position, grade, .. } = first(kind, seed, engine);
        assert_eq!((position.game(), position.rule(), grade), kind);
        assert!(position.size() <= 60);
        check(puzzle, &mut engine.solver);
        if grade.number() <= 3 {
            Drill::new(Setup::against_perfect(position), Format::Puzzle).check(engine);
        }
    }
}

#[test]
fn the_strips_of_the_first_grades_fit_one_row() {
    let engine = &mut Engine::new(0);
    for (grade, most) in [(1, 15), (2, 18), (3, 18)] {
        let kind = (Game::Treblecross, Rule::Normal, Grade::new(grade));
        assert!((0..20).all(|seed| first(kind, seed, engine).position.size() <= most));
    }
    let daily = |day| Puzzle::daily(Some(Game::Treblecross), day, 0, engine).unwrap();
    assert!((0..20).map(daily).all(|puzzle| puzzle.position.size() <= 15));
}

#[test]
fn a_chosen_board_gives_a_puzzle_unless_it_has_none() {
    let (engine, mut bare) = (&mut Engine::new(0), Vec::new());
    for (game, rule, grade) in kinds().filter(|(.., grade)| grade.number() % 9 == 1) {
        for board in Board::all(game, rule) {
            if let Some(puzzle) = Puzzle::find_on(board, grade, &BTreeSet::new(), engine) {
                assert_eq!(puzzle.position.board(), board);
                check(puzzle, &mut engine.solver);
            } else {
                let (any, _) = GradeSpec::any(board);
                assert!(board.size() < 9, "{board:?}");
                let mut all = reachable(board.empty()).into_iter();
                assert!(all.all(|at| pose(&at, &any, &mut engine.solver).is_none()), "{board:?}");
                bare.extend((grade.number() == 1).then_some((rule, board.size())));
            }
        }
    }
    assert_eq!(bare, [(Rule::Normal, 3), (Rule::Normal, 6), (Rule::Misere, 3), (Rule::Misere, 6)]);
}

#[test]
fn a_chosen_board_has_the_nearest_grade_that_is_played_on_it() {
    for (game, size, wanted, given) in [
        (Game::TicTacToe, 9, 10, 2),
        (Game::TicTacToe, 25, 5, 5),
        (Game::TicTacToe, 30, 1, 4),
        (Game::Treblecross, 9, 10, 1),
        (Game::Treblecross, 99, 1, 8),
        (Game::Notakto, 54, 1, 10),
    ] {
        let (board, engine) = (Board::nearest(game, size, Rule::Normal), &mut Engine::new(0));
        let puzzle = Puzzle::find_on(board, Grade::new(wanted), &BTreeSet::new(), engine);
        assert_eq!(puzzle.unwrap().grade.number(), given, "{board:?}");
    }
}

#[test]
fn a_small_board_gives_each_of_its_puzzles_once() {
    let engine = &mut Engine::new(0);
    for (game, size) in [(Game::Treblecross, 9), (Game::Treblecross, 15), (Game::Notakto, 9)] {
        let (board, mut seen) = (Board::nearest(game, size, Rule::Normal), BTreeSet::new());
        while let Some(puzzle) = Puzzle::find_on(board, Grade::new(1), &seen, engine) {
            assert!(seen.insert(puzzle.key()));
        }
        let (any, _) = GradeSpec::any(board);
        let mut all = reachable(board.empty());
        all.retain(|position| pose(position, &any, &mut engine.solver).is_some());
        assert_eq!(seen, all.iter().map(key::spell).collect(), "{board:?}");
    }
}

#[test]
fn a_puzzle_that_was_seen_is_not_found_again() {
    let (engine, mut seen) = (&mut Engine::new(0), BTreeSet::new());
    let (game, grade) = (Game::Treblecross, Grade::new(1));
    while let Some(puzzle) = Puzzle::find(game, Rule::Normal, grade, &seen, engine) {
        assert!(seen.insert(puzzle.key()));
    }
    assert!(seen.len() >= 8, "{}", seen.len());
}

#[test]
fn what_the_solver_remembers_changes_no_puzzle() {
    let used = &mut Engine::new(0);
    for kind in kinds().filter(|(.., grade)| grade.number() % 4 == 0) {
        first(kind, 1, used);
        assert_eq!(first(kind, 2, used), first(kind, 2, &mut Engine::new(9)));
    }
}

#[test]
fn a_solver_that_was_stopped_finds_no_deep_puzzle() {
    let engine = &mut Engine::new(0);
    engine.solver.stop_on(Arc::new(AtomicBool::new(true)));
    let (grade, seen) = (Grade::new(Grade::TOP), BTreeSet::new());
    assert_eq!(Puzzle::find(Game::TicTacToe, Rule::Normal, grade, &seen, engine), None);
}

#[test]
fn a_day_has_five_puzzles_of_rising_grade() {
    let engine = &mut Engine::new(0);
    for game in Game::ALL.map(Some).into_iter().chain([None]) {
        for day in [i64::MIN, -1, 20_819, i64::MAX] {
            let all: Vec<_> = (0..).map_while(|i| Puzzle::daily(game, day, i, engine)).collect();
            assert!(all.len() == Puzzle::DAILY && all.is_sorted_by(|a, b| a.grade < b.grade));
            assert!(all.iter().all(|puzzle| puzzle.position.rule() == Rule::Normal));
            let games: HashSet<_> = all.iter().map(|puzzle| puzzle.position.game()).collect();
            assert_eq!(games, game.map_or(Game::ALL.into(), |game| [game].into()));
        }
        let firsts = (20_819..20_829)
            .map(|day| Puzzle::daily(game, day, 0, engine).unwrap().position.canonical());
        assert_eq!(firsts.collect::<HashSet<_>>().len(), 10);
    }
}

/// A change to a recipe, the random numbers or the keys would give two versions different days.
#[test]
fn a_day_is_the_same_for_everybody() {
    for seed in [0, 7] {
        let engine = &mut Engine::new(seed);
        let keys = [0, 1, 2, 3, 4].map(|i| Puzzle::daily(None, 20_819, i, engine).unwrap().key());
        assert_eq!(
            keys.join(" "),
            "54337a0be0b6 7b6977428ffa b876f89ff767 97b0f720aa23 c619aefa010f"
        );
    }
}

#[test]
fn a_key_ignores_looks_and_nothing_else() {
    let groups: [&[&str]; 10] = [
        &["tictactoe xo./.../...", "tictactoe .../..o/..x"],
        &["tictactoe ox./.../..."],
        &["tictactoe misere xo./.../..."],
        &["tictactoe xo../..../..../...."],
        &["treblecross 10", "treblecross x............", "treblecross ............x..x."],
        &["treblecross ...x......", "treblecross x........x..."],
        &["treblecross xx............"],
        &["treblecross misere x......", "treblecross misere ......x"],
        &["notakto x......../.x.......", "notakto xxx....../...x...../........x"],
        &["notakto x......../x........"],
    ];
    let mut keys = HashSet::new();
    for group in groups {
        let own: HashSet<_> = group.iter().map(|text| key::spell(&position(text))).collect();
        assert_eq!(own.len(), 1, "{group:?}");
        assert!(own.into_iter().all(|key| key.len() == 12 && keys.insert(key)), "{group:?}");
    }
}

#[test]
fn a_position_of_ones_own_gets_the_task_that_fits() {
    let solver = &mut Solver::new();
    let mut task = |text| Puzzle::own(position(text), solver).map(|puzzle| puzzle.task);
    assert_eq!(task("tictactoe xo./.x./..o"), Ok(Task::WinIn(2)));
    assert_eq!(task("tictactoe o../.../..."), Ok(Task::SaveTie));
    assert_eq!(task("tictactoe .../.o./..."), Ok(Task::HoldTie));
    assert_eq!(task("treblecross 99"), Ok(Task::Win));
    let stubborn = task("tictactoe ox./.o./...").unwrap_err();
    assert_eq!((stubborn.cell(), stubborn.verdict()), (Cell::new(8), Verdict::Loss));
}
