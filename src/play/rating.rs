//! The player's one rating, which only puzzles move.
//!
//! It follows the Glicko system, with each puzzle as an opponent whose rating goes by its grade.
//! Glicko's *deviation* says how uncertain a rating is, and so how far the next result moves it.

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko::{GlickoConfig, GlickoRating, glicko};

use super::Grade;

/// The rating of a newcomer, and of a puzzle of grade 1.
const START: u16 = 1000;
/// The points from one grade to the next.
const GRADE_STEP: u16 = 100;
/// No player falls below this.
const LOWEST: u16 = 700;
/// Solving a puzzle that is rated more than this far below the player earns nothing.
const TOO_EASY: u16 = 3 * GRADE_STEP;
/// The most that one puzzle moves a provisional rating, and a settled one.
const MOST_PROVISIONAL: u16 = 200;
const MOST_SETTLED: u16 = 50;
/// The deviation of a new rating, and of a settled one.
const NEW: u16 = 350;
const SETTLED: u16 = 110;
/// The least that a puzzle takes off the deviation, so that every rating settles.
const LEAST_SETTLING: u16 = 10;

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
        Self { points: points_of(grade), deviation: NEW }
    }

    /// The number that is shown.
    pub(crate) fn points(self) -> u16 {
        self.points
    }

    /// Whether it has yet to settle.
    pub(crate) fn is_provisional(self) -> bool {
        self.deviation > SETTLED
    }

    /// The grade of the next puzzle. While the rating is new, it is rounded up.
    pub(crate) fn grade(self) -> Grade {
        let above = self.points.saturating_sub(START);
        let steps = if self.is_new() { above.div_ceil(GRADE_STEP) } else { above / GRADE_STEP };
        Grade::new((1 + steps).try_into().unwrap_or(Grade::TOP))
    }

    /// The rating after an unaided first attempt at a puzzle of `grade`.
    pub(crate) fn after(self, grade: Grade, solved: bool) -> Self {
        let puzzle = points_of(grade);
        let (new, _) = glicko(
            &GlickoRating { rating: self.points.into(), deviation: self.deviation.into() },
            &GlickoRating { rating: puzzle.into(), deviation: 0.0 },
            &if solved { Outcomes::WIN } else { Outcomes::LOSS },
            // Skill is taken to stay the same from one puzzle to the next.
            &GlickoConfig { c: 0.0 },
        );
        let most = if self.is_provisional() { MOST_PROVISIONAL } else { MOST_SETTLED };
        let least = self.points.saturating_sub(most).max(LOWEST.min(self.points));
        let is_too_easy = self.points.saturating_sub(puzzle) > TOO_EASY;
        let highest = self.points.saturating_add(if is_too_easy { 0 } else { most });
        let points = (new.rating.round() as u16).clamp(least, highest);
        // Solved puzzles show only how strong a player is at least, so the steps stay large until
        // they miss one that is within their reach.
        let has_met_match = !solved && puzzle.saturating_sub(self.points) <= 2 * GRADE_STEP;
        if self.is_new() && !has_met_match && points < points_of(Grade::new(Grade::TOP)) {
            return Self { points, ..self };
        }
        let lower = self.deviation.saturating_sub(LEAST_SETTLING);
        Self { points, deviation: (new.deviation.round() as u16).min(lower).max(SETTLED) }
    }

    fn is_new(self) -> bool {
        self.deviation >= NEW
    }
}

/// What the rating was at one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RatingPoint {
    /// Counted from 1970, in UTC.
    pub(crate) day: i64,
    pub(crate) points: u16,
}

fn points_of(grade: Grade) -> u16 {
    START + GRADE_STEP * u16::from(grade.number() - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ratings in turn of a player who solves every puzzle up to grade `best`, and no other.
    fn ratings(best: u8, start: Rating) -> impl Iterator<Item = Rating> {
        std::iter::successors(Some(start), move |rating| {
            Some(rating.after(rating.grade(), rating.grade().number() <= best))
        })
    }

    /// The grades that are set for that player.
    fn grades(best: u8, start: Rating) -> impl Iterator<Item = u8> {
        ratings(best, start).map(|rating| rating.grade().number())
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
    fn every_rating_settles_within_twenty_puzzles_and_stays_settled() {
        for best in 0..=Grade::TOP {
            let marks = ratings(best, Rating::default()).map(Rating::is_provisional);
            let marks: Vec<_> = marks.take(60).collect();
            assert!(marks[..9].iter().all(|&mark| mark) && !marks[20..].contains(&true), "{best}");
        }
    }

    #[test]
    fn no_puzzle_moves_a_rating_further_than_the_manual_says() {
        let points = (600..2400).step_by(25).chain([0, u16::MAX]);
        let deviations = [0, 100, SETTLED, SETTLED + 1, 250, NEW, u16::MAX];
        for rating in
            points.flat_map(|points| deviations.map(|deviation| Rating { points, deviation }))
        {
            let most = if rating.is_provisional() { 200 } else { 50 };
            for grade in (1..=Grade::TOP).map(Grade::new) {
                let [up, down] = [true, false].map(|solved| rating.after(grade, solved).points);
                assert!(up >= rating.points && up - rating.points <= most, "{rating:?}");
                assert!(down <= rating.points && rating.points - down <= most, "{rating:?}");
            }
        }
    }

    #[test]
    fn the_easiest_puzzles_raise_no_rating_far() {
        let farmed = (0..1000).fold(Rating::default(), |it, _| it.after(Grade::new(1), true));
        assert!(farmed.points() < 1400 && farmed.is_provisional(), "{farmed:?}");
    }

    #[test]
    fn missing_a_far_harder_puzzle_does_not_slow_the_climb() {
        let rating = Rating::default().after(Grade::new(8), false);
        assert!(rating.points() < START);
        assert_eq!(grades(Grade::TOP, rating).nth(5), Some(Grade::TOP));
    }
}
