//! A game with a friend. The friends' referee has the last word, and a live game mirrors it.

use super::{Destination, GameId, Session, questions::Question};
use crate::game::Seat;
use crate::messages::{self, Note, friends as say};
use crate::net::{self, Bond, CoachUse, Intent, Kept, News, Proposal, RECALLED, Shared, Tunnel};
use crate::play::{
    Command, Controller, Ending, Event, Level, Match, Mover, Refusal, Setup, Timeline,
};
use crate::solver::Taught;
use crate::store::{History, Saved};

/// What the friends' referee needs of a game.
fn kept(bond: Bond, setup: &Setup, timeline: &Timeline, ending: Option<Ending>) -> Kept {
    let &Setup { start, starter, home: seat, .. } = setup;
    let resigned = if let Some(Ending::Resigned(seat)) = ending { Some(seat) } else { None };
    Kept { bond, start, starter, seat, moves: timeline.played().to_vec(), resigned }
}

impl Session {
    /// Says that the friend in a game is not connected, for as long as that is true.
    pub(crate) fn absence(&self, id: GameId) -> Option<Note> {
        let game = self.game(id).filter(|game| game.ending().is_none())?;
        let setup = game.setup();
        let away = setup.has_friend() && self.shared(id).is_none_or(Shared::is_away);
        let friend = (!setup.is_watched()).then(|| messages::opponent(setup.opponent()));
        away.then(|| say::away(friend, self.meeting.failure.as_ref()))
    }

    /// Tells the friend that we are away, just before the program is suspended.
    pub(crate) fn excuse_player(&mut self) {
        self.meeting.friends.iter_mut().for_each(net::Friends::pause);
    }

    /// "2 watching", if anybody is.
    pub(crate) fn audience(&self, id: GameId) -> Option<String> {
        self.shared(id)
            .map(Shared::watchers)
            .filter(|&count| count > 0)
            .map(|count| format!("{count} watching"))
    }

    /// Takes in the news from friends.
    pub(super) fn hear_friends(&mut self) {
        let Some(friends) = &mut self.meeting.friends else { return };
        for news in friends.poll(self.now) {
            self.hear(&news);
        }
        self.mirror();
        if self.history.is_some() && std::mem::take(&mut self.meeting.changes_sides) {
            self.change_sides();
        }
    }

    /// Continues the other side of the open game, whose save this login has too.
    fn change_sides(&mut self) -> Option<()> {
        let bond = self.games.get(&self.meeting.game?)?.bond.as_ref()?;
        let is_it = |saved: &&Saved| {
            saved.ending.is_none()
                && saved.bond.as_ref().is_some_and(|other| bond.is_opposite(other))
        };
        let id = self.load(self.history.as_ref()?.games.iter().find(is_it)?.clone());
        self.meeting.summons = Some(self.resume(id));
        Some(())
    }

    /// Passes on what the player wants, and says why if it is refused. Returns whether it was done.
    pub(super) fn intend(&mut self, intent: Intent) -> bool {
        let Some(friends) = &mut self.meeting.friends else { return false };
        let Err(refusal) = friends.act(intent, self.now) else { return true };
        let board = friends.game().map(|shared| shared.start().board());
        self.remark(say::refusal(refusal, board));
        false
    }

    /// Asks the friend for something.
    pub(super) fn offer(&mut self, intent: Intent, offer: Proposal) {
        if self.intend(intent) {
            self.remark(say::asked(offer));
        }
    }

    /// Carries out a command that the friend has a say in. Returns false for any other.
    pub(super) fn act_with_friend(&mut self, id: GameId, command: Command) -> bool {
        let connected = self.shared(id).is_some();
        let Some(live) = self.games.get_mut(&id) else { return false };
        let (setup, board) = (live.game.setup(), live.game.setup().board());
        if !setup.has_friend() {
            return false;
        }
        match command {
            Command::Redo => live.notes.push(messages::refuse(Refusal::NothingToRedo, board)),
            _ if !connected => live.notes.push(say::refusal(net::Obstacle::Away, Some(board))),
            Command::Place(name) => match live.game.position().cell_named(name) {
                Ok(cell) => drop(self.intend(Intent::Place(cell))),
                Err(why) => live.notes.push(messages::refuse(Refusal::Illegal(why), board)),
            },
            Command::Undo => self.offer(Intent::TakeBack, Proposal::TakeBack),
            Command::Values if setup.coach && !setup.is_watched() && !live.game.shows_values() => {
                self.intend(Intent::UsedCoach(CoachUse::Values));
                return false;
            }
            _ => return false,
        }
        self.hear_friends();
        true
    }

    /// Announces the coach's part in `events`, and passes on a move that it made.
    pub(super) fn tell_friend(&mut self, id: GameId, events: &[Event]) {
        for event in events {
            match *event {
                _ if self.shared(id).is_none() => {}
                Event::Nudge(_) | Event::Tip(_) => {
                    self.intend(Intent::UsedCoach(CoachUse::Tip));
                }
                Event::Marked(cell, Mover::Auto(_)) => {
                    self.intend(Intent::UsedCoach(CoachUse::Move));
                    self.intend(Intent::Place(cell));
                }
                _ => {}
            }
        }
        self.hear_friends();
    }

    /// Finds the friend of a saved game again. Going back to any other game leaves the shared one.
    pub(super) fn rejoin(&mut self, id: GameId) {
        if self.shared(id).is_some() {
            return self.reconnect();
        }
        self.leave_shared_game();
        let Some((live, bond)) =
            self.games.get(&id).and_then(|live| Some((live, live.bond.clone()?)))
        else {
            return;
        };
        let kept = kept(bond.clone(), live.game.setup(), live.game.timeline(), None);
        if (self.meeting.friends.is_none() || self.meeting.via.as_deref() != bond.via())
            && let Err(failure) = self.connect(bond.via().map(Tunnel::batch))
        {
            self.meeting.failure = Some(failure);
            return;
        }
        self.meeting.game = Some(id);
        self.intend(Intent::Rejoin(kept));
        self.reconnect();
    }

    /// Hands the newest finished games with friends to the referee.
    pub(super) fn recall(&mut self, history: &History) {
        let Some(friends) = &mut self.meeting.friends else { return };
        let finished = history.games.iter().filter_map(|saved| {
            let (bond, ending) = (*saved.bond.clone()?, saved.ending?);
            Some(Intent::Recall(kept(bond, &saved.setup, &saved.timeline, Some(ending))))
        });
        for recall in finished.take(RECALLED).collect::<Vec<_>>().into_iter().rev() {
            let _ = friends.act(recall, self.now);
        }
    }

    fn shared(&self, id: GameId) -> Option<&Shared> {
        self.meeting.friends.as_ref()?.game().filter(|_| self.meeting.game == Some(id))
    }

    fn hear(&mut self, news: &News) {
        match news {
            News::Opened => self.meeting.failure = None,
            News::Started => self.sit_down(),
            News::WrongSide => self.meeting.changes_sides = true,
            News::Asked => self.meeting.bell = true,
            News::Failed(failure) => self.meeting.failure = Some(failure.clone()),
            _ => {}
        }
        let live = self.meeting.game.and_then(|id| self.games.get_mut(&id));
        let Some(live) = live else { return self.meeting.notes.extend(say::news(news, None)) };
        let setup = live.game.setup().clone();
        let event = match *news {
            News::Moved(seat, cell) if !setup.is_local(seat) => {
                self.meeting.bell |= setup.is_local(seat.other());
                Some(Event::Marked(cell, Mover::Opponent(seat)))
            }
            News::Resigned(seat) => {
                self.meeting.bell |= setup.is_local(seat.other());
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
    fn sit_down(&mut self) {
        let Some(shared) = self.meeting.friends.as_ref().and_then(|friends| friends.game()) else {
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
            level: self.meeting.level.unwrap_or(Level::Medium),
            // A watcher's values are nobody else's business.
            coach: shared.coach() || shared.seat().is_none(),
            rung: None,
        };
        self.meeting.bell |= shared.seat().is_some();
        let id = self.admit(Match::new(setup), Vec::new());
        (self.meeting.game, self.meeting.awaited) = (Some(id), None);
        self.meeting.summons = Some(Destination::Game(id));
        self.question = None;
        self.intend(Intent::Lobby(false));
    }

    /// Brings the live game into line with the shared one, and saves it.
    fn mirror(&mut self) {
        let Some((id, shared)) = self.meeting.game.and_then(|id| Some((id, self.shared(id)?)))
        else {
            return;
        };
        let (bond, conceded) = (shared.bond(), shared.resigned().map(Ending::Resigned));
        let timeline = Timeline::of(shared.start(), shared.moves().to_vec());
        let (Ok(timeline), Some(live)) = (timeline, self.games.get_mut(&id)) else { return };
        live.game.follow(timeline, conceded);
        live.bond = bond;
        self.question
            .take_if(|question| *question == Question::Resign && live.game.ending().is_some());
        self.save(id);
    }

    /// Says `note` wherever the player is among friends.
    fn remark(&mut self, note: Note) {
        let live = self.meeting.game.and_then(|id| self.games.get_mut(&id));
        live.map_or(&mut self.meeting.notes, |live| &mut live.notes).push(note);
    }
}
