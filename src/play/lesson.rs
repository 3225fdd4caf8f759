//! The lessons, which are data in `assets/lessons.json`.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, de::Error};

use super::Format;
use crate::game::{Game, Mark, Position, Rule, arrange};
use crate::solver::Taught;

const SOURCE: &str = include_str!("../../assets/lessons.json");

/// A few steps on one idea.
#[derive(Debug, Deserialize)]
pub(crate) struct Lesson {
    /// Stored with the player's progress, so it never changes.
    pub(crate) id: String,
    pub(crate) title: String,
    pub(crate) steps: Vec<Step>,
}

/// Two or three sentences and a position.
#[derive(Debug, Deserialize)]
pub(crate) struct Step {
    pub(crate) text: String,
    /// X is to move.
    #[serde(rename = "board", deserialize_with = "position")]
    pub(crate) position: Position,
    #[serde(default)]
    pub(crate) format: Format,
    #[serde(default)]
    pub(crate) aid: Aid,
    /// The ideas that the coach may use in its replies.
    pub(crate) taught: Taught,
    /// Said once the step is solved.
    pub(crate) moral: String,
    /// With a quiz, the position is only a picture.
    pub(crate) quiz: Option<Quiz>,
}

/// A question that is answered by choosing a number.
#[derive(Debug, Deserialize)]
pub(crate) struct Quiz {
    /// At most six.
    pub(crate) options: Vec<u16>,
    /// The right number itself, not its place among the options.
    pub(crate) answer: u16,
    /// Said after a wrong option.
    pub(crate) hint: String,
}

/// What is drawn beside the strip to help. Each includes the ones before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Aid {
    #[default]
    None,
    /// The safe runs, each with its length.
    Runs,
    /// The table of what each length is worth.
    Table,
}

/// Every lesson, in order. The tests see to it that the file can be read.
pub(crate) fn lessons() -> &'static [Lesson] {
    static LESSONS: LazyLock<Vec<Lesson>> =
        LazyLock::new(|| serde_json::from_str(SOURCE).unwrap_or_default());
    &LESSONS
}

/// Reads a game, its rule unless that is the normal one, and then either the cells or the size of
/// an empty board: "tictactoe misere x../.o./..." or "treblecross 30". X is to move.
pub(super) fn position<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
    let text = String::deserialize(deserializer)?;
    let read = || {
        let (game, rest) = text.split_once(' ')?;
        let (rule, cells) = rest.split_once(' ').unwrap_or((Rule::Normal.id(), rest));
        let (game, rule) = (Game::from_id(game)?, Rule::from_id(rule)?);
        match cells.parse() {
            Ok(size) => Position::new(game, size, rule).ok(),
            Err(_) => arrange::position(game, rule, cells, Mark::X).map(|(position, _)| position),
        }
    };
    read().ok_or_else(|| Error::custom(format!("{text} is no position")))
}
