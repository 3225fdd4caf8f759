//! Games, puzzles and lessons as they are remembered from one run to the next.

use std::collections::HashSet;

use tempfile::{TempDir, tempdir};

use super::*;
use crate::game::Cell;
use crate::play::{Command, Match, Phase};
use crate::store::Stats;
use crate::testing::cells;

fn open(root: &TempDir) -> Suite {
    Suite::for_test(Some(root.path()))
}

fn place(suite: &mut Suite, table: &mut Table, moves: &[usize]) {
    for cell in cells(moves) {
        suite.act(table, Command::Place(cell));
    }
}

fn strip(suite: &mut Suite, moves: &[usize]) -> Table {
    let mut table = suite.start(Match::new(Setup::new(Game::Treblecross)));
    place(suite, &mut table, moves);
    table
}

fn stats(root: &TempDir) -> (usize, Stats) {
    let mut suite = open(root);
    suite.read_history();
    let history = suite.history().unwrap();
    (history.games.len(), history.stats.clone())
}

fn line(suite: &Suite) -> Option<Vec<Cell>> {
    suite.latest().map(|table| table.game().timeline().line().to_vec())
}

fn solve(suite: &mut Suite, exercise: &mut Exercise) {
    while exercise.drill().phase() == Phase::Asking {
        let best = suite.engine.advise(&exercise.drill().game().position()).unwrap();
        suite.attempt(exercise, Command::Place(best.cell));
        suite.attempt(exercise, Command::Reply);
    }
}

#[test]
fn a_game_comes_back_with_its_redo_line() {
    let root = tempdir().unwrap();
    let mut suite = open(&root);
    let mut table = strip(&mut suite, &[0, 4, 8]);
    suite.act(&mut table, Command::Undo);
    let again = open(&root).latest().unwrap().game().clone();
    assert_eq!((again.setup(), again.timeline()), (table.game().setup(), table.game().timeline()));
    assert!(again.aided());
}

#[test]
fn a_new_game_keeps_the_old_one_and_an_untouched_one_is_not_stored() {
    let root = tempdir().unwrap();
    let mut suite = open(&root);
    strip(&mut suite, &[4]);
    let mut untouched = suite.start(Match::new(Setup::new(Game::TicTacToe)));
    suite.act(&mut untouched, Command::Reply);
    strip(&mut suite, &[0, 1, 2]);
    assert_eq!((line(&suite), stats(&root).0), (Some(cells(&[4])), 2));
}

#[test]
fn two_copies_that_continue_one_game_both_keep_theirs() {
    let root = tempdir().unwrap();
    strip(&mut open(&root), &[0]);
    let mut copies =
        [open(&root), open(&root)].map(|suite| (suite.latest().unwrap().clone(), suite));
    for (table, suite) in &mut copies {
        place(suite, table, &[1]);
    }
    assert_eq!(stats(&root).0, 2);
    for (table, suite) in &mut copies {
        place(suite, table, &[2]);
    }
    assert_eq!((stats(&root).1.games(), line(&open(&root))), (2, None));
}

#[test]
fn a_game_finished_again_in_a_later_run_keeps_its_first_result() {
    let root = tempdir().unwrap();
    let mut suite = open(&root);
    let mut table = strip(&mut suite, &[0, 1, 2]);
    let first = stats(&root).1;
    suite.act(&mut table, Command::Undo);

    let mut suite = open(&root);
    let mut table = suite.latest().unwrap().clone();
    place(&mut suite, &mut table, &[8, 2]);
    assert_eq!((stats(&root), line(&suite)), ((1, first), None));
}

#[test]
fn aided_games_are_counted_apart() {
    let root = tempdir().unwrap();
    let mut suite = open(&root);
    for aid in [Command::Tip, Command::Values, Command::Undo, Command::Auto, Command::Redo] {
        let mut table = strip(&mut suite, &[0, 1]);
        suite.act(&mut table, aid);
        place(&mut suite, &mut table, &[1, 2]);
    }
    let stats = stats(&root).1;
    assert_eq!((stats.games(), stats.aided(), stats.judged), (5, 4, 2));
}

#[test]
fn deleted_games_stay_deleted() {
    let root = tempdir().unwrap();
    let mut suite = open(&root);
    for moves in [&[8][..], &[0, 1, 2], &[4]] {
        strip(&mut suite, moves);
    }
    suite.read_history();
    suite.delete(0);
    suite.delete(0);
    assert_eq!((line(&suite), stats(&root).0), (Some(cells(&[8])), 1));
}

#[test]
fn puzzles_do_not_repeat_until_their_grade_is_used_up() {
    let root = tempdir().unwrap();
    let mut shown = Vec::new();
    for _ in 0..60 {
        let exercise = open(&root).puzzle(Some(Game::TicTacToe)).unwrap();
        shown.push(exercise.drill().game().position().canonical());
    }
    let stock = shown.iter().collect::<HashSet<_>>().len();
    assert!(stock < 60 && shown[..stock].iter().collect::<HashSet<_>>().len() == stock);
}

#[test]
fn a_solved_puzzle_extends_the_streak_and_a_tip_ends_it() {
    let root = tempdir().unwrap();
    let mut suite = open(&root);
    let mut exercise = suite.puzzle(None).unwrap();
    solve(&mut suite, &mut exercise);
    assert_eq!(open(&root).profile().streaks(), (1, 1));

    suite.accept(&mut exercise, Offer::Next).unwrap();
    assert_eq!(exercise.drill().game().position().game(), Game::Treblecross);
    suite.attempt(&mut exercise, Command::Tip);
    solve(&mut suite, &mut exercise);
    assert_eq!(open(&root).profile().streaks(), (0, 1));
}

#[test]
fn the_daily_puzzle_owes_nothing_to_seed_or_history() {
    let (mut fresh, mut used) = (Suite::for_test(None), Suite::for_test(None));
    used.engine = Engine::new(99);
    used.puzzle(Some(Game::Treblecross));
    let mut daily = used.daily(Some(Game::Treblecross)).unwrap();
    let position = daily.drill().game().position();
    assert_eq!(fresh.daily(Some(Game::Treblecross)).unwrap().drill().game().position(), position);
    solve(&mut used, &mut daily);
    assert_eq!(used.share(), Some("trebles daily 2027-01-15, Treblecross: solved first try"));

    let mut again = used.daily(Some(Game::Treblecross)).unwrap();
    solve(&mut used, &mut again);
    assert!(used.share().unwrap().ends_with("on a replay") && used.profile().streaks() == (1, 1));
}

#[test]
fn the_lessons_lead_from_one_to_the_next_and_are_ticked() {
    let root = tempdir().unwrap();
    let mut suite = open(&root);
    let mut exercise = suite.lesson(0).unwrap();
    loop {
        solve(&mut suite, &mut exercise);
        let offer = exercise.offers()[0];
        if suite.accept(&mut exercise, offer).is_none() {
            break;
        }
    }
    assert_eq!(open(&root).lessons_done(), "12 of 12");
}
