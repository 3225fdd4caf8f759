//! The list of puzzles and the path of lessons and rungs, and what choosing from them does.

use super::{PuzzleSource, ladder};
use crate::game::{Game, Position, Rule};
use crate::messages;
use crate::play::{PathItem, Puzzle, Setup, lessons, path, rungs};
use crate::session::{
    Choice, Destination, Dialogue, Group, Meaning, Page, Picture, Preview, Row, Rows, Session,
    Shortcut, Source, Storage, Value,
};

/// A list of things to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub(crate) enum TrainingList {
    Puzzles,
    /// The lessons and the rungs, as one path.
    Learn,
}

/// One thing on a list.
struct Item {
    name: String,
    /// A word or two beside the name.
    detail: String,
    is_done: bool,
    /// A sentence or two about it.
    about: String,
    /// A picture of it, with the player to move.
    position: Position,
    target: Target,
}

impl Item {
    /// The title of its chapter, in a list that has chapters.
    fn chapter(&self) -> Option<&'static str> {
        if let Target::Path(item) = self.target { Some(item.chapter()) } else { None }
    }

    fn row(&self) -> Row {
        // The question of sides has a briefing of its own.
        let is_game =
            matches!(self.target, Target::Path(PathItem::Rung(at)) if !rungs()[at].choose);
        Row {
            is_done: self.chapter().map(|_| self.is_done),
            briefing: is_game.then(|| self.about.clone()),
            ..Row::new(&self.name, Value::Detail(self.detail.clone()))
        }
    }

    fn preview(&self) -> Preview {
        // The picture beside a kind of puzzle is only a sample.
        let title =
            self.chapter().map_or(self.name.clone(), |_| messages::board(self.position.board()));
        Preview::new(title, Picture::Position(self.position), &self.about)
    }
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
    pub(in crate::session) fn name(self) -> &'static str {
        self.into()
    }

    /// Where its entry in the menu leads: to the mistakes, when that is what the entry speaks of.
    pub(in crate::session) fn destination(self, storage: &Storage) -> Destination {
        let has_mistakes = self == Self::Puzzles && storage.profile().mistakes().count() > 0;
        if has_mistakes { Destination::Mistakes } else { Destination::Training(self) }
    }

    /// Its page, with the [`TrainingList::suggested`] item selected.
    pub(in crate::session) fn page(self) -> impl Source {
        TrainingPage { list: self, items: Vec::new(), wanted: None }
    }

    /// The page of puzzles, with the player's mistakes selected.
    pub(in crate::session) fn page_at_mistakes() -> impl Source {
        let wanted = Some(Target::Puzzles(PuzzleSource::Mistakes(None)));
        TrainingPage { list: Self::Puzzles, items: Vec::new(), wanted }
    }

    /// What is on it, in the order shown.
    fn items(self, storage: &Storage) -> Vec<Item> {
        match self {
            Self::Puzzles => puzzle_items(storage),
            Self::Learn => path().map(|item| path_item(item, storage)).collect(),
        }
    }

    /// The place of the item to offer: the one that was opened last, or the next that is not done.
    pub(in crate::session) fn suggested(self, session: &Session) -> usize {
        let (training, items) = (&session.training, self.items(&session.storage));
        let last = match self {
            Self::Puzzles => training.series.as_ref().map(|(source, _)| Target::Puzzles(*source)),
            Self::Learn => training.path_item.map(Target::Path),
        };
        let from = items.iter().position(|item| Some(item.target) == last).unwrap_or(0);
        (from..items.len()).chain(0..from).find(|&index| !items[index].is_done).unwrap_or(from)
    }

    /// Takes up the item at `index`. With `None` the player stays, and may have a question to answer.
    pub(in crate::session) fn open(
        self,
        index: usize,
        session: &mut Session,
    ) -> Option<Destination> {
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
    pub(in crate::session) fn describe(self) -> &'static str {
        match self {
            Self::Puzzles => "Puzzles that follow your rating, your own mistakes, and a timed run.",
            Self::Learn => {
                "From the rules to beating the perfect level, with a chapter for each game."
            }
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

/// The page of a [`TrainingList`].
struct TrainingPage {
    list: TrainingList,
    items: Vec<Item>,
    /// What the player came for, if the menu said.
    wanted: Option<Target>,
}

impl TrainingPage {
    fn chapters(&self) -> Vec<Group> {
        let chapter = |group: Group| {
            let items = &self.items[group.rows.clone()];
            let done = items.iter().filter(|item| item.is_done).count();
            let (title, detail) = (items[0].chapter()?, format!("{done} of {}", items.len()));
            Some(Group { title: Some(title), detail, ..group })
        };
        Group::by(&self.items, Item::chapter).into_iter().filter_map(chapter).collect()
    }

    fn dialogue(&self, selected: usize) -> Dialogue {
        let mut dialogue = Dialogue::default();
        if self.list == TrainingList::Learn || self.wanted.is_some() {
            dialogue.question = format!("Which? (number or name; Enter for {})", selected + 1);
            dialogue.shortcuts.push(Shortcut("", 0, Meaning::Choose(selected, Choice::Open)));
        }
        if self.list == TrainingList::Puzzles {
            // The daily has its own entry in the menu, but its name works here too.
            let daily = Meaning::Choose(self.items.len(), Choice::Open);
            dialogue.shortcuts.push(Shortcut("daily", 1, daily));
        }
        // A list grows, and no new title may take this letter from the menu.
        dialogue.shortcuts.push(Shortcut("m", 1, Meaning::Menu));
        dialogue
    }
}

impl Source for TrainingPage {
    fn follow(&mut self, selected: Option<usize>, session: &mut Session) -> Option<usize> {
        self.items = self.list.items(&session.storage);
        let wanted = self.items.iter().position(|item| Some(item.target) == self.wanted);
        selected.or(wanted).or_else(|| Some(self.list.suggested(session)))
    }

    fn page<'a>(&'a self, selected: usize, session: &'a Session) -> Page<'a> {
        let (storage, groups) = (&session.storage, self.chapters());
        let details = match groups.iter().position(|chapter| chapter.rows.contains(&selected)) {
            Some(chapter) => vec![format!("chapter {}", chapter + 1)],
            None => vec![
                super::rating_status(storage),
                messages::grade(storage.profile().rating().grade()),
            ],
        };
        Page {
            title: self.list.name().into(),
            details,
            rows: Rows::of(&self.items, Item::row),
            groups,
            preview: self.items.get(selected).map(Item::preview),
            dialogue: self.dialogue(selected),
            ..Page::default()
        }
    }

    fn choose(&mut self, row: usize, choice: Choice, session: &mut Session) -> Option<Destination> {
        match choice {
            Choice::Open if row < self.items.len() => self.list.open(row, session),
            Choice::Open => Some(session.training.open_today(&mut session.storage)),
            _ => None,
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
    let (is_done, target) = (is_done(item, storage), Target::Path(item));
    Item { name: item.title().into(), detail: detail.into(), is_done, about, position, target }
}

fn puzzle_items(storage: &Storage) -> Vec<Item> {
    let profile = storage.profile();
    let item = |name: &str, detail: String, about: &str, position, source| Item {
        name: name.into(),
        detail,
        is_done: false,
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
