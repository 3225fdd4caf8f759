//! The lobby: being at the meeting place, seeing who is there, and challenging them.

use std::path::PathBuf;
use std::time::Instant;

use super::{Destination, GameHandle, Games, Storage, Wake};
use crate::game::Seat;
use crate::messages::{self, Note, friends as say};
use crate::net::{
    self, CoachUse, Connection, Failure, FriendLink, FriendQuestion, Here, Intent, Kept, News,
    Pairing, Person, Proposal, RECALLED, Shared, Terms, Tunnel, Venue, Whom,
};
use crate::play::{
    Command, Controller, Ending, Event, GameId, GameRecord, Level, Mover, Refusal, Setup, Timeline,
};
use crate::solver::Taught;
use crate::store::{Saved, Switch};

/// What the player comes to the lobby for.
#[derive(Clone, Debug)]
pub(crate) enum LobbyGoal {
    Look,
    /// With the level of the `c` key.
    Challenge(Whom, Terms, Level),
    Watch(Whom),
}

/// One side's clock, ready to be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClockFace {
    pub(crate) name: String,
    /// As "2:41".
    pub(crate) time: String,
    pub(crate) is_running: bool,
    pub(crate) is_low: bool,
}

impl std::fmt::Display for ClockFace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.name, self.time)
    }
}

/// A row of the lobby.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Visitor {
    Waiting(Person),
    Playing(Pairing),
}

impl Visitor {
    pub(crate) fn doing(&self) -> &'static str {
        if matches!(self, Self::Waiting(_)) { "Waiting" } else { "Playing" }
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::Waiting(person) => person.login.clone(),
            Self::Playing(pairing) => say::pairing(pairing),
        }
    }
}

/// What the friends' referee needs of a game.
fn kept(bond: FriendLink, setup: &Setup, timeline: &Timeline, ending: Option<Ending>) -> Kept {
    let &Setup { start, starter, home: seat, .. } = setup;
    let resigned = if let Some(Ending::Resigned(seat)) = ending { Some(seat) } else { None };
    Kept { bond, start, starter, seat, moves: timeline.played().to_vec(), resigned }
}

/// Our presence among friends, which lasts only while the lobby or a shared game is open.
pub(crate) struct Friends {
    /// The folder in which friends meet.
    folder: PathBuf,
    wake: Wake,
    /// When events were last handled.
    now: Instant,
    connection: Option<Connection>,
    /// The host that ssh has reached, if we meet elsewhere.
    via: Option<String>,
    /// The open game that mirrors the shared one.
    game: Option<GameHandle>,
    level: Option<Level>,
    /// The login whose game we wait to watch.
    awaited: Option<String>,
    /// Why the meeting place is out of reach.
    failure: Option<Failure>,
    pub(super) notes: Vec<Note>,
    /// Where the player is being called to.
    destination: Option<Destination>,
    bell: bool,
    /// Whether the other side of the open game is to be continued, once the history is read.
    changes_sides: bool,
}

impl Friends {
    /// Not yet connected to `folder`. Other threads call `wake`.
    pub(super) fn new(folder: PathBuf, wake: Wake) -> Self {
        Self {
            folder,
            wake,
            now: Instant::now(),
            connection: None,
            via: None,
            game: None,
            level: None,
            awaited: None,
            failure: None,
            notes: Vec::new(),
            destination: None,
            bell: false,
            changes_sides: false,
        }
    }

    /// Takes in the news from friends.
    pub(super) fn handle_events(&mut self, now: Instant, games: &mut Games, storage: &mut Storage) {
        self.now = now;
        self.receive(games, storage);
    }

    /// When to handle events even if nothing arrives.
    pub(super) fn due(&self) -> Option<Instant> {
        self.connection.as_ref()?.due()
    }

    /// Where the player is being called to, once.
    pub(super) fn take_destination(&mut self) -> Option<Destination> {
        self.destination.take()
    }

    /// What a friend is asking.
    pub(super) fn question(&self) -> Option<FriendQuestion> {
        self.connection.as_ref()?.question()
    }

    /// Answers it.
    pub(super) fn answer(&mut self, yes: bool, games: &mut Games) {
        self.intend(Intent::Answer(yes), games);
    }

    /// Gives up the shared game.
    pub(super) fn resign(&mut self, games: &mut Games) {
        self.intend(Intent::Resign, games);
    }

    /// Asks the friend for another game.
    pub(super) fn offer_rematch(&mut self, games: &mut Games) {
        self.offer(Intent::Rematch, Proposal::Rematch, games);
    }

    /// Who else is here, for the menu.
    pub(super) fn menu_status(&self) -> Option<String> {
        None
    }

    /// "2 online", if anybody is.
    pub(crate) fn online(&self) -> Option<String> {
        None
    }

    /// Today's table, best first, as it was last read.
    pub(crate) fn today(&self) -> &[net::TodayRow] {
        &[]
    }

    /// Both clocks of the game `handle`, if it has them.
    pub(crate) fn clocks(&self, _handle: GameHandle) -> Vec<ClockFace> {
        Vec::new()
    }

    /// Opens the lobby, which says so itself if it cannot be reached.
    pub(crate) fn enter_lobby(&mut self, games: &mut Games, storage: &mut Storage) -> Destination {
        self.failure = self.meet(LobbyGoal::Look, None, games, storage).err();
        Destination::Lobby
    }

    /// Leaves the meeting place, unless a game with a friend is unfinished or ssh had to log in.
    pub(crate) fn leave_lobby(&mut self, games: &mut Games) {
        let game = self.game.and_then(|id| games.entry(id));
        if game.is_some_and(|live| live.link.is_some() && live.game.ending().is_none()) {
            return;
        }
        self.leave_game(games);
    }

    /// Where we are, once that is known.
    pub(crate) fn here(&self) -> Option<&Here> {
        self.connection.as_ref()?.here()
    }

    /// Who is waiting, and then who is playing.
    pub(crate) fn visitors(&self) -> Vec<Visitor> {
        let Some(friends) = &self.connection else { return Vec::new() };
        let playing = friends.playing().into_iter().map(Visitor::Playing);
        friends.waiting().into_iter().map(Visitor::Waiting).chain(playing).collect()
    }

    /// Whether a challenge is unanswered, or a game to watch has yet to begin.
    pub(crate) fn is_awaiting(&self) -> bool {
        self.awaited.is_some()
            || self.connection.as_ref().is_some_and(|friends| friends.challenging().is_some())
    }

    /// What the lobby is waiting for, or why it cannot be reached.
    pub(crate) fn lobby_status(&self) -> Option<Note> {
        let challenged = self.connection.as_ref().and_then(Connection::challenging);
        Some(match (&self.failure, challenged, &self.awaited) {
            (Some(failure), ..) => say::failed(failure),
            (_, Some(login), _) => Note::plain(say::waiting_for(login)),
            (.., Some(login)) => Note::plain(say::waiting_to_watch(login)),
            _ => Note::plain(self.here().is_none().then_some(say::CONNECTING)?),
        })
    }

    /// A sentence about `visitor`: your record against them, or what they are playing.
    pub(crate) fn describe_visitor(&self, visitor: &Visitor, storage: &Storage) -> String {
        match visitor {
            Visitor::Playing(pairing) => format!("{}.", messages::board(pairing.board)),
            Visitor::Waiting(person) => storage.history().map_or_else(String::new, |history| {
                let friend = Controller::Friend(person.login.as_str().into());
                say::record(history.stats.total(|group| group.opponent == friend))
            }),
        }
    }

    /// Sets about `goal` in the lobby.
    pub(crate) fn pursue(&mut self, goal: LobbyGoal, games: &mut Games) {
        self.awaited = None;
        let intent = match goal {
            LobbyGoal::Look => Intent::Withdraw,
            LobbyGoal::Challenge(whom, terms, level) => {
                self.level = Some(level);
                Intent::Challenge(whom, terms)
            }
            LobbyGoal::Watch(whom) => {
                if let Whom::Login(login) = &whom {
                    self.awaited = Some(crate::text::shown(login, 32));
                }
                Intent::Watch(whom)
            }
        };
        self.intend(intent, games);
    }

    /// Whether the bell is to ring, once.
    pub(crate) fn take_bell(&mut self, storage: &Storage) -> bool {
        std::mem::take(&mut self.bell) && storage.settings().is_on(Switch::Bell)
    }

    /// Goes to the lobby, here or through `tunnel`.
    pub(super) fn meet(
        &mut self,
        goal: LobbyGoal,
        tunnel: Option<Tunnel>,
        games: &mut Games,
        storage: &mut Storage,
    ) -> Result<Destination, Failure> {
        if self.game.take().is_some() {
            self.intend(Intent::Leave, games);
        }
        if self.connection.is_none() {
            self.connect(tunnel, storage)?;
        } else {
            self.reconnect();
            storage.read_history();
        }
        self.notes.clear();
        self.intend(Intent::Lobby(true), games);
        self.pursue(goal, games);
        Ok(Destination::Lobby)
    }

    /// Joins the meeting place. The history has the records, and games that ended while a friend was away.
    fn connect(&mut self, tunnel: Option<Tunnel>, storage: &mut Storage) -> Result<(), Failure> {
        *self = Self::new(self.folder.clone(), self.wake.clone());
        self.via = tunnel.as_ref().map(|tunnel| tunnel.host().into());
        let place = tunnel.map_or_else(|| Venue::Here(self.folder.clone()), Venue::Via);
        let wake = self.wake.clone();
        self.connection = Some(Connection::open(place, storage.random(), move || wake())?);
        storage.read_history();
        Ok(())
    }

    /// Tries a lost ssh again, since the player has come back for it.
    fn reconnect(&mut self) {
        self.failure = None;
        self.connection.iter_mut().for_each(|friends| friends.retry(self.now));
    }

    /// Closes the shared game, which can be rejoined, and with it our presence.
    pub(super) fn leave_game(&mut self, games: &mut Games) {
        if self.via.is_none() {
            *self = Self::new(self.folder.clone(), self.wake.clone());
        } else {
            (self.game, self.awaited) = (None, None);
            self.intend(Intent::Leave, games);
            self.intend(Intent::Lobby(false), games);
        }
    }

    /// Says that the friend in a game is not connected, for as long as that is true.
    pub(crate) fn absence(&self, id: GameHandle, games: &Games) -> Option<Note> {
        let game = games.get(id).filter(|game| game.ending().is_none())?;
        let setup = game.setup();
        let away = setup.has_friend() && self.shared(id).is_none_or(Shared::is_away);
        let friend = (!setup.is_watched()).then(|| messages::opponent(setup.opponent()));
        away.then(|| say::away(friend, self.failure.as_ref()))
    }

    /// Tells the friend that we are away, just before the program is suspended.
    pub(crate) fn excuse_player(&mut self) {
        self.connection.iter_mut().for_each(Connection::pause);
    }

    /// "2 watching", if anybody is.
    pub(crate) fn audience(&self, id: GameHandle) -> Option<String> {
        self.shared(id)
            .map(Shared::watchers)
            .filter(|&count| count > 0)
            .map(|count| format!("{count} watching"))
    }

    /// Takes in the news from friends.
    fn receive(&mut self, games: &mut Games, storage: &mut Storage) {
        let Some(friends) = &mut self.connection else { return };
        for news in friends.poll(self.now) {
            self.hear(&news, games);
        }
        self.mirror(games, storage);
        if storage.history().is_some() && std::mem::take(&mut self.changes_sides) {
            self.change_sides(games, storage);
        }
    }

    /// Continues the other side of the open game, whose save this login has too.
    fn change_sides(&mut self, games: &mut Games, storage: &mut Storage) -> Option<()> {
        let bond = games.entry(self.game?)?.link.as_ref()?;
        let is_it = |saved: &&Saved| {
            saved.outcome().is_none()
                && saved.link.as_ref().is_some_and(|other| bond.is_opposite(other))
        };
        let id = games.load(storage.history()?.games.iter().find(is_it)?.clone());
        games.resume(id);
        self.rejoin(id, games, storage);
        self.destination = Some(Destination::Game(id));
        Some(())
    }

    /// Passes on what the player wants, and says why if it is refused. Returns whether it was done.
    fn intend(&mut self, intent: Intent, games: &mut Games) -> bool {
        let Some(friends) = &mut self.connection else { return false };
        let Err(refusal) = friends.act(intent, self.now) else { return true };
        let board = friends.game().map(|shared| shared.start().board());
        self.remark(say::refusal(refusal, board), games);
        false
    }

    /// Asks the friend for something.
    fn offer(&mut self, intent: Intent, offer: Proposal, games: &mut Games) {
        if self.intend(intent, games) {
            self.remark(say::asked(offer), games);
        }
    }

    /// Carries out a command that the friend has a say in. Returns false for any other.
    pub(super) fn act(
        &mut self,
        id: GameHandle,
        command: Command,
        games: &mut Games,
        storage: &mut Storage,
    ) -> bool {
        let connected = self.shared(id).is_some();
        let Some(live) = games.entry_mut(id) else { return false };
        let (setup, board) = (live.game.setup(), live.game.setup().board());
        if !setup.has_friend() {
            return false;
        }
        match command {
            Command::Redo => live.notes.push(messages::refuse(Refusal::NothingToRedo, board)),
            _ if !connected => live.notes.push(say::refusal(net::Obstacle::Away, Some(board))),
            Command::Place(name) => match live.game.position().cell_named(name) {
                Ok(cell) => drop(self.intend(Intent::Place(cell), games)),
                Err(why) => live.notes.push(messages::refuse(Refusal::Illegal(why), board)),
            },
            Command::Undo => self.offer(Intent::TakeBack, Proposal::TakeBack, games),
            Command::Values if setup.coach && !setup.is_watched() && !live.game.shows_values() => {
                self.intend(Intent::UsedCoach(CoachUse::Values), games);
                return false;
            }
            _ => return false,
        }
        self.receive(games, storage);
        true
    }

    /// Announces the coach's part in `events`, and passes on a move that it made.
    pub(super) fn tell(
        &mut self,
        id: GameHandle,
        events: &[Event],
        games: &mut Games,
        storage: &mut Storage,
    ) {
        for event in events {
            match *event {
                _ if self.shared(id).is_none() => {}
                Event::Nudge(_) | Event::Tip(_) => {
                    self.intend(Intent::UsedCoach(CoachUse::Tip), games);
                }
                Event::Marked(cell, Mover::Auto(_)) => {
                    self.intend(Intent::UsedCoach(CoachUse::Move), games);
                    self.intend(Intent::Place(cell), games);
                }
                _ => {}
            }
        }
        self.receive(games, storage);
    }

    /// Finds the friend of a saved game again. Going back to any other game leaves the shared one.
    pub(super) fn rejoin(&mut self, id: GameHandle, games: &mut Games, storage: &mut Storage) {
        if self.shared(id).is_some() {
            return self.reconnect();
        }
        self.leave_game(games);
        let Some((live, bond)) = games.entry(id).and_then(|live| Some((live, live.link.clone()?)))
        else {
            return;
        };
        let kept = kept(bond.clone(), live.game.setup(), live.game.timeline(), None);
        if (self.connection.is_none() || self.via.as_deref() != bond.via())
            && let Err(failure) = self.connect(bond.via().map(Tunnel::batch), storage)
        {
            self.failure = Some(failure);
            return;
        }
        self.game = Some(id);
        self.intend(Intent::Rejoin(kept), games);
        self.reconnect();
    }

    /// Hands the newest finished games with friends to the referee.
    pub(super) fn follow_history(
        &mut self,
        ended: &[GameHandle],
        games: &mut Games,
        storage: &Storage,
    ) {
        if self.game.is_some_and(|game| ended.contains(&game)) {
            self.leave_game(games);
        }
        let Some(history) = storage.history() else { return };
        let Some(friends) = &mut self.connection else { return };
        let finished = history.games.iter().filter_map(|saved| {
            let (bond, ending) = (*saved.link.clone()?, saved.record.ending()?);
            Some(Intent::Recall(kept(
                bond,
                &saved.record.setup,
                &saved.record.timeline,
                Some(ending),
            )))
        });
        for recall in finished.take(RECALLED).collect::<Vec<_>>().into_iter().rev() {
            let _ = friends.act(recall, self.now);
        }
    }

    fn shared(&self, id: GameHandle) -> Option<&Shared> {
        self.connection.as_ref()?.game().filter(|_| self.game == Some(id))
    }

    fn hear(&mut self, news: &News, games: &mut Games) {
        match news {
            News::Opened => self.failure = None,
            News::Started => self.start_game(games),
            News::WrongSide => self.changes_sides = true,
            News::Asked => self.bell = true,
            News::Failed(failure) => self.failure = Some(failure.clone()),
            _ => {}
        }
        let live = self.game.and_then(|id| games.entry_mut(id));
        let Some(live) = live else { return self.notes.extend(say::news(news, None)) };
        let setup = live.game.setup().clone();
        let event = match *news {
            News::Moved(seat, cell) if !setup.is_local(seat) => {
                self.bell |= setup.is_local(seat.other());
                Some(Event::Marked(cell, Mover::Opponent(seat)))
            }
            News::Resigned(seat) => {
                self.bell |= setup.is_local(seat.other());
                None
            }
            News::TookBack(ref cells) => {
                live.game.count_as_aided();
                Some(Event::Undone(cells.clone()))
            }
            // Until the end, an absence is shown for as long as it lasts.
            News::Away(ref login) if live.game.ending().is_some() => {
                live.notes.push(say::left(login));
                None
            }
            _ => None,
        };
        live.notes.extend(messages::narrate(event.as_slice(), &setup, Taught::Everything));
        live.notes.extend(say::news(news, Some(&setup)));
    }

    /// Makes a live game of the shared one that has just begun, and calls the player to it.
    fn start_game(&mut self, games: &mut Games) {
        let Some(shared) = self.connection.as_ref().and_then(|friends| friends.game()) else {
            return;
        };
        let controller = |seat: Seat| match shared.seat() == Some(seat) {
            true => Controller::Local,
            false => Controller::Friend(shared.logins()[seat.index()].into()),
        };
        let setup = Setup {
            start: shared.start(),
            starter: shared.starter(),
            seats: Seat::BOTH.map(controller),
            home: shared.seat().unwrap_or(Seat::First),
            level: self.level.unwrap_or(Level::Medium),
            // A watcher's values are nobody else's business.
            coach: shared.coach() || shared.seat().is_none(),
            rung: None,
        };
        self.bell |= shared.seat().is_some();
        let id = GameId(shared.bond().map_or(0, |link| link.game_id()));
        let id = games.start(GameRecord { id, ..GameRecord::new(setup) }, Vec::new());
        (self.game, self.awaited) = (Some(id), None);
        self.destination = Some(Destination::Game(id));
        self.intend(Intent::Lobby(false), games);
    }

    /// Brings the live game into line with the shared one, and saves it.
    fn mirror(&mut self, games: &mut Games, storage: &mut Storage) {
        let Some((id, shared)) = self.game.and_then(|id| Some((id, self.shared(id)?))) else {
            return;
        };
        let (bond, conceded) = (shared.bond(), shared.resigned().map(Ending::Resigned));
        let timeline = Timeline::of(shared.start(), shared.moves().to_vec());
        let (Ok(timeline), Some(live)) = (timeline, games.entry_mut(id)) else { return };
        live.game.follow(timeline, conceded);
        live.link = bond;
        games.save(id, storage);
    }

    /// Says `note` wherever the player is among friends.
    fn remark(&mut self, note: Note, games: &mut Games) {
        let live = self.game.and_then(|id| games.entry_mut(id));
        live.map_or(&mut self.notes, |live| &mut live.notes).push(note);
    }
}
