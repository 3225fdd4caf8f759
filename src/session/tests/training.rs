//! Puzzles, the daily, lessons and the ladder.

use std::collections::HashSet;

use super::*;
use crate::play::{Phase, lessons, rungs};
use crate::solver::Verdict;

const TODAY: PuzzleSource = PuzzleSource::Daily { game: None, day: None };

fn graded(game: Option<Game>, size: Option<usize>) -> PuzzleSource {
    PuzzleSource::Graded { game, rule: Rule::Normal, size, grade: None }
}

fn position(session: &Session) -> Position {
    session.training.exercise().unwrap().game().position()
}

fn seek(session: &mut Session, quest: PuzzleSource) {
    session.begin(Startup::Puzzles(quest, Vec::new())).unwrap();
    look(session, Focus::Exercise);
}

fn accept(session: &mut Session, offer: Offer) -> bool {
    let stays = session.training.accept(offer, &mut session.storage);
    look(session, Focus::Exercise);
    stays
}

fn attempt(session: &mut Session, command: Command) {
    session.training.attempt(command, &mut session.storage);
    look(session, Focus::Exercise);
}

/// Solves the exercise in hand, trying a quiz's numbers in turn.
fn solve(session: &mut Session, engine: &mut Engine) {
    for number in session.training.exercise().unwrap().offers() {
        accept(session, number);
    }
    while session.training.exercise().unwrap().phase() == Phase::Asking {
        let cell = engine.choose(&position(session), Level::Perfect).unwrap();
        attempt(session, Command::Place(crate::game::MoveName::new(cell.index())));
    }
    assert_eq!(session.training.exercise().unwrap().phase(), Phase::Solved);
}

/// Solves what is left of a daily, and gives the puzzles.
fn solve_daily(session: &mut Session, quest: PuzzleSource) -> Vec<Position> {
    let (mut puzzles, engine) = (Vec::new(), &mut Engine::new(0));
    seek(session, quest);
    loop {
        puzzles.push(position(session));
        solve(session, engine);
        if !accept(session, session.training.exercise().unwrap().offers()[0]) {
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
            let mut session = open(&root);
            seek(&mut session, graded(Some(game), size));
            let crate::session::training::exercise::Subject::Graded(puzzle) =
                session.training.exercise().unwrap().subject
            else {
                panic!("no graded puzzle")
            };
            assert!(keys.insert(puzzle.key()), "{game:?} {size:?} after {}", keys.len());
        }
    }
}

#[test]
fn a_grade_that_is_used_up_starts_again() {
    let mut session = Session::for_test(None, Duration::ZERO);
    seek(&mut session, graded(Some(Game::Treblecross), Some(7)));
    let mut shown = vec![position(&session)];
    while shown.len() == HashSet::<_>::from_iter(&shown).len() {
        accept(&mut session, Offer::Next);
        shown.push(position(&session));
    }
    assert!(shown.iter().all(|puzzle| puzzle.size() == 7));
}

#[test]
fn a_solved_puzzle_extends_the_streak_and_a_tip_ends_it() {
    let (root, engine) = (tempdir().unwrap(), &mut Engine::new(0));
    let mut session = open(&root);
    seek(&mut session, graded(None, None));
    solve(&mut session, engine);
    assert_eq!(open(&root).storage.profile().streaks(), (1, 1));

    accept(&mut session, Offer::Next);
    assert_eq!(position(&session).game(), Game::Treblecross);
    attempt(&mut session, Command::Tip);
    solve(&mut session, engine);
    assert_eq!(open(&root).storage.profile().streaks(), (0, 1));
}

#[test]
fn the_daily_is_five_puzzles_that_owe_nothing_to_seed_or_history() {
    let (fresh, used) = (tempdir().unwrap(), tempdir().unwrap());
    let puzzles = solve_daily(&mut open(&fresh), TODAY);
    assert_eq!(HashSet::<_>::from_iter(&puzzles).len(), 5);

    let mut session = open_with(&used, AT_ONCE, |outside| outside.seed = 99);
    for game in Game::ALL {
        seek(&mut session, graded(Some(game), None));
        solve(&mut session, &mut Engine::new(0));
    }
    assert_eq!(solve_daily(&mut session, TODAY), puzzles);
}

#[test]
fn the_daily_goes_on_where_it_was_left_and_its_line_can_be_called_up_again() {
    let root = tempdir().unwrap();
    let mut session = open(&root);
    seek(&mut session, TODAY);
    attempt(&mut session, Command::Tip);
    solve(&mut session, &mut Engine::new(0));
    accept(&mut session, Offer::Next);
    let analysis = Engine::new(0).solver.analyse(&position(&session));
    let worst = analysis.moves().iter().min_by_key(|option| option.verdict()).unwrap();
    attempt(&mut session, Command::Place(crate::game::MoveName::new(worst.cell().index())));
    assert_eq!(session.training.share(), Some("trebles daily 2027-01-15: [?x...] 0 of 5"));

    let line = "trebles daily 2027-01-15: [?x+++] 3 of 5, 1 day in a row";
    for left in [3, 5] {
        let mut session = open(&root);
        assert_eq!(solve_daily(&mut session, TODAY).len(), left);
        assert_eq!(
            (session.training.share(), session.storage.profile().streaks()),
            (Some(line), (3, 3))
        );
    }
    let mut session = open(&root);
    let item = TrainingList::Puzzles.items(&session.storage).remove(0);
    assert!(item.done && item.about.starts_with(line));
    seek(&mut session, TODAY);
    assert!(session.take_notes(Focus::Exercise).iter().any(|note| note.text == line));
}

#[test]
fn the_streak_is_of_days_and_another_date_is_only_practice() {
    let (root, game) = (tempdir().unwrap(), Some(Game::Treblecross));
    let after = |days, back: Option<i64>| {
        set_clock_on(days);
        let mut session = open(&root);
        let today = session.storage.today();
        solve_daily(&mut session, PuzzleSource::Daily { game, day: back.map(|back| today - back) });
        let end = session.training.share().unwrap().split_once("5 of 5").unwrap().1.to_string();
        (end, open(&root).storage.profile().daily_streaks(today))
    };
    assert_eq!(after(0, None), (", 1 day in a row".into(), (1, 1)));
    assert_eq!(after(1, None), (", 2 days in a row".into(), (2, 2)));
    assert_eq!(after(2, Some(1)), (" (practice)".into(), (0, 2)));
    assert_eq!(after(0, None), (", 1 day in a row".into(), (1, 2)));
}

#[test]
fn every_lesson_can_be_played_through_and_is_ticked_at_its_end() {
    let (root, engine) = (tempdir().unwrap(), &mut Engine::new(0));
    let mut session = open(&root);
    let mut in_hand = false;
    for (index, lesson) in lessons().iter().enumerate() {
        assert_eq!(TrainingList::Lessons.first_undone(&open(&root).storage), Some(index));
        if !in_hand {
            TrainingList::Lessons.open(index, &mut session).unwrap();
        }
        for step in &lesson.steps {
            assert_eq!(
                (position(&session), session.storage.profile().lessons_done()),
                (step.position, index)
            );
            assert_eq!(!session.storage.profile().has_begun_lessons(), index == 0);
            match step.quiz.as_ref() {
                Some(quiz) => {
                    let wrong = quiz.options.iter().find(|&&number| number != quiz.answer);
                    accept(&mut session, Offer::Number(*wrong.unwrap()));
                    assert_eq!(session.training.exercise().unwrap().phase(), Phase::Asking);
                    accept(&mut session, Offer::Number(quiz.answer));
                }
                None => solve(&mut session, engine),
            }
            let offer = session.training.exercise().unwrap().offers()[0];
            in_hand = accept(&mut session, offer);
        }
    }
    assert_eq!((in_hand, TrainingList::Lessons.first_undone(&open(&root).storage)), (false, None));
}

#[test]
fn the_ladder_is_climbed_by_the_right_side_and_progress_is_kept() {
    let (root, mut solver) = (tempdir().unwrap(), Engine::new(0).solver);
    let mut session = open(&root);
    let mut next = TrainingList::Ladder.open(0, &mut session);
    for (index, rung) in rungs().iter().enumerate().take(10) {
        assert_eq!(next.is_none(), rung.choose);
        if rung.choose {
            let starts = solver.verdict(&rung.start) == Verdict::Win;
            let wrong_side = session.answer(Some(!starts));
            let id = arrive(&mut session, wrong_side);
            play_out(&mut session, id, true);
            assert_eq!(
                GameOver::of(&session, id).unwrap().notes,
                [Note::plain(crate::messages::LOST_FROM_START)]
            );
            assert_eq!(
                (
                    GameOver::of(&session, id).unwrap().choices[0],
                    session.storage.profile().rungs_climbed()
                ),
                (GameOverChoice::Again, index)
            );
            GameOverChoice::Again.take(&mut session, id);
            next = session.answer(Some(starts));
        }
        let id = arrive(&mut session, next);
        play_out(&mut session, id, true);
        assert_eq!(GameOver::of(&session, id).unwrap().choices[0], GameOverChoice::NextRung);
        assert_eq!(GameOver::of(&session, id).unwrap().beat_perfect, rung.goal == Verdict::Win);
        next = GameOverChoice::NextRung.take(&mut session, id);
    }
    assert_eq!(open(&root).storage.profile().rungs_climbed(), 10);
}

#[test]
fn a_rung_has_no_coach_and_still_counts_in_a_later_run() {
    let root = tempdir().unwrap();
    let mut session = open(&root);
    let destination = TrainingList::Ladder.open(0, &mut session);
    let id = arrive(&mut session, destination);
    play_out(&mut session, id, false);
    let destination = GameOverChoice::Again.take(&mut session, id);
    let id = arrive(&mut session, destination);
    place(&mut session, id, &[4]);

    let mut session = open(&root);
    let id = session.games.resumable().unwrap();
    for aid in [Command::Tip, Command::Values, Command::Undo, Command::Auto] {
        act(&mut session, id, aid);
    }
    let game = session.games.get(id).unwrap();
    assert_eq!((game.record().aided, game.timeline().played().len()), (false, 2));
    assert_eq!(session.storage.profile().rungs_climbed(), 0);
    play_out(&mut session, id, true);
    assert_eq!(TrainingList::Ladder.first_undone(&open(&root).storage), Some(1));
}
