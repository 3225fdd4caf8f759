//! What honest players see of presence, challenges, proposals, watching and absence.

use std::time::Duration;

use super::network::{Network, login, place, strip, visible};
use crate::game::{Board, Game, Outcome, Seat};
use crate::net::{Activity, CoachUse, FriendQuestion, Intent, News, Obstacle, Presence, Proposal};
use crate::play::{Controller, Ending, GameRecord, Refusal, Setup};
use crate::testing::cells;

const TAKE_BACK: Intent = Intent::Propose(Proposal::TakeBack);
const REMATCH: Intent = Intent::Propose(Proposal::Rematch);

fn is_asked(net: &Network, node: usize) -> bool {
    net.lobby(node).question().is_some()
}

#[test]
fn only_the_lobby_hears_of_a_change_of_screen_and_only_shown_logins_are_looked_up() {
    let mut net = Network::of(&[0]);
    for uid in 1..12 {
        let node = net.join(uid);
        net.tell(node, visible(if uid == 1 { Activity::Menu } else { Activity::Training }));
    }
    assert_eq!([1, 2].map(|node| net.nodes[node].looked_up.len()), [2, 0]);
    let wake_ups = |net: &Network| net.nodes.iter().map(|node| node.wake_ups).sum::<usize>();
    let before = wake_ups(&net);
    net.tell(5, visible(Activity::Reviewing));
    assert_eq!(
        (wake_ups(&net) - before, net.lobby(0).people()[4].activity),
        (1, Activity::Reviewing)
    );
    net.tell(0, visible(Activity::Menu));
    net.tell(5, visible(Activity::Training));
    let before = wake_ups(&net);
    net.tell(5, visible(Activity::Reviewing));
    assert_eq!(wake_ups(&net), before);
}

#[test]
fn a_login_is_online_once_and_only_while_it_is_visible_and_running() {
    let mut net = Network::of(&[0, 0, 1, 1, 2, 3]);
    assert_eq!((net.lobby(0).online().count, net.lobby(0).people().len()), (3, 4));
    net.tell(4, Intent::Appear(Presence { activity: Activity::Menu, ..Presence::default() }));
    net.set_paused(5, true);
    assert_eq!(net.lobby(0).online().logins, ["bob"]);
    net.set_paused(5, false);
    assert_eq!(net.lobby(0).online().logins, ["bob", "di"]);
}

#[test]
fn a_challenge_waits_for_its_login_and_is_seen_from_the_other_side() {
    let mut net = Network::of(&[0]);
    net.tell(0, Intent::Challenge(login(1), strip(9)));
    assert_eq!(net.lobby(0).challenging(), Some("bob"));
    for bob in [net.join(1), net.join(1)] {
        net.tell(bob, visible(Activity::Training));
        let Some(FriendQuestion::Challenge { from, game, .. }) = net.lobby(bob).question() else {
            panic!()
        };
        assert_eq!((from.as_str(), game.setup.home), ("ada", Seat::Second));
    }
    net.tell(2, Intent::Answer(true));
    assert_eq!(*net.record(0).setup.opponent(), Controller::Friend("bob".into()));
    assert_eq!(net.news(1), [News::Opened, News::Asked, News::Withdrawn]);
}

#[test]
fn a_challenge_lapses_if_whoever_accepted_it_backs_out_before_the_challenger_hears() {
    for quits in [false, true] {
        let mut net = Network::of(&[0, 1]);
        net.tell(0, Intent::Challenge(login(1), strip(9)));
        net.act(1, Intent::Answer(true)).unwrap();
        if quits {
            net.kill(1)
        } else {
            net.act(1, Intent::StopWaiting).unwrap()
        }
        net.run();
        assert_eq!(net.news(0), [News::Opened, News::Withdrawn]);
        assert!(net.nodes.iter().all(|node| node.games.open.is_empty()));
        assert_eq!(net.lobby(0).challenging(), None);
    }
}

#[test]
fn a_game_that_its_owner_closes_is_left() {
    let mut net = Network::playing(&[0, 1], &[0, 4]);
    net.nodes[0].games.open.clear();
    net.tick(0);
    net.run();
    assert_eq!(
        (net.lobby(0).game().is_none(), net.news(1)),
        (true, vec![News::Away("ada".into())])
    );
}

#[test]
fn a_challenge_waits_for_the_end_of_a_game() {
    let mut net = Network::playing(&[0, 1, 2], &[0, 1]);
    net.tell(2, Intent::Challenge(login(1), strip(9)));
    assert!(!is_asked(&net, 1));
    net.tell(0, place(2));
    assert!(is_asked(&net, 1));
}

#[test]
fn crossed_challenges_to_one_game_need_no_question() {
    let mut net = Network::of(&[0, 1]);
    net.act(0, Intent::Challenge(login(1), strip(9))).unwrap();
    net.act(1, Intent::Challenge(login(0), strip(9))).unwrap();
    net.run();
    assert_eq!(net.record(0).id, net.record(1).id);
}

#[test]
fn an_offer_goes_to_one_taker_and_is_asked_about_outside_the_lobby() {
    let mut net = Network::of(&[0, 1, 2]);
    net.tell(0, Intent::Offer(Some(strip(9))));
    net.tell(0, Intent::Appear(Presence { activity: Activity::Training, ..Presence::default() }));
    let ada = net.lobby(1).people().remove(0);
    assert_eq!(
        (ada.activity, net.lobby(2).online().offering),
        (Activity::Private, Some("ada".into()))
    );
    [1, 2].into_iter().for_each(|node| net.tell(node, Intent::TakeOffer(ada.id)));
    assert!(matches!(
        net.lobby(0).question(),
        Some(FriendQuestion::Challenge { takes_offer: true, .. })
    ));
    net.tell(0, Intent::Answer(true));
    assert_eq!([0, 1].map(|node| net.record(node).setup.home), Seat::BOTH);
    assert!(net.news(2).contains(&News::OfferGone("ada".into())) && net.lobby(0).offer().is_none());
}

#[test]
fn an_ignored_login_is_declined_unseen() {
    let mut net = Network::of(&[0, 1]);
    let ignored = ["ada".to_owned()].into();
    net.tell(1, Intent::Appear(Presence { is_visible: true, activity: Activity::Menu, ignored }));
    net.tell(0, Intent::Challenge(login(1), strip(9)));
    assert_eq!(net.news(1), [News::Opened]);
    assert!(net.news(0).contains(&News::Declined("bob".into(), None)));
}

#[test]
fn a_declined_login_is_quiet_for_a_while_on_all_its_terminals() {
    let mut net = Network::of(&[0, 1, 2, 0]);
    net.tell(0, Intent::Challenge(login(1), strip(9)));
    net.tell(1, Intent::Answer(false));
    net.tell(3, Intent::Challenge(login(1), strip(9)));
    assert!(!is_asked(&net, 1) && net.news(3).contains(&News::Declined("bob".into(), None)));
    net.tell(2, Intent::Challenge(login(1), strip(9)));
    net.tell(1, Intent::Answer(false));
    net.now += Duration::from_secs(20);
    net.tell(0, Intent::Challenge(login(1), strip(9)));
    assert!(is_asked(&net, 1));
}

#[test]
fn withdrawing_and_asking_again_rings_ever_less_often() {
    let mut net = Network::of(&[0, 1]);
    let mut rings = Vec::new();
    for second in 0..200 {
        net.tell(0, Intent::Challenge(login(1), strip(9)));
        rings.extend(net.news(1).contains(&News::Asked).then_some(second));
        net.now += Duration::from_secs(1);
    }
    assert_eq!(rings, [0, 1, 2, 22, 62, 142]);
}

#[test]
fn a_take_back_undoes_the_askers_move_and_may_be_asked_three_times() {
    for (asker, name, undone) in [(0, "bob", &[8][..]), (1, "ada", &[4, 8])] {
        let mut net = Network::playing(&[0, 1], &[0, 4, 8]);
        net.tell(asker, TAKE_BACK);
        assert_eq!(net.act(asker, TAKE_BACK), Err(Obstacle::Unanswered));
        net.tell(1 - asker, Intent::Answer(true));
        assert_eq!(net.news(asker), [News::TookBack(cells(undone))]);
        assert_eq!(net.moves(0), net.moves(1));

        let mut net = Network::playing(&[0, 1], &[0, 4]);
        for _ in 0..3 {
            net.tell(asker, TAKE_BACK);
            net.tell(1 - asker, Intent::Answer(false));
            assert_eq!(net.news(asker), [News::Declined(name.into(), Some(Proposal::TakeBack))]);
        }
        assert_eq!(net.act(asker, TAKE_BACK), Err(Obstacle::TooSoon));
    }
}

#[test]
fn crossed_rematch_proposals_start_one_game_with_sides_swapped() {
    let mut net = Network::playing(&[0, 1], &[0, 1, 2]);
    [0, 1].into_iter().for_each(|node| net.act(node, REMATCH).unwrap());
    net.run();
    assert_eq!([0, 1].map(|node| net.news(node)), [[News::Started], [News::Started]]);
    assert_eq!(net.act(0, place(0)), Err(Obstacle::Refused(Refusal::NotYourTurn)));
    net.tell(1, place(5));
    assert_eq!(net.moves(0), [5]);
}

#[test]
fn of_two_endings_that_cross_the_board_stands_and_then_that_of_the_side_to_move() {
    let grid = Setup::new(Board::usual(Game::TicTacToe).empty(), Seat::First, Controller::Local);
    for (last, stands) in
        [(place(8), Ending::Board(Outcome::Tie)), (Intent::Resign, Ending::Resigned(Seat::First))]
    {
        let mut net =
            Network::playing_at(GameRecord::new(grid.clone()), &[0, 1], &[0, 1, 2, 4, 3, 5, 7, 6]);
        net.act(0, last).unwrap();
        net.act(1, Intent::Resign).unwrap();
        net.run();
        assert_eq!([0, 1].map(|node| net.ending(node)), [Some(stands); 2]);
        assert_eq!(net.news(1), [News::Conceded(Seat::Second), News::Corrected]);
    }
}

#[test]
fn a_last_move_that_was_lost_reaches_the_history_at_the_next_meeting() {
    let mut net = Network::playing(&[0, 1], &[0, 1]);
    net.act(0, place(2)).unwrap();
    let saved = [0, 1].map(|node| net.copy(node).unwrap());
    [1, 0].into_iter().for_each(|node| net.kill(node));
    let [ada, bob] = [net.join(0), net.join(1)];
    net.tell(bob, Intent::Remember(vec![saved[1].clone()]));
    net.tell(ada, Intent::Remember(vec![saved[0].clone()]));
    let [News::Opened, News::Settled(copy)] = &net.news(bob)[..] else { panic!() };
    assert_eq!(
        (copy.record.outcome(), &copy.record.setup),
        (Some(Outcome::Won(Seat::First)), &saved[1].record.setup)
    );
}

#[test]
fn a_watcher_is_counted_and_follows_everything() {
    let mut net = Network::playing(&[0, 1, 2], &[0]);
    let seats = |names: [&str; 2]| names.map(|name| Controller::Friend(name.into()));
    net.tell(2, Intent::Watch(login(1)));
    assert_eq!([0, 1].map(|node| net.game(node).watchers), [1; 2]);
    assert_eq!((net.moves(2), &net.record(2).setup.seats), (vec![0], &seats(["ada", "bob"])));
    assert_eq!(net.act(2, place(9)), Err(Obstacle::Watching));
    (0..2).for_each(|_| net.tell(1, Intent::UsedCoach(CoachUse::Tip)));
    let tip = News::UsedCoach(Seat::Second, CoachUse::Tip);
    assert_eq!(net.news(0), std::slice::from_ref(&tip));
    net.tell(1, Intent::Resign);
    net.tell(1, REMATCH);
    net.tell(0, Intent::Answer(true));
    assert_eq!(net.news(2), [News::Started, tip, News::Conceded(Seat::Second), News::Started]);
    assert_eq!(net.record(2).setup.seats, seats(["bob", "ada"]));
    net.tell(0, Intent::Leave);
    assert_eq!(net.news(2), [News::Away("ada".into())]);
    net.tell(2, Intent::Leave);
    assert_eq!(net.game(1).watchers, 0);
}

#[test]
fn the_newer_of_two_terminals_takes_the_game_over() {
    for (old, friend) in [(0, 1), (1, 0)] {
        let mut net = Network::playing(&[0, 1], &[0, 4]);
        let (saved, new) = (net.copy(old).unwrap(), net.join(old as u32));
        net.run();
        net.rejoin(new, saved);
        net.run();
        assert_eq!(net.news(old), [News::Replaced]);
        let [first, second] = if old == 0 { [new, friend] } else { [friend, new] };
        net.tell(first, place(8));
        assert_eq!(net.moves(second), [0, 4, 8]);
    }
}

#[test]
fn of_two_terminals_on_one_side_exactly_one_is_sent_to_the_other() {
    let mut net = Network::playing(&[0, 0], &[0]);
    let saved = net.copy(1).unwrap();
    [0, 1].into_iter().for_each(|node| net.kill(node));
    let both = [net.join(0), net.join(0)];
    both.iter().for_each(|&node| net.rejoin(node, saved.clone()));
    net.run();
    assert_eq!(
        both.into_iter().filter(|&node| net.news(node).contains(&News::WrongSide)).count(),
        1
    );
}

#[test]
fn a_friend_who_is_silent_or_suspended_is_away_until_they_answer() {
    let mut net = Network::playing(&[0, 1], &[0, 4]);
    let away_and_back = [News::Away("bob".into()), News::Back("bob".into())];
    assert_eq!(net.due(0), None);
    net.act(0, place(8)).unwrap();
    net.wait(Duration::from_secs(3));
    assert_eq!((net.game(0).is_away, net.due(0)), (true, None));
    net.run();
    assert_eq!(net.news(0)[1..], away_and_back);
    [true, false].into_iter().for_each(|is_paused| net.set_paused(1, is_paused));
    assert_eq!((net.news(0), net.moves(1)), (away_and_back.into(), vec![0, 4, 8]));
}

#[test]
fn neither_a_held_key_nor_a_fast_game_is_a_flood() {
    let mut net = Network::playing(&[0, 1, 2], &[]);
    net.tell(2, Intent::Watch(login(0)));
    for _ in 0..450 {
        assert!(net.act(1, place(0)).is_err());
        net.run();
    }
    for _ in 0..450 {
        net.tell(0, place(0));
        net.tell(0, TAKE_BACK);
        net.tell(1, Intent::Answer(true));
    }
    assert!((0..3).all(|node| !net.game(node).is_away));
}
