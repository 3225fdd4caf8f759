//! What honest players see of challenges, offers, watching and absence.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::net::{Net, kept, login, terms};
use crate::game::{Cell, Seat};
use crate::net::{CoachUse, FriendQuestion, Intent, News, Obstacle, Proposal};
use crate::testing::cells;

fn place(cell: usize) -> Intent {
    Intent::Place(Cell::new(cell))
}

fn declined(by: &str, what: Proposal) -> News {
    News::Declined { by: by.into(), what }
}

fn is_asked(net: &Net, node: usize) -> bool {
    net.nodes[node].lobby.question().is_some()
}

#[test]
fn a_challenge_waits_for_its_login_and_is_seen_from_the_other_side() {
    let mut net = Net::of(&[0]);
    net.tell(0, Intent::Challenge(login(1), terms(9)));
    assert_eq!(net.nodes[0].lobby.challenging(), Some("bob"));
    let terminals = [net.join(1), net.join(1)];
    let terms = crate::net::Terms { we_start: false, ..terms(9) };
    for bob in terminals {
        net.tell(bob, Intent::Lobby(true));
        let question = net.nodes[bob].lobby.question();
        assert_eq!(question, Some(FriendQuestion::Challenge { from: "ada".into(), terms }));
    }
    net.tell(2, Intent::Answer(true));
    assert_eq!([0, 2].map(|node| net.game(node).seat()), Seat::BOTH.map(Some));
    assert_eq!(net.news(1), [News::Opened, News::Asked, News::Withdrawn]);
}

#[test]
fn crossed_challenges_to_one_game_need_no_question() {
    let mut net = Net::of(&[0, 1]);
    net.act(0, Intent::Challenge(login(1), terms(9))).unwrap();
    net.act(1, Intent::Challenge(login(0), terms(9))).unwrap();
    net.run();
    assert_eq!(net.game(0).id, net.game(1).id);
    assert_ne!(net.game(0).seat(), net.game(1).seat());
}

#[test]
fn a_crowd_of_challengers_pairs_off() {
    let mut games = 0;
    for seed in 0..300 {
        let (mut net, mut dice) = (Net::of(&[0, 1, 2, 3]), Xoshiro256PlusPlus::seed_from_u64(seed));
        for _ in 0..200 {
            let node = dice.random_range(0..4);
            let intent = match dice.random_range(0..20) {
                0 | 1 => Intent::Challenge(
                    login((node + dice.random_range(1..4)) % 4),
                    terms(dice.random_range(8..10)),
                ),
                2..5 => Intent::Answer(dice.random()),
                5 => Intent::Leave,
                _ => {
                    net.busy().choose(&mut dice).inspect(|&&link| net.step(link));
                    continue;
                }
            };
            net.now += Duration::from_secs(1);
            let _ = net.act(node, intent);
        }
        net.run();
        for node in 0..4 {
            assert!(!net.news(node).iter().any(|news| matches!(news, News::Dropped(_))));
            let lobby = &net.nodes[node].lobby;
            if let Some(game) = lobby.game().filter(|game| !game.is_away()) {
                let friend = net.game(game.bond().unwrap().uid as usize);
                assert_eq!((friend.id, friend.is_away()), (game.id, false), "seed {seed}");
                games += 1;
            }
            // Nobody waits on one who is free and has nothing to answer.
            if let Some(name) = lobby.challenging() {
                let other = super::net::LOGINS.iter().position(|&login| login == name).unwrap();
                let is_taken = is_asked(&net, other) || net.nodes[other].lobby.game().is_some();
                assert!(is_taken || is_asked(&net, node), "{}\nseed {seed}", net.log.join("\n"));
            }
        }
    }
    assert!(games > 50, "{games}");
}

#[test]
fn a_declined_login_is_quiet_for_a_while_on_all_its_terminals() {
    let mut net = Net::of(&[0, 1, 2, 0]);
    net.tell(0, Intent::Challenge(login(1), terms(9)));
    net.tell(1, Intent::Answer(false));
    net.tell(3, Intent::Challenge(login(1), terms(9)));
    assert!(!is_asked(&net, 1));
    assert!(net.news(3).contains(&declined("bob", Proposal::Challenge)));
    net.tell(2, Intent::Challenge(login(1), terms(9)));
    net.tell(1, Intent::Answer(false));
    net.now += Duration::from_secs(20);
    net.tell(0, Intent::Challenge(login(1), terms(9)));
    assert!(is_asked(&net, 1));
}

#[test]
fn withdrawing_and_asking_again_rings_ever_less_often() {
    let mut net = Net::of(&[0, 1]);
    let mut rings = Vec::new();
    for second in 0..200 {
        net.tell(0, Intent::Challenge(login(1), terms(9)));
        rings.extend(net.news(1).contains(&News::Asked).then_some(second));
        net.now += Duration::from_secs(1);
    }
    assert_eq!(rings, [0, 1, 2, 22, 62, 142]);
}

#[test]
fn a_take_back_undoes_the_askers_move_and_may_be_asked_three_times() {
    for (asker, name, undone) in [(0, "bob", &[8][..]), (1, "ada", &[4, 8])] {
        let mut net = Net::playing(&[0, 1], &[0, 4, 8]);
        net.tell(asker, Intent::TakeBack);
        assert_eq!(net.act(asker, Intent::TakeBack), Err(Obstacle::Unanswered));
        net.tell(1 - asker, Intent::Answer(true));
        assert_eq!(net.news(asker), [News::TookBack(cells(undone))]);
        assert_eq!(net.moves(0), net.moves(1));

        let mut net = Net::playing(&[0, 1], &[0, 4]);
        for _ in 0..3 {
            net.tell(asker, Intent::TakeBack);
            net.tell(1 - asker, Intent::Answer(false));
            assert_eq!(net.news(asker), [declined(name, Proposal::TakeBack)]);
        }
        assert_eq!(net.act(asker, Intent::TakeBack), Err(Obstacle::TooSoon));
        assert_eq!(net.moves(1), [0, 4]);
    }
}

#[test]
fn crossed_rematch_offers_start_one_game_with_sides_swapped() {
    let mut net = Net::playing(&[0, 1], &[0, 1, 2]);
    net.act(0, Intent::Rematch).unwrap();
    net.act(1, Intent::Rematch).unwrap();
    net.run();
    assert_eq!([0, 1].map(|node| net.news(node)), [[News::Started], [News::Started]]);
    assert_eq!(net.act(0, place(0)), Err(Obstacle::NotYourTurn));
    net.tell(1, place(5));
    assert_eq!(net.moves(0), [5]);
}

#[test]
fn a_watcher_is_counted_and_follows_everything() {
    let mut net = Net::playing(&[0, 1, 2], &[0]);
    net.tell(2, Intent::Watch(login(1)));
    assert_eq!([0, 1, 2].map(|node| net.game(node).watchers()), [1; 3]);
    assert_eq!((net.moves(2), net.game(2).logins()), (vec![0], ["ada", "bob"]));
    assert_eq!(net.act(2, place(9)), Err(Obstacle::Watching));
    net.tell(1, Intent::UsedCoach(CoachUse::Tip));
    net.tell(1, Intent::UsedCoach(CoachUse::Tip));
    assert_eq!(net.news(0), [News::UsedCoach(Seat::Second, CoachUse::Tip)]);
    net.tell(1, Intent::Resign);
    net.tell(1, Intent::Rematch);
    net.tell(0, Intent::Answer(true));
    let tip = News::UsedCoach(Seat::Second, CoachUse::Tip);
    assert_eq!(net.news(2), [News::Started, tip, News::Resigned(Seat::Second), News::Started]);
    assert_eq!(net.game(2).logins(), ["bob", "ada"]);
    net.tell(2, Intent::Leave);
    assert_eq!([0, 1].map(|node| net.game(node).watchers()), [0; 2]);
}

#[test]
fn one_who_comes_back_learns_of_a_resignation_from_the_history() {
    for (gone, stays) in [(0, 1), (1, 0)] {
        let mut net = Net::playing(&[0, 1], &[0, 4]);
        let saved = Intent::Rejoin(kept(net.game(gone)));
        net.kill(gone);
        net.tell(stays, Intent::Resign);
        let finished = Intent::Recall(kept(net.game(stays)));
        net.kill(stays);
        let (back, lobby) = (net.join(gone), net.join(stays));
        net.tell(back, saved);
        net.tell(lobby, finished);
        assert_eq!(net.game(back).resigned(), Some(Seat::BOTH[stays]));
    }
}

#[test]
fn the_newer_of_two_copies_takes_the_game_over() {
    for (old, friend) in [(0, 1), (1, 0)] {
        let mut net = Net::playing(&[0, 1], &[0, 4]);
        let (saved, new) = (Intent::Rejoin(kept(net.game(old))), net.join(old));
        net.tell(new, saved);
        assert_eq!(net.news(old), [News::Replaced]);
        let [first, second] = if old == 0 { [new, friend] } else { [friend, new] };
        net.tell(first, place(8));
        assert_eq!(net.moves(second), [0, 4, 8]);
    }
}

#[test]
fn of_two_terminals_on_one_side_exactly_one_is_sent_to_the_other() {
    let mut net = Net::playing(&[0, 0], &[0]);
    let saved = Intent::Rejoin(kept(net.game(1)));
    [0, 1].into_iter().for_each(|node| net.kill(node));
    let both = [net.join(0), net.join(0)];
    both.iter().for_each(|&node| net.act(node, saved.clone()).unwrap());
    net.run();
    assert_eq!(
        both.into_iter().filter(|&node| net.news(node).contains(&News::WrongSide)).count(),
        1
    );
}

#[test]
fn a_friend_who_does_not_answer_is_away_until_it_does() {
    let mut net = Net::playing(&[0, 1], &[0, 4]);
    assert_eq!(net.nodes[0].lobby.due(), None);
    net.act(0, Intent::UsedCoach(CoachUse::Tip)).unwrap();
    // Its last answer is on its way as we move.
    (0..2).for_each(|_| net.step(net.busy()[0]));
    net.act(0, place(8)).unwrap();
    net.step(net.links(0)[0]);
    let due = net.nodes[0].lobby.due().unwrap();
    net.nodes[0].lobby.tick(due);
    assert_eq!((net.game(0).is_away(), net.nodes[0].lobby.due()), (true, None));
    net.run();
    assert_eq!(net.news(0)[1..], [News::Away("bob".into()), News::Back("bob".into())]);
    assert_eq!(net.moves(1), [0, 4, 8]);
}

#[test]
fn a_pause_is_told_at_once() {
    let mut net = Net::playing(&[0, 1], &[]);
    net.nodes[0].lobby.pause();
    net.tell(0, Intent::Lobby(false));
    assert_eq!(net.news(1), [News::Away("ada".into())]);
    net.nodes[0].lobby.tick(net.now);
    net.tell(0, Intent::Lobby(false));
    assert_eq!(net.news(1), [News::Back("ada".into())]);
}

#[test]
fn neither_a_held_key_nor_a_fast_game_is_a_flood() {
    let mut net = Net::playing(&[0, 1, 2], &[]);
    net.tell(2, Intent::Watch(login(0)));
    for _ in 0..500 {
        assert_eq!(net.act(1, place(0)), Err(Obstacle::NotYourTurn));
        net.run();
    }
    for _ in 0..500 {
        net.tell(0, place(0));
        net.tell(0, Intent::TakeBack);
        net.tell(1, Intent::Answer(true));
    }
    assert!((0..3).all(|node| !net.game(node).is_away()));
}
