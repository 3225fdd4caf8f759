//! Two sessions that meet in a folder of their own, and the games between them.

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::{Cell, MoveName};
use crate::net::Whom;
use crate::play::{Clock, Ending, GameId};

struct Player {
    session: Session,
    focus: Option<Focus>,
    root: TempDir,
}

impl Player {
    fn go(&mut self, destination: Destination) {
        self.focus = match destination {
            Destination::Game(handle) => Some(Focus::Game(handle)),
            Destination::Lobby => Some(Focus::Lobby),
            Destination::Exercise => Some(Focus::Exercise),
            _ => None,
        };
    }

    fn answer(&mut self, yes: bool) {
        self.session.answer(Some(yes)).into_iter().for_each(|destination| self.go(destination));
    }

    fn handle(&self) -> Option<GameHandle> {
        if let Some(Focus::Game(handle)) = self.focus { Some(handle) } else { None }
    }

    /// The game that is shown.
    fn record(&self) -> Option<&GameRecord> {
        Some(self.session.games.get(self.handle()?)?.record())
    }

    /// The moves of each saved game.
    fn saves(&self) -> BTreeMap<GameId, Vec<Cell>> {
        let games = history(&self.root).games.into_iter().map(|saved| saved.record);
        games.map(|record| (record.id, record.timeline.played().to_vec())).collect()
    }
}

struct Pair {
    players: [Player; 2],
    _meet: TempDir,
}

impl Pair {
    /// Both are visible, and at the menu.
    fn new() -> Self {
        let meet = tempdir().unwrap();
        let players = [(); 2].map(|()| {
            let root = tempdir().unwrap();
            let session = open_with(&root, AT_ONCE, |outside| {
                outside.meet = meet.path().into();
                outside.flags.set(Switch::Visible, Some(true));
            });
            Player { session, focus: None, root }
        });
        Self { players, _meet: meet }
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&[Player; 2]) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(30);
        loop {
            for player in &mut self.players {
                while let Some(call) = player.session.handle_events(player.focus, Instant::now()) {
                    player.go(call);
                }
            }
            if holds(&self.players) {
                return;
            }
            assert!(Instant::now() < deadline, "it never came about");
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// The first player challenges the second to a long strip, with the coach and this `clock`.
    fn challenge(&mut self, clock: Option<&str>) {
        let people = |player: &Player| Some(player.session.friends.lobby()?.people().pop()?.id);
        self.players[1].session.friends.leave_game(&mut self.players[1].session.games);
        let lobby = self.players[0].session.enter_lobby();
        self.players[0].go(lobby);
        self.until(|[one, _]| people(one).is_some());
        let start = Board::nearest(Game::Treblecross, 99, Rule::Normal).empty();
        let setup = Setup::new(start, Seat::First, Controller::Friend("".into()));
        let clock = clock.map(|control| Clock::new(control.parse().unwrap()));
        let game = GameRecord { clock, ..GameRecord::new(setup) };
        let intent = Intent::Challenge(Whom::Person(people(&self.players[0]).unwrap()), game);
        let Session { friends, games, .. } = &mut self.players[0].session;
        assert!(friends.intend(intent, games));
        self.until(|[_, two]| two.session.friends.question().is_some());
    }

    fn begin(&mut self, clock: Option<&str>) {
        self.challenge(clock);
        self.players[1].answer(true);
        self.until(are_together);
    }

    /// Whoever is to move does what `command` says of the number of moves so far.
    fn take_turn(&mut self, command: impl Fn(usize) -> Command) {
        let count = self.players[0].record().unwrap().timeline.played().len();
        let mover = &mut self.players[count % 2];
        mover.session.act(mover.handle().unwrap(), command(count));
        self.until(|all| all.iter().all(|it| it.record().unwrap().timeline.played().len() > count));
    }

    /// Makes a move that ends nothing.
    fn play(&mut self) {
        self.take_turn(|count| Command::Place(MoveName::new(3 * count)));
    }
}

fn are_together(players: &[Player; 2]) -> bool {
    let id = |player: &Player| {
        let absence = player.session.friends.absence(player.handle()?, &player.session.games);
        player.record().filter(|_| absence.is_none()).map(|record| record.id)
    };
    id(&players[0]).is_some_and(|one| Some(one) == id(&players[1]))
}

#[test]
fn each_of_several_games_keeps_its_own_moves_while_others_are_opened_and_deleted() {
    for seed in 0..4 {
        let (mut pair, mut rng) = (Pair::new(), Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut expected: BTreeMap<GameId, Vec<Cell>> = BTreeMap::new();
        for _ in 0..12 {
            let chosen = expected.keys().nth(rng.random_range(0..3)).copied();
            let deletes = chosen.is_some() && rng.random();
            for player in pair.players.iter_mut().filter(|_| chosen.is_some()) {
                let session = &mut player.session;
                session.storage.read_history();
                let mut games = session.storage.history().unwrap().games.iter();
                let index = games.position(|saved| Some(saved.record.id) == chosen).unwrap();
                let destination = if deletes {
                    session.propose_deleting(index);
                    session.answer(Some(true))
                } else {
                    session.open_saved(index)
                };
                player.go(destination.unwrap_or(Destination::Menu));
            }
            if deletes {
                expected.retain(|&id, _| Some(id) != chosen);
                pair.until(|_| true);
            } else {
                if chosen.is_some() {
                    pair.until(are_together)
                } else {
                    pair.begin(None)
                }
                pair.play();
                let record = pair.players[0].record().unwrap();
                expected.insert(record.id, record.timeline.played().to_vec());
            }
            pair.players.iter().for_each(|it| assert_eq!(it.saves(), expected, "seed {seed}"));
        }
    }
}

#[test]
fn a_move_by_the_coach_is_played_only_if_the_friend_can_be_told() {
    let mut pair = Pair::new();
    pair.begin(None);
    pair.take_turn(|_| Command::Auto);
    let Session { friends, games, .. } = &mut pair.players[0].session;
    friends.leave_game(games);
    pair.until(|[_, two]| {
        two.session.friends.absence(two.handle().unwrap(), &two.session.games).is_some()
    });
    let two = &mut pair.players[1];
    let handle = two.handle().unwrap();
    act(&mut two.session, handle, Command::Auto);
    assert_eq!(two.record().unwrap().timeline.played().len(), 1);
}

#[test]
fn a_running_clock_is_left_only_after_a_question() {
    let mut pair = Pair::new();
    pair.begin(Some("10"));
    (0..2).for_each(|_| pair.play());
    let (one, other) = (&mut pair.players[0], Choices::new(Game::Treblecross).setup());
    let timed = one.handle().unwrap();
    assert_eq!((one.session.resume(timed), one.session.prompt()), (Destination::Game(timed), None));
    assert_eq!(one.session.enter_lobby(), Destination::Game(timed));
    assert!(one.session.prompt().unwrap().text.contains("lose on time"));
    one.answer(false);
    assert_eq!(one.session.friends.timed_game(&one.session.games), Some(timed));

    assert_eq!(one.session.start(GameRecord::new(other.clone()), vec![]), Destination::Game(timed));
    one.answer(true);
    assert_eq!(one.record().unwrap().setup, other);
    assert_eq!(one.session.friends.timed_game(&one.session.games), None);
}

#[test]
fn a_player_who_loses_on_another_screen_is_told() {
    let mut pair = Pair::new();
    pair.begin(Some("0.001"));
    (0..2).for_each(|_| pair.play());
    pair.players[0].go(Destination::Menu);
    pair.until(|[_, two]| two.record().unwrap().ending() == Some(Ending::Time(Seat::First)));
    let [one, two] = pair.players.each_mut().map(|player| &mut player.session);
    assert!(one.notice().unwrap().starts_with("You ran out of time. You lost your game of"));
    one.dismiss_notice();
    assert_eq!([one.notice(), two.notice()], [None; 2]);
}

#[test]
fn a_player_is_told_of_a_game_that_ended_after_they_had_left_it() {
    let mut pair = Pair::new();
    pair.begin(None);
    let Session { friends, games, .. } = &mut pair.players[0].session;
    friends.leave_game(games);
    let Session { friends, games, .. } = &mut pair.players[1].session;
    friends.intend(Intent::Resign, games);
    pair.players[0].go(Destination::Menu);
    pair.until(|[one, _]| one.session.notice().is_some_and(|it| it.contains("resigned. You won")));
}

#[test]
fn a_challenge_waits_while_the_clock_of_a_timed_run_runs() {
    let mut pair = Pair::new();
    let source = PuzzleSource::Timed(Some(Game::TicTacToe));
    let run = pair.players[1].session.begin(Startup::Puzzles(source, Vec::new()));
    pair.players[1].go(run.unwrap());
    pair.challenge(None);
    let two = &mut pair.players[1];
    assert_eq!((two.session.prompt(), two.session.take_bell()), (None, false));
    two.go(Destination::Menu);
    pair.until(|[_, two]| two.session.prompt().is_some_and(|prompt| prompt.is_challenge));
}
