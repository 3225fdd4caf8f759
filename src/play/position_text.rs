//! Positions as the lessons, the rungs and the stored mistakes write them.
//!
//! The text is a game, its rule unless that is the normal one, and then either the cells or the
//! size of an empty board: "tictactoe misere x../.o./..." or "treblecross 30". X is to move.

use serde::{Deserialize, Deserializer, de::Error};

use crate::game::{Game, Mark, Position, Rule, arrange};

/// The position that `text` stands for.
pub(crate) fn read(text: &str) -> Option<Position> {
    let (game, rest) = text.split_once(' ')?;
    let (rule, cells) = rest.split_once(' ').unwrap_or((Rule::Normal.id(), rest));
    let (game, rule) = (Game::from_id(game)?, Rule::from_id(rule)?);
    match cells.parse() {
        Ok(size) => Position::new(game, size, rule).ok(),
        Err(_) => arrange::position(game, rule, cells, Mark::X).map(|(position, _)| position),
    }
}

/// The text that [`read`] turns back into `position`.
pub(crate) fn write(position: &Position) -> String {
    let cells = arrange::spell_position(position, Mark::X.of_seat(position.turn()));
    format!("{} {} {cells}", position.game().info().id, position.rule().id())
}

/// [`read`], for serde.
pub(super) fn deserialize<'de, D: Deserializer<'de>>(source: D) -> Result<Position, D::Error> {
    let text = String::deserialize(source)?;
    read(&text).ok_or_else(|| Error::custom(format!("{text} is no position")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Board;

    #[test]
    fn an_unfinished_position_of_any_board_is_read_back() {
        let kinds = Game::ALL.into_iter().flat_map(|game| Rule::ALL.map(|rule| (game, rule)));
        for board in kinds.flat_map(|(game, rule)| Board::all(game, rule)) {
            let positions = crate::testing::sampled(board, 3, 0).into_iter();
            for position in positions.filter(|position| position.outcome().is_none()) {
                assert_eq!(read(&write(&position)), Some(position));
            }
        }
    }
}
