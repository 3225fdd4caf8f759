//! Choices in Notakto.

use super::strategy::Strategy;
use crate::solver::{Analysis, Move};

/// Plays as on any board, but recommends the moves of the method that the lessons teach.
#[derive(Default)]
pub(super) struct Notakto;

impl Strategy for Notakto {
    fn recommended_win<'a>(&self, analysis: &'a Analysis) -> Option<&'a Move> {
        let order = |option: &&Move| {
            (option.missed.is_some(), option.reason.obscurity(), -option.value.rank())
        };
        analysis.best().min_by_key(order)
    }
}
