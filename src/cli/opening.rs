//! From options to what they ask for: a board, a position to start from or a game.

use super::UsageError;
use super::args::{BoardOptions, First, Play, StartOptions, Versus};
use super::values::number;
use crate::bots::Program;
use crate::game::arrange::{self, Arranged};
use crate::game::{Board, Game, Mark, Position, Rule};
use crate::messages::{self, Note};
use crate::notation::{self, Found, Input, Wanted};
use crate::play::{Controller, Level, Setup};
use crate::session::Startup;
use crate::text::{self, quote};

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
            Some((_, starter)) if two_players => self::two_players(start, starter).home,
            _ if computer_starts && !two_players => start.turn().other(),
            _ => start.turn(),
        };
        let setup = Setup { level, ..Setup::new(start, home, opponent) };
        let setup = Setup { starter: given.map_or(setup.starter, |given| given.1), ..setup };
        Ok(Startup::Game { setup, notes, sized: options.board.size.is_some() || given.is_some() })
    }
}
