//! Every kind of game comes back as itself.

use super::*;
use crate::game::{Mark, Rule};
use crate::play::{Accuracy, ForfeitCause, Level};
use crate::testing::{sampled, spelt};

#[track_caller]
fn assert_comes_back(saved: &Saved) {
    assert_eq!(&Saved::decode(&saved.encode().unwrap()).unwrap(), saved);
}

fn boards() -> impl Iterator<Item = Board> {
    let all = Game::ALL.into_iter().flat_map(|game| Rule::ALL.map(|rule| Board::all(game, rule)));
    all.flatten().filter(|board| board.size() <= 42 || board.size() % 9 == 0)
}

#[test]
fn a_game_on_any_board_comes_back() {
    for board in boards() {
        let moves: Vec<_> = board.empty().moves().take(2).map(|cell| cell.index()).collect();
        for (two_players, computer_starts) in [(true, false), (false, false), (false, true)] {
            let setup = Choices { board, two_players, computer_starts, level: Level::Hard }.setup();
            let mut saved = saved_from(setup, 1, &moves);
            (saved.record.aided, saved.record.id) = (true, GameId(u64::MAX));
            assert_comes_back(&saved);
        }
    }
}

#[test]
fn every_level_comes_back_in_a_game_and_in_the_choices() {
    for &level in <Level as strum::VariantArray>::VARIANTS {
        let choices = Choices { level, ..Choices::new(Game::ConnectFour) };
        assert_comes_back(&saved_from(choices.setup(), 1, &[38]));
        let mut profile = Profile::default();
        profile.apply(&Change::Choices(choices));
        assert_eq!(profile.choices(Game::ConnectFour), Some(choices));
    }
}

#[test]
fn connect_four_is_stored_by_its_columns() {
    let saved = saved_from(Choices::new(Game::ConnectFour).setup(), 1, &[38, 31, 39]);
    assert!(text(&saved).contains(r#""moves":[4,4,5]"#), "{}", text(&saved));
}

#[test]
fn any_players_and_any_ending_come_back() {
    let plain = saved(1, &[0], &[]);
    let (setup, start) = (plain.record.setup.clone(), plain.record.setup.start);
    let setups = [
        Setup { start: spelt(Game::Treblecross, Rule::Normal, "....x...."), ..setup.clone() },
        Setup::new(start, Seat::First, Controller::Program("python3 'my bot.py'".into())),
        Setup::new(start, Seat::Second, Controller::Friend("ada".into())),
        Setup { coach: false, ..setup.clone() },
        Setup { rung: Some("strip-11".into()), ..setup.clone() },
        setup.swapped(),
    ];
    for setup in setups {
        assert_comes_back(&saved_from(setup, 1, &[0]));
    }
    use ForfeitCause::*;
    let causes = [Unstarted, Late, Failed, Flooded, NoAnswer, Illegal];
    let forfeits = causes.map(|cause| Ending::Forfeit(Seat::Second, cause));
    let others = [Seat::BOTH.map(Ending::Resigned), Seat::BOTH.map(Ending::Time)].concat();
    for ending in forfeits.into_iter().chain(others) {
        let mut saved = plain.clone();
        saved.record.conceded = Some(ending);
        assert_comes_back(&saved);
    }
}

#[test]
fn any_start_comes_back_with_the_same_marks_and_turn() {
    for start in boards().flat_map(|board| sampled(board, 2, 1)) {
        for starter in [Mark::X, Mark::O] {
            let setup = Setup { starter, ..Setup::against_perfect(start) };
            assert_comes_back(&saved_from(setup, 1, &[]));
        }
    }
}

#[test]
fn a_link_a_first_result_and_a_redo_line_come_back() {
    assert_comes_back(&saved_with_friend(5, 1, &[0]));
    for first_result in [FirstResult::Counted, FirstResult::CountedAs(id(1))] {
        let mut saved = Saved { first_result, ..saved(3, &[0, 4, 8], &[2]) };
        saved.record.timeline.seek(1);
        assert_comes_back(&saved);
    }
}

#[test]
fn a_slow_game_is_never_judged_again() {
    let board = Board::new(Game::TicTacToe, 30, Rule::Normal).unwrap();
    let setup = Choices { board, two_players: true, ..Choices::new(Game::TicTacToe) }.setup();
    let unjudged = saved_from(setup, 1, &[0, 6, 1, 7, 2, 8, 3]);
    let judged = Saved { accuracy: Some(Accuracy { kept: 1, judged: 7 }), ..unjudged.clone() };
    assert_comes_back(&judged);
    let stats = Stats::of(&[judged, unjudged]);
    assert_eq!((stats.games(), stats.kept, stats.judged), (2, 1, 7));
}

#[test]
fn a_game_with_a_friend_stands_once_however_many_terminals_saved_it() {
    let root = tempdir().unwrap();
    let mut store = store(root.path());
    let saves = [
        saved_with_friend(5, 1, &[0, 1, 2]),
        saved_with_friend(5, 2, &[0, 4, 1, 2]),
        saved_with_friend(5, 3, &[0]),
        saved_with_friend(6, 4, &[0]),
        saved_with_friend(6, 5, &[0, 4]),
    ];
    assert_eq!(run(&mut store, saves.map(|saved| Job::Save(Box::new(saved)))), None);
    assert_eq!(times(&store), [5, 2]);

    let finished = store.history().games.remove(1);
    assert_eq!(run(&mut store, [Job::DeleteFinished(Box::new(finished))]), None);
    assert_eq!(times(&store), [5], "no earlier copy comes to light");
}
