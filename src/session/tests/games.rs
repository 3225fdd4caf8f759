//! Live games, their saves and their statistics.

use super::*;
use crate::game::Cell;
use crate::play::Accuracy;
use crate::testing::spelt;

/// Two players on the strip of 9.
fn strip(session: &mut Session, moves: &[usize]) -> GameHandle {
    let id = begin(session, Choices::new(Game::Treblecross).setup());
    place(session, id, moves);
    id
}

/// The moves of the game that Continue leads to.
fn line(session: &Session) -> Option<Vec<Cell>> {
    Some(session.games.get(session.games.resumable()?)?.timeline().line().to_vec())
}

fn resume(session: &mut Session) -> GameHandle {
    let destination = session.games.resumable().map(|id| session.resume(id));
    arrive(session, destination)
}

fn delete(session: &mut Session, index: usize) {
    session.storage.read_history();
    session.propose_deleting(index);
    session.answer(Some(true));
}

#[test]
fn a_game_comes_back_with_its_redo_line() {
    let root = tempdir().unwrap();
    let mut session = open(&root);
    let id = strip(&mut session, &[0, 4, 8]);
    act(&mut session, id, Command::Undo);
    let (later, game) = (open(&root), session.games.get(id).unwrap());
    let again = later.games.get(later.games.resumable().unwrap()).unwrap();
    assert_eq!((again.setup(), again.timeline()), (game.setup(), game.timeline()));
    assert!(again.record().aided);
}

#[test]
fn a_game_with_no_move_of_the_players_is_not_stored_and_hides_no_other() {
    let root = tempdir().unwrap();
    let mut session = open(&root);
    strip(&mut session, &[4]);
    let untouched = begin(&mut session, Choices::new(Game::TicTacToe).setup());
    assert_eq!(session.games.get(untouched).unwrap().timeline().line().len(), 1);
    assert_eq!(line(&session), Some(cells(&[4])));

    let finished = strip(&mut session, &[0, 1, 2]);
    GameOverChoice::Review.take(&mut session, finished);
    let destination = ReviewAction::Retry.take(&mut session);
    let retried = arrive(&mut session, destination);
    assert_eq!([line(&session), line(&open(&root))], [Some(cells(&[4])), Some(cells(&[4]))]);
    assert_eq!(history(&root).games.len(), 2);

    place(&mut session, retried, &[8]);
    assert_eq!((line(&open(&root)), history(&root).games.len()), (Some(cells(&[0, 1, 8])), 3));
}

#[test]
fn two_copies_that_continue_one_game_both_keep_theirs() {
    let root = tempdir().unwrap();
    strip(&mut open(&root), &[0]);
    let mut copies = [open(&root), open(&root)].map(|mut session| (resume(&mut session), session));
    copies.iter_mut().for_each(|(id, session)| place(session, *id, &[1]));
    assert_eq!(history(&root).games.len(), 2);
    copies.iter_mut().for_each(|(id, session)| place(session, *id, &[2]));
    assert_eq!((history(&root).stats.games(), line(&open(&root))), (2, None));
}

#[test]
fn a_game_finished_again_in_a_later_run_keeps_its_first_result() {
    let root = tempdir().unwrap();
    let mut session = open(&root);
    let id = strip(&mut session, &[0, 1, 2]);
    let first = history(&root).games;
    act(&mut session, id, Command::Undo);

    let mut session = open(&root);
    let id = resume(&mut session);
    place(&mut session, id, &[8, 2]);
    assert_eq!((history(&root).games, line(&session)), (first, None));
}

#[test]
fn a_game_finished_again_after_its_result_was_deleted_is_stored_once() {
    for in_a_later_run in [false, true] {
        let root = tempdir().unwrap();
        let mut session = open(&root);
        strip(&mut session, &[3, 4, 5]);
        let id = strip(&mut session, &[0, 1, 2]);
        act(&mut session, id, Command::Undo);
        delete(&mut session, 1);
        assert_eq!(history(&root).stats.games(), 1);

        let mut session = if in_a_later_run { open(&root) } else { session };
        let id = resume(&mut session);
        for _ in 0..2 {
            place(&mut session, id, &[2]);
            assert_eq!((history(&root).games.len(), history(&root).stats.games()), (2, 2));
            act(&mut session, id, Command::Undo);
        }
    }
}

#[test]
fn the_game_played_last_is_continued_whatever_an_earlier_clock_said() {
    for ahead in [DAY / 2, 5 * DAY] {
        let (root, now) = (tempdir().unwrap(), CLOCK.get());
        CLOCK.set(now + ahead);
        strip(&mut open(&root), &[0]);
        // The file's own time comes from the same fast clock.
        let save = std::fs::read_dir(root.path().join("games")).unwrap().next().unwrap().unwrap();
        let file = std::fs::File::options().write(true).open(save.path()).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + Duration::from_millis(now + ahead)).unwrap();

        CLOCK.set(now);
        assert_eq!(line(&open(&root)), Some(cells(&[0])));
        strip(&mut open(&root), &[4]);
        assert_eq!(line(&open(&root)), Some(cells(&[4])));
    }
}

#[test]
fn aided_games_are_counted_apart() {
    let root = tempdir().unwrap();
    let mut session = open(&root);
    for aid in [Command::Tip, Command::Values, Command::Undo, Command::Auto, Command::Redo] {
        let id = strip(&mut session, &[0, 1]);
        act(&mut session, id, aid);
        place(&mut session, id, &[1, 2]);
    }
    let stats = history(&root).stats;
    assert_eq!((stats.games(), stats.aided(), stats.judged), (5, 4, 2));
}

#[test]
fn games_from_a_position_stay_out_of_streaks() {
    let root = tempdir().unwrap();
    let mut session = open(&root);
    for start in [".......", "xx.....", "x..x..x", "......."] {
        let id = begin(
            &mut session,
            Setup::against_perfect(spelt(Game::Treblecross, Rule::Normal, start)),
        );
        play_out(&mut session, id, true);
    }
    let stats = history(&root).stats;
    let set = stats.total(|group| group.from_position);
    assert_eq!((stats.games(), set.wins, set.losses), (4, 1, 1));
    assert_eq!([stats.wins.current, stats.wins.best, stats.unbeaten.current], [2, 2, 2]);
}

#[test]
fn a_deep_game_is_stored_with_its_accuracy_even_if_it_was_continued() {
    let root = tempdir().unwrap();
    let start = Board::new(Game::TicTacToe, 16, Rule::Normal).unwrap().empty();
    let mut session = open(&root);
    let id = begin(&mut session, Setup::new(start, Seat::First, Controller::Local));
    place(&mut session, id, &[0, 4, 1, 5]);
    let mut session = open(&root);
    let id = resume(&mut session);
    place(&mut session, id, &[2, 6, 3]);

    let (saved, mut solver) = (history(&root).games.remove(0), Engine::new(0).solver);
    let afresh =
        Accuracy::of(&saved.record.setup, &saved.record.timeline, |_, at| Some(solver.verdict(at)));
    assert_eq!((saved.accuracy, afresh.judged), (Some(afresh), 7));
}

#[test]
fn deleted_games_stay_deleted() {
    let root = tempdir().unwrap();
    let mut session = open(&root);
    for moves in [&[8][..], &[0, 1, 2], &[4]] {
        strip(&mut session, moves);
    }
    delete(&mut session, 0);
    delete(&mut session, 0);
    assert_eq!((line(&session), history(&root).games.len()), (Some(cells(&[8])), 1));
}

#[test]
fn the_game_that_was_asked_about_is_deleted_even_if_the_list_has_moved() {
    let root = tempdir().unwrap();
    let mut session = open(&root);
    strip(&mut session, &[0, 1, 2]);
    session.storage.read_history();
    session.propose_deleting(0);
    strip(&mut open(&root), &[4]);
    session.storage.read_history();
    session.answer(Some(true));
    assert_eq!((line(&open(&root)), history(&root).games.len()), (Some(cells(&[4])), 1));
}

#[test]
fn the_next_level_is_offered_after_three_wins_even_in_separate_runs() {
    let root = tempdir().unwrap();
    // Whoever starts on three cells makes the third mark.
    let start = Position::treblecross(3, Rule::Normal).unwrap();
    for wins in 1..=3 {
        let mut session = open(&root);
        let id =
            begin(&mut session, Setup::new(start, Seat::First, Controller::Engine(Level::Easy)));
        play_out(&mut session, id, false);
        let choices = GameOver::of(&session, id).unwrap().choices;
        assert_eq!(choices.contains(&GameOverChoice::NextLevel), wins == 3);
        if wins == 3 {
            let destination = GameOverChoice::NextLevel.take(&mut session, id);
            let next = arrive(&mut session, destination);
            let setup = session.games.get(next).unwrap().setup();
            assert_eq!(
                (setup.start, setup.opponent()),
                (start, &Controller::Engine(Level::Medium))
            );
        }
    }
}

#[test]
fn an_answer_to_an_old_request_is_dropped() {
    let (root, pause, now) = (tempdir().unwrap(), Duration::from_secs(1), Instant::now());
    let mut session = open_with(&root, Pacing { pause, waits: true }, |_| {});
    let start = Board::nearest(Game::Treblecross, 30, Rule::Normal).empty();
    let id = begin(&mut session, Setup::against_perfect(start));
    let mut after = |commands: &[Command], pauses: u32| {
        commands.iter().for_each(|&command| session.act(id, command));
        session.handle_events(Some(Focus::Game(id)), now + pause * pauses);
        session.games.get(id).unwrap().timeline().played().to_vec()
    };
    let [first, second] = [0, 29].map(|cell| Command::Place(crate::game::MoveName::new(cell)));
    // The reply is asked for at once, and held back for the pause.
    assert_eq!(after(&[first], 0), cells(&[0]));
    assert_eq!(after(&[Command::Undo], 1), []);
    assert_eq!(after(&[first], 2), cells(&[0]));
    assert_eq!(after(&[Command::Undo, second], 3), cells(&[29]));
    let replied = after(&[], 4);

    let mut solver = Engine::new(0).solver;
    let reply = *solver.analyse(&start.play(replied[0]).unwrap()).of(replied[1]).unwrap();
    assert_eq!(reply.verdict(), crate::solver::Verdict::Win);
}

#[cfg(unix)]
#[test]
fn the_command_of_a_saved_program_is_confirmed_and_then_runs_confined() {
    let root = tempdir().unwrap();
    let trace = root.path().join("ran");
    let command = format!("sh -c 'touch \"$0\"; echo 8' '{}'", trace.display());
    let start = Board::usual(Game::Treblecross).empty();
    let mut session = open(&root);
    let id =
        begin(&mut session, Setup::new(start, Seat::First, Controller::Program(command.into())));
    assert_eq!(session.prompt(), None, "it was typed for this run");
    session.act(id, Command::Place(crate::game::MoveName::new(0)));

    let mut session = open(&root);
    for no in [Some(false), None] {
        resume(&mut session);
        let prompt = session.prompt().unwrap();
        assert!(prompt.text.contains("sh -c") && prompt.suggested.is_none());
        assert_eq!((session.answer(no), trace.exists()), (Some(Destination::Menu), false));
    }
    let id = resume(&mut session);
    session.answer(Some(true));
    look(&mut session, Focus::Game(id));
    assert_eq!((line(&session), trace.exists()), (Some(cells(&[0, 8])), true));

    // Its second 8 is a forfeit, and a retry from the review of that is asked about too.
    place(&mut session, id, &[4]);
    let mut session = open(&root);
    session.storage.read_history();
    assert_eq!(session.open_saved(0), Some(Destination::Review));
    let destination = ReviewAction::Retry.take(&mut session);
    arrive(&mut session, destination);
    assert!(session.prompt().is_some());
}
