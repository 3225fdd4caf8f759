//! Where a front end can go, and the screens that are lists, as data.
//!
//! The menu, the choices before a game, Settings, the training lists, History and the lobby are
//! each a [`Source`], which describes itself as a [`Page`]. A front end has one routine that shows
//! any page, and it hands back a [`Choice`]:
//!
//! ```text
//! let mut open = OpenPage::at(Destination::History, FrontEnd::Screen, &session)?;
//! open.follow(&mut session);                             // whenever events have been handled
//! let page = open.page(&session);                        // show this
//! let next = open.choose(0, Choice::Open, &mut session); // Some(Destination::Review)
//! ```
//!
//! A new list needs a `Source`, a [`Destination`] with its arm in [`OpenPage::at`], and an entry
//! in the menu. Neither front end changes.

mod history;
mod views;

pub(crate) use views::*;

use std::ops::Range;

use super::{Focus, Form, GameHandle, LobbyView, Menu, Session, SettingsPage, TrainingList};
use crate::game::{Cell, Game, Position};
use crate::messages::Note;
use crate::net::PersonId;
use crate::play::{GameRecord, Grade};
use crate::store::PuzzleResult;
use history::HistoryPage;

/// What a front end is to show next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    Menu,
    Game(GameHandle),
    Review,
    Exercise,
    Lobby,
    /// The choices before a game.
    Choices(Game),
    /// The same choices, to be remembered without starting a game.
    Defaults(Game),
    /// The choices for a challenge to this person, or for an offer to anyone.
    Challenge(Option<PersonId>),
    Training(TrainingList),
    /// The list of puzzles, with the player's own mistakes selected.
    Mistakes,
    History,
    Statistics,
    Settings,
    Help,
    /// Whatever a challenge called the player away from. The front end remembers what that was.
    Back,
    Quit,
}

/// Which front end shows a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FrontEnd {
    Screen,
    Lines,
}

/// A list, ready to be shown.
#[derive(Default)]
pub(crate) struct Page<'a> {
    pub(crate) title: String,
    /// A few short facts to go beside the title.
    pub(crate) details: Vec<String>,
    pub(crate) layout: Layout,
    pub(crate) rows: Rows<'a>,
    /// The rows that belong together. Of those with a title, only the selected group is unfolded.
    pub(crate) groups: Vec<Group>,
    /// What is shown about the selected row.
    pub(crate) preview: Option<Preview>,
    /// What can be done at the selected row besides opening it, each with its label.
    pub(crate) actions: Vec<(Choice, &'static str)>,
    /// What has just happened, is awaited or is wrong.
    pub(crate) status: Vec<Note>,
    /// Why there are no rows, or none worth choosing.
    pub(crate) notice: Option<String>,
    /// A hint, for when there is nothing else to say.
    pub(crate) advice: Option<String>,
    /// A question that the player may answer at any time, with [`Choice::Answer`].
    pub(crate) question: Option<&'static str>,
    /// What could not be read from the disk.
    pub(crate) problem: Option<String>,
    /// Whether its rows are still on their way.
    pub(crate) is_loading: bool,
    pub(crate) dialogue: Dialogue,
}

/// How a page is arranged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Layout {
    #[default]
    List,
    /// Under the logo, with its last group side by side at the foot.
    Menu,
    /// A list that changes by itself, with room for messages under it.
    Live,
    /// A list of any length, whose rows have these columns and are chosen by number.
    Table(&'static [Column]),
}

/// A column of a [`Layout::Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    /// This many characters wide, and less important than the others.
    Quiet(u16),
    Plain(u16),
    /// Left out where there is little room.
    Optional(u16),
}

/// The rows of a page. Each is made when it is asked for, since History may have thousands.
pub(crate) struct Rows<'a> {
    count: usize,
    row: Box<dyn Fn(usize) -> Row + 'a>,
}

impl<'a> Rows<'a> {
    /// A row for each of `items`.
    pub(super) fn of<T>(items: &'a [T], row: impl Fn(&T) -> Row + 'a) -> Self {
        Self { count: items.len(), row: Box::new(move |index| row(&items[index])) }
    }

    /// How many there are.
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The row at `index`, if there is one.
    pub(crate) fn get(&self, index: usize) -> Option<Row> {
        (index < self.count).then(|| (self.row)(index))
    }

    /// All of them, in order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Row> {
        (0..self.count).map(&self.row)
    }
}

impl From<Vec<Row>> for Rows<'_> {
    fn from(rows: Vec<Row>) -> Self {
        Self { count: rows.len(), row: Box::new(move |index| rows[index].clone()) }
    }
}

impl Default for Rows<'_> {
    fn default() -> Self {
        Vec::new().into()
    }
}

/// One thing on a page.
#[derive(Clone)]
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) value: Value,
    /// What Enter does to it, in a word.
    pub(crate) verb: &'static str,
    /// Whether it has been done, if it is something to be done once.
    pub(crate) is_done: Option<bool>,
    /// The whole row as line mode says it, where its name and value are not enough.
    pub(crate) spoken: Option<String>,
    /// Explains a sign in the row.
    pub(crate) footnote: Option<&'static str>,
    /// What line mode says on opening it, having shown no preview.
    pub(crate) briefing: Option<String>,
}

impl Row {
    /// A row that Enter chooses.
    pub(super) fn new(name: impl Into<String>, value: Value) -> Self {
        let (name, verb) = (name.into(), "choose");
        Self { name, value, verb, is_done: None, spoken: None, footnote: None, briefing: None }
    }

    /// A row that Enter changes.
    pub(super) fn selector(selector: Selector) -> Self {
        Self { verb: "change", ..Self::new(selector.label, Value::Selector(selector)) }
    }
}

/// What stands beside the name of a row.
#[derive(Clone)]
pub(crate) enum Value {
    None,
    /// A word or two.
    Detail(String),
    /// The same, about a person or a game that is waiting for the player.
    Waiting(String),
    Selector(Selector),
    /// Nothing: the row ends a form, and leads on with what was chosen there.
    Button,
    /// The text of each column of a table, in place of the name.
    Cells(Vec<String>),
}

/// A few options, of which one is chosen.
#[derive(Clone)]
pub(crate) struct Selector {
    pub(crate) label: &'static str,
    pub(crate) options: Vec<String>,
    pub(crate) chosen: usize,
    /// What the chosen option means.
    pub(crate) about: String,
    /// Whether it is a number, which is typed as a [`Choice::Number`].
    pub(crate) is_number: bool,
}

impl Selector {
    /// From each option's name and meaning.
    pub(super) fn new<T: ToString>(
        label: &'static str,
        options: &[(T, &str)],
        chosen: usize,
    ) -> Self {
        let about = options.get(chosen).map_or("", |option| option.1).into();
        let options = options.iter().map(|option| option.0.to_string()).collect();
        Self { label, options, chosen, about, is_number: false }
    }

    /// The name of the chosen option.
    pub(crate) fn value(&self) -> &str {
        self.options.get(self.chosen).map_or("", String::as_str)
    }

    /// The option after the chosen one, or before it, going round at the ends.
    pub(crate) fn turned(&self, forwards: bool) -> usize {
        let count = self.options.len();
        (self.chosen + if forwards { 1 } else { count - 1 }) % count
    }
}

/// Rows that belong together, such as a chapter of lessons.
pub(crate) struct Group {
    pub(crate) rows: Range<usize>,
    pub(crate) title: Option<&'static str>,
    /// A word or two beside the title.
    pub(crate) detail: String,
}

impl Group {
    /// The stretches of `items` that have the same `key`, with no titles.
    pub(super) fn by<T, K: PartialEq>(items: &[T], key: impl Fn(&T) -> K) -> Vec<Self> {
        let mut end = 0;
        let group = |stretch: &[T]| {
            end += stretch.len();
            Self { rows: end - stretch.len()..end, title: None, detail: String::new() }
        };
        items.chunk_by(|one, next| key(one) == key(next)).map(group).collect()
    }
}

/// A picture and a sentence or two about a row.
pub(crate) struct Preview {
    pub(crate) title: String,
    pub(crate) picture: Picture,
    pub(crate) text: String,
    /// A line to go under a table.
    pub(crate) footer: String,
}

impl Preview {
    pub(super) fn new(title: impl Into<String>, picture: Picture, text: impl Into<String>) -> Self {
        Self { title: title.into(), picture, text: text.into(), footer: String::new() }
    }
}

/// What a preview shows.
pub(crate) enum Picture {
    Position(Position),
    /// A position with a cursor and a last move, which shows off the colours.
    Sample(Position),
    /// A game as it stands, and the cells that the preview speaks of.
    Game(Box<GameRecord>, Vec<Cell>),
    /// The game and grade of some puzzles, each with its result once it has one.
    Puzzles(Vec<(Game, Grade, Option<PuzzleResult>)>),
}

/// What the player does to a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// What Enter does.
    Open,
    /// Turns its selector to the option at this place.
    Set(usize),
    /// Sets the page's number.
    Number(usize),
    Delete,
    /// Ignores a login's challenges, or no longer.
    Ignore,
    /// Answers the page's question.
    Answer(bool),
    /// Stops waiting.
    Cancel,
}

/// How line mode lists a page and asks about it. The default suits a plain list.
pub(crate) struct Dialogue {
    /// In place of the title and the details.
    pub(crate) heading: Option<String>,
    pub(crate) question: String,
    /// What may be typed, for a player who asks or is not understood.
    pub(crate) wanted: &'static str,
    /// The number of the first row. A row 0 has no name but its shortcuts.
    pub(crate) first_number: usize,
    /// The rows to list.
    pub(crate) listed: Range<usize>,
    /// The answers that are not a row's name or number. The first that fits counts.
    pub(crate) shortcuts: Vec<Shortcut>,
    /// Words that go before a row's name or number, as in "delete 3".
    pub(crate) verbs: &'static [(&'static str, Choice)],
}

impl Dialogue {
    /// For a page on which an empty line goes back.
    pub(super) fn asking(question: impl Into<String>) -> Self {
        Self {
            heading: None,
            question: question.into(),
            wanted: "a number or a name from the list",
            first_number: 1,
            listed: 0..usize::MAX,
            shortcuts: Vec::new(),
            verbs: &[],
        }
    }
}

impl Default for Dialogue {
    fn default() -> Self {
        Self::asking("Which? (number or name; Enter goes back)")
    }
}

/// A word, the fewest of its letters that stand for it, and what it means. With no letters, it is
/// also what an empty line means.
pub(crate) struct Shortcut(pub(crate) &'static str, pub(crate) usize, pub(crate) Meaning);

/// What an answer in line mode means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Choose(usize, Choice),
    /// Lists the page again, with this row selected.
    Select(usize),
    Back,
    /// Goes to the menu, whichever names begin with the same letters.
    Menu,
    Refused(&'static str),
}

/// One kind of page, with whatever it remembers while it is open.
pub(super) trait Source {
    /// Catches up with the session, and says where the selection is now. With `None` nothing has
    /// been selected yet, and the first row stands in.
    fn follow(&mut self, selected: Option<usize>, _session: &mut Session) -> Option<usize> {
        selected
    }

    /// The page, as of the last [`Source::follow`].
    fn page<'a>(&'a self, selected: usize, session: &'a Session) -> Page<'a>;

    /// Does `choice` to `row`, if it can be done there. With `None` the player stays.
    fn choose(&mut self, row: usize, choice: Choice, session: &mut Session) -> Option<Destination>;

    /// Called when the selection moves.
    fn leave_row(&mut self) {}

    /// What the session is to work on while the page is shown.
    fn focus(&self) -> Option<Focus> {
        None
    }
}

/// A page that a front end has open, and the row that is selected on it.
pub(crate) struct OpenPage {
    source: Box<dyn Source>,
    selected: Option<usize>,
}

impl OpenPage {
    /// The page at `destination`, if that is a page.
    pub(crate) fn at(to: Destination, front_end: FrontEnd, session: &Session) -> Option<Self> {
        let source: Box<dyn Source> = match to {
            Destination::Menu => Box::new(Menu::default()),
            Destination::Lobby => Box::new(LobbyView::default()),
            Destination::Choices(game) => Box::new(Form::start(game, session)),
            Destination::Defaults(game) => Box::new(Form::defaults(game, session)),
            Destination::Challenge(whom) => Box::new(LobbyView::challenge(whom, session)?),
            Destination::Training(list) => Box::new(list.page()),
            Destination::Mistakes => Box::new(TrainingList::page_at_mistakes()),
            Destination::History => Box::new(HistoryPage::new(front_end, session)),
            Destination::Settings => Box::new(SettingsPage::new(front_end)),
            Destination::Game(_)
            | Destination::Review
            | Destination::Exercise
            | Destination::Statistics
            | Destination::Help
            | Destination::Back
            | Destination::Quit => return None,
        };
        Some(Self { source, selected: None })
    }

    /// The menu.
    pub(crate) fn menu() -> Self {
        Self { source: Box::new(Menu::default()), selected: None }
    }

    /// Catches up with the session. The selection stays with its row as others come and go.
    pub(crate) fn follow(&mut self, session: &mut Session) {
        self.selected = self.source.follow(self.selected, session);
    }

    /// What is to be shown.
    pub(crate) fn page<'a>(&'a self, session: &'a Session) -> Page<'a> {
        self.source.page(self.selected(), session)
    }

    /// The place of the selected row.
    pub(crate) fn selected(&self) -> usize {
        self.selected.unwrap_or(0)
    }

    /// Moves the selection.
    pub(crate) fn select(&mut self, row: usize) {
        if row != self.selected() {
            self.source.leave_row();
        }
        self.selected = Some(row);
    }

    /// Does `choice` to `row`. With `None` the player stays, and may have a question to answer.
    pub(crate) fn choose(
        &mut self,
        row: usize,
        choice: Choice,
        session: &mut Session,
    ) -> Option<Destination> {
        self.source.choose(row, choice, session)
    }

    /// What the session is to work on while the page is shown.
    pub(crate) fn focus(&self) -> Option<Focus> {
        self.source.focus()
    }
}
