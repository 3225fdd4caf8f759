//! The list of puzzles and the path of lessons and rungs, and what choosing from them does.

use super::{PuzzleSource, ladder};
use crate::game::{Game, Position, Rule};
use crate::messages;
use crate::play::{PathItem, Puzzle, Setup, lessons, path, rungs};
use crate::session::{Destination, Session, Storage};

/// A list of things to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub(crate) enum TrainingList {
    Puzzles,
    /// The lessons and the rungs, as one path.
    Learn,
    /// The rungs alone. Only line mode leads to it, by name.
    Ladder,
}

/// One thing on a list.
pub(crate) struct Item {
    pub(crate) name: String,
    /// The heading that it stands under, in a list that has headings.
    pub(crate) chapter: Option<&'static str>,
    /// A word or two beside the name.
    pub(crate) detail: String,
    pub(crate) done: bool,
    /// A sentence or two about it.
    pub(crate) about: String,
    /// A picture of it, with the player to move.
    pub(crate) position: Position,
    target: Target,
}

/// What an item leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Path(PathItem),
    Puzzles(PuzzleSource),
}

impl TrainingList {
    /// The list that a game was chosen from, if it is played for a rung.
    pub(crate) fn of_game(setup: &Setup) -> Option<Self> {
        ladder::rung_of(setup).map(|_| Self::Learn)
    }

    /// What it is called.
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// What is on it, in the order shown.
    pub(crate) fn items(self, storage: &Storage) -> Vec<Item> {
        let rung = |index| Item { chapter: None, ..path_item(PathItem::Rung(index), storage) };
        match self {
            Self::Puzzles => puzzle_items(storage),
            Self::Learn => path().map(|item| path_item(item, storage)).collect(),
            Self::Ladder => (0..rungs().len()).map(rung).collect(),
        }
    }

    /// The place of the item to offer: the one that was opened last, or the next that is not done.
    pub(crate) fn suggested(self, session: &Session) -> usize {
        let (training, items) = (&session.training, self.items(&session.storage));
        let last = match self {
            Self::Puzzles => training.series.as_ref().map(|(source, _)| Target::Puzzles(*source)),
            Self::Learn | Self::Ladder => training.path_item.map(Target::Path),
        };
        let from = items.iter().position(|item| Some(item.target) == last).unwrap_or(0);
        (from..items.len()).chain(0..from).find(|&index| !items[index].done).unwrap_or(from)
    }

    /// How far the player has come with it, in a few short parts.
    pub(crate) fn progress(self, storage: &Storage) -> Vec<String> {
        let profile = storage.profile();
        let rungs_done = profile.rungs_climbed();
        match self {
            Self::Puzzles => {
                vec![super::rating_status(storage), messages::grade(profile.rating().grade())]
            }
            Self::Learn => {
                vec![format!("{} of {} done", profile.lessons_done() + rungs_done, path().count())]
            }
            Self::Ladder => vec![format!("{rungs_done} of {} climbed", rungs().len())],
        }
    }

    /// Takes up the item at `index`. With `None` the player stays, and may have a question to answer.
    pub(crate) fn open(self, index: usize, session: &mut Session) -> Option<Destination> {
        match self.items(&session.storage).get(index)?.target {
            Target::Path(item) => open_path_item(item, session),
            Target::Puzzles(source) => {
                Some(session.training.seek_puzzle(source, &mut session.storage))
            }
        }
    }

    /// What is waiting in it, for the menu.
    pub(in crate::session) fn menu_status(self, storage: &Storage) -> String {
        let profile = storage.profile();
        match (self, profile.mistakes().count()) {
            (Self::Puzzles, 0) => messages::grade(profile.rating().grade()),
            (Self::Puzzles, count) => format!("{} to mend", messages::count(count, "mistake")),
            _ if !profile.has_begun_path() => "new here?".into(),
            _ => next_step(storage)
                .map_or("all done".into(), |next| format!("next: {}", next.title())),
        }
    }

    /// A sentence or two about it.
    pub(in crate::session) fn describe(self, storage: &Storage) -> String {
        match self {
            Self::Puzzles => {
                "Puzzles that follow your rating, your own mistakes, and a timed run.".into()
            }
            _ => format!(
                "From the rules to beating the perfect level: {}.",
                self.progress(storage).concat()
            ),
        }
    }

    /// The position to show beside it in the menu.
    pub(in crate::session) fn picture(self, storage: &Storage) -> Option<Position> {
        match self {
            Self::Puzzles => Some(storage.profile().mistakes().unsolved().next()?.0.position),
            _ => Some(path_item(next_step(storage)?, storage).position),
        }
    }
}

/// Opens a lesson or a rung. With `None` the player has a question to answer first.
pub(in crate::session) fn open_path_item(
    item: PathItem,
    session: &mut Session,
) -> Option<Destination> {
    session.training.path_item = Some(item);
    match item {
        PathItem::Lesson(index) => Some(session.training.open_lesson(index)),
        PathItem::Rung(index) => session.open_rung(index),
    }
}

/// What to do after `item`: the first after it that is not done, or else the one that follows it.
pub(in crate::session) fn next_after(item: PathItem, storage: &Storage) -> Option<PathItem> {
    item.following().find(|&next| !is_done(next, storage)).or_else(|| item.following().next())
}

/// The first lesson or rung that is not done.
fn next_step(storage: &Storage) -> Option<PathItem> {
    path().find(|&item| !is_done(item, storage))
}

fn is_done(item: PathItem, storage: &Storage) -> bool {
    match item {
        PathItem::Lesson(index) => storage.profile().has_done(&lessons()[index].id),
        PathItem::Rung(index) => storage.profile().has_climbed(&rungs()[index].id),
    }
}

fn path_item(item: PathItem, storage: &Storage) -> Item {
    let (detail, about, position) = match item {
        PathItem::Lesson(index) => {
            let steps = &lessons()[index].steps;
            let about = format!("A lesson in {}.", messages::count(steps.len(), "step"));
            ("lesson", about, steps[0].position)
        }
        PathItem::Rung(index) => ("game", rungs()[index].text.clone(), rungs()[index].start),
    };
    let (name, chapter) = (item.title().into(), Some(item.chapter()));
    let (done, target) = (is_done(item, storage), Target::Path(item));
    Item { name, chapter, detail: detail.into(), done, about, position, target }
}

fn puzzle_items(storage: &Storage) -> Vec<Item> {
    let profile = storage.profile();
    let item = |name: &str, detail: String, about: &str, position, source| Item {
        name: name.into(),
        chapter: None,
        detail,
        done: false,
        about: about.into(),
        position,
        target: Target::Puzzles(source),
    };
    let sample = |index| Puzzle::daily_game(storage.today(), index).sample(Rule::Normal);
    let (mistakes, best) = (profile.mistakes().count(), profile.timed_best(None));
    let mut items = vec![
        item(
            "All games",
            String::new(),
            "Each game in turn. About five puzzles are enough to find your grade.",
            sample(0),
            PuzzleSource::graded(None, Rule::Normal),
        ),
        item(
            "Mistakes",
            if mistakes > 0 { format!("{mistakes} to mend") } else { String::new() },
            "Where you went wrong in your own games, latest first. Each stays until you put it right.",
            TrainingList::Puzzles.picture(storage).unwrap_or(sample(1)),
            PuzzleSource::Mistakes(None),
        ),
        item(
            "Timed run",
            if best > 0 { format!("best {best}") } else { String::new() },
            "Rising puzzles, for three minutes or until your third miss.",
            sample(2),
            PuzzleSource::Timed(None),
        ),
    ];
    let kinds = Rule::ALL.into_iter().flat_map(|rule| Game::ALL.map(|game| (game, rule)));
    items.extend(kinds.filter(|&(game, rule)| game.has(rule)).map(|(game, rule)| {
        let name = match rule {
            Rule::Normal => game.info().name.into(),
            Rule::Misere => format!("Misere {}", game.info().surface),
        };
        let sample = game.sample(rule);
        let about = format!("{} The grade follows your rating.", messages::aim(sample.board()));
        item(&name, String::new(), &about, sample, PuzzleSource::graded(Some(game), rule))
    }));
    items
}
