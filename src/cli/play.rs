//! `trebles GAME`: a command for each game, and the game that its options ask for.

use clap::{ArgMatches, Args, FromArgMatches, Subcommand, ValueEnum, ValueHint};
use strum::VariantArray;

use super::options::{self, BoardOptions, First, StartOptions};
use super::values::named;
use super::{UsageError, friends, programs};
use crate::bots::Program;
use crate::game::{Game, Mark, Rule};
use crate::messages::{self, Note};
use crate::play::{Controller, Level, Setup};
use crate::session::Startup;

// The options of a game's command.
#[derive(Debug, Args)]
pub(super) struct GameOptions {
    #[command(flatten)]
    pub(super) board: BoardOptions,
    /// Who the opponent is
    #[arg(long, value_name = "WHO")]
    pub(super) vs: Option<Versus>,
    /// Who moves first; implies --vs computer
    #[arg(long, value_name = "WHO")]
    pub(super) first: Option<First>,
    /// How well the computer plays, as the opponent and for the c key [default: medium]
    #[arg(long, value_parser = named(Level::VARIANTS, Level::id))]
    pub(super) level: Option<Level>,
    #[command(flatten)]
    pub(super) start: StartOptions,
    /// Play against this Python hand-in or command; implies --vs computer
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::AnyPath)]
    pub(super) bot: Option<String>,
    #[command(flatten)]
    pub(super) running: programs::RunOptions,
    #[command(flatten)]
    pub(super) friend: friends::ChallengeOptions,
}

/// Who the opponent is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Versus {
    Computer,
    Human,
}

/// The command of one of the games. There is one for each game.
#[derive(Debug)]
pub(super) struct Play(pub(super) Game, pub(super) GameOptions);

impl Play {
    /// The game that this command asks for. With `--via`, ssh logs in here.
    pub(super) fn startup(self) -> color_eyre::Result<Startup> {
        let Self(game, options) = self;
        let (board, note) = options.board.board(game)?;
        let given = options.start.position(&options.board, game)?;
        let (start, level) =
            (given.map_or(board.empty(), |given| given.0), options.level.unwrap_or(Level::Medium));
        let mut notes: Vec<Note> = note.into_iter().collect();
        let implied = [("--first", options.first.is_some()), ("--bot", options.bot.is_some())]
            .into_iter()
            .find(|option| option.1);
        let two_players = match (options.vs, implied) {
            (Some(Versus::Human), Some((option, _))) => {
                return Err(UsageError(format!(
                    "{option} implies --vs computer, so it cannot go with --vs human"
                ))
                .into());
            }
            (Some(Versus::Computer), _) if options.friend.with.is_some() => {
                return Err(UsageError(
                    "--with plays a friend, so it cannot go with --vs computer".into(),
                )
                .into());
            }
            (Some(vs), _) => vs == Versus::Human,
            (None, implied) => implied.is_none() && game.info().two_players,
        };
        if options.friend.with.is_some() {
            return options.friend.startup(
                start,
                given.map_or(Mark::X, |given| given.1),
                level,
                notes,
            );
        }
        if two_players && options.vs.is_none() && options.level.is_some() {
            notes.push(Note::plain(messages::NO_OPPONENT));
        }
        let opponent = match options.bot {
            Some(command) => Program::new(&command)
                .map(|_| Controller::Program(command.into()))
                .map_err(|why| UsageError(format!("--bot: {why}")))?,
            None if two_players => Controller::Local,
            None => Controller::Engine(level),
        };
        let computer_starts =
            options.first.map_or(given.is_none() && game.info().computer_starts, |first| {
                first == First::Computer
            });
        let home = match given {
            Some((_, starter)) if two_players => options::two_players(start, starter).home,
            _ if computer_starts && !two_players => start.turn().other(),
            _ => start.turn(),
        };
        let setup = Setup { level, ..Setup::new(start, home, opponent) };
        let setup = Setup { starter: given.map_or(setup.starter, |given| given.1), ..setup };
        Ok(Startup::Game { setup, notes, sized: options.board.size.is_some() || given.is_some() })
    }
}

impl Subcommand for Play {
    fn augment_subcommands(parent: clap::Command) -> clap::Command {
        parent.subcommands(Game::ALL.map(|game| {
            let info = game.info();
            let usually = match (info.two_players, info.computer_starts) {
                (true, _) => "two people take turns",
                (_, true) => "the computer starts",
                _ => "you start against the computer",
            };
            let about = format!("Play {}; by default {usually}", info.name);
            clap::Command::new(info.id).aliases(info.aliases).about(about).defer(|command| {
                let Some(game) = Game::from_id(command.get_name()) else { return command };
                let own = game.info().size_option.map_or("", |option| &option.flag[2..]);
                let mut foreign = vec!["size", "boards", "misere"];
                foreign.retain(|&id| id != own && !(id == "misere" && game.has(Rule::Misere)));
                GameOptions::augment_args(command).mut_args(|arg| {
                    if foreign.contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg }
                })
            })
        }))
    }

    fn augment_subcommands_for_update(parent: clap::Command) -> clap::Command {
        Self::augment_subcommands(parent)
    }

    fn has_subcommand(name: &str) -> bool {
        Game::from_id(name).is_some()
    }
}

impl FromArgMatches for Play {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let found =
            matches.subcommand().and_then(|(name, matches)| Some((Game::from_id(name)?, matches)));
        let (game, matches) =
            found.ok_or(clap::Error::new(clap::error::ErrorKind::MissingSubcommand))?;
        GameOptions::from_arg_matches(matches).map(|options| Self(game, options))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|play| *self = play)
    }
}
