//! What both front ends say of games, moves and friends.
//!
//! Each function turns data from a lower folder into words, and does nothing else. Most return a
//! [`Note`], which also has a tone and the cells that it speaks of. `reasons` words what the solver
//! found, `events` what happened in a game, and `coach` verdicts and best play. All of it is ASCII,
//! but for names from outside.

mod coach;
mod commands;
mod events;
pub(crate) mod friends;
mod history;
mod names;
mod reasons;
mod statistics;
mod training;

pub(crate) use coach::*;
pub(crate) use commands::*;
pub(crate) use events::*;
pub(crate) use history::*;
pub(crate) use names::*;
pub(crate) use reasons::reason;
pub(crate) use statistics::*;
pub(crate) use training::*;

use std::fmt::Display;
use std::time::Duration;

use crate::game::{Board, Cell};

/// What kind of news a note is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    /// Something was not done.
    Refusal,
    /// The other side's move.
    Reply,
    Plain,
    Good,
    Bad,
}

/// A message for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Note {
    pub(crate) tone: Tone,
    pub(crate) text: String,
    /// The cells that it speaks of.
    pub(crate) cells: Vec<Cell>,
    /// Where it sends the cursor.
    pub(crate) focus: Option<Cell>,
}

impl Note {
    pub(crate) fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { tone, text: text.into(), cells: Vec::new(), focus: None }
    }

    pub(crate) fn plain(text: impl Into<String>) -> Self {
        Self::new(Tone::Plain, text)
    }

    pub(crate) fn refusal(text: impl Into<String>) -> Self {
        Self::new(Tone::Refusal, text)
    }

    pub(crate) fn about(self, cells: Vec<Cell>) -> Self {
        Self { cells, ..self }
    }
}

/// The misère rule, in a sentence.
pub(crate) const MISERE: &str = include_str!("../../assets/rules/misere.txt").trim_ascii();

/// How to read the values on a board.
pub(crate) const VALUES: &str = include_str!("../../assets/rules/values.txt").trim_ascii();

/// Explains the star on a result.
pub(crate) const AIDED: &str = "* with help, such as tips or undo";

/// The aim of the game, in a few words.
pub(crate) fn aim(board: Board) -> String {
    let shape = board.shape();
    let length = if shape.line_length() == 4 { "Four" } else { "Three" };
    let place = if shape.panels() > 1 { " on the last board" } else { "" };
    format!("{length} in a row{place} {}.", if board.line_wins() { "wins" } else { "loses" })
}

/// "1", "1 and 2", "1, 2 and 3".
pub(crate) fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    join(items.into_iter().map(|item| item.to_string()).collect(), "and")
}

/// "1, 2 or 3".
pub(crate) fn either<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    join(items.into_iter().map(|item| item.to_string()).collect(), "or")
}

fn join(items: Vec<String>, word: &str) -> String {
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "1 move", "2 moves".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "2:41", in whole seconds that are rounded up.
pub(crate) fn time_left(left: Duration) -> String {
    let seconds = left.as_nanos().div_ceil(1_000_000_000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// `text` with its first letter in upper case.
pub(crate) fn capital(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(chars).collect()
}
