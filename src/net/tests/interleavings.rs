//! Two players and a watcher, with everything that they can do and suffer in a seeded order.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::net::{Net, kept, login, terms};
use crate::game::Cell;
use crate::net::bond::Token;
use crate::net::{CoachUse, Intent, News, Shared, Terms};

const WATCHER: usize = 2;

/// What goes wrong in a run. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Weather {
    Fair,
    Cuts,
    Kills,
    LostSaves,
}

struct Run {
    net: Net,
    dice: Xoshiro256PlusPlus,
    name: String,
    /// The node of each player. The first referees.
    at: [usize; 2],
    /// Each player's saves, oldest first.
    saves: [Vec<Shared>; 2],
    /// The newest game, and the moves in it that both have seen and nobody has taken back.
    seen: (Token, Vec<Cell>),
    /// How many take-backs there had been by then.
    undone: u32,
}

fn common(one: &[Cell], other: &[Cell]) -> usize {
    one.iter().zip(other).take_while(|(a, b)| a == b).count()
}

impl Run {
    fn new(seed: u64, weather: Weather) -> Self {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        // In a quarter of the runs, both players are one login.
        let guest = usize::from(!seed.is_multiple_of(4));
        let mut net = Net::of(&[0, guest, 2]);
        let terms = Terms { we_start: dice.random(), ..terms(dice.random_range(4..16)) };
        net.tell(0, Intent::Challenge(login(guest), terms));
        net.tell(1, Intent::Answer(true));
        net.act(WATCHER, Intent::Watch(login(0))).unwrap();
        let (saves, id) = ([0, 1].map(|node| vec![net.game(node).clone()]), net.game(0).id);
        let name = format!("seed {seed} in {weather:?}");
        Self { net, dice, name, at: [0, 1], saves, seen: (id, Vec::new()), undone: 0 }
    }

    #[track_caller]
    fn check(&self, holds: bool, claim: &str) {
        assert!(holds, "{}\n{}: {claim}", self.net.log.join("\n"), self.name);
    }

    fn open(&self, player: usize) -> Option<&Shared> {
        self.net.nodes[self.at[player]].lobby.game()
    }

    /// The player's last save of a game.
    fn saved(&self, player: usize, id: Token) -> Option<&Shared> {
        self.saves[player].iter().rfind(|save| save.id == id)
    }

    fn turn(&mut self, weather: Weather) {
        self.net.now += Duration::from_millis(50);
        let player = self.dice.random_range(0..2);
        let node = self.at[player];
        let cell = self.open(player).map(Shared::position);
        let cell = cell.and_then(|position| position.moves().choose(&mut self.dice));
        let intent = match self.dice.random_range(0..200) {
            0..30 => Intent::Place(cell.unwrap_or(Cell::new(0))),
            30..40 => Intent::TakeBack,
            40..60 => Intent::Answer(self.dice.random_ratio(3, 4)),
            60..70 => Intent::Rematch,
            70 => Intent::Resign,
            71 => Intent::UsedCoach(CoachUse::Tip),
            72..74 if weather >= Weather::Cuts => {
                // Nothing can pile up on a link before the greetings.
                let peers = self.net.nodes[node].lobby.room.peers.values();
                if let Some(peer) = peers.choose(&mut self.dice) {
                    self.net.cut(peer.links[0] as usize, self.dice.random_range(0..3));
                }
                return;
            }
            74 if weather >= Weather::Kills => return self.resume(player),
            75..77 if weather >= Weather::Kills => return self.restart(player, weather),
            _ => return self.deliver(),
        };
        let _ = self.net.act(node, intent);
        self.observe();
    }

    fn deliver(&mut self) {
        if let Some(&link) = self.net.busy().choose(&mut self.dice) {
            self.net.step(link);
            self.observe();
        }
    }

    fn restart(&mut self, player: usize, weather: Weather) {
        let old = self.at[player];
        self.net.kill(old);
        if weather == Weather::LostSaves {
            let kept = self.saves[player].len().saturating_sub(self.dice.random_range(0..4));
            self.saves[player].truncate(kept.max(1));
            // What neither of them has any more is gone.
            let (id, seen) = &self.seen;
            let held = |p| {
                let save = self.saved(p, *id).filter(|s| s.bond().unwrap().undone >= self.undone);
                save.map_or(0, |save| common(save.moves(), seen))
            };
            self.seen.1.truncate(held(0).max(held(1)));
        }
        self.at[player] = self.net.join(self.net.nodes[old].user);
        self.resume(player);
    }

    /// Leaves the game, and takes Continue if there is one, or else goes to the lobby.
    fn resume(&mut self, player: usize) {
        let (node, saves) = (self.at[player], self.saves[player].clone());
        self.net.act(node, Intent::Leave).unwrap();
        if let Some(last) = saves.last().filter(|last| !last.is_over()) {
            self.net.act(node, Intent::Rejoin(kept(last))).unwrap();
        }
        // The history is read on another thread, so others may be heard first.
        (0..self.dice.random_range(0..12)).for_each(|_| self.deliver());
        for game in saves.chunk_by(|a, b| a.id == b.id).filter_map(<[_]>::last) {
            if game.is_over() {
                self.net.act(node, Intent::Recall(kept(game))).unwrap();
            }
        }
    }

    /// Saves what has changed, and checks the news.
    fn observe(&mut self) {
        for (player, node) in [(0, self.at[0]), (1, self.at[1]), (2, WATCHER)] {
            for news in self.net.news(node) {
                let is_wrong = matches!(news, News::Dropped(_) | News::Replaced | News::WrongSide);
                self.check(!is_wrong, &format!("{node} has {news:?} among honest players"));
                if let (0, News::TookBack(_), Some(game)) = (player, news, self.open(0))
                    && game.id == self.seen.0
                {
                    self.seen.1.truncate(common(game.moves(), &self.seen.1));
                }
            }
        }
        for player in 0..2 {
            let is_saved = |game: &Shared| {
                let last = self.saves[player].last().unwrap();
                (&last.side, &last.course) == (&game.side, &game.course)
            };
            let changed = self.open(player).filter(|game| !is_saved(game)).cloned();
            self.saves[player].extend(changed);
        }
        let (Some(one), Some(other)) = (self.open(0), self.open(1)) else { return };
        if one.id == other.id && !one.is_away() && !other.is_away() && one.course == other.course {
            let kept = one.id != self.seen.0 || one.moves().starts_with(&self.seen.1);
            self.check(kept, &format!("both had seen {:?}", self.seen.1));
            (self.seen, self.undone) = ((one.id, one.moves().to_vec()), one.bond().unwrap().undone);
        }
    }

    /// Lets the lines arrive, and checks where that leaves everyone.
    fn settle(&mut self) {
        while !self.net.busy().is_empty() {
            self.deliver();
            self.check(self.net.log.len() < 20_000, "they never fall silent");
        }
        if let (Some(one), Some(other)) = (self.open(0), self.open(1))
            && one.id == other.id
        {
            self.check(one.course == other.course, "they are on different boards");
            self.check(!one.is_away() && !other.is_away(), "they have not found each other");
            let watched = self.net.nodes[WATCHER].lobby.game().map(|game| (game.id, &game.course));
            self.check(watched == Some((one.id, &one.course)), "the watcher sees another board");
            self.check([one.watchers(), other.watchers()] == [1, 1], "one is watching");
            return self.check_not_stuck();
        }
        // One has gone on to a rematch or to the lobby, and can say how the other's game ended.
        for player in 0..2 {
            let waits = self.open(player).filter(|game| !game.is_over());
            let ended = waits.and_then(|game| self.saved(1 - player, game.id));
            self.check(!ended.is_some_and(Shared::is_over), "one waits for a finished game");
        }
    }

    /// With every question answered, the side to move can move, and the other sees it.
    fn check_not_stuck(&mut self) {
        for node in self.at {
            if self.net.act(node, Intent::Answer(false)).is_ok() {
                return self.settle();
            }
        }
        let position = self.net.game(self.at[0]).position();
        let goes_on = !self.net.game(self.at[0]).is_over();
        let Some(cell) = position.moves().next().filter(|_| goes_on) else { return };
        let moved = self.at.map(|node| self.net.act(node, Intent::Place(cell)).is_ok());
        self.check(moved[0] != moved[1], "exactly one of them can move");
        self.net.run();
        self.observe();
        self.check(self.net.moves(self.at[0]) == self.net.moves(self.at[1]), "the move arrives");
    }
}

fn play(weather: Weather) {
    let runs = crate::os::variable("TREBLES_TEST_RUNS").map_or(400, |runs| runs.parse().unwrap());
    let mut moves = 0;
    for seed in 0..runs {
        let mut run = Run::new(seed, weather);
        for _ in 0..4 {
            (0..100).for_each(|_| run.turn(weather));
            run.settle();
            moves += run.seen.1.len();
        }
    }
    assert!(moves as u64 > 4 * runs, "the runs hardly play");
}

#[test]
fn crossed_moves_and_offers_settle_on_one_board() {
    play(Weather::Fair);
}

#[test]
fn cut_links_are_mended() {
    play(Weather::Cuts);
}

#[test]
fn players_who_leave_or_are_killed_continue() {
    play(Weather::Kills);
}

#[test]
fn a_move_outlives_the_loss_of_either_save() {
    play(Weather::LostSaves);
}
