//! The other end is input: one that breaks the protocol is dropped, and the others go on.

use std::time::Instant;

use super::network::{Network, OpenGames, login, place, strip};
use crate::game::Seat;
use crate::net::lobby::Lobby;
use crate::net::meeting::HubEvent;
use crate::net::protocol::{GameEvent, Held, Message, SentRecord};
use crate::net::{Intent, News, Proposal, agreement};
use crate::play::{Ending, GameRecord, Timeline};
use crate::testing::cells;

type Change = fn(&mut GameRecord);

fn dropped(login: &str) -> News {
    News::Dropped(login.into())
}

/// Checks that ada and bob, after two moves, can still play.
fn goes_on(net: &mut Network) {
    net.tell(0, place(8));
    net.tell(1, place(12));
    assert_eq!([net.moves(0), net.moves(1)], [[0, 4, 8, 12]; 2]);
}

/// The state of `node`, with these moves and this change made to its record.
fn state(net: &Network, node: usize, held: Held, moves: &[usize], change: Change) -> String {
    let mut copy = net.copy(node).unwrap();
    copy.record.timeline = Timeline::of(copy.record.setup.start, cells(moves)).unwrap();
    change(&mut copy.record);
    Message::State(agreement::state(&copy.record, &copy.link, held)).line()
}

#[test]
fn junk_drops_its_sender_and_is_reported_once() {
    let mut net = Network::playing(&[0, 1, 2], &[0, 4]);
    let mut begun = strip(9);
    begun.timeline.play(cells(&[0])[0]).unwrap();
    let challenge = Message::Challenge { game: SentRecord::of(&begun) }.line();
    for junk in ["", "accept", r#"{"type":"accept"}"#, "trebles 3 1 1", &challenge] {
        net.forge(2, 0, junk);
        assert_eq!(net.links(0).len(), 1, "{junk}");
        net.connect(2, 0);
        net.run();
    }
    assert_eq!(net.news(0), [dropped("cy")]);
    goes_on(&mut net);
}

#[test]
fn a_flood_is_dropped_and_an_unknown_message_is_not() {
    for types in
        [["wave", "wave"], ["subscribe", "unsubscribe"], ["pause", "pong"], ["ping", "ping"]]
    {
        let mut net = Network::playing(&[0, 1, 2], &[0, 4]);
        for (count, name) in types.iter().cycle().take(500).enumerate() {
            assert!(count != 300 || net.links(0).len() == 2);
            net.forge(2, 0, &format!(r#"{{"type":"{name}"}}"#));
        }
        assert_eq!([net.news(0), net.news(1)], [vec![dropped("cy")], vec![]], "{types:?}");
        goes_on(&mut net);
    }
}

#[test]
fn another_version_is_named_until_that_login_upgrades() {
    let (mut lobby, games, now) = (Lobby::new(0, None), &mut OpenGames::default(), Instant::now());
    lobby.handle(HubEvent::Logins(vec![(1, "bob".into()), (2, "cy".into())]), games, now);
    let mut greet = |link, uid, line: &str| {
        lobby.handle(HubEvent::Connected { link, uid }, games, now);
        lobby.handle(HubEvent::Line(link, line.into()), games, now);
        let others = lobby.other_versions().map(|(login, it)| (login, it.is_newer, &it.release));
        format!("{:?}", others.collect::<Vec<_>>())
    };
    assert_eq!(greet(1, 1, "trebles 2 01 01"), r#"[("bob", false, None)]"#);
    assert_eq!(greet(2, 1, "trebles 4 01 01 run-this"), r#"[("bob", true, None)]"#);
    greet(3, 2, "trebles 4 01 01 0.5.0");
    assert_eq!(greet(4, 1, "trebles 3 01 01 0.4.1"), r#"[("cy", true, Some("0.5.0"))]"#);
}

#[test]
fn nobody_but_the_friend_has_a_say_in_a_game() {
    let mut net = Network::playing(&[0, 1, 2], &[0, 4]);
    net.tell(2, Intent::Watch(login(0)));
    let id = net.record(0).id;
    for event in
        [GameEvent::Leave, GameEvent::Replaced, GameEvent::Propose(Proposal::TakeBack, (0, 2))]
    {
        net.forge(2, 1, &Message::Game { id, event }.line());
    }
    net.forge(2, 1, &state(&net, 0, Held::Continued, &[0, 4, 9], |_| ()));
    net.forge(2, 1, &Message::Pause.line());
    assert_eq!(net.news(1), []);
    goes_on(&mut net);
}

#[test]
fn the_friend_cannot_move_resign_or_take_back_for_us_or_change_the_terms() {
    let forgeries: [(&[usize], Change); 8] = [
        (&[0, 4, 8, 9], |_| ()),
        (&[0, 5, 9], |_| ()),
        (&[1, 4, 9], |_| ()),
        (&[0], |game| game.take_backs = 1),
        (&[0, 4], |game| game.take_backs = 1),
        (&[0, 4], |game| game.conceded = Some(Ending::Resigned(Seat::Second))),
        (&[0, 4], |game| game.conceded = Some(Ending::Time(Seat::Second))),
        (&[0, 4, 8], |game| game.setup.coach = false),
    ];
    for (moves, change) in forgeries {
        let mut net = Network::playing(&[0, 1], &[0, 4]);
        net.forge(0, 1, &state(&net, 0, Held::Open, moves, change));
        assert_eq!(net.news(1), [News::Away("ada".into()), dropped("ada")], "{moves:?}");
        assert_eq!((net.moves(1), net.ending(1)), (vec![0, 4], None));
    }
}

#[test]
fn a_move_that_was_taken_back_cannot_be_brought_back() {
    let mut net = Network::playing(&[0, 1], &[0, 1]);
    let replay = state(&net, 0, Held::Open, &[0, 1, 2], |_| ());
    net.tell(1, Intent::Propose(Proposal::TakeBack));
    net.tell(0, Intent::Answer(true));
    net.forge(0, 1, &replay);
    assert!(net.news(1).contains(&dropped("ada")) && net.moves(1) == [0]);
}

#[test]
fn a_saved_win_cannot_be_turned_into_a_loss() {
    let mut net = Network::playing(&[0, 1], &[0, 4]);
    net.tell(0, Intent::Resign);
    let forgeries = [
        state(&net, 0, Held::Saved, &[0], |game| {
            game.conceded = Some(Ending::Resigned(Seat::Second))
        }),
        state(&net, 0, Held::Saved, &[0, 4, 8, 1, 2], |game| game.conceded = None),
    ];
    net.tell(1, Intent::Leave);
    forgeries.iter().for_each(|line| net.forge(0, 1, line));
    assert_eq!(net.news(1), [News::Conceded(Seat::First)]);
}

#[test]
fn a_game_is_listed_only_if_both_players_name_each_other() {
    let mut net = Network::of(&[0, 1, 2]);
    let (board, instance) = (strip(9).setup.board(), net.lobby(1).peers.instance);
    let claim = crate::net::Activity::WithFriend { board, uid: 1, instance };
    net.forge(2, 0, &Message::Activity(claim.into()).line());
    assert_eq!(net.lobby(0).pairings(), []);
    assert_eq!(Network::playing(&[0, 1, 2], &[]).lobby(2).pairings()[0].players, ["ada", "bob"]);
}
