//! The games in Learn, called rungs, which are data in `assets/ladder.json`.

use std::sync::LazyLock;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{Level, position_text};
use crate::game::Position;
use crate::solver::Verdict;

const SOURCE: &str = include_str!("../../assets/ladder.json");

/// One game to be won, or held to a tie, with no coach.
#[derive(Debug, Deserialize)]
pub(crate) struct Rung {
    /// Stored with the player's progress, so it never changes.
    pub(crate) id: String,
    pub(crate) title: String,
    /// A sentence or two that give nothing away.
    pub(crate) text: String,
    #[serde(rename = "board", deserialize_with = "position_text::deserialize")]
    pub(crate) start: Position,
    /// The opponent's.
    #[serde(default = "perfect", deserialize_with = "level")]
    pub(crate) level: Level,
    /// Whether the player picks who moves first. Otherwise the player does.
    #[serde(default)]
    pub(crate) choose: bool,
    /// The least result that passes.
    #[serde(deserialize_with = "goal")]
    pub(crate) goal: Verdict,
}

/// Every rung. The tests see to it that the file can be read.
pub(crate) fn rungs() -> &'static [Rung] {
    static RUNGS: LazyLock<Vec<Rung>> =
        LazyLock::new(|| serde_json::from_str(SOURCE).unwrap_or_default());
    &RUNGS
}

fn perfect() -> Level {
    Level::Perfect
}

fn level<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Level, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(Error::custom)
}

fn goal<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Verdict, D::Error> {
    Ok(if String::deserialize(deserializer)? == "tie" { Verdict::Tie } else { Verdict::Win })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::{Board, Game, Mark, Rule, Seat};
    use crate::play::Engine;

    #[test]
    fn the_rungs_fit_the_screen_and_cover_every_game_and_rule() {
        let count = serde_json::from_str::<Vec<Rung>>(SOURCE).unwrap().len();
        assert_eq!(rungs().iter().map(|rung| &rung.id).collect::<HashSet<_>>().len(), count);
        for Rung { title, text, start, .. } in rungs() {
            assert!(title.is_ascii() && title.len() <= 22, "{title}");
            assert!(text.is_ascii() && text.len() <= 130 && start.size() <= 60, "{title}");
        }
        let kinds: HashSet<_> = rungs().iter().map(|r| (r.start.game(), r.start.rule())).collect();
        assert_eq!(kinds.len(), 6);
        let largest = Board::all(Game::TicTacToe, Rule::Normal).last().unwrap();
        assert_eq!((rungs()[29].start, rungs()[29].goal), (largest.empty(), Verdict::Win));
        assert_eq!((rungs()[37].start, rungs()[37].goal), (Position::connect4(), Verdict::Win));
    }

    #[test]
    fn every_rung_can_be_passed_and_only_from_the_right_side() {
        let engine = &mut Engine::new(0);
        let mut answers = String::new();
        for Rung { id, start, choose, goal, level, .. } in rungs() {
            let verdict = engine.solver.verdict(start);
            let first = verdict == *goal;
            let player: Seat = if first { start.turn() } else { start.turn().other() };
            assert!(first || (*choose && verdict.opposite() == *goal), "{id}");
            if *choose {
                // With marks of their own, the sides could not simply change places.
                let marks = start.board().own_mark(Mark::X, player);
                assert!(marks.is_none() && verdict != Verdict::Tie, "{id}");
                answers.push(if first { '1' } else { '2' });
            }
            if *level != Level::Perfect {
                continue;
            }
            let mut position = *start;
            while let Some(cell) = engine.choose(&position, Level::Perfect) {
                position = position.play(cell).unwrap();
            }
            let result = engine.solver.verdict(&position);
            let result = if position.turn() == player { result } else { result.opposite() };
            assert_eq!(result, *goal, "{id}");
        }
        let repeats =
            |period| answers.bytes().zip(answers.bytes().skip(period)).all(|(a, b)| a == b);
        assert!(!(1..=8).any(repeats), "{answers}");
        assert!(["1111", "2222", "121212"].iter().all(|run| !answers.contains(run)), "{answers}");
    }
}
