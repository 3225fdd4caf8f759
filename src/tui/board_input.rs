//! Input at a board: the cursor, a typed number and the messages. Games, lessons and puzzles all
//! use it.

use ratatui::text::{Line, Span};

use super::keys::Action;
use super::theme::Look;
use super::widgets::Plan;
use crate::game::{Board, Cell, Cells};
use crate::messages::{self, Note, Tone};
use crate::play::{Command, Match};

/// As many as most windows have rows for.
const MOST_NOTES: usize = 3;

#[derive(Debug)]
pub(super) struct BoardInput {
    pub(super) cursor: Cell,
    typed: String,
    /// The last key, if it was a character that means nothing at a board.
    stray: Option<char>,
    pub(super) notes: Vec<Note>,
}

impl BoardInput {
    /// Starts on the last move, or else in the middle of the first panel.
    pub(super) fn new(game: &Match) -> Self {
        let shape = game.setup().board().shape();
        let middle = Cell::new(shape.rows() / 2 * shape.columns() + shape.columns() / 2);
        Self {
            cursor: game.last_move().unwrap_or(middle),
            typed: String::new(),
            stray: None,
            notes: Vec::new(),
        }
    }

    /// Takes a key. Returns the command for the match, if the key is one.
    pub(super) fn handle(&mut self, action: Action, game: &Match, plan: &Plan) -> Option<Command> {
        self.notes.clear();
        let (typed, stray) = (std::mem::take(&mut self.typed), self.stray.take());
        let board = game.setup().board();
        let size = board.size();
        match action {
            Action::Home => self.cursor = Cell::new(0),
            Action::End => self.cursor = Cell::new(size - 1),
            Action::Digit(digit) => {
                let kept = if size > 10 && typed.len() == 1 { typed.as_str() } else { "" };
                self.type_number(format!("{kept}{digit}"), board);
            }
            Action::Erase => self.type_number(typed[..typed.len().saturating_sub(1)].into(), board),
            Action::Confirm => match stray {
                Some(key) => self.notes.push(messages::meaningless(key)),
                None => return place(typed.parse().map_or(self.cursor, Cell::new), game),
            },
            Action::Cell(cell) => {
                self.cursor = Cell::new(cell.index().min(size - 1));
                return place(cell, game);
            }
            Action::Auto => return Some(Command::Auto),
            Action::Undo => return Some(Command::Undo),
            Action::Redo => return Some(Command::Redo),
            Action::Tip => return Some(Command::Tip),
            Action::Values => return Some(Command::Values),
            Action::Other(key) => self.stray = key,
            Action::Yes => self.stray = Some('y'),
            Action::New => self.stray = Some('n'),
            Action::Delete => self.stray = Some('d'),
            _ => self.cursor = plan.step(self.cursor, action),
        }
        None
    }

    /// Shows `notes`, and follows any that points at a cell. A reply replaces the one before it.
    pub(super) fn hear(&mut self, notes: Vec<Note>) {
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
        let mut rest = Line::from(vec![dot(), Span::raw(format!("Cursor on {}", self.cursor))]);
        if !self.typed.is_empty() {
            let label = if width >= 44 { "Typed " } else { "" };
            rest.extend([dot(), Span::styled(format!("{label}{}_", self.typed), look.accent)]);
        }
        let turn = super::canvas::shorten(&turn, width.saturating_sub(rest.width() as u16));
        [Span::styled(turn, look.strong)].into_iter().chain(rest.spans).collect()
    }

    fn type_number(&mut self, typed: String, board: Board) {
        self.typed = typed;
        match self.typed.parse() {
            Ok(cell) if cell < board.size() => self.cursor = Cell::new(cell),
            Ok(cell) => self.notes.push(messages::no_move(cell, board)),
            Err(_) => {}
        }
    }
}

/// Enter on the cell just marked, while the reply is awaited, is a bounce.
fn place(cell: Cell, game: &Match) -> Option<Command> {
    let bounce = game.awaits_reply() && game.last_move() == Some(cell);
    (!bounce).then_some(Command::Place(game.position().name_of(cell)))
}
