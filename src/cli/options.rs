//! The options that several commands share, and the board or position that they ask for.

use clap::{Args, ValueEnum};
use strum::VariantArray;

use super::values::{game, named, number, seed, side};
use super::{UsageError, complain};
use crate::game::arrange::{self, Arranged};
use crate::game::{Board, Game, Mark, Position, Rule};
use crate::messages::{self, Note};
use crate::notation::{self, Found, Input, Wanted};
use crate::play::{Controller, Setup};
use crate::store::Theme;
use crate::text::{self, quote};

// The options for every command.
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

/// When to use colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum ColourChoice {
    Auto,
    Always,
    Never,
}

/// Who moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum First {
    Computer,
    You,
}

// The board that a command with no screen works on, and how it prints.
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

impl BatchOptions {
    /// The board that the command works on. If its size had to be moved, that is said.
    pub(super) fn board(&self) -> Result<Board, UsageError> {
        let (board, note) = self.board.board(self.game)?;
        note.into_iter().for_each(|note| complain(note.text));
        Ok(board)
    }
}

// The size and the rule.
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

impl BoardOptions {
    /// The rule that these options ask for.
    pub(super) fn rule(&self) -> Rule {
        if self.misere { Rule::Misere } else { Rule::Normal }
    }

    /// What these options say of the boards of `game`. The size may be out of range.
    pub(super) fn wanted(&self, game: Game) -> Result<Wanted, UsageError> {
        let (info, rule) = (game.info(), self.rule());
        if !game.has(rule) {
            return Err(UsageError(format!("{} has no --misere", info.name)));
        }
        let option = info.size_option.map(|option| option.flag);
        let given = [("--size", &self.size), ("--boards", &self.boards)];
        let mut size = None;
        for (flag, text) in
            given.into_iter().filter_map(|(flag, text)| Some((flag, text.as_ref()?)))
        {
            let cells = match option {
                None => {
                    return Err(UsageError(format!("{} has one size, and no {flag}", info.name)));
                }
                Some(option) if option != flag => {
                    return Err(UsageError(format!("{} takes {option}, not {flag}", info.name)));
                }
                Some(_) => read_size(text, game, rule),
            };
            size = Some(cells.map_err(|why| UsageError(format!("{flag} {}: {why}", quote(text))))?);
        }
        Ok(Wanted { game, rule, size })
    }

    /// The board to play on, with a note if its size had to be moved into range.
    pub(super) fn board(&self, game: Game) -> Result<(Board, Option<Note>), UsageError> {
        let Wanted { rule, size, .. } = self.wanted(game)?;
        let board = Board::nearest(game, size.unwrap_or(game.info().usual), rule);
        Ok((board, size.filter(|&size| size != board.size()).map(|_| messages::using(board))))
    }
}

/// The cells of the size that `text` names. A number may be out of range.
fn read_size(text: &str, game: Game, rule: Rule) -> Result<usize, String> {
    if let Some(unit) = game.size_step() {
        return Ok(number(text)?.saturating_mul(unit));
    }
    let name = text.trim().chars().map(text::narrow).collect::<String>();
    let name = name.replace(['×', '*', 'X'], "x");
    let boards = Board::all(game, rule);
    boards.clone().find(|board| board.size_name() == name).map(Board::size).ok_or_else(|| {
        let rule = if rule == Rule::Misere { " with --misere" } else { "" };
        format!("the sizes{rule} are {}", messages::list(boards.map(Board::size_name)))
    })
}

// A position to start from.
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

impl StartOptions {
    /// The position that was given, if any, with the mark of the side that started.
    pub(super) fn position(
        &self,
        options: &BoardOptions,
        game: Game,
    ) -> Result<Option<(Position, Mark)>, UsageError> {
        let (option, text, read) = match (&self.from, &self.moves) {
            (Some(text), _) => (
                "--from",
                text,
                read_board(text, options.wanted(game)?, self.turn.unwrap_or(Mark::X)),
            ),
            (_, Some(text)) => ("--moves", text, read_moves(text, options.board(game)?.0)),
            _ => return Ok(None),
        };
        let open = read.and_then(|start| {
            start.0.to_move().map(|_| start).ok_or("that game is already over".into())
        });
        open.map(Some).map_err(|why| UsageError(format!("{option} {}: {why}", quote(text))))
    }
}

fn read_board(text: &str, wanted: Wanted, turn: Mark) -> Result<(Position, Mark), String> {
    let cells = notation::board(text, wanted).map_err(|why| why.to_string())?.cells;
    match arrange::arrange(wanted.game, wanted.rule, &cells, turn).map_err(|why| why.to_string())? {
        Arranged::Playable(position, starter) => Ok((position, starter)),
        Arranged::Long(_) => Err(format!(
            "{} cells can be solved, but at most {} played",
            cells.len(),
            Board::nearest(wanted.game, usize::MAX, wanted.rule).size()
        )),
    }
}

fn read_moves(text: &str, board: Board) -> Result<(Position, Mark), String> {
    let input = Input::new(text.as_bytes());
    let mut games = notation::games(input, board.empty(), Some(*board.move_names().start()));
    let cells = match (games.next(), games.next()) {
        (None, _) => Vec::new(),
        (Some(Found::Item(_, game)), None) if game.label.is_none() => game.cells,
        (Some(Found::Refused(_, why)), _) => return Err(why.to_string()),
        _ => return Err("give the moves of one game, and nothing else".into()),
    };
    Ok((board.empty().play_all(cells).map_err(|why| why.to_string())?, Mark::X))
}

/// Two people play on from `start`. Player 1 is the side to move, unless that side is O.
pub(super) fn two_players(start: Position, starter: Mark) -> Setup {
    let setup = Setup { starter, ..Setup::new(start, start.turn(), Controller::Local) };
    let home =
        if setup.mark(start.turn()) == Mark::X { start.turn() } else { start.turn().other() };
    Setup { home, ..setup }
}
