//! The lobby: what it lists, and where each row leads.

use super::forms::Form;
use super::settings::{self, is_visibility_open};
use super::{
    Choice, Destination, Dialogue, Focus, Layout, Meaning, Page, Picture, Preview, Row, Rows,
    Session, Shortcut, Source, Value,
};
use crate::game::Board;
use crate::messages::{self, friends as say};
use crate::net::{Intent, Pairing, Person, PersonId, Whom};
use crate::play::{Controller, GameRecord};
use crate::sort::SortOn;

/// Something to choose in the lobby.
#[derive(Clone, Debug, PartialEq, Eq)]
enum LobbyRow {
    /// Offers a game to anyone, or withdraws this offer.
    Offer(Option<GameRecord>),
    Person(Person),
    Game(Pairing),
}

/// The page of the lobby.
#[derive(Default)]
pub(crate) struct LobbyView {
    /// The offer, those who offer a game, the other people, and the games. There are none until
    /// the meeting place is reached.
    rows: Vec<LobbyRow>,
}

impl LobbyView {
    /// The choices for challenging `whom` if they are still here, or else for an offer to anyone.
    pub(super) fn challenge(whom: Option<PersonId>, session: &Session) -> Option<Form> {
        let Some(id) = whom else { return Some(Form::challenge(None, &session.storage)) };
        let person = session.friends.lobby()?.people().into_iter().find(|it| it.id == id)?;
        Some(Form::challenge(Some(&person), &session.storage))
    }

    /// Takes the player's answer on being visible.
    pub(super) fn choose_visibility(is_visible: bool, session: &mut Session) {
        settings::set_visible(is_visible, &mut session.storage);
        session.friends.notes.push(say::visibility(is_visible));
    }

    /// Whether nobody else is here.
    fn is_empty(&self) -> bool {
        self.rows.len() <= 1
    }

    fn dialogue(&self, is_waiting: bool, asks_visibility: bool) -> Dialogue {
        let word =
            |word: &'static str, choice| Shortcut(word, word.len(), Meaning::Choose(0, choice));
        let mut shortcuts = vec![Shortcut("", 0, Meaning::Select(0))];
        if !self.rows.is_empty() {
            shortcuts.extend([word("offer", Choice::Open), word("withdraw", Choice::Open)]);
        }
        if is_waiting {
            shortcuts.extend([word("c", Choice::Cancel), word("cancel", Choice::Cancel)]);
        }
        if asks_visibility {
            shortcuts
                .extend([word("yes", Choice::Answer(true)), word("no", Choice::Answer(false))]);
        }
        Dialogue {
            wanted: "a number or a name from the list, offer, ignore and a name, or Enter for the list",
            first_number: 0,
            shortcuts,
            verbs: &[("ignore ", Choice::Ignore)],
            ..Dialogue::asking(match (is_waiting, self.is_empty()) {
                (true, _) => "Wait, or type cancel:",
                (_, true) => "Wait for a friend, or type offer or menu:",
                _ => "Challenge or watch whom? (number or name)",
            })
        }
    }
}

impl Source for LobbyView {
    fn follow(&mut self, selected: Option<usize>, session: &mut Session) -> Option<usize> {
        let before = std::mem::take(&mut self.rows);
        let lobby = session.friends.lobby().filter(|lobby| lobby.here().is_some())?;
        let mut people = lobby.people();
        people.sort_on(|person| (person.offer.is_none(), person.login.clone()));
        self.rows.push(LobbyRow::Offer(lobby.offer().cloned()));
        self.rows.extend(people.into_iter().map(LobbyRow::Person));
        self.rows.extend(lobby.pairings().into_iter().map(LobbyRow::Game));
        // In an empty lobby the selection waits for the first to come.
        (!self.is_empty()).then(|| match selected.and_then(|row| before.get(row)) {
            Some(old) => self.rows.iter().position(|row| row.id() == old.id()).unwrap_or(0),
            None => 1,
        })
    }

    fn page<'a>(&'a self, selected: usize, session: &'a Session) -> Page<'a> {
        let (friends, row) = (&session.friends, self.rows.get(selected));
        let place = friends.lobby().and_then(|lobby| Some((lobby, lobby.here()?)));
        let is_waiting = friends.is_waiting();
        let asks = place.is_some() && !is_waiting && is_visibility_open(&session.storage);
        let ignore = row.filter(|row| matches!(row, LobbyRow::Person(_))).map(|row| {
            (Choice::Ignore, if row.is_ignored(session) { "stop ignoring" } else { "ignore" })
        });
        let cancel = is_waiting.then_some((Choice::Cancel, "stop waiting"));
        let mut page = Page {
            title: "Friends".into(),
            layout: Layout::Live,
            rows: Rows::of(&self.rows, |row| row.row(session)),
            preview: row.map(|row| row.preview(session)),
            actions: ignore.into_iter().chain(cancel).collect(),
            status: Vec::from_iter(friends.lobby_status()),
            question: asks.then_some(say::BE_VISIBLE),
            is_loading: friends.is_connecting(),
            dialogue: self.dialogue(is_waiting, asks),
            ..Page::default()
        };
        if let Some((lobby, here)) = place {
            let others = lobby.other_versions();
            page.status.extend(others.map(|(login, is_newer)| say::other_version(login, is_newer)));
            page.title = format!("Friends on {}", here.host);
            page.details.push(format!("you are {}", here.login));
            page.dialogue.heading = Some(format!("{}. You are {}.", page.title, here.login));
            page.notice = self.is_empty().then(|| say::empty_lobby(&here));
            page.advice = Some(say::elsewhere(&here));
        }
        page.details.extend(friends.online());
        page
    }

    fn choose(&mut self, row: usize, choice: Choice, session: &mut Session) -> Option<Destination> {
        match choice {
            Choice::Open => return self.rows.get(row)?.open(session),
            Choice::Ignore => self.rows.get(row)?.switch_ignored(session),
            Choice::Answer(is_visible) => Self::choose_visibility(is_visible, session),
            Choice::Cancel => _ = session.friends.intend(Intent::StopWaiting, &mut session.games),
            _ => {}
        }
        None
    }

    fn focus(&self) -> Option<Focus> {
        Some(Focus::Lobby)
    }
}

impl LobbyRow {
    /// Whom it is about, which stays the same while the list changes around it.
    fn id(&self) -> Option<PersonId> {
        match self {
            Self::Offer(_) => None,
            Self::Person(person) => Some(person.id),
            Self::Game(pairing) => Some(pairing.id),
        }
    }

    fn row(&self, session: &Session) -> Row {
        let about = self.describe(session);
        let (name, verb, doing) = match self {
            Self::Offer(None) => ("Offer a game".into(), "offer", "to anyone".into()),
            Self::Offer(Some(_)) => ("Withdraw your offer".into(), "withdraw", String::new()),
            Self::Person(Person { login, offer: Some(_), .. }) => {
                (login.clone(), "play", "offers a game".into())
            }
            Self::Person(person) => {
                (person.login.clone(), "challenge", say::activity(person.activity))
            }
            Self::Game(Pairing { players, board, .. }) => {
                (messages::list(players), "watch", format!("playing {}", board.info().name))
            }
        };
        let doing = if self.is_ignored(session) { "ignored".into() } else { doing };
        let spoken = match self {
            Self::Offer(_) => format!("{name}. {about}"),
            Self::Person(_) => format!("{name}: {doing}. {about}"),
            Self::Game(_) => format!("{name}: playing. {about}"),
        };
        let value = match self {
            Self::Person(Person { offer: Some(_), .. }) => Value::Waiting(doing),
            _ => Value::Detail(doing),
        };
        Row { verb, spoken: Some(spoken), ..Row::new(name, value) }
    }

    fn preview(&self, session: &Session) -> Preview {
        let Row { name, verb, .. } = self.row(session);
        let title = match self {
            Self::Offer(_) => name,
            _ => format!("{} {name}", messages::capital(verb)),
        };
        Preview::new(title, Picture::Position(self.board(session).empty()), self.describe(session))
    }

    /// A sentence or two about it.
    fn describe(&self, session: &Session) -> String {
        match self {
            Self::Offer(None) => say::OFFER.into(),
            Self::Offer(Some(game)) => say::own_offer(game),
            Self::Game(pairing) => format!("{}.", messages::board(pairing.board)),
            Self::Person(Person { login, offer: Some(game), .. }) => say::terms(game, login),
            Self::Person(person) => session.storage.history().map_or_else(String::new, |history| {
                let friend = Controller::Friend(person.login.as_str().into());
                say::record(history.stats.total(|group| group.opponent == friend))
            }),
        }
    }

    /// The board that it leads to.
    fn board(&self, session: &Session) -> Board {
        match self {
            Self::Offer(Some(game)) | Self::Person(Person { offer: Some(game), .. }) => {
                game.setup.board()
            }
            Self::Offer(None) => Form::challenge(None, &session.storage).choices.board,
            Self::Person(person) => Form::challenge(Some(person), &session.storage).choices.board,
            Self::Game(pairing) => pairing.board,
        }
    }

    /// Does what it offers, or leads to the choices that come first.
    fn open(&self, session: &mut Session) -> Option<Destination> {
        let intent = match self {
            Self::Offer(None) => return Some(Destination::Challenge(None)),
            Self::Offer(Some(_)) => Intent::Offer(None),
            Self::Person(person) if person.offer.is_some() => Intent::TakeOffer(person.id),
            Self::Person(person) => return Some(Destination::Challenge(Some(person.id))),
            Self::Game(pairing) => {
                session.friends.watch(
                    Whom::Person(pairing.id),
                    &pairing.players[0],
                    &mut session.games,
                );
                return None;
            }
        };
        session.friends.intend(intent, &mut session.games);
        None
    }

    /// Whether it is a login whose challenges are ignored.
    fn is_ignored(&self, session: &Session) -> bool {
        matches!(self, Self::Person(person) if session.storage.profile().ignored().contains(&person.login))
    }

    /// Ignores this login's challenges for good, or no longer.
    fn switch_ignored(&self, session: &mut Session) {
        if let Self::Person(person) = self {
            let note =
                settings::ignore(&person.login, !self.is_ignored(session), &mut session.storage);
            session.friends.notes.push(note);
        }
    }
}
