//! A round robin among programs and the built-in levels.

use std::cmp::Reverse;
use std::io;
use std::sync::atomic::Ordering;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::runner::Runner;
use super::{Entry, Forfeit, Host, Pool, TimeLimit, Unusable};
use crate::game::{Board, Cell, Outcome, Position, Seat};
use crate::play::{ForfeitCause, Level};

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
    pub(crate) moves: Vec<Cell>,
    /// For each move, whether it worsened the verdict.
    pub(crate) slips: Vec<bool>,
    /// The position after the last move.
    pub(crate) end: Position,
    /// How the side to move there forfeited, unless the game ended on the board.
    pub(crate) forfeit: Option<Forfeit>,
}

impl Played {
    pub(crate) fn outcome(&self) -> Outcome {
        self.end.outcome().unwrap_or(Outcome::Won(self.end.turn().other()))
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
        let (moves, slips, end) = (Vec::new(), Vec::new(), self.board.empty());
        let mut game = Played { number, seats, moves, slips, end, forfeit: None };
        let mut before = pool.engine(seed).solver.verdict(&game.end);
        while let Some(seat) = game.end.to_move() {
            let stopped = || io::Error::from(io::ErrorKind::Interrupted);
            if pool.stop.load(Ordering::Relaxed) {
                return Err(stopped());
            }
            let answer = match &self.players[seats[seat.index()]].mover {
                Mover::Level(level) => {
                    Ok(pool.engine(seed).choose(&game.end, *level).ok_or_else(stopped)?)
                }
                Mover::Program(runner) => runner.ask(&game.end, self.time, seed, &pool.stop)?,
                Mover::Unusable(Unusable { problem, hint, .. }) => {
                    let what = format!("could not be started: {problem}");
                    let forfeit = Forfeit::new(ForfeitCause::Unstarted, &what, "", "");
                    Err(Forfeit { hint: hint.clone(), ..forfeit })
                }
            };
            let cell = match answer {
                Ok(cell) => cell,
                Err(forfeit) => return Ok(Played { forfeit: Some(forfeit), ..game }),
            };
            game.end = game.end.with(seat, cell);
            let after = pool.engine(seed).solver.verdict(&game.end);
            game.moves.push(cell);
            game.slips.push(after.opposite() < before);
            before = after;
        }
        Ok(game)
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
        (Reverse(self.points()), self.forfeits, Reverse(self.accuracy()))
    }
}

/// The results so far.
#[derive(Debug)]
pub(crate) struct Table(Vec<Standing>);

impl Table {
    /// The table of so many `players` after `games`.
    pub(crate) fn new(players: usize, games: &[Played]) -> Self {
        let standing = |player| Standing { player, ..Standing::default() };
        let mut table = Self((0..players).map(standing).collect());
        games.iter().for_each(|game| table.add(game));
        table
    }

    /// Counts one more game.
    pub(crate) fn add(&mut self, game: &Played) {
        for seat in Seat::BOTH {
            let standing = &mut self.0[game.seats[seat.index()]];
            match game.outcome() {
                Outcome::Won(winner) if winner == seat => standing.wins += 1,
                Outcome::Won(_) => standing.losses += 1,
                Outcome::Tie => standing.ties += 1,
            }
            standing.forfeits += usize::from(game.forfeit.is_some() && game.end.turn() == seat);
            for &is_slip in game.slips.iter().skip(seat.index()).step_by(2) {
                standing.moves += 1;
                standing.slips += usize::from(is_slip);
            }
        }
    }

    /// The standings, best first.
    pub(crate) fn standings(&self) -> Vec<Standing> {
        let mut sorted = self.0.clone();
        sorted.sort_by_key(Standing::rank);
        let placed = |row: &Standing| Standing {
            place: 1 + sorted.partition_point(|other| other.rank() < row.rank()),
            ..*row
        };
        sorted.iter().map(placed).collect()
    }
}
