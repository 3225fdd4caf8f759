//! The other end is input: one that breaks the protocol is dropped, and the others go on.

use super::net::{Net, kept, login};
use crate::game::Cell;
use crate::net::{Intent, News};

const NO_SEAL: &str = "0000000000000000";

fn dropped(login: &str) -> News {
    News::Dropped(login.into())
}

/// Checks that ada and bob, after two moves, can still play.
fn goes_on(net: &mut Net) {
    net.tell(0, Intent::Place(Cell::new(8)));
    net.tell(1, Intent::Place(Cell::new(12)));
    assert_eq!([net.moves(0), net.moves(1)], [[0, 4, 8, 12]; 2]);
}

/// The referee's line for the game that [`Net::playing`] starts.
fn state(net: &Net, course: &str) -> String {
    let (id, strip) = (net.game(0).id, ".".repeat(20));
    format!("game {id} state treblecross 20 normal {strip} x 1 first {course} 0 {NO_SEAL} 0 0")
}

#[test]
fn junk_drops_its_sender_and_is_reported_once() {
    let mut net = Net::playing(&[0, 1, 2], &[0, 4]);
    for junk in ["", "accept", "game 1 resign", &format!("trebles 1 {NO_SEAL} {NO_SEAL}")] {
        net.forge(2, 0, junk);
        assert_eq!(net.links(0).len(), 1, "{junk}");
        net.connect(2, 0);
        net.run();
    }
    assert_eq!(net.news(0), [dropped("cy")]);
    goes_on(&mut net);
}

#[test]
fn a_flood_is_dropped_even_if_each_line_changes_the_count_of_watchers() {
    for lines in [["wave", "wave"], ["waiting", "busy"], ["watch", "unwatch"], ["ping", "ping"]] {
        let mut net = Net::playing(&[0, 1, 2], &[0, 4]);
        lines.iter().cycle().take(500).for_each(|line| net.forge(2, 0, line));
        assert_eq!([net.news(0), net.news(1)], [vec![dropped("cy")], vec![]], "{lines:?}");
        goes_on(&mut net);
    }
}

#[test]
fn another_version_is_named_once() {
    let mut net = Net::playing(&[0, 1], &[0, 4]);
    let other = net.join(2);
    net.forge(other, 0, "trebles 2 whatever follows");
    let again = net.join(2);
    net.forge(again, 0, "trebles 3");
    assert_eq!(net.news(0), [News::OtherVersion("cy".into())]);
    goes_on(&mut net);
}

#[test]
fn an_unknown_verb_or_board_drops_nobody() {
    let mut net = Net::of(&[0, 1]);
    net.forge(1, 0, "wave hello");
    net.forge(1, 0, &format!("challenge {NO_SEAL} gomoku 225 normal"));
    assert!(net.log.last().unwrap().contains("decline"));
    assert_eq!(net.news(0), [News::Opened]);
}

#[test]
fn nobody_but_the_friend_has_a_say_in_a_game() {
    let mut net = Net::playing(&[0, 1, 2], &[0, 4]);
    net.tell(2, Intent::Watch(login(0)));
    let id = net.game(0).id;
    let (rejoin, over) =
        (format!("rejoin 0,4 second 0 {NO_SEAL} 1"), format!("over 0,4 first 0 {NO_SEAL}"));
    for node in [0, 1] {
        for talk in [
            "move 0,4,9",
            "resign",
            "leave",
            "replaced",
            "ask takeback 0,4",
            "seek referee 1",
            &rejoin,
            &over,
        ] {
            net.forge(2, node, &format!("game {id} {talk}"));
        }
        net.forge(2, node, &state(&net, "0,4,9 -"));
        net.forge(2, node, "pause");
        assert_eq!(net.news(node), []);
    }
    goes_on(&mut net);
}

#[test]
fn a_referee_cannot_move_resign_or_take_back_for_the_guest() {
    for course in ["0,4,8,9 -", "0,5 -", "1,4 -", "0 -", "- -", "0,4 second", "0,4,4 -"] {
        let mut net = Net::playing(&[0, 1], &[0, 4]);
        net.forge(0, 1, &state(&net, course));
        assert_eq!(net.news(1), [News::Away("ada".into()), dropped("ada")], "{course}");
        assert_eq!((net.moves(1), net.game(1).resigned()), (vec![0, 4], None));
    }
}

#[test]
fn a_referee_cannot_change_the_terms() {
    let mut net = Net::playing(&[0, 1], &[0, 4]);
    net.forge(0, 1, &state(&net, "0,4 -").replace("normal", "misere"));
    assert!(net.news(1).contains(&dropped("ada")));
}

#[test]
fn a_guest_cannot_move_out_of_turn_or_against_the_rules() {
    for (before, moves) in [(&[0, 4][..], "0,4,9"), (&[0], "0,0"), (&[0], "0,20"), (&[0], "0,255")]
    {
        let mut net = Net::playing(&[0, 1], before);
        net.forge(1, 0, &format!("game {} move {moves}", net.game(0).id));
        assert!(net.news(0).contains(&dropped("bob")), "{moves}");
        assert_eq!(net.moves(0), before);
    }
}

#[test]
fn a_guest_cannot_grant_itself_anything() {
    let mut net = Net::playing(&[0, 1], &[0, 4]);
    for talk in
        ["answer takeback 0,4 1", "answer rematch 0,4 1", "ask rematch 0,4", "coach first tip"]
    {
        net.forge(1, 0, &format!("game {} {talk}", net.game(0).id));
    }
    assert_eq!(net.news(0), []);
    goes_on(&mut net);
}

#[test]
fn a_guest_cannot_rewrite_the_game_by_rejoining() {
    for course in ["0,4,1,2 - 0", "0,4 first 0", "0 - 1", "0,5 - 0"] {
        let mut net = Net::playing(&[0, 1], &[0, 4]);
        net.tell(0, Intent::Rejoin(kept(net.game(0))));
        net.forge(1, 0, &format!("game {} rejoin {course} {NO_SEAL} 1", net.game(0).id));
        assert_eq!((net.moves(0), net.game(0).resigned()), (vec![0, 4], None), "{course}");
    }
}

#[test]
fn a_game_is_listed_only_if_both_players_name_each_other() {
    let mut net = Net::of(&[0, 1, 2]);
    let copy = net.nodes[1].lobby.room.copy;
    net.forge(2, 0, &format!("playing referee 1 {copy} tictactoe 9 normal"));
    assert_eq!(net.nodes[0].lobby.room.pairings().count(), 0);
    assert_eq!(Net::playing(&[0, 1, 2], &[]).nodes[2].lobby.room.pairings().count(), 1);
}
