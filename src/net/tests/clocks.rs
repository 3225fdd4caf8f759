//! What the clocks count, and what they do not.

use std::time::Duration;

use super::network::{Network, Node, login, place, strip, timed};
use crate::game::Seat;
use crate::net::friend_game::GRACE;
use crate::net::{Intent, News, Obstacle, Proposal};
use crate::play::{Ending, Refusal};

const TAKE_BACK: Intent = Intent::Propose(Proposal::TakeBack);

/// A game of a minute each and 2 seconds a move, with a third player in the lobby.
fn blitz(moves: &[usize]) -> Network {
    Network::playing_at(timed(strip(20), "1+2"), &[0, 1, 2], moves)
}

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// Each seat's seconds, as `node` shows them.
fn shown(net: &Network, node: usize) -> [u64; 2] {
    Seat::BOTH
        .map(|seat| net.game(node).time_left(net.record(node), seat, net.now).unwrap().as_secs())
}

#[test]
fn no_clock_runs_until_both_have_moved() {
    for moves in [&[][..], &[0]] {
        let mut net = blitz(moves);
        net.tell(2, Intent::Watch(login(1)));
        let before = shown(&net, 0);
        net.wait(seconds(600));
        assert_eq!([0, 1, 2].map(|node| shown(&net, node)), [before; 3]);
        net.tell(1, Intent::Leave);
        assert_eq!((net.due(0), net.ending(0)), (None, None));
    }
}

#[test]
fn thinking_is_counted_and_the_delay_of_the_link_is_not() {
    let mut net = blitz(&[0, 4]);
    net.tell(2, Intent::Watch(login(0)));
    net.wait(seconds(55));
    net.act(0, place(8)).unwrap();
    net.wait(seconds(15));
    net.run();
    net.wait(seconds(10));
    assert_eq!([0, 1, 2].map(|node| shown(&net, node)), [[9, 52]; 3]);
    net.tell(1, place(12));
    net.wait(seconds(3));
    assert_eq!([0, 1, 2].map(|node| shown(&net, node)), [[6, 54]; 3]);
    net.wait(seconds(6));
    net.run();
    assert_eq!([0, 1, 2].map(|node| net.ending(node)), [Some(Ending::Time(Seat::First)); 3]);
}

#[test]
fn a_take_back_gives_no_time() {
    for replies in [&[][..], &[12]] {
        let mut net = blitz(&[0, 4]);
        for spent in 1..=5 {
            net.wait(seconds(1));
            net.tell(0, place(8));
            replies.iter().for_each(|&cell| net.tell(1, place(cell)));
            net.tell(0, TAKE_BACK);
            net.tell(1, Intent::Answer(true));
            assert_eq!([0, 1].map(|node| shown(&net, node)), [[62 - spent, 62]; 2]);
        }
    }
}

#[test]
fn a_take_back_puts_nobody_out_of_time() {
    let too_little = Err(Obstacle::Refused(Refusal::TooLittleTime));
    let mut net = blitz(&[0, 4, 8, 12]);
    net.tell(0, TAKE_BACK);
    net.wait(seconds(63));
    assert_eq!(net.act(1, Intent::Answer(true)), too_little);
    net.run();
    assert_eq!(net.news(0), [News::Declined("bob".into(), Some(Proposal::TakeBack))]);
    assert_eq!(net.act(0, TAKE_BACK), too_little);
    net.tell(0, place(16));
    assert_eq!((shown(&net, 1), net.ending(1)), ([3, 64], None));
}

#[test]
fn a_short_drop_costs_nothing_and_the_times_survive_it() {
    let mut net = blitz(&[0, 4, 8]);
    let saved = net.copy(1).unwrap();
    net.wait(seconds(30));
    net.kill(1);
    net.run();
    net.wait(GRACE);
    let back = net.join(1);
    net.rejoin(back, saved);
    net.run();
    assert_eq!([shown(&net, 0), shown(&net, back)], [[64, 32]; 2]);
}

#[test]
fn a_suspension_stops_no_clock_and_both_sides_show_the_same() {
    let mut net = blitz(&[0, 4]);
    for left in [47, 32, 17] {
        net.set_paused(0, true);
        net.wait(seconds(15));
        net.set_paused(0, false);
        assert_eq!([0, 1].map(|node| shown(&net, node)), [[left, 62]; 2]);
    }
}

#[test]
fn a_turn_that_begins_during_a_suspension_is_counted_from_its_beginning() {
    let mut net = blitz(&[0, 4]);
    net.set_paused(1, true);
    net.act(0, place(8)).unwrap();
    net.wait(seconds(15));
    net.set_paused(1, false);
    net.wait(seconds(1));
    assert_eq!([0, 1].map(|node| shown(&net, node)), [[64, 46]; 2]);
}

#[test]
fn whoever_walks_away_loses_in_the_end_on_either_turn() {
    for moves in [&[0, 4][..], &[0, 4, 8]] {
        let mut net = blitz(moves);
        net.tell(1, Intent::Leave);
        net.wait(GRACE + seconds(61));
        assert_eq!(net.ending(0), None);
        net.wait(seconds(1));
        assert_eq!(net.ending(0), Some(Ending::Time(Seat::Second)));
    }
}

#[test]
fn whoever_comes_back_or_is_cut_off_wins_nothing_by_waiting() {
    let mut net = blitz(&[0, 4, 8]);
    let saved = net.copy(1).unwrap();
    let Node { lobby, games, .. } = &mut net.nodes[0];
    lobby.disconnect(games, net.now);
    net.kill(1);
    let back = net.join(1);
    net.rejoin(back, saved);
    assert_eq!([net.due(0), net.due(back)], [None; 2]);
}

#[test]
fn one_who_was_stopped_reads_before_calling_the_friend_out_of_time() {
    let mut net = blitz(&[0, 4, 8]);
    net.act(1, place(12)).unwrap();
    net.now += seconds(600);
    net.tick(0);
    net.run();
    assert_eq!((net.moves(0), net.ending(0)), (vec![0, 4, 8, 12], None));
}
