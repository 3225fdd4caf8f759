//! The lines on the wire, which are a promise.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::game::{Board, Game, Mark, Rule, Seat};
use crate::net::bond::{Token, is_host};
use crate::net::meeting::{HubEvent, HubOrder};
use crate::net::relay::{next_line, read_event, write_order};
use crate::net::shared::Story;
use crate::net::wire::{Agreement, GameState, Message, Presence, Proof, Talk, Unread};
use crate::net::{CoachUse, FriendLink, Proposal};
use crate::testing::cells;

const ID: Token = Token(0xab);

/// Every kind of line, and what it means. `ID` stands for that token.
fn promised() -> Vec<(String, Message)> {
    use Message::*;
    let board = Board::usual(crate::game::Game::TicTacToe);
    let start = board.empty().play_all(cells(&[4])).unwrap();
    let setup = Agreement { start, starter: Mark::O, coach: true, referee: Seat::Second };
    let course = || Story { moves: cells(&[0, 8]), resigned: Some(Seat::First) };
    let proof = Proof { undone: 2, seal: ID };
    let state = GameState { setup, course: course(), proof, watchers: 3, guest_away: false };
    let playing = self::Presence::Playing { referee: true, uid: 1000, copy: ID, board };
    let game = |talk| Message::Game(ID, talk);
    let all = [
        ("trebles 1 ID 0000000000000001", Hello { copy: ID, door: Token(1) }),
        ("busy", Presence(self::Presence::Busy)),
        ("waiting", Presence(self::Presence::Waiting)),
        ("playing referee 1000 ID tictactoe 9 normal", Presence(playing)),
        ("challenge ID tictactoe 9 normal ....o.... o 1 second", Challenge(ID, setup)),
        ("accept ID", Accept(ID)),
        ("decline ID", Decline(ID)),
        ("withdraw ID", Withdraw(ID)),
        ("watch", Watch),
        ("unwatch", Unwatch),
        ("ping", Ping),
        ("pong", Pong),
        ("pause", Pause),
        ("bye", Bye),
        (
            "game ID state tictactoe 9 normal ....o.... o 1 second 0,8 first 2 ID 3 0",
            game(Talk::State(state)),
        ),
        ("game ID seek guest 1", game(Talk::Seek { referee: false, fresh: true })),
        (
            "game ID rejoin 0,8 first 2 ID 0",
            game(Talk::Rejoin { course: course(), proof, fresh: false }),
        ),
        ("game ID over - - 2 ID", game(Talk::Over(Story::default(), proof))),
        ("game ID move 0,8", game(Talk::Move(cells(&[0, 8])))),
        ("game ID ask takeback 0", game(Talk::Ask(Proposal::TakeBack, cells(&[0])))),
        ("game ID answer rematch - 1", game(Talk::Answer(Proposal::Rematch, vec![], true))),
        ("game ID resign", game(Talk::Resign)),
        ("game ID coach first tip", game(Talk::Coach(Seat::First, CoachUse::Tip))),
        ("game ID coach second values", game(Talk::Coach(Seat::Second, CoachUse::Values))),
        ("game ID coach first move", game(Talk::Coach(Seat::First, CoachUse::Move))),
        ("game ID leave", game(Talk::Leave)),
        ("game ID replaced", game(Talk::Replaced)),
    ];
    all.map(|(line, message)| (line.replace("ID", "00000000000000ab"), message)).into()
}

fn check<S: Strategy>(cases: u32, inputs: S, test: impl Fn(S::Value)) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let run = |input| {
        test(input);
        Ok(())
    };
    runner.run(&inputs, run).unwrap();
}

#[test]
fn every_line_is_written_and_read_as_promised() {
    for (line, message) in promised() {
        assert_eq!(message.to_string(), line);
        assert_eq!(line.parse().as_ref(), Ok(&message));
        assert_eq!(format!("{line} from a later release").parse(), Ok(message));
        if let Some((shorter, _)) = line.rsplit_once(' ') {
            assert_eq!(shorter.parse::<Message>(), Err(Unread::Junk), "{shorter}");
        }
    }
}

#[test]
fn what_a_later_release_may_say_is_told_from_junk() {
    for (line, why) in [
        ("trebles 2", Unread::OtherVersion),
        ("wave", Unread::UnknownVerb),
        ("game ID draw", Unread::UnknownVerb),
        ("challenge ID gomoku 225 normal", Unread::UnknownBoard(ID)),
        ("challenge ID treblecross 100 normal", Unread::UnknownBoard(ID)),
        ("", Unread::Junk),
        ("accept ../../etc/passwd", Unread::Junk),
        ("challenge ID treblecross 4 normal xxx. x 0 first", Unread::Junk),
        ("challenge ID treblecross 4 normal ... x 0 first", Unread::Junk),
        ("challenge ID tictactoe 9 normal xx....... x 0 first", Unread::Junk),
        ("game ID state treblecross 3 normal ... x 0 first 1,1 - 0 ID 0 0", Unread::Junk),
        ("game ID state treblecross 3 normal ... x 0 first 0,1,2 first 0 ID 0 0", Unread::Junk),
        ("game ID move 256", Unread::Junk),
    ] {
        assert_eq!(line.replace("ID", &ID.to_string()).parse::<Message>(), Err(why), "{line}");
    }
}

#[test]
fn any_game_from_any_position_survives_the_wire() {
    let rules = |game| Rule::ALL.into_iter().flat_map(move |rule| Board::all(game, rule));
    let boards = |game| prop::sample::select(rules(game).collect::<Vec<_>>());
    let board = prop::sample::select(&Game::ALL[..]).prop_flat_map(boards);
    let picks = prop::collection::vec(any::<prop::sample::Index>(), 0..40);
    check(1000, (board, picks, 0..8_usize, any::<([bool; 4], u64, u32, u8)>()), |input| {
        let (board, picks, set, (flags, token, undone, watchers)) = input;
        let (mut start, mut end, mut moves) = (board.empty(), board.empty(), Vec::new());
        for (index, pick) in picks.iter().enumerate() {
            let children: Vec<_> = end.children().collect();
            let Some(&(cell, next)) = (!children.is_empty()).then(|| pick.get(&children)) else {
                break;
            };
            end = next;
            if index < set && next.outcome().is_none() { start = next } else { moves.push(cell) }
        }
        let starter = if flags[0] || board.info().shared_marks { Mark::X } else { Mark::O };
        let setup =
            Agreement { start, starter, coach: flags[1], referee: Seat::after(flags[2].into()) };
        let (course, proof) =
            (Story { moves, resigned: None }, Proof { undone, seal: Token(token) });
        let state = GameState { setup, course, proof, watchers, guest_away: flags[3] };
        for message in [Message::Challenge(ID, setup), Message::Game(ID, Talk::State(state))] {
            let line = message.to_string();
            assert!(line.len() <= 1024 && line.bytes().all(|byte| (b' '..=b'~').contains(&byte)));
            assert_eq!(line.parse(), Ok(message));
        }
    });
}

#[test]
fn a_damaged_line_is_refused_or_means_one_thing() {
    let lines: Vec<String> = promised().into_iter().map(|(line, _)| line).collect();
    let known: Vec<String> =
        lines.iter().flat_map(|line| line.split(' ')).map(Into::into).collect();
    let word = prop_oneof![prop::sample::select(known), "[0-9,+-]{0,22}", "[.xo]{0,120}", ".{0,9}"];
    let edits = prop::collection::vec((any::<prop::sample::Index>(), word), 0..3);
    check(10_000, (prop::sample::select(lines), edits), |(line, edits)| {
        let mut words: Vec<&str> = line.split(' ').collect();
        edits.iter().for_each(|(at, word)| *at.get_mut(&mut words) = word);
        if let Ok(message) = words.join(" ").parse::<Message>() {
            assert_eq!(message.to_string().parse(), Ok(message));
        }
    });
}

#[test]
fn the_lines_of_the_relay_are_as_promised() {
    let (login, host, folder) = ("ada".into(), "lab".into(), "/tmp".into());
    assert_eq!(
        read_event("open\t7\tada\tlab\t/tmp"),
        Some(HubEvent::Open { door: 7, login, host, folder })
    );
    assert_eq!(
        read_event("up\t1\t9\tbob\tmore"),
        Some(HubEvent::Up { link: 1, uid: 9, login: "bob".into() })
    );
    assert_eq!(read_event("line\t1\tping"), Some(HubEvent::Line(1, "ping".into())));
    assert_eq!(
        ["junk\t1", "down\t1", "new\t1", "up\t1\t9\t"].map(read_event),
        [Some(HubEvent::Junk(1)), Some(HubEvent::Down(1)), None, None]
    );
    let orders = [HubOrder::Send(1, "pong".into()), HubOrder::Close(1), HubOrder::Dial(7)];
    assert_eq!(orders.each_ref().map(write_order).concat(), "send\t1\tpong\nclose\t1\ndial\t7\n");

    let Some(HubEvent::Up { login, .. }) = read_event("up\t1\t9\t\x1b]0;x\x07") else { panic!() };
    assert!(!login.contains(char::is_control));
    let mut cut_short = &b"down\t1\r\ndown\t1"[..];
    assert_eq!([(); 2].map(|()| next_line(&mut cut_short)), [Some("down\t1".into()), None]);
}

#[test]
fn a_saved_bond_keeps_its_form_and_names_nothing_but_a_host() {
    let saved = r#"{"game":"00000000000000ab","uid":9,"login":"bob","referee":true,"coach":false,"via":"ada@lab-07","undone":1,"key":"0000000000000001"}"#;
    let bond: FriendLink = serde_json::from_str(saved).unwrap();
    assert_eq!((bond.side(), bond.via()), ((ID, 9, true), Some("ada@lab-07")));
    assert_eq!(serde_json::to_string(&bond).unwrap(), saved);
    assert!(serde_json::from_str::<FriendLink>(&saved.replace("bob", "\\u001b")).is_err());
    for host in ["-oProxyCommand=x", "ada@-x", "a b", "a;b", "$(a)", ""] {
        assert!(!is_host(host), "{host}");
        assert!(serde_json::from_str::<FriendLink>(&saved.replace("ada@lab-07", host)).is_err());
    }
}

#[test]
fn a_seal_that_was_saved_is_still_known() {
    assert_eq!(Token(1).sign(b"trebles").to_string(), "a6c662fdc02f7adf");
}
