//! Every kind of game comes back as itself, in the oldest format that holds all of it.

use serde_json::{Value, json};

use super::*;
use crate::game::{Board, Mark, Rule, Seat};
use crate::play::{Accuracy, Controller, ForfeitCause, Level};
use crate::testing::{sampled, spelt};

/// The format in which `saved` is written, once it is known to read back whole.
#[track_caller]
fn format(saved: &Saved) -> u64 {
    let line = saved.encode().unwrap();
    assert_eq!(&Saved::decode(&line).unwrap(), saved);
    serde_json::from_slice::<Value>(&line).unwrap()["version"].as_u64().unwrap()
}

fn boards() -> impl Iterator<Item = Board> {
    let all = Game::ALL.into_iter().flat_map(|game| Rule::ALL.map(|rule| Board::all(game, rule)));
    all.flatten().filter(|board| board.size() <= 30 || board.size() % 9 == 0)
}

#[test]
fn only_what_the_first_release_played_is_written_in_format_1() {
    for board in boards() {
        let was_released = board.game() == Game::Treblecross
            || (board.game() == Game::TicTacToe && board.size() == 9);
        for (two_players, computer_starts) in [(true, false), (false, false), (false, true)] {
            let setup = Choices { board, two_players, computer_starts, level: Level::Hard }.setup();
            let saved = Saved { aided: true, ..saved_from(setup, 1, &[0, 1]) };
            assert_eq!(format(&saved), if was_released { 1 } else { 2 }, "{board:?}");
        }
    }
}

#[test]
fn whatever_the_first_release_would_misread_is_written_in_format_2() {
    let plain = saved(1, &[0], &[]);
    let (setup, start) = (plain.setup.clone(), plain.setup.start);
    let setups = [
        Setup { start: spelt(Game::Treblecross, Rule::Normal, "....x...."), ..setup.clone() },
        Setup::new(start, Seat::First, Controller::Program("python3 'my bot.py'".into())),
        Setup::new(start, Seat::Second, Controller::Friend("ada".into())),
        Setup { coach: false, ..setup.clone() },
        Setup { rung: Some("strip-11".into()), ..setup.clone() },
        setup.swapped(),
    ];
    for setup in setups {
        assert_eq!(format(&saved_from(setup, 1, &[0])), 2);
    }
    use ForfeitCause::*;
    let causes = [Unstarted, Late, Failed, Flooded, NoAnswer, Illegal];
    let forfeits = causes.map(|cause| Ending::Forfeit(Seat::Second, cause));
    for ending in forfeits.into_iter().chain(Seat::BOTH.map(Ending::Resigned)) {
        assert_eq!(format(&Saved { ending: Some(ending), ..plain.clone() }), 2);
    }
}

#[test]
fn any_start_comes_back_with_the_same_marks_and_turn() {
    for start in boards().flat_map(|board| sampled(board, 2, 1)) {
        for starter in [Mark::X, Mark::O] {
            let setup = Setup { starter, ..Setup::against_perfect(start) };
            assert_eq!(format(&saved_from(setup, 1, &[])), 2);
        }
    }
}

#[test]
fn a_bond_a_standing_and_a_redo_line_come_back() {
    let key = "0123456789abcdef";
    let bond =
        json!({"game": key, "uid": 7, "login": "ada", "referee": true, "coach": true, "key": key});
    let start = saved(1, &[], &[]).setup.start;
    let setup = Setup::new(start, Seat::First, Controller::Friend("ada".into()));
    let bond = Some(serde_json::from_value(bond).unwrap());
    assert_eq!(format(&Saved { bond, ..saved_from(setup, 1, &[0]) }), 2);
    for standing in [FirstResult::Counted, FirstResult::CountedAs(id(1))] {
        let mut saved = Saved { standing, ..saved(3, &[0, 4, 8], &[2]) };
        saved.timeline.seek(1);
        assert_eq!(format(&saved), 1);
    }
}

#[test]
fn a_deep_game_is_never_judged_again() {
    let board = Board::new(Game::TicTacToe, 30, Rule::Normal).unwrap();
    let setup = Choices { board, two_players: true, ..Choices::new(Game::TicTacToe) }.setup();
    let unjudged = saved_from(setup, 1, &[0, 6, 1, 7, 2, 8, 3]);
    let judged = Saved { accuracy: Some(Accuracy { kept: 1, judged: 7 }), ..unjudged.clone() };
    assert_eq!(format(&judged), 2);
    let stats = Stats::of(&[judged, unjudged]);
    assert_eq!((stats.games(), stats.kept, stats.judged), (2, 1, 7));
}
