//! Input at a board: the cursor, a typed number and the messages. Games, lessons and puzzles all
//! use it.

use ratatui::text::{Line, Span};

use super::keys::Action;
use super::theme::Look;
use super::widgets::BoardLayout;
use crate::game::{Board, Cell, Cells, MoveName};
use crate::messages::{self, Note, Tone};
use crate::play::{Command, Match};
use crate::solver::Aid;

/// As many as most windows have rows for.
const MOST_NOTES: usize = 3;

/// What the player has done at a board, short of a move.
#[derive(Debug)]
pub(super) struct BoardInput {
    board: Board,
    /// A cell of the selected move: where a move names a column, any cell of that column.
    pub(super) cursor: Cell,
    typed: String,
    /// The key or click before this one.
    previous: Option<Action>,
    pub(super) notes: Vec<Note>,
    /// Whether the whole table of worths was asked for.
    wants_table: bool,
}

impl BoardInput {
    /// Starts on a move that can be played.
    pub(super) fn new(game: &Match) -> Self {
        let (board, cursor) = (game.setup().board(), first_cursor(game));
        Self {
            board,
            cursor,
            typed: String::new(),
            previous: None,
            notes: Vec::new(),
            wants_table: false,
        }
    }

    /// Until the first key, keeps the cursor clear of the other side's opening move.
    pub(super) fn follow(&mut self, game: &Match) {
        let position = game.position();
        if self.previous.is_none() && position.play_named(self.selected()).is_err() {
            self.cursor = first_cursor(game);
        }
    }

    /// The move under the cursor.
    pub(super) fn selected(&self) -> MoveName {
        self.board.name_of(self.cursor)
    }

    /// Takes a key. Returns the command for the match, if the key is one.
    pub(super) fn handle(
        &mut self,
        action: Action,
        game: &Match,
        layout: &BoardLayout,
    ) -> Option<Command> {
        self.notes.clear();
        let (typed, previous) = (std::mem::take(&mut self.typed), self.previous.replace(action));
        let names = self.board.move_names();
        match action {
            Action::Home => self.select(*names.start()),
            Action::End => self.select(*names.end()),
            Action::Digit(digit) => {
                let kept = if names.count() > 10 && typed.len() == 1 { typed.as_str() } else { "" };
                self.type_number(format!("{kept}{digit}"));
            }
            Action::Erase => self.type_number(typed[..typed.len().saturating_sub(1)].into()),
            Action::Confirm => match previous.and_then(stray_key) {
                Some(key) => self.notes.push(messages::meaningless(key)),
                None => {
                    let name = typed.parse().map_or(self.selected(), MoveName::new);
                    return place(name, previous == Some(action), game);
                }
            },
            Action::Cell(cell) => {
                self.select(self.board.name_of(cell).number());
                return place(self.selected(), previous == Some(action), game);
            }
            Action::Auto => return Some(Command::Auto),
            Action::Undo => return Some(Command::Undo),
            Action::Redo => return Some(Command::Redo),
            Action::Tip => return Some(Command::Tip),
            Action::Values => return Some(Command::Values),
            Action::Show => return Some(Command::Show),
            _ => self.cursor = layout.step(self.cursor, action),
        }
        None
    }

    /// Ends the messages and a typed number, for a key that the screen handles itself.
    pub(super) fn interrupt(&mut self) {
        self.notes.clear();
        self.typed.clear();
        self.previous = Some(Action::Other(None));
    }

    /// Whether the whole table of worths can be asked for, while `aid` is on.
    pub(super) fn offers_table(&self, aid: Aid) -> bool {
        aid > Aid::None && Aid::most(self.board) == Aid::Table
    }

    /// Shows or hides that table.
    pub(super) fn switch_table(&mut self) {
        self.interrupt();
        self.wants_table = !self.wants_table;
    }

    /// How much of `aid` to draw: the table only if it was asked for.
    pub(super) fn aid(&self, aid: Aid) -> Aid {
        if self.wants_table && self.offers_table(aid) { Aid::Table } else { aid.min(Aid::OnBoard) }
    }

    /// Shows `notes`, and follows any that points at a cell. A reply replaces the one before it.
    pub(super) fn add_notes(&mut self, notes: Vec<Note>) {
        for note in notes {
            self.notes.retain(|shown| {
                *shown != note && (note.tone, shown.tone) != (Tone::Reply, Tone::Reply)
            });
            self.cursor = note.focus.unwrap_or(self.cursor);
            self.notes.push(note);
        }
        // News piles up while a friend plays and no key is pressed, and the oldest goes first.
        while self.notes.len() > MOST_NOTES {
            let oldest = self.notes.iter().position(|note| note.tone != Tone::Reply);
            self.notes.remove(oldest.unwrap_or(0));
        }
    }

    /// The cells that the messages speak of.
    pub(super) fn picked(&self) -> Cells {
        self.notes.iter().flat_map(|note| note.cells.iter().copied()).collect()
    }

    /// Whose turn it is, where the cursor is, and any pending number. The turn gives way first.
    pub(super) fn status(&self, turn: String, width: u16, look: &Look) -> Line<'static> {
        let dot = || Span::styled(look.separator(), look.quiet);
        let mut rest = Line::from(vec![dot(), Span::raw(format!("Cursor on {}", self.selected()))]);
        if !self.typed.is_empty() {
            let label = if width >= 44 { "Typed " } else { "" };
            rest.extend([dot(), Span::styled(format!("{label}{}_", self.typed), look.accent)]);
        }
        let turn = super::canvas::shorten(&turn, width.saturating_sub(rest.width() as u16));
        [Span::styled(turn, look.strong)].into_iter().chain(rest.spans).collect()
    }

    fn type_number(&mut self, typed: String) {
        self.typed = typed;
        match self.typed.parse() {
            Ok(number) if self.board.move_names().contains(&number) => self.select(number),
            Ok(number) => self.notes.push(messages::no_move(number, self.board)),
            Err(_) => {}
        }
    }

    fn select(&mut self, number: usize) {
        let mut cells = Cells::all(self.board.size()).iter();
        let named = cells.find(|&cell| self.board.name_of(cell).number() == number);
        self.cursor = named.unwrap_or(self.cursor);
    }
}

/// The move that can be played nearest to the last one, or else to the middle of the first panel.
fn first_cursor(game: &Match) -> Cell {
    let (board, shape) = (game.setup().board(), game.setup().board().shape());
    let middle = Cell::new(shape.rows() / 2 * shape.columns() + shape.columns() / 2);
    let start = game.last_move().unwrap_or(middle);
    let distance =
        |&cell: &Cell| board.name_of(cell).number().abs_diff(board.name_of(start).number());
    game.position().moves().min_by_key(distance).unwrap_or(start)
}

/// The character of a key that means nothing at a board.
fn stray_key(action: Action) -> Option<char> {
    match action {
        Action::Other(key) => key,
        Action::Yes => Some('y'),
        Action::New => Some('n'),
        Action::Delete => Some('d'),
        Action::Table => Some('a'),
        Action::Ignore => Some('i'),
        Action::Mouse => Some('m'),
        _ => None,
    }
}

/// While the reply is awaited, a key or click that is `repeated` is a bounce, and so is a move on
/// the cell just marked. A column that is chosen afresh means the cell above, and is played.
fn place(name: MoveName, repeated: bool, game: &Match) -> Option<Command> {
    let is_just_marked = |cell| game.last_move() == Some(cell);
    let bounce = repeated || game.position().cell_named(name).is_ok_and(is_just_marked);
    (!(bounce && game.awaits_reply())).then_some(Command::Place(name))
}
