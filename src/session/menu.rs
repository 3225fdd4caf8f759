//! The menu: its entries, what is waiting at each, and where each leads.

use super::{Destination, Session, TrainingList, training};
use crate::game::{Game, Rule};
use crate::messages;
use crate::play::{GameRecord, Setup};

/// Somewhere to go from the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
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
pub(crate) enum EntryGroup {
    Continue,
    Games,
    Training,
    More,
}

impl Entry {
    /// The entries that can be chosen now, in the order shown.
    pub(crate) fn all(session: &Session) -> Vec<Self> {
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
    pub(crate) fn name(self) -> &'static str {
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
    pub(crate) fn group(self) -> EntryGroup {
        match self {
            Self::Continue => EntryGroup::Continue,
            Self::Play(_) | Self::Friends => EntryGroup::Games,
            Self::Today | Self::Training(_) => EntryGroup::Training,
            _ => EntryGroup::More,
        }
    }

    /// What is waiting there, in a few words.
    pub(crate) fn status(self, session: &Session) -> Option<String> {
        match self {
            Self::Continue => Some(messages::waiting_game(unfinished(session)?)),
            Self::Friends => session.friends.menu_status(),
            Self::Today => Some(training::today_status(&session.storage)),
            Self::Training(list) => Some(list.menu_status(&session.storage)),
            _ => None,
        }
    }

    /// A sentence or two about it.
    pub(crate) fn describe(self, session: &Session) -> String {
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
            Self::Training(list) => list.describe(&session.storage),
            Self::History => "Review a finished game, or go back to an unfinished one.".into(),
            Self::Statistics => "Your rating, and your results in each game.".into(),
            Self::Settings => {
                "Choose a theme, the mouse, the bell, or whether others see you.".into()
            }
            Self::Help => "The rules of each game, and every key.".into(),
            Self::Quit => "Back to the shell.".into(),
        }
    }

    /// The game to show beside it: the one that it leads to, or a sample.
    pub(crate) fn picture(self, session: &Session) -> Option<GameRecord> {
        let position = match self {
            Self::Continue => return unfinished(session).cloned(),
            Self::Play(game) => game.sample(Rule::Normal),
            Self::Training(list) => list.picture(&session.storage)?,
            _ => return None,
        };
        Some(GameRecord::new(Setup::against_perfect(position)))
    }

    /// Goes there.
    pub(crate) fn open(self, session: &mut Session) -> Destination {
        match self {
            Self::Continue => {
                session.games.resumable().map_or(Destination::Menu, |game| session.resume(game))
            }
            Self::Play(game) => Destination::Choices(game),
            Self::Friends => session.friends.enter_lobby(&mut session.games, &mut session.storage),
            Self::Today => session.training.open_today(&mut session.storage),
            Self::Training(list) => Destination::Training(list),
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

/// What the menu says beside its title: the rating, and how many others are online.
pub(crate) fn menu_heading(session: &Session) -> Vec<String> {
    [training::rating_status(&session.storage)]
        .into_iter()
        .chain(session.friends.online())
        .collect()
}

fn unfinished(session: &Session) -> Option<&GameRecord> {
    Some(session.games.get(session.games.resumable()?)?.record())
}
