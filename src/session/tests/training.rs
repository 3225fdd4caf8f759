//! Puzzles, the daily, lessons and the ladder.

use std::collections::HashSet;

use super::*;
use crate::game::MoveName;
use crate::play::{Grade, PathItem, Phase, lessons, path, rungs};
use crate::solver::Verdict;
use crate::store::Change;

const NEWCOMER: &str = "rating 1000 (provisional)";
const TODAY: PuzzleSource = PuzzleSource::Daily { game: None, day: None };

fn graded(game: Option<Game>, size: Option<usize>) -> PuzzleSource {
    PuzzleSource::Graded { game, rule: Rule::Normal, size, grade: None }
}

fn position(session: &Session) -> Position {
    session.training.exercise().unwrap().game().position()
}

fn seek(session: &mut Session, source: PuzzleSource) {
    session.begin(Startup::Puzzles(source, Vec::new())).unwrap();
    look(session, Focus::Exercise);
}

fn accept(session: &mut Session, offer: Offer) -> Option<Destination> {
    let destination = offer.take(session);
    look(session, Focus::Exercise);
    destination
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
    let serial = session.training.exercise().unwrap().serial;
    let in_hand = |session: &Session| {
        session.training.exercise().filter(|now| now.serial == serial).map(Exercise::phase)
    };
    while in_hand(session) == Some(Phase::Asking) {
        let cell = engine.advise(&position(session)).unwrap().cell;
        attempt(session, Command::Place(position(session).name_of(cell)));
    }
    assert!(in_hand(session).is_none_or(|phase| phase == Phase::Solved));
}

/// Plays the worst move in the exercise in hand.
fn miss(session: &mut Session) {
    let analysis = Engine::new(0).solver.analyse(&position(session));
    let worst = analysis.moves().iter().min_by_key(|option| option.verdict()).unwrap();
    attempt(session, Command::Place(position(session).name_of(worst.cell)));
}

fn place_of(wanted: PathItem) -> usize {
    path().position(|item| item == wanted).unwrap()
}

fn headline(session: &Session) -> String {
    Summary::of(session).unwrap().headline
}

/// What the menu says at `entry`, once it has had time to look.
fn status(session: &mut Session, entry: Entry) -> String {
    session.handle_events(None, Instant::now());
    entry.status(session).unwrap()
}

/// Solves what is left of a daily, and gives the puzzles.
fn solve_daily(session: &mut Session, source: PuzzleSource) -> Vec<Position> {
    let (mut puzzles, engine) = (Vec::new(), &mut Engine::new(0));
    seek(session, source);
    while session.training.exercise().is_some() {
        puzzles.push(position(session));
        solve(session, engine);
        accept(session, Offer::Next);
    }
    puzzles
}

#[test]
fn puzzles_do_not_repeat_from_run_to_run() {
    // The last has none of the first grade.
    let kinds = Game::ALL.map(|game| (game, None)).into_iter();
    for (game, size) in kinds.chain([(Game::Treblecross, Some(40))]) {
        let (root, mut keys) = (tempdir().unwrap(), HashSet::new());
        for _ in 0..8 {
            let mut session = open(&root);
            seek(&mut session, graded(Some(game), size));
            let puzzle = Puzzle::own(position(&session), &mut Engine::new(0).solver).unwrap();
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
fn five_puzzles_in_turn_find_a_strong_players_grade() {
    let (root, engine) = (tempdir().unwrap(), &mut Engine::new(0));
    let mut session = open(&root);
    seek(&mut session, graded(None, None));
    for game in Game::ALL.into_iter().cycle().take(5) {
        assert_eq!(position(&session).game(), game);
        solve(&mut session, engine);
        assert!(session.training.standing(&session.storage)[0].contains(" (+"));
        accept(&mut session, Offer::Next);
    }
    assert_eq!(
        session.training.standing(&session.storage),
        ["grade 10 of 10", "rating 1954 (provisional)"]
    );
    attempt(&mut session, Command::Tip);
    solve(&mut session, engine);
    assert_eq!(menu_heading(&open(&root)), ["rating 1954 (provisional)"]);
}

#[test]
fn no_game_moves_the_rating() {
    let root = tempdir().unwrap();
    let mut session = open(&root);
    let start = Position::treblecross(9, Rule::Normal).unwrap();
    for wins in [true, false] {
        let id = begin(&mut session, Setup::against_perfect(start));
        play_out(&mut session, id, wins);
    }
    assert_eq!(history(&root).stats.games(), 2);
    assert_eq!(menu_heading(&open(&root)), [NEWCOMER]);
}

#[test]
fn the_rating_that_is_shown_is_the_one_that_is_stored() {
    let root = tempdir().unwrap();
    let (mut older, mut newer) = (open(&root), open(&root));
    for session in [&mut older, &mut newer] {
        seek(session, graded(Some(Game::Treblecross), None));
    }
    miss(&mut newer);
    solve(&mut older, &mut Engine::new(0));
    let stored = open(&root).storage.profile().rating().points();
    let shown = format!("rating {stored} (+{}, provisional)", stored - 825);
    assert_eq!(older.training.rating_change(), Some(&*shown));
    newer.handle_events(None, Instant::now());
    assert_eq!(menu_heading(&newer), [format!("rating {stored} (provisional)")]);
}

#[test]
fn an_older_terminal_follows_the_daily_of_a_newer_one() {
    let root = tempdir().unwrap();
    let [mut at_menu, mut unseen, mut waiting, mut trying] = [(); 4].map(|()| open(&root));
    seek(&mut waiting, TODAY);
    seek(&mut trying, TODAY);
    solve_daily(&mut open(&root), TODAY);
    let stored = open(&root).storage.profile().clone();

    assert_eq!(status(&mut at_menu, Entry::Today), "done, 1 day in a row");
    assert_eq!(solve_daily(&mut unseen, TODAY), []);
    look(&mut waiting, Focus::Exercise);
    assert_eq!(headline(&waiting), "All five solved");
    miss(&mut trying);
    assert_eq!((trying.storage.profile(), open(&root).storage.profile()), (&stored, &stored));
    assert_eq!(trying.training.rating_change(), None);
    assert!(trying.training.share().unwrap().contains("[+++++]"));
}

#[test]
fn progress_that_is_not_saved_outlasts_another_terminals_change() {
    let root = tempdir().unwrap();
    let mut unsaved = open_with(&root, AT_ONCE, |it| it.flags.set(Switch::Save, Some(false)));
    unsaved.storage.change(Change::LessonDone("grid-three".into()));
    open(&root).storage.change(Change::LessonDone("grid-block".into()));
    unsaved.handle_events(None, Instant::now());
    assert_eq!([&unsaved, &open(&root)].map(|it| it.storage.profile().lessons_done()), [2, 1]);
}

/// All that a newcomer is told in a few puzzles of `grade`, with every move tried in each.
fn told_in_puzzles(session: &mut Session, game: Game, grade: u8) -> String {
    let grade = Some(Grade::new(grade));
    seek(session, PuzzleSource::Graded { game: Some(game), rule: Rule::Normal, size: None, grade });
    let mut told = String::new();
    for _ in 0..4 {
        let start = position(session);
        told += &session.training.exercise().unwrap().brief();
        let analysis = Engine::new(0).solver.analyse(&start);
        for wrong in analysis.moves().iter().filter(|it| Some(it.verdict()) != analysis.verdict()) {
            attempt(session, Command::Place(start.name_of(wrong.cell)));
            accept(session, Offer::Retry);
        }
        (0..2).for_each(|_| attempt(session, Command::Tip));
        solve(session, &mut Engine::new(0));
        told.extend(session.take_notes(Focus::Exercise).into_iter().map(|note| note.text));
        accept(session, Offer::Next);
    }
    told
}

#[test]
fn the_first_grades_state_the_rule_and_use_no_term_before_its_lesson() {
    let terms =
        ["XOR", "worth", "runs", "one run", "cancel", "fork", "spare", "triangle", "knight"];
    let mut session = Session::for_test(None, Duration::ZERO);
    for game in [Game::TicTacToe, Game::Treblecross, Game::Notakto] {
        for grade in 1..=if game == Game::TicTacToe { 1 } else { 3 } {
            let told = told_in_puzzles(&mut session, game, grade);
            assert!(told.contains(" in a row "), "{told}");
            assert_eq!(terms.iter().find(|&term| told.contains(term)), None, "{told}");
        }
    }
    session.storage.change(Change::LessonDone("strip-worth".into()));
    let told = told_in_puzzles(&mut session, Game::Treblecross, 3);
    assert!(told.contains("worth") && !told.contains("XOR"), "{told}");
}

#[test]
fn deleting_a_game_removes_its_mistakes_and_so_does_clearing() {
    let root = tempdir().unwrap();
    let mut session = open(&root);
    for moves in [&[4, 3, 8, 2][..], &[4, 5, 8], &[4, 6, 8]] {
        play_on_strip(&mut session, moves);
    }
    let waiting = |session: &mut Session| {
        session.handle_events(None, Instant::now());
        session.storage.profile().mistakes().count()
    };
    assert_eq!(waiting(&mut session), 3);
    let [newest, middle, _] = [0, 1, 2].map(|index| history(&root).games[index].id);
    assert!(session.storage.delete(middle));
    assert_eq!(waiting(&mut session), 2);
    let store = Store::new(Some(root.path().into()), "lab2");
    for (limit, left) in [(Some(newest.millis), 1), (None, 0)] {
        store.clear(limit).unwrap();
        assert_eq!([waiting(&mut open(&root)), waiting(&mut session)], [left; 2]);
    }
}

#[test]
fn a_timed_run_that_is_left_keeps_its_score() {
    let (root, game) = (tempdir().unwrap(), Some(Game::Treblecross));
    let mut session = open(&root);
    seek(&mut session, PuzzleSource::Timed(game));
    (0..2).for_each(|_| solve(&mut session, &mut Engine::new(0)));
    assert!(session.training.is_clock_running());
    assert_eq!(session.training.share(), Some("trebles timed run, Treblecross: score 2 (best 2)"));
    assert_eq!(open(&root).storage.profile().best_timed_run(), (game, 2));
}

#[test]
fn a_right_move_names_none_of_the_moves_to_come() {
    let mut session = Session::for_test(None, Duration::ZERO);
    let start =
        crate::testing::spelt(Game::TicTacToe, Rule::Normal, "x.oo.x..o.....x..x..o..o.x....");
    let puzzle = Puzzle::own(start, &mut Engine::new(0).solver).unwrap();
    session.begin(Startup::Puzzle(puzzle, Setup::against_perfect(start).starter)).unwrap();
    attempt(&mut session, Command::Place(MoveName::new(16)));
    let notes = session.take_notes(Focus::Exercise);
    assert!(notes[0].text.starts_with("Right") && !notes[0].text.contains(char::is_numeric));
    assert_eq!((notes.len(), notes[0].cells.len()), (2, 0));
}

/// Starts a game for two on a strip of 9, and plays `moves` in it.
fn play_on_strip(session: &mut Session, moves: &[usize]) -> GameHandle {
    let start = Position::treblecross(9, Rule::Normal).unwrap();
    let id = begin(session, Setup::new(start, Seat::First, Controller::Local));
    place(session, id, moves);
    id
}

#[test]
fn mistakes_come_back_latest_first_until_they_are_solved_with_no_tip() {
    let (root, engine) = (tempdir().unwrap(), &mut Engine::new(0));
    let (mistakes, puzzles) =
        (PuzzleSource::Mistakes(None), Entry::Training(TrainingList::Puzzles));
    // Cell 8 misses a win at once, in one finished game and one that is left.
    play_on_strip(&mut open(&root), &[4, 3, 8, 2]);
    play_on_strip(&mut open(&root), &[4, 5, 8]);
    let mut session = open(&root);
    assert_eq!(puzzles.status(&session).unwrap(), "grade 1 of 10");
    assert_eq!(status(&mut session, puzzles), "2 mistakes to mend");

    let mut session = open(&root);
    assert_eq!(puzzles.status(&session).unwrap(), "2 mistakes to mend");
    seek(&mut session, PuzzleSource::Mistakes(Some(Game::Notakto)));
    assert_eq!(headline(&session), "No mistakes are waiting");
    seek(&mut session, mistakes);
    let marks = |session: &Session| position(session).marked().iter().collect::<Vec<_>>();
    assert_eq!(marks(&session), cells(&[4, 5]));
    solve(&mut session, engine);
    accept(&mut session, Offer::Next);
    assert_eq!(marks(&session), cells(&[3, 4]));
    attempt(&mut session, Command::Tip);
    solve(&mut session, engine);
    accept(&mut session, Offer::Next);
    assert_eq!(headline(&session), "1 mistake left");

    // Going on with a game does not bring its solved mistake back.
    let mut session = open(&root);
    let id = session.games.resumable().unwrap();
    place(&mut session, id, &[3]);
    assert_eq!(status(&mut session, puzzles), "1 mistake to mend");
    seek(&mut session, mistakes);
    solve(&mut session, engine);
    accept(&mut session, Offer::Next);
    assert_eq!(headline(&session), "Every mistake is mended");
    assert_eq!(menu_heading(&session), [NEWCOMER]);

    // The same mistake in another game does.
    play_on_strip(&mut session, &[4, 5, 8]);
    assert_eq!(status(&mut session, puzzles), "1 mistake to mend");
}

#[test]
fn the_menu_reads_no_history_when_no_game_is_new() {
    let root = tempdir().unwrap();
    let mut session = open(&root);
    play_on_strip(&mut session, &[4, 3, 2]);
    session.handle_events(None, Instant::now());
    let mut session = open(&root);
    session.handle_events(None, Instant::now());
    assert!(session.storage.history().is_none());
}

#[test]
fn the_history_previews_the_turning_point() {
    let root = tempdir().unwrap();
    let mut session = open(&root);
    play_on_strip(&mut session, &[4, 3, 8, 2]);
    play_on_strip(&mut session, &[4, 3, 2]);
    play_on_strip(&mut session, &[0]);
    Entry::History.open(&mut session);
    let said = [0, 1, 2].map(|index| {
        session.preview_saved(index);
        look(&mut session, Focus::Review);
        session.preview(index).unwrap().turning_point.text
    });
    let slip = "Turning point, move 3: Player 1 played 8 and gave away the win.";
    assert_eq!(
        said,
        ["Unfinished, after 1 move.", "No turning point: neither side gave anything away.", slip]
    );
}

#[test]
fn a_timed_run_rises_and_ends_at_the_third_miss() {
    let (root, engine) = (tempdir().unwrap(), &mut Engine::new(0));
    let mut session = open(&root);
    seek(&mut session, PuzzleSource::Timed(None));
    attempt(&mut session, Command::Tip);
    assert_eq!(session.take_notes(Focus::Exercise)[0].tone, crate::messages::Tone::Refusal);
    (0..3).for_each(|_| solve(&mut session, engine));
    assert_eq!(open(&root).storage.profile().timed_best(None), 3);
    for _ in 0..3 {
        miss(&mut session);
        accept(&mut session, Offer::Next);
    }
    let summary = Summary::of(&session).unwrap();
    let grades: Vec<_> = summary.scores.iter().map(|score| score.grade.number()).collect();
    assert_eq!(
        (&*summary.headline, &grades[..]),
        ("Three misses: you scored 3", &[1, 1, 2, 2, 2, 2][..])
    );
    assert_eq!((session.due(), menu_heading(&session)), (None, vec![NEWCOMER.into()]));
}

#[test]
fn the_clock_of_a_timed_run_stands_while_the_player_is_elsewhere() {
    let (mut session, start) = (Session::for_test(None, Duration::ZERO), Instant::now());
    session.begin(Startup::Puzzles(PuzzleSource::Timed(None), Vec::new())).unwrap();
    let mut at = |millis, focus| {
        session.handle_events(focus, start + Duration::from_millis(millis));
        let due = session.due().map(|due| (due - start).as_millis());
        (session.training.standing(&session.storage).first().cloned().unwrap_or_default(), due)
    };
    assert_eq!(at(0, Some(Focus::Exercise)), ("3:00".into(), Some(1000)));
    assert_eq!(at(1500, Some(Focus::Exercise)), ("2:59".into(), Some(2000)));
    assert_eq!(at(60_000, None), ("2:00".into(), None));
    assert_eq!(at(500_000, Some(Focus::Exercise)), ("2:00".into(), Some(501_000)));
    assert_eq!(at(620_000, Some(Focus::Exercise)), (String::new(), None));
    assert_eq!(headline(&session), "Out of time: you scored 0");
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
    miss(&mut session);
    assert_eq!(session.training.share(), Some("trebles daily 2027-01-15: [?x...] 0 of 5"));
    assert_eq!(status(&mut session, Entry::Today), "2 of 5");

    let line = "trebles daily 2027-01-15: [?x+++] 3 of 5, 1 day in a row";
    for left in [3, 0] {
        let mut session = open(&root);
        assert_eq!(solve_daily(&mut session, TODAY).len(), left);
        let summary = Summary::of(&session).unwrap();
        assert_eq!((summary.share.as_deref(), &*summary.lines[0]), (Some(line), "1 day in a row"));
        assert_eq!((&*summary.headline, summary.scores.len()), ("3 of 5 solved", 5));
        assert_eq!(status(&mut session, Entry::Today), "done, 1 day in a row");
    }

    // A second go changes nothing.
    let mut session = open(&root);
    let rating = menu_heading(&session);
    seek(&mut session, TODAY);
    accept(&mut session, Offer::Again);
    solve(&mut session, &mut Engine::new(0));
    assert_eq!((session.training.share(), menu_heading(&session)), (Some(line), rating));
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

/// Plays the lesson in hand to its end, trying a wrong number first in each quiz.
fn finish_lesson(session: &mut Session, index: usize, engine: &mut Engine) {
    for (number, step) in lessons()[index].steps.iter().enumerate() {
        if number > 0 {
            assert_eq!(accept(session, Offer::Next), None);
        }
        assert_eq!(position(session), step.position);
        assert!(!session.storage.profile().has_done(&lessons()[index].id));
        match step.quiz.as_ref() {
            Some(quiz) => {
                let wrong = quiz.options.iter().find(|&&number| number != quiz.answer);
                accept(session, Offer::Number(*wrong.unwrap()));
                assert_eq!(session.training.exercise().unwrap().phase(), Phase::Asking);
                accept(session, Offer::Number(quiz.answer));
            }
            None => solve(session, engine),
        }
    }
}

#[test]
fn every_lesson_can_be_played_through_and_is_ticked_at_its_end() {
    let (mut session, engine) = (Session::for_test(None, Duration::ZERO), &mut Engine::new(0));
    for (place, item) in path().enumerate() {
        let PathItem::Lesson(index) = item else { continue };
        assert_eq!(TrainingList::Learn.open(place, &mut session), Some(Destination::Exercise));
        finish_lesson(&mut session, index, engine);
        assert_eq!(
            accept(&mut session, Offer::Leave),
            Some(Destination::Training(TrainingList::Learn))
        );
    }
    assert_eq!(session.storage.profile().lessons_done(), lessons().len());
}

#[test]
fn the_path_leads_from_lessons_to_rungs_and_back_with_one_next_step() {
    let (root, engine) = (tempdir().unwrap(), &mut Engine::new(0));
    let (mut session, learn) = (open(&root), Entry::Training(TrainingList::Learn));
    let mut next = TrainingList::Learn.open(0, &mut session);
    for (place, item) in path().enumerate().take(22) {
        let waiting =
            if place == 0 { "new here?".into() } else { format!("next: {}", item.title()) };
        assert_eq!(learn.status(&open(&root)), Some(waiting));
        assert_eq!(TrainingList::Learn.suggested(&open(&root)), place);
        let rung = match item {
            PathItem::Rung(index) => &rungs()[index],
            PathItem::Lesson(index) => {
                finish_lesson(&mut session, index, engine);
                next = Offer::Next.take(&mut session);
                continue;
            }
        };
        assert_eq!(next.is_none(), rung.choose);
        if rung.choose {
            let starts = engine.solver.verdict(&rung.start) == Verdict::Win;
            let wrong_side = session.answer(Some(!starts));
            let id = arrive(&mut session, wrong_side);
            play_out(&mut session, id, true);
            let over = GameOver::of(&session, id).unwrap();
            assert_eq!(over.notes, [Note::plain(crate::messages::LOST_FROM_START)]);
            assert_eq!(over.choices[0], GameOverChoice::Again);
            GameOverChoice::Again.take(&mut session, id);
            next = session.answer(Some(starts));
        }
        let id = arrive(&mut session, next);
        play_out(&mut session, id, true);
        let over = GameOver::of(&session, id).unwrap();
        assert_eq!(over.choices[0], GameOverChoice::NextStep);
        assert_eq!(over.beat_perfect, rung.goal == Verdict::Win);
        next = GameOverChoice::NextStep.take(&mut session, id);
    }
}

#[test]
fn a_rung_has_no_coach_and_still_counts_in_a_later_run() {
    let root = tempdir().unwrap();
    let mut session = open(&root);
    let destination = TrainingList::Learn.open(place_of(PathItem::Rung(0)), &mut session);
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
    assert_eq!(open(&root).storage.profile().rungs_climbed(), 1);
}
