//! What the clocks count, and what they do not.

use std::time::Duration;

use super::network::{Network, login, place, strip, timed};
use crate::game::Seat;
use crate::net::Intent;
use crate::net::friend_game::GRACE;
use crate::play::Ending;

/// A game of a minute each and 2 seconds a move, with a third player in the lobby.
fn blitz(moves: &[usize]) -> Network {
    Network::playing_at(timed(strip(20), "1+2"), &[0, 1, 2], moves)
}

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// Each seat's seconds, as `node` shows them.
fn shown(net: &Network, node: usize) -> [u64; 2] {
    Seat::BOTH.map(|seat| net.game(node).time_left(seat, net.now).unwrap().as_secs())
}

#[test]
fn thinking_is_counted_and_the_delay_of_the_link_is_not() {
    let mut net = blitz(&[]);
    net.wait(seconds(55));
    net.act(0, place(0)).unwrap();
    net.wait(seconds(15));
    net.run();
    net.wait(seconds(10));
    net.tell(2, Intent::Watch(login(1)));
    assert_eq!(shown(&net, 1), [7, 50]);
    net.tell(1, place(4));
    net.wait(seconds(3));
    assert_eq!([0, 1, 2].map(|node| shown(&net, node)), [[4, 52]; 3]);
    net.wait(seconds(4));
    net.run();
    assert_eq!([0, 1, 2].map(|node| net.ending(node)), [Some(Ending::Time(Seat::First)); 3]);
}

#[test]
fn a_short_drop_costs_nothing_and_the_times_survive_it() {
    let mut net = blitz(&[0]);
    let saved = net.copy(1).unwrap();
    net.wait(seconds(30));
    net.kill(1);
    net.run();
    net.wait(GRACE);
    let back = net.join(1);
    net.tell(back, Intent::Rejoin(saved));
    assert_eq!([shown(&net, 0), shown(&net, back)], [[62, 30]; 2]);
}

#[test]
fn a_short_suspension_costs_nothing() {
    let mut net = blitz(&[]);
    net.wait(seconds(50));
    net.set_paused(0, true);
    net.wait(GRACE);
    net.set_paused(0, false);
    assert_eq!((shown(&net, 0), net.ending(1)), ([10, 60], None));
}

#[test]
fn whoever_walks_away_loses_in_the_end_on_either_turn() {
    for moves in [&[0][..], &[0, 4]] {
        let mut net = blitz(moves);
        net.tell(1, Intent::Leave);
        net.wait(GRACE + seconds(59));
        assert_eq!(net.ending(0), None);
        net.wait(seconds(3));
        assert_eq!(net.ending(0), Some(Ending::Time(Seat::Second)));
    }
}

#[test]
fn whoever_comes_back_or_is_cut_off_wins_nothing_by_waiting() {
    let mut net = blitz(&[0]);
    let saved = net.copy(1).unwrap();
    net.nodes[0].lobby.disconnect(net.now);
    net.kill(1);
    let back = net.join(1);
    net.act(back, Intent::Rejoin(saved)).unwrap();
    assert_eq!([net.lobby(0).due(), net.lobby(back).due()], [None; 2]);
}

#[test]
fn one_who_was_stopped_reads_before_calling_the_friend_out_of_time() {
    let mut net = blitz(&[0]);
    net.act(1, place(4)).unwrap();
    net.now += seconds(600);
    net.nodes[0].lobby.tick(net.now);
    net.run();
    assert_eq!((net.moves(0), net.ending(0)), (vec![0, 4], None));
}
