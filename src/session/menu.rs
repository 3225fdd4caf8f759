//! The menu: its entries, what is waiting at each, and where each leads.

use super::{
    Choice, Destination, Dialogue, Group, Layout, Meaning, Page, Picture, Preview, Row, Rows,
    Session, Shortcut, Source, TrainingList, Value, training,
};
use crate::game::{Game, Rule};
use crate::messages;
use crate::play::GameRecord;

/// Somewhere to go from the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    Continue,
    Play(Game),
    Friends,
    Today,
    Training(TrainingList),
    History,
    Statistics,
    Settings,
    Help,
    Quit,
}

/// The entries that are shown together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum EntryGroup {
    Continue,
    Games,
    Training,
    More,
}

impl Entry {
    /// The entries that can be chosen now, in the order shown.
    fn all(session: &Session) -> Vec<Self> {
        let rest = [
            Self::Friends,
            Self::Today,
            Self::Training(TrainingList::Puzzles),
            Self::Training(TrainingList::Learn),
            Self::History,
            Self::Statistics,
            Self::Settings,
            Self::Help,
            Self::Quit,
        ];
        let unfinished = session.games.resumable().map(|_| Self::Continue);
        unfinished.into_iter().chain(Game::ALL.map(Self::Play)).chain(rest).collect()
    }

    /// What it is called.
    fn name(self) -> &'static str {
        match self {
            Self::Continue => "Continue",
            Self::Play(game) => game.info().name,
            Self::Friends => "Friends",
            Self::Today => "Today",
            Self::Training(list) => list.name(),
            Self::History => "History",
            Self::Statistics => "Statistics",
            Self::Settings => "Settings",
            Self::Help => "Help",
            Self::Quit => "Quit",
        }
    }

    /// Which entries it is shown with.
    fn group(self) -> EntryGroup {
        match self {
            Self::Continue => EntryGroup::Continue,
            Self::Play(_) | Self::Friends => EntryGroup::Games,
            Self::Today | Self::Training(_) => EntryGroup::Training,
            _ => EntryGroup::More,
        }
    }

    /// What is waiting there, in a few words.
    pub(super) fn status(self, session: &Session) -> Option<String> {
        match self {
            Self::Continue => Some(messages::waiting_game(unfinished(session)?)),
            Self::Friends => session.friends.menu_status(),
            Self::Today => Some(training::today_status(&session.storage)),
            Self::Training(list) => Some(list.menu_status(&session.storage)),
            _ => None,
        }
    }

    /// A sentence or two about it.
    fn describe(self, session: &Session) -> String {
        match self {
            Self::Continue => unfinished(session).map_or_else(String::new, |record| {
                let moves = messages::count(record.timeline.played().len(), "move");
                format!("{}, after {moves}.", messages::game(&record.setup))
            }),
            Self::Play(game) => game.info().blurb.into(),
            Self::Friends => {
                "See who is here, challenge them, or watch a game. It needs no setting up.".into()
            }
            Self::Today => training::describe_today(session),
            Self::Training(list) => list.describe().into(),
            Self::History => "Review a finished game, or go back to an unfinished one.".into(),
            Self::Statistics => "Your rating, and your results in each game.".into(),
            Self::Settings => {
                "Choose a theme, the mouse, the bell, or whether others see you.".into()
            }
            Self::Help => "The rules of each game, and every key.".into(),
            Self::Quit => "Back to the shell.".into(),
        }
    }

    /// The game that it leads to, or a sample.
    fn picture(self, session: &Session) -> Picture {
        let position = match (self, unfinished(session)) {
            (Self::Continue, Some(game)) => {
                return Picture::Game(Box::new(game.clone()), Vec::new());
            }
            (Self::Today, _) => return Picture::Puzzles(training::today_puzzles(&session.storage)),
            (Self::Play(game), _) => Some(game.sample(Rule::Normal)),
            (Self::Training(list), _) => list.picture(&session.storage),
            _ => None,
        };
        Picture::Position(position.unwrap_or_else(|| Game::FEATURED.sample(Rule::Normal)))
    }

    fn row(self, session: &Session) -> Row {
        let (name, status) = (self.name(), self.status(session));
        let spoken = match self {
            Self::Continue => {
                // The status is the game's name, unless it says whose turn it is.
                let about = self.describe(session);
                let turn = status.as_ref().filter(|status| !about.contains(*status));
                Some(turn.map_or(about.clone(), |turn| format!("{about} Now: {turn}.")))
            }
            Self::Settings => Some("opponent, level, size, rule and looks".into()),
            _ => None,
        };
        // A game or a person that is waiting matters more than a puzzle.
        let value =
            if self.group() == EntryGroup::Training { Value::Detail } else { Value::Waiting };
        Row {
            spoken: spoken.map(|about| format!("{name}: {about}")),
            ..Row::new(name, status.map_or(Value::None, value))
        }
    }

    /// Goes there.
    pub(super) fn open(self, session: &mut Session) -> Destination {
        match self {
            Self::Continue => {
                session.games.resumable().map_or(Destination::Menu, |game| session.resume(game))
            }
            Self::Play(game) => Destination::Choices(game),
            Self::Friends => session.enter_lobby(),
            Self::Today => session.training.open_today(&mut session.storage),
            Self::Training(list) => list.destination(&session.storage),
            Self::History => {
                session.storage.read_history();
                Destination::History
            }
            Self::Statistics => {
                session.storage.read_history();
                Destination::Statistics
            }
            Self::Settings => Destination::Settings,
            Self::Help => Destination::Help,
            Self::Quit => Destination::Quit,
        }
    }
}

/// The first page.
#[derive(Default)]
pub(crate) struct Menu {
    entries: Vec<Entry>,
}

impl Menu {
    fn place(&self, wanted: Entry) -> Option<usize> {
        self.entries.iter().position(|&entry| entry == wanted)
    }

    fn dialogue(&self, details: &[String]) -> Dialogue {
        const NO_GAME: Meaning = Meaning::Refused("No game is unfinished.");
        let open =
            |entry| self.place(entry).map_or(NO_GAME, |row| Meaning::Choose(row, Choice::Open));
        let (wanted, resume) = ("one of the choices", open(Entry::Continue));
        let mut shortcuts = vec![
            Shortcut("?", 1, open(Entry::Help)),
            Shortcut("ladder", 2, open(Entry::Training(TrainingList::Learn))),
            Shortcut("0", 1, resume),
        ];
        shortcuts.extend(match resume {
            NO_GAME => vec![
                Shortcut("continue", 8, NO_GAME),
                Shortcut("", 0, Meaning::Refused("Nothing was typed. Type one of the choices.")),
            ],
            _ => vec![Shortcut("continue", 0, resume)],
        });
        Dialogue {
            heading: Some(messages::with_details("Menu", details)),
            wanted,
            // Continue is 0, so that the other numbers are the same with it and without.
            first_number: usize::from(resume == NO_GAME),
            shortcuts,
            ..Dialogue::asking("Which? (number or name)")
        }
    }
}

impl Source for Menu {
    fn follow(&mut self, selected: Option<usize>, session: &mut Session) -> Option<usize> {
        let before = std::mem::replace(&mut self.entries, Entry::all(session));
        self.place(*before.get(selected?)?)
    }

    fn page<'a>(&'a self, selected: usize, session: &'a Session) -> Page<'a> {
        let preview = |entry: &Entry| {
            Preview::new(entry.name(), entry.picture(session), entry.describe(session))
        };
        let details = menu_heading(session);
        Page {
            layout: Layout::Menu,
            rows: Rows::of(&self.entries, |entry| entry.row(session)),
            groups: Group::by(&self.entries, |entry| entry.group()),
            preview: self.entries.get(selected).map(preview),
            problem: session.storage.problems(),
            dialogue: self.dialogue(&details),
            details,
            ..Page::default()
        }
    }

    fn choose(&mut self, row: usize, choice: Choice, session: &mut Session) -> Option<Destination> {
        Some(self.entries.get(row).filter(|_| choice == Choice::Open)?.open(session))
    }
}

/// What the menu says beside its title: the rating, and how many others are online.
pub(super) fn menu_heading(session: &Session) -> Vec<String> {
    [training::rating_status(&session.storage)]
        .into_iter()
        .chain(session.friends.online())
        .collect()
}

fn unfinished(session: &Session) -> Option<&GameRecord> {
    Some(session.games.get(session.games.resumable()?)?.record())
}
