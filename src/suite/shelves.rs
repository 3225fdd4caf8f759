//! The lists of puzzles, lessons and rungs, and what choosing from them does.

use super::questions::Question;
use super::{Destination, Quest, Suite};
use crate::game::{Game, Outcome, Position, Rule};
use crate::play::{Controller, Level, Match, Setup, lessons, rungs};
use crate::solver::Verdict;
use crate::store::{Change, Course};
use crate::words::{self, Note};

/// A list of things to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shelf {
    Puzzles,
    Lessons,
    Ladder,
}

impl Shelf {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Puzzles => "Puzzles",
            Self::Lessons => "Learn",
            Self::Ladder => "Ladder",
        }
    }
}

/// One thing on a shelf.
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
fn courses() -> Vec<(usize, Option<Course>)> {
    let all = Rule::ALL.into_iter().flat_map(|rule| Game::ALL.map(|game| Course(game, rule)));
    let offered = all.filter(|course| course.0.all_sizes(course.1).next().is_some());
    [(3, None)]
        .into_iter()
        .chain((1..).filter(|&number| number != 3).zip(offered.map(Some)))
        .collect()
}

impl Suite {
    /// What is on `shelf`, in the order shown.
    pub(crate) fn items(&self, shelf: Shelf) -> Vec<Item> {
        match shelf {
            Shelf::Puzzles => courses()
                .into_iter()
                .map(|(number, course)| self.course_item(number, course))
                .collect(),
            Shelf::Lessons => (1..)
                .zip(lessons())
                .filter_map(|(number, lesson)| {
                    Some(Item {
                        number,
                        name: lesson.title.clone(),
                        detail: None,
                        done: self.profile.has_done(&lesson.id),
                        about: format!(
                            "Lesson {number}: {}.",
                            words::count(lesson.steps.len(), "step")
                        ),
                        position: lesson.steps.first()?.position,
                    })
                })
                .collect(),
            Shelf::Ladder => (1..)
                .zip(rungs())
                .map(|(number, rung)| Item {
                    number,
                    name: rung.title.clone(),
                    detail: None,
                    done: self.profile.has_climbed(&rung.id),
                    about: rung.text.clone(),
                    position: rung.start,
                })
                .collect(),
        }
    }

    /// The place of the first thing on `shelf` that is still to do.
    pub(crate) fn first_undone(&self, shelf: Shelf) -> Option<usize> {
        self.items(shelf).iter().position(|item| !item.done)
    }

    /// How far the player has come with `shelf`, in a few short parts.
    pub(crate) fn progress(&self, shelf: Shelf) -> Vec<String> {
        let (streak, best) = self.profile.streaks();
        match shelf {
            Shelf::Puzzles => vec![format!("streak {streak}"), format!("best {best}")],
            Shelf::Lessons => {
                vec![format!("{} of {} done", self.profile.lessons_done(), lessons().len())]
            }
            Shelf::Ladder => {
                vec![format!("{} of {} climbed", self.profile.rungs_climbed(), rungs().len())]
            }
        }
    }

    /// Takes up the item at `index`. With `None` the player stays, and may have a question to answer.
    pub(crate) fn take_up(&mut self, shelf: Shelf, index: usize) -> Option<Destination> {
        match shelf {
            Shelf::Lessons => self.open_lesson(index),
            Shelf::Ladder => self.climb(index),
            Shelf::Puzzles => Some(self.seek_puzzle(match courses().get(index)?.1 {
                Some(Course(game, rule)) => {
                    Quest::Graded { game: Some(game), rule, size: None, grade: None }
                }
                None => Quest::Daily { game: None, day: None },
            })),
        }
    }

    fn course_item(&self, number: usize, course: Option<Course>) -> Item {
        let Some(course @ Course(game, rule)) = course else {
            let (today, done) = (self.today(), self.has_finished_daily(None));
            let fresh = "Five puzzles of rising grade, the same for everybody on this UTC date.";
            let about = self.daily_line(None, today).unwrap_or(fresh.into());
            let position =
                Game::ALL[today.rem_euclid(Game::ALL.len() as i64) as usize].sample(Rule::Normal);
            return Item {
                number,
                name: "Daily".into(),
                detail: Some(words::date(today)),
                done,
                about,
                position,
            };
        };
        let (grade, left) = self.profile.grade(course);
        let climb = left.map_or("This is the top grade.".into(), |left| {
            format!("Solve {left} more to go up a grade.")
        });
        let (name, position) = (game.facts().name, game.sample(rule));
        Item {
            number,
            name: if rule == Rule::Normal {
                name.into()
            } else {
                format!("Misere {}", game.facts().surface)
            },
            detail: Some(format!("grade {}", grade.number())),
            done: false,
            about: format!("Find the move that works, and play it out. {climb}"),
            position,
        }
    }

    /// Takes on the rung at `index`, after asking for the side if that is part of it.
    pub(super) fn climb(&mut self, index: usize) -> Option<Destination> {
        if !rungs().get(index)?.choose {
            return self.start_rung(index, true);
        }
        self.question = Some(Question::Side(index));
        None
    }

    pub(super) fn start_rung(&mut self, index: usize, starts: bool) -> Option<Destination> {
        let rung = rungs().get(index)?;
        let home = if starts { rung.start.turn() } else { rung.start.turn().other() };
        let mut setup = Setup::new(rung.start, home, Controller::Engine(Level::Perfect));
        // The marks stay as they were in the picture that the side was chosen by.
        if setup.is_set() {
            setup.starter = Setup::challenge(rung.start).starter;
        }
        let setup = Setup { coach: false, rung: Some(rung.id.as_str().into()), ..setup };
        let brief =
            format!("Rung {}. {} {}", index + 1, words::aim(setup.board()), words::goal(rung));
        Some(self.start(Match::new(setup), vec![Note::plain(brief)]))
    }

    /// The place in the ladder of the rung that `setup` is played for.
    pub(crate) fn rung_of(setup: &Setup) -> Option<usize> {
        let id = setup.rung.as_deref()?;
        rungs().iter().position(|rung| rung.id == id)
    }

    /// Whether `outcome` climbs the rung that `setup` is played for.
    pub(super) fn climbs(setup: &Setup, outcome: Option<Outcome>) -> bool {
        Self::rung_of(setup).zip(outcome).is_some_and(|(index, outcome)| match outcome {
            Outcome::Won(seat) => seat == setup.home,
            Outcome::Tie => rungs()[index].goal == Verdict::Tie,
        })
    }

    pub(super) fn record_rung(&mut self, setup: &Setup, outcome: Outcome) {
        if let Some(id) = setup.rung.as_deref().filter(|_| Self::climbs(setup, Some(outcome))) {
            self.change(Change::RungClimbed(id.into()));
        }
    }
}
