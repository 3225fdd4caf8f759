//! Two players and a watcher, with everything that they can do and suffer in a seeded order.

use std::collections::BTreeMap;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::network::{Network, login, place, strip, timed, visible};
use crate::game::{Board, Cell, Game, Seat};
use crate::net::{Activity, CoachUse, GameCopy, GameHandle, GameOwner, Intent, News, Proposal};
use crate::play::{Controller, Ending, GameId, GameRecord, Setup};

const WATCHER: usize = 2;

/// What goes wrong in a run. Each includes the cuts and kills before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Faults {
    None,
    Cuts,
    Kills,
    /// The players also begin other games, go from one to another, and delete them.
    Deletions,
    LostSaves,
}

struct Run {
    net: Network,
    rng: Xoshiro256PlusPlus,
    name: String,
    /// What they challenge each other to.
    terms: GameRecord,
    /// The node of each player.
    at: [usize; 2],
    /// Each player's saves, oldest first.
    saves: [Vec<GameCopy>; 2],
    /// The games that each player has open but does not share, as they were left.
    left: [BTreeMap<GameHandle, GameRecord>; 2],
    /// The newest game, its take-backs, and the moves in it that both have seen.
    seen: (GameId, u32, Vec<Cell>),
}

/// What both sides must agree on.
fn result(record: &GameRecord) -> (&[Cell], Option<Ending>) {
    (record.timeline.played(), record.ending())
}

impl Run {
    fn new(seed: u64, faults: Faults) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        // In a quarter of the runs, both players are one login.
        let friend = u32::from(!seed.is_multiple_of(4));
        let mut net = Network::of(&[0, friend, 2]);
        let start = match rng.random_range(0..4) {
            0 => Board::usual(Game::TicTacToe).empty(),
            1 => Board::usual(Game::ConnectFour).empty(),
            _ => strip(rng.random_range(4..16)).setup.start,
        };
        let setup =
            Setup::new(start, Seat::after(rng.random_range(0..2)), Controller::Friend("".into()));
        let mut game = GameRecord::new(Setup { starter: crate::game::Mark::X, ..setup });
        if rng.random() {
            game = timed(game, "0.1+1");
        }
        if rng.random() {
            net.tell(0, Intent::Offer(Some(game.clone())));
            net.tell(1, Intent::TakeOffer(net.lobby(1).people()[0].id));
        } else {
            net.tell(0, Intent::Challenge(login(friend), game.clone()));
            net.tell(1, Intent::Answer(true));
        }
        net.act(WATCHER, Intent::Watch(login(0))).unwrap();
        let (saves, id) = ([0, 1].map(|node| vec![net.copy(node).unwrap()]), net.record(0).id);
        let name = format!("seed {seed} with {faults:?}");
        let (left, seen) = (Default::default(), (id, 0, Vec::new()));
        Self { net, rng, name, terms: game, at: [0, 1], saves, left, seen }
    }

    #[track_caller]
    fn check(&self, holds: bool, claim: &str) {
        assert!(holds, "{}\n{}: {claim}", self.net.log.join("\n"), self.name);
    }

    fn open(&self, player: usize) -> Option<&GameRecord> {
        self.net.shared_record(self.at[player])
    }

    /// Whether both players have a game open, and neither finds the other away.
    fn are_together(&self) -> bool {
        self.at.iter().all(|&node| self.net.lobby(node).game().is_some_and(|game| !game.is_away))
    }

    /// The save of each game that stands, as the store has it: the last, or the last with a result.
    fn history(&self, player: usize) -> BTreeMap<GameId, &GameCopy> {
        let mut saves: Vec<_> = self.saves[player].iter().collect();
        saves.sort_by_key(|save| save.record.ending().is_some());
        saves.into_iter().map(|save| (save.record.id, save)).collect()
    }

    fn turn(&mut self, faults: Faults) {
        let is_slow = self.rng.random_ratio(1, 35);
        self.net.wait(Duration::from_millis(if is_slow {
            self.rng.random_range(0..15_000)
        } else {
            50
        }));
        self.observe();
        let player = self.rng.random_range(0..2);
        let node = self.at[player];
        let position = self.open(player).map(GameRecord::position);
        let name = position.and_then(|it| Some(it.name_of(it.moves().choose(&mut self.rng)?)));
        let intent = match self.rng.random_range(0..200) {
            0..30 => name.map_or(place(0), Intent::Place),
            30..40 => Intent::Propose(Proposal::TakeBack),
            40..60 => Intent::Answer(self.rng.random_ratio(3, 4)),
            60..70 => Intent::Propose(Proposal::Rematch),
            70..72 => Intent::Resign,
            72 => Intent::UsedCoach(CoachUse::Tip),
            73..75 if faults >= Faults::Cuts => {
                // Nothing can pile up on a link before the greetings.
                if let Some(peer) = self.net.lobby(node).peers.all.values().choose(&mut self.rng) {
                    self.net.cut(peer.links[0] as usize, self.rng.random_range(0..3));
                }
                return;
            }
            75 if faults >= Faults::Kills => return self.resume(player, faults),
            76..78 if faults >= Faults::Kills => return self.restart(player, faults),
            78 if faults == Faults::Deletions => return self.delete(player),
            79..82 if faults == Faults::Deletions => {
                let friend = self.net.nodes[self.at[1 - player]].uid;
                Intent::Challenge(login(friend), self.terms.clone())
            }
            _ => return self.deliver(),
        };
        let _ = self.net.act(node, intent);
        self.observe();
    }

    fn deliver(&mut self) {
        if let Some(&link) = self.net.busy().choose(&mut self.rng) {
            self.net.step(link);
            self.observe();
        }
    }

    fn restart(&mut self, player: usize, faults: Faults) {
        let old = self.at[player];
        self.net.kill(old);
        if faults == Faults::LostSaves {
            let kept = self.saves[player].len().saturating_sub(self.rng.random_range(0..4));
            self.saves[player].truncate(kept.max(1));
            // What neither of them has any more is gone.
            let (id, take_backs, seen) = &self.seen;
            let held = |player| match self.history(player).get(id) {
                Some(GameCopy { record, .. }) if record.take_backs == *take_backs => {
                    record.timeline.played().iter().zip(seen).take_while(|(a, b)| a == b).count()
                }
                _ => 0,
            };
            self.seen.2.truncate(held(0).max(held(1)));
        }
        self.at[player] = self.net.join(self.net.nodes[old].uid);
        self.left[player].clear();
        self.resume(player, faults);
    }

    /// Deletes one of the player's games, which may be the one that is being played.
    fn delete(&mut self, player: usize) {
        let Some(id) = self.saves[player].choose(&mut self.rng).map(|it| it.record.id) else {
            return;
        };
        self.net.log.push(format!("{} deletes {id:?}", self.at[player]));
        self.saves[player].retain(|save| save.record.id != id);
        self.net.nodes[self.at[player]].games.open.retain(|_, (game, _)| game.record().id != id);
        self.net.tick(self.at[player]);
        self.observe();
    }

    /// Leaves the game, and takes Continue or, among several games, any that is unfinished.
    fn resume(&mut self, player: usize, faults: Faults) {
        let node = self.at[player];
        self.net.act(node, Intent::Leave).unwrap();
        let saves = self.history(player).into_values().cloned();
        let mut unfinished: Vec<_> = saves.filter(|it| it.record.ending().is_none()).collect();
        let chosen = match faults {
            Faults::Deletions => unfinished.choose(&mut self.rng).cloned(),
            _ => unfinished.pop(),
        };
        chosen.into_iter().for_each(|save| self.net.rejoin(node, save));
        self.read_history(player);
    }

    /// The history is read on another thread, so others may be heard first.
    fn read_history(&mut self, player: usize) {
        let history = self.history(player).into_values().rev().cloned().collect();
        (0..self.rng.random_range(0..12)).for_each(|_| self.deliver());
        self.net.act(self.at[player], Intent::Remember(history)).unwrap();
        self.observe();
    }

    /// Saves what has changed, and checks the news.
    fn observe(&mut self) {
        for (player, node) in [(0, self.at[0]), (1, self.at[1]), (2, WATCHER)] {
            for news in self.net.news(node) {
                let is_wrong = matches!(news, News::Dropped(_) | News::Replaced | News::WrongSide);
                self.check(!is_wrong, &format!("{node} has {news:?} among honest players"));
                if let News::Settled(copy) = news
                    && self.history(player).contains_key(&copy.record.id)
                {
                    self.saves[player].push(*copy);
                }
            }
        }
        for player in 0..2 {
            let copy = self.net.copy(self.at[player]);
            let is_new = |copy: &GameCopy| {
                self.saves[player].iter().rfind(|it| it.record.id == copy.record.id) != Some(copy)
            };
            let changed = copy.filter(is_new);
            self.saves[player].extend(changed);
            self.check_other_games(player);
        }
        let (Some(one), Some(other)) = (self.open(0), self.open(1)) else { return };
        let (record, (id, take_backs, seen)) = (one, &self.seen);
        if record.id == other.id && self.are_together() && result(record) == result(other) {
            let may_differ =
                (record.id, record.take_backs) != (*id, *take_backs) || record.conceded.is_some();
            self.check(
                may_differ || record.timeline.played().starts_with(seen),
                &format!("both had seen {seen:?}"),
            );
            self.seen = (record.id, record.take_backs, record.timeline.played().to_vec());
        }
    }

    /// A game that the player has left stays as it was, whatever happens to the others.
    fn check_other_games(&mut self, player: usize) {
        let node = &self.net.nodes[self.at[player]];
        let shared = node.lobby.game().map(|game| game.handle);
        for &handle in node.games.open.keys().filter(|&&handle| Some(handle) != shared) {
            let now = node.games.record(handle).unwrap();
            let is_same = self.left[player].entry(handle).or_insert_with(|| now.clone()) == now;
            self.check(is_same, "a game that was left has changed");
        }
    }

    /// Lets the lines arrive, and checks where that leaves everyone.
    fn settle(&mut self) {
        while !self.net.busy().is_empty() {
            self.deliver();
            self.check(self.net.log.len() < 20_000, "they never fall silent");
        }
        self.check_histories();
        if let (Some(one), Some(other)) = (self.open(0), self.open(1))
            && one.id == other.id
        {
            self.check(result(one) == result(other), "they are on different boards");
            self.check(self.are_together(), "they have not found each other");
            let watched = self.net.shared_record(WATCHER).map(|game| (game.id, result(game)));
            self.check(watched == Some((one.id, result(one))), "the watcher sees another board");
            self.check(
                self.at.map(|node| self.net.game(node).watchers) == [1, 1],
                "one is watching",
            );
            self.check_not_stuck();
        }
    }

    /// Every game that has ended for one of them has ended alike for the other, if they know of it.
    fn check_histories(&self) {
        let theirs = self.history(1);
        for (id, GameCopy { record: one, .. }) in self.history(0) {
            if let Some(GameCopy { record: other, .. }) = theirs.get(&id) {
                let is_unfinished = one.ending().is_none() && other.ending().is_none();
                self.check(
                    is_unfinished || result(one) == result(other),
                    &format!("the histories differ on {id:?}"),
                );
            }
        }
    }

    /// With every question answered, the side to move can move, and the other sees it.
    fn check_not_stuck(&mut self) {
        for node in self.at {
            if self.net.act(node, Intent::Answer(false)).is_ok() {
                return self.settle();
            }
        }
        let record = self.net.record(self.at[0]);
        let (position, goes_on) = (record.position(), record.ending().is_none());
        let Some(cell) = position.moves().next().filter(|_| goes_on) else { return };
        let moved =
            self.at.map(|node| self.net.act(node, Intent::Place(position.name_of(cell))).is_ok());
        self.observe();
        let is_out_of_time =
            self.at.iter().any(|&node| matches!(self.net.ending(node), Some(Ending::Time(_))));
        self.check(moved[0] != moved[1] || is_out_of_time, "exactly one of them can move");
        self.net.run();
        self.observe();
        self.check(self.net.moves(self.at[0]) == self.net.moves(self.at[1]), "the move arrives");
    }

    /// Both quit with lines on their way, and meet again on the menu with no game open.
    fn meet_another_day(&mut self) {
        self.at.into_iter().for_each(|node| self.net.kill(node));
        self.at = self.at.map(|old| self.net.join(self.net.nodes[old].uid));
        self.left = Default::default();
        for player in 0..2 {
            self.net.act(self.at[player], visible(Activity::Menu)).unwrap();
            self.read_history(player);
        }
        self.settle();
    }
}

fn play(faults: Faults) {
    let runs = crate::os::variable("TREBLES_TEST_RUNS").map_or(150, |runs| runs.parse().unwrap());
    let (mut moves, mut on_time) = (0, 0);
    for seed in 0..runs {
        let mut run = Run::new(seed, faults);
        for _ in 0..3 {
            (0..100).for_each(|_| run.turn(faults));
            run.settle();
            moves += run.seen.2.len();
        }
        (0..100).for_each(|_| run.turn(faults));
        run.meet_another_day();
        let is_on_time = |copy: &&GameCopy| matches!(copy.record.ending(), Some(Ending::Time(_)));
        on_time += run.history(0).into_values().filter(is_on_time).count();
    }
    assert!(
        moves as u64 > 3 * runs && on_time as u64 > runs / 20,
        "{moves} moves, {on_time} on time"
    );
}

#[test]
fn crossed_moves_and_proposals_settle_on_one_board() {
    play(Faults::None);
}

#[test]
fn cut_links_are_mended() {
    play(Faults::Cuts);
}

#[test]
fn players_who_leave_or_are_killed_continue() {
    play(Faults::Kills);
}

#[test]
fn deleting_one_of_several_games_leaves_the_others() {
    play(Faults::Deletions);
}

#[test]
fn a_move_outlives_the_loss_of_either_save() {
    play(Faults::LostSaves);
}

#[test]
fn a_crowd_of_challengers_and_offers_pairs_off() {
    let mut games = 0;
    for seed in 0..200 {
        let (mut net, mut rng) =
            (Network::of(&[0, 1, 2, 3]), Xoshiro256PlusPlus::seed_from_u64(seed));
        for _ in 0..250 {
            let (node, game) = (rng.random_range(0..4), strip(rng.random_range(8..10)));
            let offering =
                net.lobby(node).people().into_iter().find(|person| person.offer.is_some());
            let intent = match (rng.random_range(0..40), offering) {
                (0 | 1, _) => {
                    Intent::Challenge(login((node as u32 + rng.random_range(1..4)) % 4), game)
                }
                (2..6, _) => Intent::Answer(rng.random()),
                (6, _) => Intent::Leave,
                (7, _) => Intent::Offer(rng.random_ratio(3, 4).then_some(game)),
                (8..11, Some(person)) => Intent::TakeOffer(person.id),
                _ => {
                    net.busy().choose(&mut rng).inspect(|&&link| net.step(link));
                    continue;
                }
            };
            net.now += Duration::from_secs(1);
            let _ = net.act(node, intent);
        }
        net.run();
        for node in 0..4 {
            assert!(!net.news(node).iter().any(|news| matches!(news, News::Dropped(_))));
            if let Some(copy) = net.copy(node).filter(|_| !net.game(node).is_away) {
                let friend = copy.link.uid as usize;
                assert_eq!(
                    (net.record(friend).id, net.game(friend).is_away),
                    (copy.record.id, false),
                    "seed {seed}"
                );
                games += 1;
            }
            // Nobody waits on one who is free and has nothing to answer.
            if let Some(name) = net.lobby(node).challenging() {
                let other = net
                    .lobby((0..4).find(|&uid| super::network::name(uid) == name).unwrap() as usize);
                let is_taken = other.question().is_some() || other.game().is_some();
                assert!(
                    is_taken || net.lobby(node).question().is_some(),
                    "{}\nseed {seed}",
                    net.log.join("\n")
                );
            }
        }
    }
    assert!(games > 50, "{games}");
}
