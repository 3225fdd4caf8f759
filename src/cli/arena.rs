//! `trebles arena`: a round robin, and its standings.

use std::process::ExitCode;

use clap::ValueHint;
use color_eyre::eyre::{Report, WrapErr};
use serde::Serialize;
use strum::VariantArray;

use super::check::ForfeitJson;
use super::options::{BatchOptions, Options};
use super::programs::{Limits, RunOptions};
use super::progress::Progress;
use super::values::{number, unshielded};
use super::{TERMINAL_FAILED, UsageError, complain, launch, print};
use crate::bots::arena::{Played, Player, Standing, Table, Tournament};
use crate::bots::{self, Class, Entry, Forfeit, Pool, TimeLimit, process};
use crate::game::{Board, Position};
use crate::play::Level;
use crate::text::{self, shown};
use crate::{messages, tui};

#[derive(Debug, clap::Args)]
pub(super) struct ArenaArgs {
    #[command(flatten)]
    pub(super) subject: BatchOptions,
    /// A level's name, a Python hand-in, a class as a folder or a zip file, or a command in quotes
    #[arg(value_name = "PLAYER", required = true, value_parser = unshielded, value_hint = ValueHint::AnyPath)]
    pub(super) players: Vec<String>,
    /// The games that each pair plays
    #[arg(long, value_name = "N", default_value = "10", allow_negative_numbers = true, value_parser = number)]
    games: usize,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    running: RunOptions,
}

impl ArenaArgs {
    /// Plays the tournament, live if there is a screen. A program that forfeits is no error.
    pub(super) fn run(self, options: &Options) -> Result<ExitCode, Report> {
        let board = self.subject.board()?;
        let screen = launch::full_screen(options).filter(|_| !self.subject.json);
        if screen.is_none() {
            process::stop_on_signals();
        }
        let pool = Pool::new(board, self.limits.jobs).wrap_err("could not start a thread")?;
        let class = self.running.class(&self.players, None, board)?;
        let players = self.players(&class, board, &pool)?;
        if players.len() < 2 || self.games == 0 {
            return Err(
                UsageError("an arena needs at least two players and one game".into()).into()
            );
        }
        let time = self.limits.time.map_or(TimeLimit::CHECK, TimeLimit::of);
        let seed = launch::seed(options);
        let tournament = Tournament { board, players, rounds: self.games, time, seed };
        let games = match screen {
            Some((capabilities, settings)) => {
                tui::tournament::run(&tournament, &pool, capabilities, settings)
                    .wrap_err(TERMINAL_FAILED)?
            }
            None => {
                let progress = Progress::bar("Playing", tournament.length(), "games");
                tournament.play(&pool, |_| progress.advance(1))
            }
        };
        let games = games.wrap_err("could not finish the tournament")?;
        let results = Results::new(&tournament, &games);
        results.left_out.iter().for_each(complain);
        print(&(if self.subject.json { results.json()? } else { results.text() } + "\n"))
    }

    /// Loads the players. A student whose work is broken or missing is left out and named, and so
    /// is any hand-in that has no function to call.
    fn players(&self, class: &Class, board: Board, pool: &Pool) -> Result<Vec<Player>, Report> {
        let levels: Option<Vec<_>> = class.entries.iter().map(Player::level).collect();
        if let Some(levels) = levels {
            return Ok(levels);
        }
        let host = self.running.clone().host(class)?;
        let progress = Progress::bar("Loading", class.entries.len(), "players");
        let load = |entry| {
            progress.advance(1);
            Player::level(entry).map_or_else(|| Player::program(entry, board, &host, pool), Ok)
        };
        let players =
            pool.map(class.entries.iter(), load).wrap_err("could not load the players")?;
        drop(progress);
        let takes_part = |(player, entry): &(Player, &Entry)| {
            let Some(unusable) = player.unusable() else { return true };
            let (name, problem) = (shown(&entry.label, 40), &unusable.problem);
            let level =
                text::nearest(&entry.given.to_lowercase(), Level::VARIANTS.iter().map(Into::into));
            complain(match level {
                _ if entry.is_student => format!("{name} is left out: {problem}"),
                _ if player.is_unjudged() => format!("{name} is left out: {unusable}"),
                Some(level) => {
                    format!("{name} will forfeit: {problem} (did you mean the level {level}?)")
                }
                None => format!("{name} will forfeit: {unusable}"),
            });
            !entry.is_student && !player.is_unjudged()
        };
        let entered = players.into_iter().zip(&class.entries).filter(takes_part);
        Ok(entered.map(|(player, _)| player).collect())
    }
}

/// The games that count, and the standings after them.
struct Results<'a> {
    tournament: &'a Tournament,
    /// How many games were played, whether they count or not.
    played: usize,
    games: Vec<&'a Played>,
    standings: Vec<Standing>,
    /// A sentence on each player whose games do not count.
    left_out: Vec<String>,
}

impl<'a> Results<'a> {
    fn new(tournament: &'a Tournament, played: &'a [Played]) -> Self {
        let table = Table::new(tournament.players.len(), played);
        let (left_out, standings): (Vec<_>, _) =
            table.standings().into_iter().partition(|row| row.is_left_out);
        let sentence = |row: &Standing| {
            let mut own = played.iter().filter(|game| game.last_player() == row.player);
            let why = own.find_map(|it| it.forfeit.as_ref()?.excuse(&bots::spell(&it.end())))?;
            Some(format!("{} is left out: {why}", shown(&tournament.players[row.player].name, 40)))
        };
        let left_out = left_out.iter().filter_map(sentence).collect();
        let games = played.iter().filter(|game| table.counts(game)).collect();
        Self { tournament, played: played.len(), games, standings, left_out }
    }

    fn first_forfeit(&self, player: usize) -> Option<(Position, &'a Forfeit)> {
        let mut own = self.games.iter().filter(|game| game.last_player() == player);
        own.find_map(|game| Some((game.end(), game.forfeit.as_ref()?)))
    }

    fn text(&self) -> String {
        let Tournament { board, players, rounds, seed, .. } = self.tournament;
        let name = |row: &Standing| shown(&players[row.player].name, 200);
        let (board, rounds) = (messages::board(*board), messages::count(*rounds, "game"));
        let mut text = format!("{board}: {rounds} for each pair, with --seed {seed}\n");
        if self.played < self.tournament.length() {
            text +=
                &format!("Stopped after {} of {} games.\n", self.played, self.tournament.length());
        }
        text += "\nPlace  Points   Wins   Ties  Losses  Forfeits  No slip  Player\n";
        for row in &self.standings {
            let Standing { place, wins, ties, losses, forfeits, .. } = row;
            let share = row.accuracy().map_or("-".into(), |share| format!("{share}%"));
            text += &format!(
                "{place:>5}{:>8}{wins:>7}{ties:>7}{losses:>8}{forfeits:>10}{share:>9}  {}\n",
                row.points(),
                name(row),
            );
        }
        text += "\nA win is 2 points and a tie 1. A slip is a move that gives away a win or a tie.";
        for row in &self.standings {
            if let Some((position, forfeit)) = self.first_forfeit(row.player) {
                text += &format!(
                    "\n\n{}\n    {}",
                    name(row),
                    forfeit.explanation(&bots::spell(&position))
                );
            }
        }
        text
    }

    fn json(&self) -> serde_json::Result<String> {
        let Tournament { board, players, rounds, seed, .. } = self.tournament;
        let standing = |row: &Standing| {
            let &Standing { place, wins, ties, losses, forfeits, moves, slips, .. } = row;
            let forfeit = self.first_forfeit(row.player);
            StandingJson {
                place,
                player: &players[row.player].given,
                name: &players[row.player].name,
                points: row.points(),
                wins,
                ties,
                losses,
                forfeits,
                moves,
                slips,
                first_forfeit: forfeit.map(|(position, it)| ForfeitJson::new(&position, it)),
            }
        };
        let game = |game: &&Played| GameJson {
            first: &players[game.seats[0]].name,
            second: &players[game.seats[1]].name,
            moves: game.moves().iter().map(|&cell| game.end().name_of(cell).number()).collect(),
            result: messages::result_id(&board.empty(), game.record.outcome()),
            forfeit: game.forfeit.is_some(),
        };
        serde_json::to_string(&ArenaJson {
            standings: self.standings.iter().map(standing).collect(),
            played: self.games.iter().map(game).collect(),
            games: *rounds,
            seed: *seed,
        })
    }
}

#[derive(Serialize)]
struct ArenaJson<'a> {
    standings: Vec<StandingJson<'a>>,
    played: Vec<GameJson<'a>>,
    games: usize,
    seed: u64,
}

#[derive(Serialize)]
struct StandingJson<'a> {
    place: usize,
    player: &'a str,
    name: &'a str,
    points: usize,
    wins: usize,
    ties: usize,
    losses: usize,
    forfeits: usize,
    moves: usize,
    slips: usize,
    first_forfeit: Option<ForfeitJson<'a>>,
}

#[derive(Serialize)]
struct GameJson<'a> {
    first: &'a str,
    second: &'a str,
    moves: Vec<usize>,
    result: &'static str,
    forfeit: bool,
}
