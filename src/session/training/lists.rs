//! The lists of puzzles, lessons and rungs, and what choosing from them does.

use super::{PuzzleSource, ladder};
use crate::game::{Game, Position, Rule};
use crate::messages;
use crate::play::{lessons, rungs};
use crate::session::{Destination, Session, Storage};
use crate::store::PuzzleKind;

/// A list of things to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TrainingList {
    Puzzles,
    Lessons,
    Ladder,
}

impl TrainingList {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Puzzles => "Puzzles",
            Self::Lessons => "Learn",
            Self::Ladder => "Ladder",
        }
    }
}

/// One thing on a list.
pub(crate) struct Item {
    /// Its number in line mode, for good.
    pub(crate) number: usize,
    pub(crate) name: String,
    /// A word or two beside the name. Without it, the number says where it stands.
    pub(crate) detail: Option<String>,
    pub(crate) done: bool,
    pub(crate) about: String,
    /// A picture of it, with the player to move.
    pub(crate) position: Position,
}

/// The daily, which is `None`, and then the courses, each with its number.
fn courses() -> Vec<(usize, Option<PuzzleKind>)> {
    let all = Rule::ALL.into_iter().flat_map(|rule| Game::ALL.map(|game| (game, rule)));
    let numbered =
        all.filter_map(|(game, rule)| game.has(rule).then_some(Some(PuzzleKind(game, rule))));
    (1..).zip([None].into_iter().chain(numbered)).collect()
}

impl TrainingList {
    /// What is on `list`, in the order shown.
    pub(crate) fn items(self, storage: &Storage) -> Vec<Item> {
        match self {
            TrainingList::Puzzles => courses()
                .into_iter()
                .map(|(number, course)| course_item(number, course, storage))
                .collect(),
            TrainingList::Lessons => (1..)
                .zip(lessons())
                .filter_map(|(number, lesson)| {
                    Some(Item {
                        number,
                        name: lesson.title.clone(),
                        detail: None,
                        done: storage.profile().has_done(&lesson.id),
                        about: format!(
                            "Lesson {number}: {}.",
                            messages::count(lesson.steps.len(), "step")
                        ),
                        position: lesson.steps.first()?.position,
                    })
                })
                .collect(),
            TrainingList::Ladder => (1..)
                .zip(rungs())
                .map(|(number, rung)| Item {
                    number,
                    name: rung.title.clone(),
                    detail: None,
                    done: storage.profile().has_climbed(&rung.id),
                    about: rung.text.clone(),
                    position: rung.start,
                })
                .collect(),
        }
    }

    /// The place of the first thing on `list` that is still to do.
    pub(crate) fn first_undone(self, storage: &Storage) -> Option<usize> {
        self.items(storage).iter().position(|item| !item.done)
    }

    /// How far the player has come with `list`, in a few short parts.
    pub(crate) fn progress(self, storage: &Storage) -> Vec<String> {
        let (streak, best) = storage.profile().streaks();
        match self {
            TrainingList::Puzzles => {
                vec![format!("{streak} solved in a row"), format!("best {best}")]
            }
            TrainingList::Lessons => {
                vec![format!("{} of {} done", storage.profile().lessons_done(), lessons().len())]
            }
            TrainingList::Ladder => {
                vec![format!("{} of {} climbed", storage.profile().rungs_climbed(), rungs().len())]
            }
        }
    }

    /// Takes up the item at `index`. With `None` the player stays, and may have a question to answer.
    pub(crate) fn open(self, index: usize, session: &mut Session) -> Option<Destination> {
        match self {
            TrainingList::Lessons => session.training.open_lesson(index),
            TrainingList::Ladder => ladder::open(index, session),
            TrainingList::Puzzles => Some(session.training.seek_puzzle(
                match courses().get(index)?.1 {
                    Some(PuzzleKind(game, rule)) => {
                        PuzzleSource::Graded { game: Some(game), rule, size: None, grade: None }
                    }
                    None => PuzzleSource::Daily { game: None, day: None },
                },
                &mut session.storage,
            )),
        }
    }

    /// What is waiting in it, for the menu.
    pub(in crate::session) fn menu_status(self, storage: &Storage) -> Option<String> {
        (self == Self::Lessons && !storage.profile().has_begun_lessons())
            .then(|| "new here?".into())
    }

    /// A sentence or two about it.
    pub(in crate::session) fn describe(self, storage: &Storage) -> String {
        match self {
            Self::Puzzles => "A long climb in each game.".into(),
            _ => format!(
                "From the rules to beating the perfect level: {}.",
                self.progress(storage).concat()
            ),
        }
    }

    /// The position to show beside it in the menu.
    pub(in crate::session) fn picture(self, storage: &Storage) -> Option<Position> {
        self.items(storage).into_iter().find(|item| !item.done).map(|item| item.position)
    }
}

fn course_item(number: usize, course: Option<PuzzleKind>, storage: &Storage) -> Item {
    let Some(course @ PuzzleKind(game, rule)) = course else {
        let today = storage.today();
        let done = storage.profile().daily(None, today).len() == crate::play::Puzzle::DAILY;
        let about = super::describe_today(storage);
        let position =
            Game::ALL[today.rem_euclid(Game::ALL.len() as i64) as usize].sample(Rule::Normal);
        return Item {
            number,
            name: "Daily".into(),
            detail: Some(messages::date(today)),
            done,
            about,
            position,
        };
    };
    let (grade, left) = storage.profile().grade(course);
    let climb = left.map_or("This is the top grade.".into(), |left| {
        format!("Solve {left} more to go up a grade.")
    });
    let (name, position) = (game.info().name, game.sample(rule));
    Item {
        number,
        name: if rule == Rule::Normal {
            name.into()
        } else {
            format!("Misere {}", game.info().surface)
        },
        detail: Some(format!("grade {}", grade.number())),
        done: false,
        about: format!("Find the move that works, and play it out. {climb}"),
        position,
    }
}
