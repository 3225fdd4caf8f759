//! A round robin among programs and the built-in levels.

use std::cmp::Reverse;
use std::io;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::program::BadCommand;
use super::{Crew, Forfeit, Program};
use crate::game::{Outcome, Position, Seat};
use crate::play::{Answer, Controller, Level, Match, Request, Setup};

/// One who takes part.
pub(crate) struct Player {
    controller: Controller,
    /// What is run for its moves, unless it is a level.
    program: Option<Result<Program, BadCommand>>,
}

impl Player {
    /// The level with this name in any letter case, or else this command.
    pub(crate) fn new(name: &str) -> Self {
        match Level::from_id(&name.to_ascii_lowercase()) {
            Some(level) => Self { controller: Controller::Engine(level), program: None },
            None => {
                let program = Some(Program::new(name));
                Self { controller: Controller::Program(name.into()), program }
            }
        }
    }

    /// Why it will forfeit every game, if that is plain already.
    pub(crate) fn fault(&self) -> Option<&BadCommand> {
        self.program.as_ref()?.as_ref().err()
    }
}

/// How one player did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Standing {
    /// Its place in the list of players.
    pub(crate) player: usize,
    pub(crate) wins: usize,
    pub(crate) ties: usize,
    pub(crate) losses: usize,
    /// The losses that were forfeits.
    pub(crate) forfeits: usize,
    pub(crate) moves: usize,
    pub(crate) slips: usize,
    pub(crate) first_forfeit: Option<(Position, Forfeit)>,
}

impl Standing {
    /// Two for a win and one for a tie.
    pub(crate) fn points(&self) -> usize {
        2 * self.wins + self.ties
    }

    /// The share of its moves without a slip, if it made any.
    fn accuracy(&self) -> Option<f64> {
        (self.moves > 0).then(|| (self.moves - self.slips) as f64 / self.moves as f64)
    }

    /// Less is better.
    pub(crate) fn rank(&self) -> impl Ord + use<> {
        // Numbers that are not negative are in the same order as their bits.
        (Reverse(self.points()), self.forfeits, Reverse(self.accuracy().map(f64::to_bits)))
    }
}

/// How one game went.
struct Played {
    outcome: Option<Outcome>,
    /// For each seat, whether each of its moves was a slip.
    slips: [Vec<bool>; 2],
    forfeit: Option<(Position, Forfeit)>,
}

/// Plays `games` games between each two of `players`, and returns the standings, best first.
/// `progress` is told how many games have been played, and how many there are.
pub(crate) fn run(
    players: &[Player],
    games: usize,
    crew: &Crew,
    seed: u64,
    mut progress: impl FnMut(usize, usize),
) -> io::Result<Vec<Standing>> {
    let pairs: Vec<_> = (0..players.len()).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
    let total = pairs.len().saturating_mul(games);
    let seating = |game: usize| {
        let [a, b] = pairs[game / games];
        // With an odd number of games, the extra starts are shared out too.
        if (game % games + a + b) % 2 == 1 { [a, b] } else { [b, a] }
    };
    let first_seed = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
    let work = |game: usize, stop: &_| {
        let seed = first_seed.wrapping_add(game as u64);
        play(seating(game).map(|player| &players[player]), crew, seed, stop)
    };

    let standing = |player| Standing { player, ..Standing::default() };
    let mut table: Vec<_> = (0..players.len()).map(standing).collect();
    let mut hung = vec![false; players.len()];
    crew.each(total, work, |game, mut report, again| {
        let player = |seat: Seat| seating(game)[seat.index()];
        if let Some((position, forfeit)) = &report.forfeit
            && crew.doubts(forfeit, hung[player(position.turn())])
        {
            report = again();
        }
        if let Some((position, forfeit)) = &report.forfeit {
            hung[player(position.turn())] |= forfeit.may_be_our_fault();
        }
        Seat::BOTH.into_iter().for_each(|seat| report.enter(seat, &mut table[player(seat)]));
        progress(game + 1, total);
        ControlFlow::Continue(())
    })?;
    table.sort_by_key(Standing::rank);
    Ok(table)
}

fn play(players: [&Player; 2], crew: &Crew, seed: u64, stop: &AtomicBool) -> Played {
    let seats = players.map(|player| player.controller.clone());
    let mut game = Match::new(Setup { seats, ..Setup::against_perfect(crew.board.empty()) });
    let mut forfeited = None;
    while let Some(request) = game.wanted() {
        let answer = match (&request, &players[game.position().turn().index()].program) {
            (Request::Program(position, _), Some(program)) => {
                let program = program.as_ref().map_err(|bad| Forfeit::from(bad.clone()));
                match program.and_then(|program| program.ask(position, crew.time, stop)) {
                    Ok(cell) => Answer::Move(cell),
                    Err(forfeit) => {
                        let cause = forfeit.cause;
                        forfeited = Some((*position, forfeit));
                        Answer::Forfeit(cause, String::new())
                    }
                }
            }
            _ => crew.engine(seed).answer(&request),
        };
        game.deliver(&request, answer);
    }

    let solver = &mut crew.engine(seed).solver;
    let verdicts: Vec<_> = game.timeline().positions().map(|p| solver.verdict(&p)).collect();
    let mut slips = [Vec::new(), Vec::new()];
    for (index, pair) in verdicts.windows(2).enumerate() {
        slips[Seat::after(index).index()].push(pair[1].opposite() < pair[0]);
    }
    Played { outcome: game.outcome(), slips, forfeit: forfeited }
}

impl Played {
    /// Adds this game to the standing of the player in `seat`.
    fn enter(&mut self, seat: Seat, standing: &mut Standing) {
        match self.outcome {
            Some(Outcome::Won(winner)) if winner == seat => standing.wins += 1,
            Some(Outcome::Won(_)) => standing.losses += 1,
            _ => standing.ties += 1,
        }
        let slips = &self.slips[seat.index()];
        standing.moves += slips.len();
        standing.slips += slips.iter().filter(|&&slip| slip).count();
        if let Some(forfeit) = self.forfeit.take_if(|(position, _)| position.turn() == seat) {
            standing.forfeits += 1;
            standing.first_forfeit.get_or_insert(forfeit);
        }
    }
}
