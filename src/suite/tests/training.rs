//! Puzzles, the daily, lessons and the ladder.

use std::collections::HashSet;

use super::*;
use crate::play::{Phase, lessons, rungs};
use crate::solver::Verdict;

const TODAY: Quest = Quest::Daily { game: None, day: None };

fn graded(game: Option<Game>, size: Option<usize>) -> Quest {
    Quest::Graded { game, rule: Rule::Normal, size, grade: None }
}

fn position(suite: &Suite) -> Position {
    suite.exercise().unwrap().game().position()
}

fn seek(suite: &mut Suite, quest: Quest) {
    suite.begin(Opening::Puzzles(quest, Vec::new())).unwrap();
    look(suite, Focus::Exercise);
}

fn accept(suite: &mut Suite, offer: Offer) -> bool {
    let stays = suite.accept(offer);
    look(suite, Focus::Exercise);
    stays
}

fn attempt(suite: &mut Suite, command: Command) {
    suite.attempt(command);
    look(suite, Focus::Exercise);
}

/// Solves the exercise in hand, trying a quiz's numbers in turn.
fn solve(suite: &mut Suite, engine: &mut Engine) {
    for number in suite.exercise().unwrap().offers() {
        accept(suite, number);
    }
    while suite.exercise().unwrap().phase() == Phase::Asking {
        let cell = engine.choose(&position(suite), Level::Perfect).unwrap();
        attempt(suite, Command::Place(cell));
    }
    assert_eq!(suite.exercise().unwrap().phase(), Phase::Solved);
}

/// Solves what is left of a daily, and gives the puzzles.
fn solve_daily(suite: &mut Suite, quest: Quest) -> Vec<Position> {
    let (mut puzzles, engine) = (Vec::new(), &mut Engine::new(0));
    seek(suite, quest);
    loop {
        puzzles.push(position(suite));
        solve(suite, engine);
        if !accept(suite, suite.exercise().unwrap().offers()[0]) {
            return puzzles;
        }
    }
}

#[test]
fn puzzles_do_not_repeat_from_run_to_run() {
    // The last has none of the first grade.
    let kinds = Game::ALL.map(|game| (game, None)).into_iter();
    for (game, size) in kinds.chain([(Game::Treblecross, Some(40))]) {
        let (root, mut keys) = (tempdir().unwrap(), HashSet::new());
        for _ in 0..15 {
            let mut suite = open(&root);
            seek(&mut suite, graded(Some(game), size));
            let exercise::Subject::Graded(puzzle) = suite.exercise().unwrap().subject else {
                panic!("no graded puzzle")
            };
            assert!(keys.insert(puzzle.key()), "{game:?} {size:?} after {}", keys.len());
        }
    }
}

#[test]
fn a_grade_that_is_used_up_starts_again() {
    let mut suite = Suite::for_test(None, Duration::ZERO);
    seek(&mut suite, graded(Some(Game::Treblecross), Some(7)));
    let mut shown = vec![position(&suite)];
    while shown.len() == HashSet::<_>::from_iter(&shown).len() {
        accept(&mut suite, Offer::Next);
        shown.push(position(&suite));
    }
    assert!(shown.iter().all(|puzzle| puzzle.size() == 7));
}

#[test]
fn a_solved_puzzle_extends_the_streak_and_a_tip_ends_it() {
    let (root, engine) = (tempdir().unwrap(), &mut Engine::new(0));
    let mut suite = open(&root);
    seek(&mut suite, graded(None, None));
    solve(&mut suite, engine);
    assert_eq!(open(&root).profile().streaks(), (1, 1));

    accept(&mut suite, Offer::Next);
    assert_eq!(position(&suite).game(), Game::Treblecross);
    attempt(&mut suite, Command::Tip);
    solve(&mut suite, engine);
    assert_eq!(open(&root).profile().streaks(), (0, 1));
}

#[test]
fn the_daily_is_five_puzzles_that_owe_nothing_to_seed_or_history() {
    let (fresh, used) = (tempdir().unwrap(), tempdir().unwrap());
    let puzzles = solve_daily(&mut open(&fresh), TODAY);
    assert_eq!(HashSet::<_>::from_iter(&puzzles).len(), 5);

    let mut suite = open_with(&used, AT_ONCE, |outside| outside.seed = 99);
    for game in Game::ALL {
        seek(&mut suite, graded(Some(game), None));
        solve(&mut suite, &mut Engine::new(0));
    }
    assert_eq!(solve_daily(&mut suite, TODAY), puzzles);
}

#[test]
fn the_daily_goes_on_where_it_was_left_and_its_line_can_be_called_up_again() {
    let root = tempdir().unwrap();
    let mut suite = open(&root);
    seek(&mut suite, TODAY);
    attempt(&mut suite, Command::Tip);
    solve(&mut suite, &mut Engine::new(0));
    accept(&mut suite, Offer::Next);
    let analysis = Engine::new(0).solver.analyse(&position(&suite));
    let worst = analysis.moves().iter().min_by_key(|option| option.verdict()).unwrap();
    attempt(&mut suite, Command::Place(worst.cell()));
    assert_eq!(suite.share(), Some("trebles daily 2027-01-15: [?x...] 0 of 5"));
    assert_eq!(suite.flag(Entry::Shelf(Shelf::Puzzles)), None);

    let line = "trebles daily 2027-01-15: [?x+++] 3 of 5, 1 day in a row";
    for left in [3, 5] {
        let mut suite = open(&root);
        assert_eq!(solve_daily(&mut suite, TODAY).len(), left);
        assert_eq!((suite.share(), suite.profile().streaks()), (Some(line), (3, 3)));
    }
    let mut suite = open(&root);
    let item = suite.items(Shelf::Puzzles).remove(0);
    assert!(item.done && item.about.starts_with(line));
    seek(&mut suite, TODAY);
    assert!(suite.take_notes(Focus::Exercise).iter().any(|note| note.text == line));
}

#[test]
fn the_streak_is_of_days_and_another_date_is_only_practice() {
    let (root, game) = (tempdir().unwrap(), Some(Game::Treblecross));
    let after = |days, back: Option<i64>| {
        set_clock_on(days);
        let mut suite = open(&root);
        let today = suite.today();
        solve_daily(&mut suite, Quest::Daily { game, day: back.map(|back| today - back) });
        let end = suite.share().unwrap().split_once("5 of 5").unwrap().1.to_string();
        (end, open(&root).profile().daily_streaks(today))
    };
    assert_eq!(after(0, None), (", 1 day in a row".into(), (1, 1)));
    assert_eq!(after(1, None), (", 2 days in a row".into(), (2, 2)));
    assert_eq!(after(2, Some(1)), (" (practice)".into(), (0, 2)));
    assert_eq!(after(0, None), (", 1 day in a row".into(), (1, 2)));
}

#[test]
fn every_lesson_can_be_played_through_and_is_ticked_at_its_end() {
    let (root, engine) = (tempdir().unwrap(), &mut Engine::new(0));
    let mut suite = open(&root);
    let mut in_hand = false;
    for (index, lesson) in lessons().iter().enumerate() {
        assert_eq!(open(&root).first_undone(Shelf::Lessons), Some(index));
        if !in_hand {
            suite.take_up(Shelf::Lessons, index).unwrap();
        }
        for step in &lesson.steps {
            assert_eq!((position(&suite), suite.profile().lessons_done()), (step.position, index));
            assert_eq!(suite.flag(Entry::Shelf(Shelf::Lessons)).is_some(), index == 0);
            match step.quiz.as_ref() {
                Some(quiz) => {
                    let wrong = quiz.options.iter().find(|&&number| number != quiz.answer);
                    accept(&mut suite, Offer::Number(*wrong.unwrap()));
                    assert_eq!(suite.exercise().unwrap().phase(), Phase::Asking);
                    accept(&mut suite, Offer::Number(quiz.answer));
                }
                None => solve(&mut suite, engine),
            }
            let offer = suite.exercise().unwrap().offers()[0];
            in_hand = accept(&mut suite, offer);
        }
    }
    assert_eq!((in_hand, open(&root).first_undone(Shelf::Lessons)), (false, None));
}

#[test]
fn the_ladder_is_climbed_by_the_right_side_and_progress_is_kept() {
    let (root, mut solver) = (tempdir().unwrap(), Engine::new(0).solver);
    let mut suite = open(&root);
    let mut next = suite.take_up(Shelf::Ladder, 0);
    for (index, rung) in rungs().iter().enumerate().take(10) {
        let flag = open(&root).flag(Entry::Shelf(Shelf::Ladder));
        assert_eq!(flag, Some(format!("rung {}", index + 1)));
        assert_eq!(next.is_none(), rung.choose);
        if rung.choose {
            let starts = solver.verdict(&rung.start) == Verdict::Win;
            let wrong_side = suite.answer(Some(!starts));
            let id = arrive(&mut suite, wrong_side);
            play_out(&mut suite, id, true);
            assert_eq!(suite.epilogue(id), [Note::plain(crate::words::LOST_FROM_START)]);
            assert_eq!(
                (suite.sequels(id)[0], suite.profile().rungs_climbed()),
                (Sequel::Again, index)
            );
            suite.follow(id, Sequel::Again);
            next = suite.answer(Some(starts));
        }
        let id = arrive(&mut suite, next);
        play_out(&mut suite, id, true);
        assert_eq!(suite.sequels(id)[0], Sequel::NextRung);
        assert_eq!(is_feat(suite.game(id).unwrap()), rung.goal == Verdict::Win);
        next = suite.follow(id, Sequel::NextRung);
    }
    assert_eq!(open(&root).profile().rungs_climbed(), 10);
}

#[test]
fn a_rung_has_no_coach_and_still_counts_in_a_later_run() {
    let root = tempdir().unwrap();
    let mut suite = open(&root);
    let destination = suite.take_up(Shelf::Ladder, 0);
    let id = arrive(&mut suite, destination);
    play_out(&mut suite, id, false);
    let destination = suite.follow(id, Sequel::Again);
    let id = arrive(&mut suite, destination);
    place(&mut suite, id, &[4]);

    let mut suite = open(&root);
    let id = suite.resumable().unwrap();
    for aid in [Command::Tip, Command::Values, Command::Undo, Command::Auto] {
        act(&mut suite, id, aid);
    }
    let game = suite.game(id).unwrap();
    assert_eq!((game.aided(), game.timeline().played().len()), (false, 2));
    assert_eq!(suite.profile().rungs_climbed(), 0);
    play_out(&mut suite, id, true);
    assert_eq!(open(&root).first_undone(Shelf::Ladder), Some(1));
}
