//! Being among friends: the connection, and what its news means for the player.
//!
//! The shared game belongs to [`Games`], which lends it to the connection for each event.

mod clocks;
mod today;

pub(crate) use clocks::ClockFace;
pub(crate) use today::daily_score;

use std::mem;
use std::path::PathBuf;
use std::time::Instant;

use super::{Destination, Focus, GameHandle, Games, Storage, Wake};
use crate::messages::{self, Note, friends as say};
use crate::net::{
    Activity, CoachUse, Connection, Failure, FriendQuestion, GameCopy, GameOwner, Intent, Lobby,
    MeetingPlace, News, Obstacle, Presence, Proposal, SharedGame, TodayRow, Tunnel, Whom,
};
use crate::play::{Command, Event, GameRecord, Mover, Refusal};
use crate::store::{Job, Saved, Switch};
use today::TodayTable;

/// What the player comes to the lobby for.
#[derive(Clone, Debug)]
pub(crate) enum LobbyGoal {
    Look,
    /// To challenge this login to this game.
    Challenge(String, Box<GameRecord>),
    /// To watch the game of this login.
    Watch(String),
}

/// Our presence among friends. Unless the player is visible, it lasts only while the lobby, an offer
/// or a shared game is open.
pub(super) struct Friends {
    /// The folder in which friends meet.
    folder: PathBuf,
    /// What the connection calls.
    wake: Wake,
    /// Whether the front end can redraw, and so keep a clock in view.
    redraws: bool,
    /// Whether the full screen has yet to draw anything.
    awaits_first_frame: bool,
    focus: Option<Focus>,
    connection: Option<Connection>,
    /// Why the meeting place is out of reach.
    failure: Option<Failure>,
    /// What the connection was last told of us.
    presence: Presence,
    /// Whether the history has been asked for, to compare it with the friends' own.
    has_read_history: bool,
    is_in_lobby: bool,
    /// Whether the player is to be asked about being visible.
    asks_visibility: bool,
    /// The login whose game we wait to watch.
    awaited: Option<String>,
    /// Whether the other side of the open game is to be continued, once the history is read.
    changes_sides: bool,
    /// Friends' copies that supersede ours, to be saved once the history is read.
    settled: Vec<GameCopy>,
    today: TodayTable,
    /// What is to be said in the lobby.
    pub(super) notes: Vec<Note>,
    /// Where the player is being called to.
    destination: Option<Destination>,
    /// What the player must be told on whatever screen they are.
    pub(super) notice: Option<String>,
    bell: bool,
}

/// What the screens show.
impl Friends {
    /// "2 online", if anybody else is.
    pub(super) fn online(&self) -> Option<String> {
        let count = self.lobby()?.online().count;
        (count > 0).then(|| format!("{count} online"))
    }

    /// Today's table, best first, as it was last read.
    pub(super) fn today(&self) -> &[TodayRow] {
        &self.today.rows
    }

    /// Both clocks of the game `handle`, if it has them.
    pub(super) fn clocks(&self, handle: GameHandle, games: &Games) -> Vec<ClockFace> {
        let game = self.shared(handle).zip(games.record(handle));
        game.map_or_else(Vec::new, |(shared, game)| clocks::faces(shared, game, Instant::now()))
    }

    /// The clocks that run while the player looks at something other than their game.
    pub(super) fn background_clocks(&self, games: &Games) -> Vec<ClockFace> {
        let game = self.timed_game(games).filter(|&game| self.focus != Some(Focus::Game(game)));
        game.map_or_else(Vec::new, |game| self.clocks(game, games))
    }

    /// "2 watching", if anybody is.
    pub(super) fn audience(&self, handle: GameHandle) -> Option<String> {
        let count = self.shared(handle)?.watchers;
        (count > 0).then(|| format!("{count} watching"))
    }

    /// Says that the friend in a game is not connected, for as long as that is true.
    pub(super) fn absence(&self, handle: GameHandle, games: &Games) -> Option<Note> {
        let game = games.get(handle).filter(|game| game.ending().is_none())?;
        let (setup, shared) = (game.setup(), self.shared(handle));
        let is_away = setup.has_friend() && shared.is_none_or(|shared| shared.is_away);
        let friend = (!setup.is_watched()).then(|| messages::opponent(setup.opponent()));
        let is_timed = shared.and_then(|shared| shared.deadline(game.record())).is_some();
        let cause = self.failure.as_ref().map(say::failed).or_else(|| {
            let mut others = self.lobby()?.other_versions();
            let (login, other) = others.find(|(login, _)| friend.as_deref() == Some(login))?;
            Some(say::other_version(login, other))
        });
        is_away.then(|| say::away(friend, is_timed, cause))
    }

    /// Whether we are at a meeting place, or on the way to one.
    pub(super) fn is_connected(&self) -> bool {
        self.connection.is_some()
    }

    /// Whether the lobby has been neither reached nor given up on.
    pub(super) fn is_connecting(&self) -> bool {
        self.failure.is_none() && self.lobby().and_then(Lobby::here).is_none()
    }

    /// Whether the bell is to ring, once.
    pub(super) fn take_bell(&mut self, storage: &Storage) -> bool {
        mem::take(&mut self.bell) && storage.settings().is_on(Switch::Bell)
    }

    /// Whether the connection has brought anything that a screen may show, once.
    pub(super) fn take_changed(&mut self) -> bool {
        self.connection.as_mut().is_none_or(Connection::take_changed)
    }

    /// Who else is here, for the menu.
    pub(super) fn menu_status(&self) -> Option<String> {
        let lobby = self.lobby()?;
        say::who_is_online(&lobby.online(), lobby.offer().is_some())
    }

    /// Who is at the meeting place, if we are.
    pub(super) fn lobby(&self) -> Option<&Lobby> {
        self.connection.as_ref().map(Connection::lobby)
    }

    /// What a friend is asking.
    pub(super) fn question(&self) -> Option<&FriendQuestion> {
        self.lobby()?.question()
    }

    /// Whether to ask, this once, if the player wants to be visible.
    pub(super) fn asks_visibility(&self, storage: &Storage) -> bool {
        self.is_in_lobby && self.asks_visibility && super::settings::is_visibility_open(storage)
    }

    /// Whether a game with a friend is open or about to be.
    pub(super) fn is_engaged(&self) -> bool {
        self.game().is_some() || self.is_waiting()
    }

    /// The player's own game, if one of its clocks is running.
    pub(super) fn timed_game(&self, games: &Games) -> Option<GameHandle> {
        let shared = self.lobby()?.game()?;
        let game = games.record(shared.handle).filter(|game| !game.setup.is_watched())?;
        shared.deadline(game).map(|_| shared.handle)
    }

    /// Whether the player is in the lobby, or at a shared game.
    pub(super) fn has_focus(&self) -> bool {
        self.is_in_lobby || self.game().is_some_and(|game| self.focus == Some(Focus::Game(game)))
    }

    /// Whether a challenge is unanswered, or a game to watch has yet to begin.
    pub(super) fn is_waiting(&self) -> bool {
        self.awaited.is_some() || self.lobby().and_then(Lobby::challenging).is_some()
    }

    /// What the lobby is waiting for, or why it cannot be reached.
    pub(super) fn lobby_status(&self) -> Option<Note> {
        Some(match (&self.failure, self.lobby().and_then(Lobby::challenging), &self.awaited) {
            (Some(failure), ..) => say::failed(failure),
            (_, Some(login), _) => Note::plain(say::waiting_for(login)),
            (.., Some(login)) => Note::plain(say::waiting_to_watch(login)),
            _ => Note::plain(self.is_connecting().then_some(say::CONNECTING)?),
        })
    }

    /// The game that is played or watched through the connection.
    fn game(&self) -> Option<GameHandle> {
        Some(self.lobby()?.game()?.handle)
    }

    fn shared(&self, handle: GameHandle) -> Option<&SharedGame> {
        self.lobby()?.game().filter(|shared| shared.handle == handle)
    }
}

/// Coming and going.
impl Friends {
    /// Not yet connected to `folder`. Other threads call `wake`.
    pub(super) fn new(folder: PathBuf, redraws: bool, wake: Wake) -> Self {
        Self {
            today: TodayTable::new(folder.clone(), redraws.then(|| wake.clone())),
            folder,
            wake,
            redraws,
            awaits_first_frame: redraws,
            focus: None,
            connection: None,
            failure: None,
            presence: Presence::default(),
            has_read_history: false,
            is_in_lobby: false,
            asks_visibility: false,
            awaited: None,
            changes_sides: false,
            settled: Vec::new(),
            notes: Vec::new(),
            destination: None,
            notice: None,
            bell: false,
        }
    }

    /// Has the connection call `wake`, after which [`Friends::take_changed`] says whether to draw.
    pub(super) fn wake_with(&mut self, wake: Wake) {
        self.wake = wake;
    }

    /// Opens the lobby, which says so itself if it cannot be reached.
    pub(super) fn enter_lobby(&mut self, games: &mut Games, storage: &mut Storage) -> Destination {
        self.failure = self.meet(LobbyGoal::Look, None, games, storage).err();
        self.asks_visibility = true;
        Destination::Lobby
    }

    /// Leaves the lobby, and the shared game unless it is our own and unfinished.
    pub(super) fn leave_lobby(&mut self, games: &mut Games) {
        let game = self.game().and_then(|handle| games.entry(handle));
        if !game.is_some_and(|open| open.link.is_some() && open.game.ending().is_none()) {
            self.leave_game(games);
        }
    }

    /// Takes us off the others' screens, just before the program is suspended.
    pub(super) fn pause(&mut self, games: &mut Games) {
        self.connection.iter_mut().for_each(|connection| connection.pause(games, Instant::now()));
    }

    /// Goes to the lobby, here or through `tunnel`.
    pub(super) fn meet(
        &mut self,
        goal: LobbyGoal,
        tunnel: Option<Tunnel>,
        games: &mut Games,
        storage: &mut Storage,
    ) -> Result<Destination, Failure> {
        self.leave_game(games);
        self.is_in_lobby = true;
        self.notes.clear();
        if self.connection.is_none() || tunnel.is_some() {
            self.connect(tunnel, storage)?;
        }
        self.retry(storage);
        match goal {
            LobbyGoal::Look => {}
            LobbyGoal::Challenge(login, game) => {
                _ = self.intend(Intent::Challenge(Whom::Login(login), *game), games)
            }
            LobbyGoal::Watch(login) => self.watch(Whom::Login(login.clone()), &login, games),
        }
        Ok(Destination::Lobby)
    }

    /// Waits to watch the game of `whom`, who is called `login`.
    pub(super) fn watch(&mut self, whom: Whom, login: &str, games: &mut Games) {
        self.awaited =
            self.intend(Intent::Watch(whom), games).then(|| crate::text::shown(login, 32));
    }

    /// Closes the shared game, which can be rejoined, and stops waiting for another.
    pub(super) fn leave_game(&mut self, games: &mut Games) {
        (self.awaited, self.is_in_lobby) = (None, false);
        self.intend(Intent::Leave, games);
    }

    /// Finds the friend of a saved game again. Going back to any other game leaves the shared one.
    pub(super) fn rejoin(&mut self, handle: GameHandle, games: &mut Games, storage: &mut Storage) {
        if self.shared(handle).is_some() {
            return self.retry(storage);
        }
        self.leave_game(games);
        let Some(link) = games.entry(handle).and_then(|open| open.link.as_ref()) else { return };
        let via = link.via.as_deref();
        if self.connection.as_ref().is_none_or(|connection| connection.via() != via)
            && let Err(failure) = self.connect(via.map(Tunnel::unattended), storage)
        {
            self.failure = Some(failure);
            return;
        }
        self.intend(Intent::Rejoin(handle), games);
        self.retry(storage);
    }

    fn connect(&mut self, tunnel: Option<Tunnel>, storage: &mut Storage) -> Result<(), Failure> {
        (self.connection, self.failure) = (None, None);
        (self.presence, self.has_read_history) = (Presence::default(), false);
        let place =
            tunnel.map_or_else(|| MeetingPlace::Here(self.folder.clone()), MeetingPlace::Via);
        self.connection = Some(Connection::open(place, storage.random(), self.wake.clone())?);
        Ok(())
    }

    /// Tries a lost ssh again, and reads the history again, since the player has come back for it.
    fn retry(&mut self, storage: &mut Storage) {
        (self.failure, self.has_read_history) = (None, true);
        self.connection.iter_mut().for_each(|connection| connection.retry(Instant::now()));
        storage.send(Job::ReadHistory);
    }

    /// Connects or disconnects as the player's choices require, and says what they are doing.
    fn appear(&mut self, games: &mut Games, storage: &mut Storage) {
        let is_visible = storage.settings().is_on(Switch::Visible);
        let is_first_frame = std::mem::take(&mut self.awaits_first_frame);
        // An ssh is kept, since it may have taken a password.
        let is_kept = |it: &Connection| it.via().is_some() || it.lobby().offer().is_some();
        if !is_visible && !self.is_in_lobby && !self.is_engaged() {
            self.connection.take_if(|connection| !is_kept(connection));
        } else if is_first_frame && self.connection.is_none() {
            // Connecting wakes every other player, which would hold the frame up.
            (self.wake)();
        } else if is_visible && self.connection.is_none() && self.failure.is_none() {
            self.failure = self.connect(None, storage).err();
        }
        if self.connection.is_none() {
            return;
        }
        let activity = match self.focus {
            _ if self.is_in_lobby => Activity::Lobby,
            Some(Focus::Game(handle)) => match games.get(handle).map(|game| game.setup()) {
                Some(setup) if !setup.is_watched() => Activity::Playing(setup.board()),
                _ => Activity::Watching,
            },
            Some(Focus::Exercise) => Activity::Training,
            Some(Focus::Review) => Activity::Reviewing,
            Some(Focus::Lobby) | None => Activity::Menu,
        };
        let presence =
            Presence { is_visible, activity, ignored: storage.profile().ignored().clone() };
        if self.presence != presence {
            self.presence = presence.clone();
            self.intend(Intent::Appear(presence), games);
        }
    }
}

/// Passing events between the connection and the open games.
impl Friends {
    /// Takes in the news from friends, and tells them what the player is doing.
    pub(super) fn handle_events(
        &mut self,
        focus: Option<Focus>,
        games: &mut Games,
        storage: &mut Storage,
    ) {
        self.focus = focus;
        self.appear(games, storage);
        self.receive(games, storage);
        self.today.update(focus, storage, self.connection.as_mut().filter(|it| it.via().is_some()));
        if !self.has_read_history && self.lobby().is_some_and(Lobby::has_peers) {
            self.has_read_history = true;
            storage.send(Job::ReadHistory);
        }
    }

    /// When to handle events even if nothing arrives.
    pub(super) fn due(&self, games: &Games) -> Option<Instant> {
        let shown = self.lobby()?.game().filter(|_| self.redraws);
        let tick = shown.and_then(|shared| {
            clocks::next_change(shared, games.record(shared.handle)?, Instant::now())
        });
        self.connection.as_ref()?.due(games).into_iter().chain(tick).min()
    }

    /// Where the player is being called to, once.
    pub(super) fn take_destination(&mut self) -> Option<Destination> {
        self.destination.take()
    }

    /// Passes on what the player wants, and says why if it is refused. Returns whether it was done.
    pub(super) fn intend(&mut self, intent: Intent, games: &mut Games) -> bool {
        if matches!(intent, Intent::StopWaiting | Intent::Challenge(..) | Intent::TakeOffer(_)) {
            self.awaited = None;
        }
        let Some(connection) = &mut self.connection else { return false };
        let Err(obstacle) = connection.act(intent, games, Instant::now()) else { return true };
        let board = self.game().and_then(|handle| Some(games.get(handle)?.setup().board()));
        self.add_note(say::obstacle(obstacle, board), games);
        false
    }

    /// Asks the friend for another game.
    pub(super) fn offer_rematch(&mut self, games: &mut Games) {
        self.propose(Proposal::Rematch, games);
    }

    /// Carries out a command that the friend has a say in. Returns false for any other.
    pub(super) fn act(
        &mut self,
        handle: GameHandle,
        command: Command,
        games: &mut Games,
        storage: &mut Storage,
    ) -> bool {
        let is_shared = self.shared(handle).is_some();
        let Some(open) = games.entry_mut(handle).filter(|open| open.game.setup().has_friend())
        else {
            return false;
        };
        let (setup, board) = (open.game.setup(), open.game.setup().board());
        match command {
            Command::Redo => open.notes.push(messages::refuse(Refusal::NothingToRedo, board)),
            _ if !is_shared => open.notes.push(say::obstacle(Obstacle::Away, Some(board))),
            Command::Place(name) => _ = self.intend(Intent::Place(name), games),
            Command::Undo => self.propose(Proposal::TakeBack, games),
            Command::Values if setup.coach && !setup.is_watched() && !open.game.shows_values() => {
                self.intend(Intent::UsedCoach(CoachUse::Values), games);
                return false;
            }
            _ => return false,
        }
        self.receive(games, storage);
        true
    }

    /// Announces the coach's part in `events`, and plays a move that it has chosen.
    pub(super) fn tell(
        &mut self,
        handle: GameHandle,
        events: &[Event],
        games: &mut Games,
        storage: &mut Storage,
    ) {
        let Some(game) = self.shared(handle).and(games.get(handle)) else { return };
        let position = game.position();
        for event in events {
            match *event {
                Event::Nudge(_) | Event::Tip(_) => {
                    _ = self.intend(Intent::UsedCoach(CoachUse::Tip), games)
                }
                Event::Show => _ = self.intend(Intent::UsedCoach(CoachUse::BestPlay), games),
                Event::Chosen(cell) => {
                    self.intend(Intent::UsedCoach(CoachUse::Move), games);
                    if self.intend(Intent::Place(position.name_of(cell)), games) {
                        games.narrate(handle, &[Event::Marked(cell, Mover::Auto(position.turn()))]);
                    }
                }
                _ => {}
            }
        }
        self.receive(games, storage);
    }

    /// Takes a fresh reading of the history, in which the games `ended` were found finished.
    pub(super) fn follow_history(
        &mut self,
        ended: &[GameHandle],
        games: &mut Games,
        storage: &mut Storage,
    ) {
        if self.game().is_some_and(|game| ended.contains(&game)) {
            self.leave_game(games);
        }
        if !self.settled.is_empty() {
            for copy in mem::take(&mut self.settled) {
                let notice = say::ended_unseen(&copy.record);
                if games.settle(copy, storage) {
                    self.notice = Some(notice);
                }
            }
            storage.send(Job::ReadHistory);
        }
        let copy = |saved: &Saved| {
            Some(GameCopy { link: *saved.link.clone()?, record: saved.record.clone() })
        };
        if let Some(history) = storage.history().filter(|_| self.connection.is_some()) {
            self.intend(Intent::Remember(history.games.iter().filter_map(copy).collect()), games);
        }
    }

    fn propose(&mut self, what: Proposal, games: &mut Games) {
        let is_answer = matches!(
            self.question(),
            Some(FriendQuestion::Proposal { what: Proposal::Rematch, .. })
        );
        if self.intend(Intent::Propose(what), games) && !is_answer {
            self.add_note(say::proposed(what), games);
        }
    }

    fn receive(&mut self, games: &mut Games, storage: &mut Storage) {
        // News that we have lost the game to another terminal is still news of that game.
        let before = self.game();
        let connection = self.connection.as_mut();
        for news in connection.map(|it| it.poll(games, Instant::now())).unwrap_or_default() {
            self.take_news(&news, games, storage);
            self.report(&news, self.game().or(before), games);
        }
        games.save_lent(storage);
        if storage.history().is_some() && mem::take(&mut self.changes_sides) {
            self.change_sides(games, storage);
        }
    }

    fn take_news(&mut self, news: &News, games: &Games, storage: &mut Storage) {
        match news {
            News::Opened => {
                self.failure = None;
                self.today.forget_request();
            }
            News::Failed(failure) => self.failure = Some(failure.clone()),
            News::Started => self.call_to_game(games),
            News::WrongSide => self.changes_sides = true,
            News::Asked => self.bell = true,
            News::Today(rows) => self.today.rows.clone_from(rows),
            News::Settled(copy) => {
                self.settled.push((**copy).clone());
                storage.send(Job::ReadHistory);
            }
            _ => {}
        }
    }

    /// Puts `news` into words, at the shared `game` or else in the lobby.
    fn report(&mut self, news: &News, game: Option<GameHandle>, games: &mut Games) {
        let Some((handle, open)) = game.and_then(|it| Some((it, games.entry_mut(it)?))) else {
            return self.notes.extend(say::news(news, None));
        };
        let (record, setup) = (open.game.record(), open.game.setup());
        let may_end_it =
            matches!(news, News::Moved(..) | News::Conceded(_) | News::Synced | News::Corrected);
        let is_unseen = self.focus != Some(Focus::Game(handle)) && !setup.is_watched();
        if may_end_it && is_unseen && record.ending().is_some() {
            (self.notice, self.bell) = (Some(say::ended_unseen(record)), true);
        }
        self.bell |= matches!(*news, News::Moved(seat, _) | News::Conceded(seat) if setup.is_local(seat.other()));
        open.notes.extend(say::news(news, Some(setup)));
        match *news {
            News::Moved(seat, cell) if !setup.is_local(seat) => {
                games.narrate(handle, &[Event::Marked(cell, Mover::Opponent(seat))]);
            }
            News::TookBack(ref cells) => games.narrate(handle, &[Event::Undone(cells.clone())]),
            // Until the end, an absence is shown for as long as it lasts.
            News::Away(ref login) if record.ending().is_some() => open.notes.push(say::left(login)),
            _ => {}
        }
    }

    /// Calls the player to the shared game that has just begun.
    fn call_to_game(&mut self, games: &Games) {
        let Some(handle) = self.game() else { return };
        self.bell |= games.get(handle).is_some_and(|game| !game.setup().is_watched());
        (self.awaited, self.is_in_lobby) = (None, false);
        self.destination = Some(Destination::Game(handle));
    }

    /// Continues the other side of the open game, whose save this login has too.
    fn change_sides(&mut self, games: &mut Games, storage: &mut Storage) -> Option<()> {
        let ours = games.get(self.game()?)?.record();
        let other_side = Some((ours.id, ours.setup.home.other(), ours.setup.opponent()));
        let is_it = |saved: &&Saved| saved.outcome().is_none() && saved.friend_game() == other_side;
        let saved = storage.history()?.games.iter().find(is_it)?.clone();
        let handle = games.load(saved);
        games.resume(handle);
        self.rejoin(handle, games, storage);
        self.destination = Some(Destination::Game(handle));
        Some(())
    }

    /// Says `note` wherever the player is among friends.
    fn add_note(&mut self, note: Note, games: &mut Games) {
        let open = self.game().and_then(|handle| games.entry_mut(handle));
        open.map_or(&mut self.notes, |open| &mut open.notes).push(note);
    }
}
