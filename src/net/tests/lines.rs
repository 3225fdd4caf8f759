//! The lines on the wire, which every release of one version must read alike.

use serde_json::{Value, json};

use super::network::timed;
use crate::game::{Board, Game, Mark, Rule, Seat};
use crate::net::link::keyed_hash;
use crate::net::meeting::HubEvent;
use crate::net::protocol::{Held, Message, SentRecord};
use crate::net::relay::read_event;
use crate::net::{FriendLink, agreement};
use crate::play::{Controller, GameRecord, Setup};

fn record() -> Value {
    json!({
        "id": 7, "board": ["connect4", 42, "normal"], "start": ".".repeat(42), "starter": "x",
        "coach": false, "seat": 1, "moves": [4, 4, 5], "take_backs": 1, "out_of_time": 1,
        "clock": {"control": {"base_ms": 60000, "increment_ms": 1000}, "used_ms": [900, 62000]},
    })
}

#[test]
fn every_message_is_written_as_it_is_read() {
    let receipt = json!({"take_backs": 0, "moves": [38], "resigned": false, "signature": 5});
    for message in [
        json!({"type": "status", "listed": true, "offer": null}),
        json!({"type": "activity", "doing": "playing", "board": ["notakto", 27, "normal"], "with": [9, 1]}),
        json!({"type": "challenge", "game": record()}),
        json!({"type": "start", "id": 7}),
        json!({"type": "withdraw", "id": 7}),
        json!({"type": "state", "game": record(), "held": "saved", "signature": u64::MAX, "receipt": receipt}),
        json!({"type": "game", "id": 7, "event": {"propose": ["take_back", [0, 3]]}}),
        json!({"type": "game", "id": 7, "event": "leave"}),
        json!({"type": "ping"}),
    ] {
        let mut later = message.clone();
        later["from_a_later_release"] = json!([1]);
        let written = Message::read(&later.to_string()).unwrap().line();
        assert_eq!(serde_json::from_str::<Value>(&written).unwrap(), message);
    }
}

#[test]
fn a_record_against_the_rules_is_no_message() {
    for (field, value) in [
        ("moves", json!([8])),
        ("moves", json!([1, 1, 1, 1, 1, 1, 1])),
        ("moves", json!([1, 2, 1, 2, 1, 2, 1])),
        ("start", json!(format!("x{}", ".".repeat(41)))),
        ("start", json!(".".repeat(9))),
        ("board", json!(["connect4", 42, "misere"])),
        ("seat", json!(2)),
        ("resigned", json!(0)),
        ("clock", json!(null)),
    ] {
        let mut game = record();
        game[field] = value;
        assert!(
            Message::read(&json!({"type": "show", "game": game}).to_string()).is_err(),
            "{game}"
        );
    }
}

#[test]
fn any_game_from_any_position_survives_the_wire_and_fits_a_line() {
    let boards =
        Game::ALL.into_iter().flat_map(|game| Rule::ALL.map(|rule| Board::all(game, rule)));
    for board in boards.flatten() {
        for start in
            crate::testing::sampled(board, 1, 0).into_iter().filter(|it| it.outcome().is_none())
        {
            let starter = board.own_mark(Mark::O, Seat::First).unwrap_or(Mark::X);
            let setup =
                Setup { starter, ..Setup::new(start, Seat::Second, Controller::Friend("".into())) };
            let mut record = timed(GameRecord::new(setup), "1440+3600");
            // As long a game as comes easily.
            while let Some((cell, _)) =
                record.position().children().min_by_key(|it| it.1.outcome().is_some())
            {
                record.timeline.play(cell).unwrap();
            }
            let line = Message::State(agreement::state(
                &record,
                &FriendLink::unsigned(0, None),
                Held::Open,
            ))
            .line();
            let Ok(Message::State(state)) = Message::read(&line) else { panic!("{line}") };
            assert_eq!((state.game, line.len() <= 1024), (SentRecord::of(&record), true));
        }
    }
}

#[test]
fn names_from_a_relay_are_made_printable() {
    let event = read_event(r#"{"logins":[[9,"\u001b]0;x\u0007"]]}"#);
    let Some(HubEvent::Logins(logins)) = event else { panic!() };
    assert!(!logins[0].1.contains(char::is_control));
}

#[test]
fn a_signature_that_was_saved_is_still_known() {
    assert_eq!(keyed_hash(1, b"trebles"), 0xa6c6_62fd_c02f_7adf);
}
