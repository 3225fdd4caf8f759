//! The commands. `--help`, `man` and `completions` all come from these definitions.

use clap::{CommandFactory, Parser, Subcommand, ValueEnum};

use super::options::Options;
use super::play::Play;
use super::values::{day, signed};
use super::{arena, check, friends, puzzle, review, solve, today};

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

/// A shell that completions can be made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Shell {
    Bash,
    Zsh,
    Fish,
}
