//! `trebles arena`: a round robin, and its standings.

use std::process::ExitCode;

use color_eyre::eyre::{Report, WrapErr};
use serde::Serialize;

use super::UsageError;
use super::args::BatchOptions;
use super::check::ForfeitJson;
use super::check::Limits;
use super::progress::Progress;
use super::values::{number, unshielded};
use super::{complain, print};
use crate::bots::Crew;
use crate::bots::arena::{self, Player, Standing};
use crate::game::Board;
use crate::messages;
use crate::play::Level;
use crate::text::{self, printable};
use clap::ValueHint;

/// The arguments of `arena`.
#[derive(Debug, clap::Args)]
pub(super) struct ArenaArgs {
    #[command(flatten)]
    pub(super) subject: BatchOptions,
    /// A level's name, or a program's command; programs run with your rights
    #[arg(value_name = "PLAYER", required = true, value_parser = unshielded, value_hint = ValueHint::CommandName)]
    pub(super) players: Vec<String>,
    /// The games that each pair plays
    #[arg(long, value_name = "N", default_value = "10", allow_negative_numbers = true, value_parser = number)]
    games: usize,
    #[command(flatten)]
    limits: Limits,
}

impl ArenaArgs {
    pub(super) fn run(self, seed: u64) -> Result<ExitCode, Report> {
        let board = super::board(&self.subject)?;
        run(board, &self.players, self.games, &self.limits, seed, self.subject.json)
    }
}

/// Plays the tournament. A broken program loses its games, and is no error.
pub(super) fn run(
    board: Board,
    names: &[String],
    games: usize,
    limits: &Limits,
    seed: u64,
    json: bool,
) -> Result<ExitCode, Report> {
    if names.len() < 2 || games == 0 {
        return Err(UsageError("an arena needs at least two players and one game".into()).into());
    }
    let players: Vec<Player> = names.iter().map(|name| Player::new(name)).collect();
    for (name, player) in names.iter().zip(&players) {
        if let Some(fault) = player.fault() {
            let level = text::nearest(&name.to_lowercase(), Level::ALL.map(Level::id));
            let guess = level.map(|level| format!(" (did you mean the level {level}?)"));
            complain(format_args!("a player will forfeit: {fault}{}", guess.unwrap_or_default()));
        }
    }
    crate::bots::process::stop_on_signals();
    let mut progress = Progress::new();
    let show = |played, total| progress.update(format_args!("Playing: {played} of {total} games"));
    let table =
        arena::run(&players, games, &Crew::new(board, limits.time, limits.jobs), seed, show)
            .wrap_err("could not start a thread")?;
    progress.clear();

    let text = if json {
        let standings = table.iter().map(|row| StandingJson::new(row, &table, names)).collect();
        serde_json::to_string(&ArenaJson { standings, games, seed })?
    } else {
        let (board, games) = (messages::board(board), messages::count(games, "game"));
        format!("{board}: {games} for each pair, with --seed {seed}\n\n{}", prose(&table, names))
    };
    print(&(text + "\n"))
}

/// The place of `row`, from 1. Players that nothing tells apart share one.
fn place(row: &Standing, table: &[Standing]) -> usize {
    1 + table.partition_point(|other| other.rank() < row.rank())
}

fn prose(table: &[Standing], names: &[String]) -> String {
    let name = |row: &Standing| {
        let name = &names[row.player];
        let twin = names.iter().filter(|other| *other == name).count() > 1;
        let shown = printable(name, 200);
        if twin { format!("{shown} (player {})", row.player + 1) } else { shown }
    };
    let mut text = String::from("Place  Points   Wins   Ties  Losses  Forfeits  No slip  Player\n");
    for row in table {
        let Standing { wins, ties, losses, forfeits, .. } = row;
        // Rounded down, so that 100% means no slip at all.
        let share = (100 * (row.moves - row.slips)).checked_div(row.moves);
        let share = share.map_or("-".into(), |share| format!("{share}%"));
        text += &format!(
            "{:>5}{:>8}{wins:>7}{ties:>7}{losses:>8}{forfeits:>10}{share:>9}  {}\n",
            place(row, table),
            row.points(),
            name(row),
        );
    }
    text += "\nA win is 2 points and a tie 1. A slip is a move that gives away a win or a tie.";
    for row in table {
        if let Some((position, forfeit)) = &row.first_forfeit {
            text += &format!("\n\n{}\n    {}", name(row), forfeit.story(position));
        }
    }
    text
}

#[derive(Serialize)]
struct ArenaJson<'a> {
    standings: Vec<StandingJson<'a>>,
    games: usize,
    seed: u64,
}

#[derive(Serialize)]
struct StandingJson<'a> {
    place: usize,
    player: &'a str,
    points: usize,
    wins: usize,
    ties: usize,
    losses: usize,
    forfeits: usize,
    moves: usize,
    slips: usize,
    first_forfeit: Option<ForfeitJson<'a>>,
}

impl<'a> StandingJson<'a> {
    fn new(row: &'a Standing, table: &[Standing], names: &'a [String]) -> Self {
        let &Standing { wins, ties, losses, forfeits, moves, slips, .. } = row;
        let (place, player, points) = (place(row, table), &names[row.player], row.points());
        let first_forfeit = row.first_forfeit.as_ref().map(ForfeitJson::new);
        Self { place, player, points, wins, ties, losses, forfeits, moves, slips, first_forfeit }
    }
}
