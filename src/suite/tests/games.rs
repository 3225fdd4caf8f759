//! Live games, their saves and their statistics.

use super::*;
use crate::game::Cell;
use crate::play::Accuracy;
use crate::testing::spelt;

/// Two players on the strip of 9.
fn strip(suite: &mut Suite, moves: &[usize]) -> GameId {
    let id = begin(suite, Choices::new(Game::Treblecross).setup());
    place(suite, id, moves);
    id
}

/// The moves of the game that Continue leads to.
fn line(suite: &Suite) -> Option<Vec<Cell>> {
    Some(suite.game(suite.resumable()?)?.timeline().line().to_vec())
}

fn resume(suite: &mut Suite) -> GameId {
    let destination = suite.resumable().map(|id| suite.resume(id));
    arrive(suite, destination)
}

fn delete(suite: &mut Suite, index: usize) {
    suite.read_history();
    suite.propose_deleting(index);
    suite.answer(Some(true));
}

#[test]
fn a_game_comes_back_with_its_redo_line() {
    let root = tempdir().unwrap();
    let mut suite = open(&root);
    let id = strip(&mut suite, &[0, 4, 8]);
    act(&mut suite, id, Command::Undo);
    let (later, game) = (open(&root), suite.game(id).unwrap());
    let again = later.game(later.resumable().unwrap()).unwrap();
    assert_eq!((again.setup(), again.timeline()), (game.setup(), game.timeline()));
    assert!(again.aided());
}

#[test]
fn a_game_with_no_move_of_the_players_is_not_stored_and_hides_no_other() {
    let root = tempdir().unwrap();
    let mut suite = open(&root);
    strip(&mut suite, &[4]);
    let untouched = begin(&mut suite, Choices::new(Game::TicTacToe).setup());
    assert_eq!(suite.game(untouched).unwrap().timeline().line().len(), 1);
    assert_eq!(line(&suite), Some(cells(&[4])));

    let finished = strip(&mut suite, &[0, 1, 2]);
    suite.follow(finished, Sequel::Review);
    let destination = suite.retry();
    let retried = arrive(&mut suite, destination);
    assert_eq!([line(&suite), line(&open(&root))], [Some(cells(&[4])), Some(cells(&[4]))]);
    assert_eq!(history(&root).games.len(), 2);

    place(&mut suite, retried, &[8]);
    assert_eq!((line(&open(&root)), history(&root).games.len()), (Some(cells(&[0, 1, 8])), 3));
}

#[test]
fn two_copies_that_continue_one_game_both_keep_theirs() {
    let root = tempdir().unwrap();
    strip(&mut open(&root), &[0]);
    let mut copies = [open(&root), open(&root)].map(|mut suite| (resume(&mut suite), suite));
    copies.iter_mut().for_each(|(id, suite)| place(suite, *id, &[1]));
    assert_eq!(history(&root).games.len(), 2);
    copies.iter_mut().for_each(|(id, suite)| place(suite, *id, &[2]));
    assert_eq!((history(&root).stats.games(), line(&open(&root))), (2, None));
}

#[test]
fn a_game_finished_again_in_a_later_run_keeps_its_first_result() {
    let root = tempdir().unwrap();
    let mut suite = open(&root);
    let id = strip(&mut suite, &[0, 1, 2]);
    let first = history(&root).games;
    act(&mut suite, id, Command::Undo);

    let mut suite = open(&root);
    let id = resume(&mut suite);
    place(&mut suite, id, &[8, 2]);
    assert_eq!((history(&root).games, line(&suite)), (first, None));
}

#[test]
fn a_game_finished_again_after_its_result_was_deleted_is_stored_once() {
    for in_a_later_run in [false, true] {
        let root = tempdir().unwrap();
        let mut suite = open(&root);
        strip(&mut suite, &[3, 4, 5]);
        let id = strip(&mut suite, &[0, 1, 2]);
        act(&mut suite, id, Command::Undo);
        delete(&mut suite, 1);
        assert_eq!(history(&root).stats.games(), 1);

        let mut suite = if in_a_later_run { open(&root) } else { suite };
        let id = resume(&mut suite);
        for _ in 0..2 {
            place(&mut suite, id, &[2]);
            assert_eq!((history(&root).games.len(), history(&root).stats.games()), (2, 2));
            act(&mut suite, id, Command::Undo);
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
    let mut suite = open(&root);
    for aid in [Command::Tip, Command::Values, Command::Undo, Command::Auto, Command::Redo] {
        let id = strip(&mut suite, &[0, 1]);
        act(&mut suite, id, aid);
        place(&mut suite, id, &[1, 2]);
    }
    let stats = history(&root).stats;
    assert_eq!((stats.games(), stats.aided(), stats.judged), (5, 4, 2));
}

#[test]
fn games_from_a_position_stay_out_of_streaks() {
    let root = tempdir().unwrap();
    let mut suite = open(&root);
    for start in [".......", "xx.....", "x..x..x", "......."] {
        let id = begin(
            &mut suite,
            Setup::against_perfect(spelt(Game::Treblecross, Rule::Normal, start)),
        );
        play_out(&mut suite, id, true);
    }
    let stats = history(&root).stats;
    let set = stats.total(|group| group.set);
    assert_eq!((stats.games(), set.wins, set.losses), (4, 1, 1));
    assert_eq!([stats.wins.current, stats.wins.best, stats.unbeaten.current], [2, 2, 2]);
}

#[test]
fn a_deep_game_is_stored_with_its_accuracy_even_if_it_was_continued() {
    let root = tempdir().unwrap();
    let start = Board::new(Game::TicTacToe, 16, Rule::Normal).unwrap().empty();
    let mut suite = open(&root);
    let id = begin(&mut suite, Setup::new(start, Seat::First, Controller::Local));
    place(&mut suite, id, &[0, 4, 1, 5]);
    let mut suite = open(&root);
    let id = resume(&mut suite);
    place(&mut suite, id, &[2, 6, 3]);

    let (saved, mut solver) = (history(&root).games.remove(0), Engine::new(0).solver);
    let afresh = Accuracy::of(&saved.setup, &saved.timeline, |_, at| Some(solver.verdict(at)));
    assert_eq!((saved.accuracy, afresh.judged), (Some(afresh), 7));
}

#[test]
fn deleted_games_stay_deleted() {
    let root = tempdir().unwrap();
    let mut suite = open(&root);
    for moves in [&[8][..], &[0, 1, 2], &[4]] {
        strip(&mut suite, moves);
    }
    delete(&mut suite, 0);
    delete(&mut suite, 0);
    assert_eq!((line(&suite), history(&root).games.len()), (Some(cells(&[8])), 1));
}

#[test]
fn the_game_that_was_asked_about_is_deleted_even_if_the_list_has_moved() {
    let root = tempdir().unwrap();
    let mut suite = open(&root);
    strip(&mut suite, &[0, 1, 2]);
    suite.read_history();
    suite.propose_deleting(0);
    strip(&mut open(&root), &[4]);
    suite.read_history();
    suite.answer(Some(true));
    assert_eq!((line(&open(&root)), history(&root).games.len()), (Some(cells(&[4])), 1));
}

#[test]
fn an_answer_to_an_old_request_is_dropped() {
    let (root, pause, now) = (tempdir().unwrap(), Duration::from_secs(1), Instant::now());
    let mut suite = open_with(&root, Tempo { pause, waits: true }, |_| {});
    let start = Board::nearest(Game::Treblecross, 30, Rule::Normal).empty();
    let id = begin(&mut suite, Setup::against_perfect(start));
    let mut after = |commands: &[Command], pauses: u32| {
        commands.iter().for_each(|&command| suite.act(id, command));
        suite.attend(Some(Focus::Game(id)), now + pause * pauses);
        suite.game(id).unwrap().timeline().played().to_vec()
    };
    let [first, second] = [0, 29].map(|cell| Command::Place(Cell::new(cell)));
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
fn the_command_of_a_saved_program_is_confirmed_before_it_runs() {
    let root = tempdir().unwrap();
    let trace = root.path().join("ran");
    let command = format!("sh -c 'touch \"$0\"; echo 8' '{}'", trace.display());
    let start = Board::usual(Game::Treblecross).empty();
    let mut suite = open(&root);
    let id = begin(&mut suite, Setup::new(start, Seat::First, Controller::Program(command.into())));
    assert_eq!(suite.prompt(), None, "it was typed for this run");
    suite.act(id, Command::Place(Cell::new(0)));

    let mut suite = open(&root);
    for no in [Some(false), None] {
        resume(&mut suite);
        let prompt = suite.prompt().unwrap();
        assert!(prompt.text.contains("sh -c") && prompt.suggested.is_none());
        assert_eq!((suite.answer(no), trace.exists()), (Some(Destination::Menu), false));
    }
    let id = resume(&mut suite);
    suite.answer(Some(true));
    look(&mut suite, Focus::Game(id));
    assert_eq!((line(&suite), trace.exists()), (Some(cells(&[0, 8])), true));

    // Its second 8 is a forfeit, and a retry from the review of that is asked about too.
    place(&mut suite, id, &[4]);
    let mut suite = open(&root);
    suite.read_history();
    assert_eq!(suite.open_record(0), Some(Destination::Review));
    let destination = suite.retry();
    arrive(&mut suite, destination);
    assert!(suite.prompt().is_some());
}
