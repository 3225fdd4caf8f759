//! The lessons, which are data in `assets/lessons.json`.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, de::Error};

use super::Format;
use crate::game::notation::{self, Board};
use crate::game::{Game, Mark, Position, Rule};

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
    #[serde(deserialize_with = "board")]
    pub(crate) board: Position,
    #[serde(default)]
    pub(crate) format: Format,
    #[serde(default)]
    pub(crate) aid: Aid,
    /// Said once the step is solved.
    pub(crate) moral: String,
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

impl Lesson {
    /// The game that this lesson teaches.
    pub(crate) fn game(&self) -> Game {
        self.steps.first().map_or(Game::TicTacToe, |step| step.board.game())
    }
}

/// Every lesson, in order. The tests see to it that the file can be read.
pub(crate) fn lessons() -> &'static [Lesson] {
    static LESSONS: LazyLock<Vec<Lesson>> =
        LazyLock::new(|| serde_json::from_str(SOURCE).unwrap_or_default());
    &LESSONS
}

/// A grid is written in rows with `/` between them; anything else is a strip.
fn board<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
    let text = String::deserialize(deserializer)?;
    let game = if text.contains('/') { Game::TicTacToe } else { Game::Treblecross };
    let cells = notation::cells(game, &text).map_err(Error::custom)?;
    match notation::board(game, Rule::Normal, &cells, Mark::X).map_err(Error::custom)? {
        Board::Playable(position, _) => Ok(position),
        Board::Long(_) => Err(Error::custom("the strip is too long to play")),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::play::{Drill, Engine, Setup};
    use crate::solver::Verdict;

    /// Each step with its source, which also holds the claims that only tests read.
    fn steps() -> Vec<(&'static Step, Value)> {
        assert_eq!(serde_json::from_str::<Vec<Lesson>>(SOURCE).unwrap().len(), 12);
        let source: Vec<Value> = serde_json::from_str(SOURCE).unwrap();
        let raw = source.iter().flat_map(|lesson| lesson["steps"].as_array().unwrap().clone());
        lessons().iter().flat_map(|lesson| &lesson.steps).zip(raw).collect()
    }

    #[test]
    fn every_position_has_the_answers_and_runs_that_it_claims() {
        let engine = &mut Engine::new(0);
        for (step, source) in steps() {
            let best = engine.solver.analyse(&step.board);
            let best: Vec<_> = best.best().map(|option| option.cell().index()).collect();
            assert_eq!(Value::from(best), source["answers"], "{}", source["board"]);
            if step.aid >= Aid::Runs {
                let runs: Vec<_> = step.board.runs().map(|run| run.len()).collect();
                assert_eq!(Value::from(runs), source["runs"], "{}", source["board"]);
            }
            let starter = Setup::challenge(step.board).mark(crate::game::Seat::First);
            let shown = notation::spell(&notation::marks(&step.board, starter));
            assert_eq!(shown, source["board"].as_str().unwrap().replace('/', ""));
            if step.format != Format::Exam {
                Drill::new(step.board, step.format, engine).check(engine);
            }
        }
    }

    #[test]
    fn every_sum_in_the_prose_is_right() {
        let engine = &mut Engine::new(0);
        let mut checked = 0;
        for (step, _) in steps() {
            let prose = format!("{} {}", step.text, step.moral).replace(['.', ',', ':', ';'], "");
            let words: Vec<&str> = prose.split(' ').collect();
            let number = |word: &str| word.parse::<usize>().unwrap();
            let mut worth = |len| usize::from(engine.solver.nim().value(len));
            for start in 0..words.len() {
                match words[start..] {
                    ["of", a, "to", b, "are", "worth", v, ..] => {
                        assert!(
                            (number(a)..=number(b)).all(|len| worth(len) == number(v)),
                            "{prose}"
                        );
                    }
                    ["of", a, "is", "worth", v, ..] => {
                        assert_eq!(worth(number(a)), number(v), "{prose}")
                    }
                    ["of", a, "and", b, "are", "both", "worth", v, ..] => {
                        assert_eq!([worth(number(a)), worth(number(b))], [number(v); 2], "{prose}");
                    }
                    [a, "XOR", b, "is", c, ..] => {
                        assert_eq!(number(a) ^ number(b), number(c), "{prose}")
                    }
                    _ => continue,
                }
                checked += 1;
            }
        }
        assert!(checked >= 9, "only {checked} claims were recognised");
    }

    #[test]
    fn the_last_lesson_is_an_exam_on_an_even_strip_that_the_starter_wins() {
        let (last, _) = steps().pop().unwrap();
        assert_eq!((last.format, last.aid, last.board.size() % 2), (Format::Exam, Aid::Table, 0));
        assert!(last.board.marked().is_empty());
        assert_eq!(Engine::new(0).solver.verdict(&last.board), Verdict::Win);
    }
}
