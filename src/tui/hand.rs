//! The player's hand at a board: the cursor, a typed number, the messages and the computer's
//! pause. Games, lessons and puzzles all use it.

use std::time::{Duration, Instant};

use ratatui::text::{Line, Span};

use super::keys::Action;
use super::theme::Look;
use crate::game::{Cell, Cells};
use crate::play::{Command, Match};
use crate::words::{self, Note, Tone};

/// How long the player's own mark is seen before the reply.
const PAUSE: Duration = Duration::from_millis(300);

#[derive(Debug)]
pub(super) struct Hand {
    pub(super) cursor: Cell,
    typed: String,
    pub(super) notes: Vec<Note>,
    /// When the computer replies.
    pub(super) due: Option<Instant>,
}

impl Hand {
    /// Starts on the last move, or else in the middle.
    pub(super) fn new(game: &Match) -> Self {
        let cursor = game.last_move().unwrap_or(Cell::new(game.position().size() / 2));
        Self { cursor, typed: String::new(), notes: Vec::new(), due: None }
    }

    /// Takes a key. Returns the command for the match, if the key is one.
    pub(super) fn handle(&mut self, action: Action, game: &Match) -> Option<Command> {
        self.notes.clear();
        let typed = std::mem::take(&mut self.typed);
        let position = game.position();
        let (size, at) = (position.size(), self.cursor.index());
        let columns = if position.strip().is_some() { size } else { 3 };
        let along = |steps| at / columns * columns + (at + steps) % columns;
        let to = match action {
            Action::Left => along(columns - 1),
            Action::Right => along(1),
            Action::Up => (at + size - columns) % size,
            Action::Down => (at + columns) % size,
            Action::Home => 0,
            Action::End => size - 1,
            Action::Digit(digit) => {
                let kept = if size > 10 && typed.len() == 1 { typed.as_str() } else { "" };
                self.type_number(format!("{kept}{digit}"), size)
            }
            Action::Erase => self.type_number(typed[..typed.len().saturating_sub(1)].into(), size),
            Action::Confirm => {
                return self.place(typed.parse().map_or(self.cursor, Cell::new), game);
            }
            Action::Cell(cell) => {
                self.cursor = Cell::new(cell.index().min(size - 1));
                return self.place(cell, game);
            }
            Action::Auto => return Some(Command::Auto),
            Action::Undo => return Some(Command::Undo),
            Action::Redo => return Some(Command::Redo),
            Action::Tip => return Some(Command::Tip),
            Action::Values => return Some(Command::Values),
            _ => at,
        };
        self.cursor = Cell::new(to);
        None
    }

    /// Shows `notes`, and follows any that points at a cell. A reply replaces the one before it.
    pub(super) fn hear(&mut self, notes: Vec<Note>) {
        if notes.iter().any(|note| note.tone == Tone::Reply) {
            self.notes.retain(|note| note.tone != Tone::Reply);
        }
        self.cursor = notes.iter().find_map(|note| note.focus).unwrap_or(self.cursor);
        self.notes.extend(notes);
    }

    /// Keeps the pause going while a reply is awaited. It starts `afresh` after each move.
    pub(super) fn pace(&mut self, awaits_reply: bool, afresh: bool, now: Instant) {
        self.due = awaits_reply.then(|| self.due.filter(|_| !afresh).unwrap_or(now + PAUSE));
    }

    /// The cells that the messages speak of.
    pub(super) fn picked(&self) -> Cells {
        self.notes.iter().flat_map(|note| note.cells.iter().copied()).collect()
    }

    /// Whose turn it is, where the cursor is, and any pending number.
    pub(super) fn status(&self, turn: String, width: u16, look: &Look) -> Line<'static> {
        let dot = || Span::styled(look.separator(), look.quiet);
        let cursor = Span::raw(format!("Cursor on {}", self.cursor));
        let mut line = Line::from(vec![Span::styled(turn, look.strong), dot(), cursor]);
        if !self.typed.is_empty() {
            let label = if width >= 44 { "Typed " } else { "" };
            line.extend([dot(), Span::styled(format!("{label}{}_", self.typed), look.accent)]);
        }
        line
    }

    fn type_number(&mut self, typed: String, size: usize) -> usize {
        self.typed = typed;
        match self.typed.parse() {
            Ok(cell) if cell < size => return cell,
            Ok(cell) => self.notes.push(words::no_cell(cell, size)),
            Err(_) => {}
        }
        self.cursor.index()
    }

    fn place(&self, cell: Cell, game: &Match) -> Option<Command> {
        let bounce = game.awaits_reply() && game.last_move() == Some(cell);
        (!bounce).then_some(Command::Place(cell))
    }
}
