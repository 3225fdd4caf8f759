//! The commands and options. `--help`, `man` and `completions` all come from these definitions.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::game::{Game, Mark, Rule};
use crate::play::{Level, Player, Setup};
use crate::store::Theme;
use crate::suite::{Opening, Sizing};
use crate::{text, words};

const GRID_ALIASES: [&str; 2] = ["tic-tac-toe", "ttt"];

const EXAMPLES: &str = "\
Examples:
  trebles                                    open the menu
  trebles tictactoe --level perfect          try to hold a tie
  trebles treblecross --size 20 --first you  play the computer on 20 cells
  trebles puzzle --daily                     today's puzzle, the same for all
  trebles solve treblecross x...x......      what every move is worth
  trebles --plain                            line mode, for screen readers";

const SOLVE_EXAMPLES: &str = "\
A mark is x or o, and an empty cell is . - or _. Spaces, / | and , only separate.

Examples:
  trebles solve tictactoe x../.o./..x
  trebles solve treblecross --size 1000
  trebles solve treblecross --json < boards.txt";

/// Tic-Tac-Toe and Treblecross for the terminal, with a perfect opponent and a coach
#[derive(Debug, Parser)]
#[command(name = "trebles", bin_name = "trebles", version, after_help = EXAMPLES)]
#[command(args_override_self = true, max_term_width = 100)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    #[command(flatten)]
    pub(super) options: Options,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Options for every command")]
pub(super) struct Options {
    /// Use line mode: questions and answers, with no escape sequences
    #[arg(long, global = true)]
    pub(super) plain: bool,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    pub(super) ascii: bool,
    /// When to use colour
    #[arg(long, global = true, alias = "colour", value_name = "WHEN", default_value = "auto")]
    pub(super) color: ColourChoice,
    /// The colours for this run
    #[arg(long, global = true, value_name = "NAME", value_parser = named(&Theme::ALL, Theme::name))]
    pub(super) theme: Option<Theme>,
    /// Make cells and menu entries clickable
    #[arg(long, global = true)]
    pub(super) mouse: bool,
    /// Repeat the computer's choices
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true, value_parser = seed)]
    pub(super) seed: Option<u64>,
    /// Write nothing to disk
    #[arg(long, global = true)]
    pub(super) no_save: bool,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Play Tic-Tac-Toe; by default the computer starts
    #[command(aliases = GRID_ALIASES)]
    Tictactoe(GameOptions),
    /// Play Treblecross; by default two people take turns
    Treblecross(StripOptions),
    /// Solve puzzles
    Puzzle {
        /// The game to take puzzles from; with none, they take turns
        #[arg(value_parser = named(&Game::ALL, words::game_id))]
        game: Option<Game>,
        /// Today's puzzle, the same for everybody on the same UTC date
        #[arg(long)]
        daily: bool,
    },
    /// Print the value of every move on a board, and why
    #[command(after_help = SOLVE_EXAMPLES)]
    Solve {
        #[command(subcommand)]
        game: SolveGame,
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
}

#[derive(Debug, Args)]
pub(super) struct GameOptions {
    /// Who the opponent is
    #[arg(long, value_name = "WHO")]
    pub(super) vs: Option<Versus>,
    /// Who moves first; implies --vs computer
    #[arg(long, value_name = "WHO")]
    pub(super) first: Option<First>,
    /// How well the computer plays, as the opponent and for the c key
    #[arg(long, default_value = "medium", value_parser = named(&Level::ALL, words::level))]
    level: Level,
    /// Whoever makes three in a row loses
    #[arg(long, alias = "misère")]
    misere: bool,
}

#[derive(Debug, Args)]
pub(super) struct StripOptions {
    /// The number of cells: 3 to 99, or 3 to 20 with --misere [default: 9]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = size)]
    size: Option<usize>,
    #[command(flatten)]
    pub(super) game: GameOptions,
}

#[derive(Debug, Subcommand)]
pub(super) enum SolveGame {
    /// Solve grids
    #[command(aliases = GRID_ALIASES, after_help = SOLVE_EXAMPLES)]
    Tictactoe {
        #[command(flatten)]
        options: SolveOptions,
        /// The side to move when both have as many marks
        #[arg(long, value_name = "SIDE", default_value = "x", value_parser = side())]
        turn: Mark,
    },
    /// Solve strips of 3 to 100,000 cells, or 3 to 20 with --misere
    #[command(after_help = SOLVE_EXAMPLES)]
    Treblecross {
        #[command(flatten)]
        options: SolveOptions,
        /// With no board, the empty strip of N cells; otherwise the length that each must have
        #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = size)]
        size: Option<usize>,
    },
}

#[derive(Debug, Args)]
pub(super) struct SolveOptions {
    /// The boards; with none, they are read one a line from standard input
    #[arg(value_name = "BOARD")]
    pub(super) boards: Vec<String>,
    /// Whoever makes three in a row loses
    #[arg(long, alias = "misère")]
    pub(super) misere: bool,
    /// Print one JSON object a line
    #[arg(long)]
    pub(super) json: bool,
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

impl GameOptions {
    /// The game of Tic-Tac-Toe that these options ask for.
    pub(super) fn opening(&self) -> Opening {
        self.opening_of(Game::TicTacToe, None)
    }

    fn opening_of(&self, game: Game, size: Option<usize>) -> Opening {
        let mut setup = Setup { level: self.level, ..Setup::new(game) };
        if let Some(vs) = self.vs {
            setup.opponent = if vs == Versus::Human { Player::Human } else { Player::Computer };
        }
        if let Some(first) = self.first {
            setup.opponent = Player::Computer;
            setup.first = if first == First::You { Player::Human } else { Player::Computer };
        }
        let moved = setup.reshape(size.unwrap_or(setup.board.size()), rule(self.misere));
        let size = match size {
            None => Sizing::Default,
            Some(_) if moved => Sizing::MovedIntoRange,
            Some(_) => Sizing::AsAsked,
        };
        Opening::Game { setup, size }
    }
}

impl StripOptions {
    /// The game of Treblecross that these options ask for.
    pub(super) fn opening(&self) -> Opening {
        self.game.opening_of(Game::Treblecross, self.size)
    }
}

pub(super) fn rule(misere: bool) -> Rule {
    if misere { Rule::Misere } else { Rule::Normal }
}

/// Parses one of `all` by its name.
fn named<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let value = move |item: T| match name(item) {
        "tictactoe" => PossibleValue::new(name(item)).aliases(GRID_ALIASES),
        "high-contrast" => PossibleValue::new(name(item)).alias("contrast"),
        name => PossibleValue::new(name),
    };
    PossibleValuesParser::new(all.iter().copied().map(value)).try_map(move |typed| {
        all.iter().copied().find(|&item| value(item).matches(&typed, true)).ok_or("no such name")
    })
}

fn side() -> impl TypedValueParser<Value = Mark> {
    named(&[Mark::X, Mark::O], |mark| if mark == Mark::X { "x" } else { "o" })
}

fn size(text: &str) -> Result<usize, &'static str> {
    text::whole_number(text.trim()).ok_or("a whole number is needed, such as 15")
}

fn seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("a whole number from 0 to {} is needed", u64::MAX))
}
