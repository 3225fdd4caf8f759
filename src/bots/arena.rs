//! A round robin among programs and the built-in levels.
//!
//! A [`Tournament`] plays every game, with a [`Match`] as its referee, and a [`Table`] ranks the
//! players. A hand-in whose failure may come from the way in which we called it forfeits nothing:
//! that game has no result, and the table leaves out that player and all their games.

use std::cmp::Reverse;
use std::io;
use std::sync::atomic::Ordering;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::program::UnusableKind;
use super::runner::Runner;
use super::{Entry, Forfeit, Host, Pool, TimeLimit, Unusable};
use crate::game::{Board, Cell, Outcome, Position, Seat};
use crate::play::{Answer, Controller, Ending, ForfeitCause, GameRecord, Level, Match, Setup};
use crate::sort::SortOn;

/// One who takes part.
pub(crate) struct Player {
    /// No other player has it.
    pub(crate) name: String,
    /// The argument, or for a student the path of their work.
    pub(crate) given: String,
    mover: Mover,
}

enum Mover {
    Level(Level),
    Program(Runner),
    /// It forfeits every game.
    Unusable(Unusable),
}

impl Player {
    /// The player for an entry that is the name of a level.
    pub(crate) fn level(entry: &Entry) -> Option<Self> {
        let level = entry.given.to_ascii_lowercase().parse().ok()?;
        Some(Self::of(entry, Mover::Level(level)))
    }

    /// The player for an entry's program, which is loaded here.
    pub(crate) fn program(
        entry: &Entry,
        board: Board,
        host: &Host,
        pool: &Pool,
    ) -> io::Result<Self> {
        let mover = match &entry.program {
            Ok(program) => {
                let runner = host.runner(program, entry.folder.as_deref(), board)?;
                runner.load(&pool.stop)?.map_or_else(Mover::Unusable, |_| Mover::Program(runner))
            }
            Err(unusable) => Mover::Unusable(unusable.clone()),
        };
        Ok(Self::of(entry, mover))
    }

    fn of(entry: &Entry, mover: Mover) -> Self {
        Self { name: entry.label.clone(), given: entry.given.clone(), mover }
    }

    /// Whether we could not call it, which is no fault of its own.
    pub(crate) fn is_unjudged(&self) -> bool {
        self.unusable().is_some_and(|unusable| unusable.kind == UnusableKind::Unjudged)
    }

    fn controller(&self) -> Controller {
        match self.mover {
            Mover::Level(level) => Controller::Engine(level),
            Mover::Program(_) | Mover::Unusable(_) => {
                Controller::Program(self.given.as_str().into())
            }
        }
    }

    /// Why it would forfeit every game, if that is plain already.
    pub(crate) fn unusable(&self) -> Option<&Unusable> {
        if let Mover::Unusable(unusable) = &self.mover { Some(unusable) } else { None }
    }
}

/// Who plays what.
pub(crate) struct Tournament {
    pub(crate) board: Board,
    pub(crate) players: Vec<Player>,
    /// The games that each pair plays.
    pub(crate) rounds: usize,
    pub(crate) time: TimeLimit,
    pub(crate) seed: u64,
}

/// How one game went.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    /// Its place in the order of games.
    pub(crate) number: usize,
    /// The players in each seat, by their places in the list.
    pub(crate) seats: [usize; 2],
    pub(crate) record: GameRecord,
    /// For each move, whether it worsened the verdict.
    pub(crate) slips: Vec<bool>,
    /// Why the side to move gave no move, unless the game ended on the board.
    pub(crate) forfeit: Option<Forfeit>,
}

impl Played {
    pub(crate) fn moves(&self) -> &[Cell] {
        self.record.timeline.played()
    }

    /// The position after the last move.
    pub(crate) fn end(&self) -> Position {
        self.record.position()
    }

    /// The player who was to move there.
    pub(crate) fn last_player(&self) -> usize {
        self.seats[self.end().turn().index()]
    }
}

impl Tournament {
    /// The number of games.
    pub(crate) fn length(&self) -> usize {
        let players = self.players.len();
        (players * players.saturating_sub(1) / 2).saturating_mul(self.rounds)
    }

    /// Plays all the games, and returns them in order. `finished` is told of each as it ends.
    pub(crate) fn play(
        &self,
        pool: &Pool,
        finished: impl Fn(&Played) + Sync,
    ) -> io::Result<Vec<Played>> {
        // In this order everybody has played about as often at any moment.
        let count = self.players.len();
        let pairs = (1..count).flat_map(|gap| (gap..count).map(move |b| [b - gap, b]));
        let pairs: Vec<_> = pairs.collect();
        let first_seed = Xoshiro256PlusPlus::seed_from_u64(self.seed).next_u64();
        pool.map(0..self.length(), |number| {
            let (round, [a, b]) = (number / pairs.len(), pairs[number % pairs.len()]);
            // With an odd number of rounds, the extra starts are shared out too.
            let seats = if (round + a + b) % 2 == 1 { [a, b] } else { [b, a] };
            // Everybody has the same luck in either seat, so those who play alike score alike.
            let seed = first_seed.wrapping_add(round as u64 / 2);
            self.play_game(number, seats, seed, pool).inspect(&finished)
        })
    }

    fn play_game(
        &self,
        number: usize,
        seats: [usize; 2],
        seed: u64,
        pool: &Pool,
    ) -> io::Result<Played> {
        let players = seats.map(|player| &self.players[player]);
        let usual = Setup::against_perfect(self.board.empty());
        let mut game = Match::new(Setup { seats: players.map(Player::controller), ..usual });
        let (mut slips, mut forfeit) = (Vec::new(), None);
        let mut before = pool.engine(seed).solver.verdict(&game.position());
        while let Some(request) = game.wanted().filter(|_| game.awaits_reply()) {
            let position = game.position();
            match self.ask(players[position.turn().index()], &position, seed, pool)? {
                Ok(cell) => drop(game.deliver(&request, Answer::Move(cell))),
                Err(failure) => {
                    if failure.doubt.is_none() {
                        game.deliver(&request, Answer::Forfeit(failure.cause, failure.sentence()));
                    }
                    forfeit = Some(failure);
                    break;
                }
            }
            let after = pool.engine(seed).solver.verdict(&game.position());
            slips.push(after.opposite() < before);
            before = after;
        }
        Ok(Played { number, seats, record: game.record().clone(), slips, forfeit })
    }

    fn ask(
        &self,
        player: &Player,
        position: &Position,
        seed: u64,
        pool: &Pool,
    ) -> io::Result<Result<Cell, Forfeit>> {
        let stopped = || io::Error::from(io::ErrorKind::Interrupted);
        if pool.stop.load(Ordering::Relaxed) {
            return Err(stopped());
        }
        match &player.mover {
            Mover::Level(level) => {
                pool.engine(seed).choose(position, *level).map(Ok).ok_or_else(stopped)
            }
            Mover::Program(runner) => runner.ask(position, self.time, seed, &pool.stop),
            Mover::Unusable(Unusable { problem, hint, .. }) => {
                let what = format!("could not be started: {problem}");
                let forfeit = Forfeit::new(ForfeitCause::Unstarted, &what, "", "");
                Ok(Err(Forfeit { hint: hint.clone(), ..forfeit }))
            }
        }
    }
}

/// How one player has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Standing {
    /// From 1. Players that nothing tells apart share one.
    pub(crate) place: usize,
    /// Its place in the list of players.
    pub(crate) player: usize,
    pub(crate) wins: usize,
    pub(crate) ties: usize,
    pub(crate) losses: usize,
    /// The losses that were forfeits.
    pub(crate) forfeits: usize,
    pub(crate) moves: usize,
    pub(crate) slips: usize,
    /// Whether we could not call it fairly, so that none of its games counts.
    pub(crate) is_left_out: bool,
}

impl Standing {
    /// Two for a win and one for a tie.
    pub(crate) fn points(&self) -> usize {
        2 * self.wins + self.ties
    }

    /// The percentage of its moves without a slip, rounded down, if it made any.
    pub(crate) fn accuracy(&self) -> Option<usize> {
        (100 * (self.moves - self.slips)).checked_div(self.moves)
    }

    /// Less is better. Only what the table shows tells two players apart.
    fn rank(&self) -> impl Ord + use<> {
        (self.is_left_out, Reverse(self.points()), self.forfeits, Reverse(self.accuracy()))
    }

    /// The same with the games of `other` added.
    fn plus(self, other: &Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            ties: self.ties + other.ties,
            losses: self.losses + other.losses,
            forfeits: self.forfeits + other.forfeits,
            moves: self.moves + other.moves,
            slips: self.slips + other.slips,
            ..self
        }
    }
}

/// The results so far.
#[derive(Debug)]
pub(crate) struct Table {
    /// How each player has done against each other one.
    against: Vec<Vec<Standing>>,
    is_left_out: Vec<bool>,
}

impl Table {
    /// The table of so many `players` after `games`.
    pub(crate) fn new(players: usize, games: &[Played]) -> Self {
        let against = vec![vec![Standing::default(); players]; players];
        let mut table = Self { against, is_left_out: vec![false; players] };
        games.iter().for_each(|game| table.add(game));
        table
    }

    /// Counts one more game.
    pub(crate) fn add(&mut self, game: &Played) {
        let Some(ending) = game.record.ending() else {
            return self.is_left_out[game.last_player()] = true;
        };
        for seat in Seat::BOTH {
            let [player, opponent] = [seat, seat.other()].map(|seat| game.seats[seat.index()]);
            let standing = &mut self.against[player][opponent];
            match ending.outcome() {
                Outcome::Won(winner) if winner == seat => standing.wins += 1,
                Outcome::Won(_) => standing.losses += 1,
                Outcome::Tie => standing.ties += 1,
            }
            standing.forfeits +=
                usize::from(matches!(ending, Ending::Forfeit(by, _) if by == seat));
            for &is_slip in game.slips.iter().skip(seat.index()).step_by(2) {
                standing.moves += 1;
                standing.slips += usize::from(is_slip);
            }
        }
    }

    /// Whether `game` counts, since neither of its players is left out.
    pub(crate) fn counts(&self, game: &Played) -> bool {
        game.seats.iter().all(|&player| !self.is_left_out[player])
    }

    /// The standings, best first. Those who are left out come last, with no games.
    pub(crate) fn standings(&self) -> Vec<Standing> {
        let total = |(player, against): (usize, &Vec<Standing>)| {
            let is_left_out = self.is_left_out[player];
            let counted =
                against.iter().zip(&self.is_left_out).filter(|it| !(is_left_out || *it.1));
            counted.fold(Standing { player, is_left_out, ..Standing::default() }, |sum, it| {
                sum.plus(it.0)
            })
        };
        let mut sorted: Vec<_> = self.against.iter().enumerate().map(total).collect();
        sorted.sort_on(Standing::rank);
        let placed = |row: &Standing| Standing {
            place: 1 + sorted.partition_point(|other| other.rank() < row.rank()),
            ..*row
        };
        sorted.iter().map(placed).collect()
    }
}
