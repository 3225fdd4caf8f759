//! The lessons, which are data in `assets/lessons.json`.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Format, position_text};
use crate::game::Position;
use crate::solver::{Aid, Taught};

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
    #[serde(rename = "board", deserialize_with = "position_text::deserialize")]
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

/// Every lesson, in order. The tests see to it that the file can be read.
pub(crate) fn lessons() -> &'static [Lesson] {
    static LESSONS: LazyLock<Vec<Lesson>> =
        LazyLock::new(|| serde_json::from_str(SOURCE).unwrap_or_default());
    &LESSONS
}
