//! The player's one rating, by the Glicko system, and what puzzles and games count for.

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko::{GlickoConfig, GlickoRating, glicko};

use super::{Controller, GameRecord, Grade, Level, puzzle};
use crate::game::{Board, Outcome};

/// The rating of a newcomer, and of a puzzle of grade 1.
const START: u16 = 1000;
/// The points from one grade to the next.
const GRADE_STEP: u16 = 100;
/// The rating of the easy level. No player falls below it.
const EASY: u16 = 700;
/// Glicko's largest deviation. A rating that has it is provisional.
const PROVISIONAL: u16 = 350;
/// How much less certain a rating grows between results. At 30, a settled one moves by about 30.
const CONFIG: GlickoConfig = GlickoConfig { c: 30.0 };

/// How strong the player is, and how uncertain that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rating {
    points: u16,
    deviation: u16,
}

impl Default for Rating {
    fn default() -> Self {
        Self::at(Grade::new(1))
    }
}

impl Rating {
    /// The provisional rating of a player who is known to have reached `grade`.
    pub(crate) fn at(grade: Grade) -> Self {
        Self { points: points_of(grade), deviation: PROVISIONAL }
    }

    /// The number that is shown.
    pub(crate) fn points(self) -> u16 {
        self.points
    }

    /// The grade of the next puzzle. While the rating is provisional, it is rounded up.
    pub(crate) fn grade(self) -> Grade {
        let above = self.points.saturating_sub(START);
        let steps =
            if self.is_provisional() { above.div_ceil(GRADE_STEP) } else { above / GRADE_STEP };
        Grade::new((1 + steps).try_into().unwrap_or(Grade::TOP))
    }

    /// The rating after `result`. A tie never lowers it, since a tie may have been the best there was.
    pub(crate) fn after(self, RatedResult { opponent, outcome }: RatedResult) -> Self {
        let own = GlickoRating { rating: self.points.into(), deviation: self.deviation.into() };
        let other = GlickoRating { rating: opponent.into(), deviation: 0.0 };
        let (new, _) = glicko(&own, &other, &outcome, &CONFIG);
        let least = if outcome == Outcomes::LOSS { EASY } else { self.points };
        let points = (new.rating.round() as u16).max(least);
        // Wins show only how strong a player is at least, so the steps stay large until they lose
        // to something within their reach.
        let has_met_match =
            outcome == Outcomes::LOSS && opponent.saturating_sub(self.points) <= 2 * GRADE_STEP;
        let stays_provisional =
            self.is_provisional() && !has_met_match && points < points_of(Grade::new(Grade::TOP));
        let settled = (new.deviation.round() as u16).min(PROVISIONAL - 1);
        Self { points, deviation: if stays_provisional { PROVISIONAL } else { settled } }
    }

    fn is_provisional(self) -> bool {
        self.deviation >= PROVISIONAL
    }
}

/// What the rating was at one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RatingPoint {
    /// Counted from 1970, in UTC.
    pub(crate) day: i64,
    pub(crate) points: u16,
}

/// A puzzle or a game, as it counts for the rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RatedResult {
    opponent: u16,
    outcome: Outcomes,
}

impl RatedResult {
    /// An unaided first attempt at a puzzle.
    pub(crate) fn of_puzzle(grade: Grade, solved: bool) -> Self {
        let outcome = if solved { Outcomes::WIN } else { Outcomes::LOSS };
        Self { opponent: points_of(grade), outcome }
    }

    /// A finished game, if it was played unaided against a level, from an empty board. A loss to
    /// the perfect level does not count, since that side may have been lost from the start.
    pub(crate) fn of_game(record: &GameRecord) -> Option<Self> {
        let setup = &record.setup;
        let &Controller::Engine(level) = setup.opponent() else { return None };
        let outcome = match record.outcome().filter(|_| !record.aided && !setup.has_marks())? {
            Outcome::Won(seat) if seat == setup.home => Outcomes::WIN,
            Outcome::Won(_) if level == Level::Perfect => return None,
            Outcome::Won(_) => Outcomes::LOSS,
            Outcome::Tie => Outcomes::DRAW,
        };
        Some(Self { opponent: level_points(level, setup.board())?, outcome })
    }
}

fn points_of(grade: Grade) -> u16 {
    START + GRADE_STEP * u16::from(grade.number() - 1)
}

/// The levels are evenly spaced from easy to perfect, which is rated higher on larger boards.
fn level_points(level: Level, board: Board) -> Option<u16> {
    let between = |low: u16, high: u16, step: usize, steps: usize| {
        low + (usize::from(high - low) * step / steps.max(1)) as u16
    };
    let [smallest, largest] = puzzle::perfect_ratings(board)?;
    let boards = Board::all(board.game(), board.rule());
    let place = boards.clone().position(|other| other == board)?;
    let perfect = between(smallest, largest, place, boards.count() - 1);
    Some(between(EASY, perfect, level as usize, Level::Perfect as usize))
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::game::{Game, Position, Rule, Seat};
    use crate::play::{Ending, Setup};

    /// The grades that are set for a player who solves every puzzle up to grade `best`, and no other.
    fn grades(best: u8, mut rating: Rating) -> impl Iterator<Item = u8> {
        std::iter::repeat_with(move || {
            let grade = rating.grade();
            rating = rating.after(RatedResult::of_puzzle(grade, grade.number() <= best));
            grade.number()
        })
    }

    fn game(level: Level, start: Position, outcome: Outcome) -> GameRecord {
        let setup = Setup::new(start, Seat::First, Controller::Engine(level));
        GameRecord { conceded: Some(Ending::Board(outcome)), ..GameRecord::new(setup) }
    }

    #[test]
    fn five_puzzles_take_a_strong_player_to_the_top_grade() {
        let set: Vec<_> = grades(Grade::TOP, Rating::default()).take(7).collect();
        assert_eq!(set, [1, 3, 5, 7, 9, 10, 10]);
    }

    #[test]
    fn after_five_puzzles_every_player_stays_within_a_grade_of_their_own() {
        for best in 1..=Grade::TOP {
            let set: Vec<_> = grades(best, Rating::default()).take(40).collect();
            assert!(set[5..].iter().all(|grade| grade.abs_diff(best) <= 1), "{best}: {set:?}");
        }
    }

    #[test]
    fn a_loss_to_a_far_stronger_level_does_not_slow_the_climb() {
        let lost = game(Level::Hard, Position::connect4(), Outcome::Won(Seat::Second));
        let rating = Rating::default().after(RatedResult::of_game(&lost).unwrap());
        assert!(rating.points() < START);
        assert_eq!(grades(Grade::TOP, rating).nth(5), Some(Grade::TOP));
    }

    #[test]
    fn only_unaided_games_from_an_empty_board_count() {
        let (grid, won) = (Position::tictactoe(Rule::Normal), Outcome::Won(Seat::First));
        let counts = |record: GameRecord| RatedResult::of_game(&record).is_some();
        assert!(counts(game(Level::Medium, grid, won)));
        assert!(!counts(GameRecord { aided: true, ..game(Level::Medium, grid, won) }));
        assert!(!counts(game(Level::Medium, Game::TicTacToe.sample(Rule::Normal), won)));
        assert!(!counts(game(Level::Perfect, grid, Outcome::Won(Seat::Second))));
    }

    #[test]
    fn ties_on_the_small_grid_lower_no_rating_and_raise_none_far() {
        let tie = game(Level::Perfect, Position::tictactoe(Rule::Normal), Outcome::Tie);
        let after = |rating: Rating| {
            (0..100).fold(rating, |rating, _| rating.after(RatedResult::of_game(&tie).unwrap()))
        };
        assert_eq!(after(Rating::default()).points(), 1100);
        assert_eq!(after(Rating::at(Grade::new(8))).points(), 1700);
    }

    #[test]
    fn the_levels_rise_on_every_board() {
        let kinds = Game::ALL.into_iter().flat_map(|game| Rule::ALL.map(|rule| (game, rule)));
        for board in kinds.flat_map(|(game, rule)| Board::all(game, rule)) {
            let points: Vec<_> =
                Level::VARIANTS.iter().map(|&level| level_points(level, board).unwrap()).collect();
            assert!(points.is_sorted_by(|a, b| a < b), "{board:?}");
        }
    }

    #[test]
    fn a_stored_rating_of_any_size_is_safe() {
        for (points, deviation) in [(0, 0), (u16::MAX, u16::MAX), (0, u16::MAX), (u16::MAX, 0)] {
            let set: Vec<_> = grades(5, Rating { points, deviation }).take(3).collect();
            assert_eq!(set[0], if points == 0 { 1 } else { Grade::TOP });
        }
    }
}
