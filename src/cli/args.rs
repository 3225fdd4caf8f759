//! The commands and options. `--help`, `man` and `completions` all come from these definitions.

use clap::{
    ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, ValueHint,
};
use strum::VariantArray;

use super::values::{day, game, named, seed, side, signed};
use super::{arena, check, friends, programs, puzzle, review, solve, today};
use crate::game::{Game, Mark, Rule};
use crate::play::Level;
use crate::store::Theme;

const EXAMPLES: &str = "\
Examples:
  trebles                                    open the menu
  trebles friends                            see who is here, and play them
  trebles tictactoe --size 6x5 --first you   find the forced win, if you can
  trebles connect4 --level hard              a game of Connect Four
  trebles treblecross --size 20 --first you  play the computer on 20 cells
  trebles puzzle --daily                     today's five, the same for all
  trebles solve treblecross x...x......      what every move is worth
  trebles check tictactoe class/ --csv       mark a folder of students' programs
  trebles --plain                            line mode, for screen readers";

const SOLVE_EXAMPLES: &str = "\
A mark is x or o, and an empty cell is . - or _. Lists, tables and drawings are read too.

Examples:
  trebles solve tictactoe x../.o./..x
  trebles solve connect4 4453
  trebles solve treblecross --size 1000
  trebles solve notakto --json < boards.txt";

/// Tic-Tac-Toe, Treblecross, Connect Four and Notakto for the terminal, with a perfect opponent and a coach
#[derive(Debug, Parser)]
#[command(name = "trebles", bin_name = "trebles", version, after_help = EXAMPLES)]
#[command(args_override_self = true, max_term_width = 100)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    #[command(flatten)]
    pub(super) options: Options,
}

impl Cli {
    /// The definitions of all commands, each with its own options and those for every command.
    pub(super) fn definitions() -> clap::Command {
        let mut cli = Self::command();
        cli.build();
        cli
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Options for every command")]
pub(super) struct Options {
    /// Use line mode: questions and answers, with no escape sequences
    #[arg(long, global = true)]
    pub(super) plain: bool,
    /// Draw with ASCII characters only; --no-ascii is the opposite
    #[arg(long, global = true)]
    pub(super) ascii: bool,
    #[arg(long, global = true, hide = true, overrides_with = "ascii")]
    pub(super) no_ascii: bool,
    /// When to use colour
    #[arg(long, global = true, alias = "colour", value_name = "WHEN", default_value = "auto")]
    pub(super) color: ColourChoice,
    /// The colours for this run
    #[arg(long, global = true, value_name = "NAME", value_parser = named(Theme::VARIANTS, Theme::name))]
    pub(super) theme: Option<Theme>,
    /// Use the mouse and its wheel; --no-mouse is the opposite
    #[arg(long, global = true)]
    pub(super) mouse: bool,
    #[arg(long, global = true, hide = true, overrides_with = "mouse")]
    pub(super) no_mouse: bool,
    /// Let others on this host see and challenge you on every screen, for this run
    #[arg(long, global = true)]
    pub(super) visible: bool,
    /// Repeat the computer's choices
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true, value_parser = seed)]
    pub(super) seed: Option<u64>,
    /// Write nothing to disk; --save is the opposite
    #[arg(long, global = true)]
    pub(super) no_save: bool,
    #[arg(long, global = true, hide = true, overrides_with = "no_save")]
    pub(super) save: bool,
}

// Defining every command's options at each start would delay the first frame. Deferred, a doc
// comment on a struct of options would replace its command's description, so those have none.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    #[command(flatten)]
    Play(Play),
    /// See who else is here, and challenge or watch them
    Friends(friends::FriendsArgs),
    /// Solve puzzles
    Puzzle(puzzle::PuzzleOptions),
    /// Print how everybody on this host did in today's puzzles
    Today(today::TodayArgs),
    /// Print the value of every move on a board, and why
    #[command(after_help = SOLVE_EXAMPLES)]
    Solve(solve::SolveArgs),
    /// Judge every move of a game, or of many
    Review(review::ReviewArgs),
    /// Mark a student's program, or a whole class, on every position
    Check(check::CheckArgs),
    /// Play a round robin among programs and the built-in levels
    Arena(arena::ArenaArgs),
    /// Print what each length of run is worth in Treblecross
    Worths {
        /// The longest run, up to 100000
        #[arg(long, value_name = "N", default_value = "99", allow_negative_numbers = true, value_parser = signed)]
        to: isize,
        /// Print one JSON array
        #[arg(long)]
        json: bool,
    },
    /// List, export or clear your games
    History {
        /// Print one JSON object a game
        #[arg(long)]
        json: bool,
        /// Delete your games for good, and free their space; progress and settings stay
        #[arg(long, conflicts_with = "json")]
        clear: bool,
        /// Clear only the games from before this UTC date
        #[arg(long, value_name = "YYYY-MM-DD", requires = "clear", value_parser = day)]
        before: Option<i64>,
    },
    /// Print your results
    Stats {
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read it
        shell: Shell,
    },
    /// Print the manual page, for `man -l -`
    Man,
    /// Serve a friend on another host; --via runs this for you
    Relay,
}

#[derive(Debug, Args)]
pub(super) struct BoardOptions {
    /// A grid of 3x3, 4x4, 5x5 or 6x5, or the cells of a strip: 3 to 99, or 20 with --misere
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true, ignore_case = true)]
    pub(super) size: Option<String>,
    /// The boards in Notakto, 1 to 6 [default: 3]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(super) boards: Option<String>,
    /// Whoever makes a line loses
    #[arg(long, alias = "misère")]
    pub(super) misere: bool,
}

#[derive(Debug, Args)]
pub(super) struct BatchOptions {
    /// The game
    #[arg(value_parser = game())]
    pub(super) game: Game,
    #[command(flatten)]
    pub(super) board: BoardOptions,
    /// Print JSON, one object a line
    #[arg(long)]
    pub(super) json: bool,
}

#[derive(Debug, Args)]
pub(super) struct StartOptions {
    /// Start from this board, written as for solve
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    pub(super) from: Option<String>,
    /// With --from, the side to move where both have as many marks [default: x]
    #[arg(long, value_name = "SIDE", requires = "from", value_parser = side())]
    pub(super) turn: Option<Mark>,
    /// Start after these moves, separated by spaces or commas; columns may be run together
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, conflicts_with = "from")]
    pub(super) moves: Option<String>,
}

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

/// The command of one of the games. There is one for each game.
#[derive(Debug)]
pub(super) struct Play(pub(super) Game, pub(super) GameOptions);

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum ColourChoice {
    Auto,
    Always,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Versus {
    Computer,
    Human,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum First {
    Computer,
    You,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Shell {
    Bash,
    Zsh,
    Fish,
}
