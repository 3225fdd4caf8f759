//! The games that are not open, which are compared with the friend's copies at every meeting.

use std::collections::BTreeMap;

use super::agreement::{self, Progress};
use super::api::{GameCopy, News, PeerId};
use super::peers::{Peer, Peers};
use super::protocol::{GameState, Held, Message};
use crate::game::Seat;
use crate::play::{Ending, GameId};
use crate::sort::SortOn;

/// The most games that are shown to one friend at a meeting, the newest first.
const MOST_SHOWN: usize = 32;

/// The friend's uid, the game's id and our seat.
type Key = (u32, GameId, Seat);

/// Our copies of earlier games against friends.
#[derive(Debug, Default)]
pub(super) struct SavedGames {
    /// Each with its age, which is lower the newer it is.
    copies: BTreeMap<Key, (usize, GameCopy)>,
    /// Friends' copies of games that we do not know. Our history may be yet to be read.
    unmatched: Vec<(PeerId, GameState)>,
}

impl SavedGames {
    /// Keeps our copy of a game, unless one that supersedes it is known. Returns whether it did.
    pub(super) fn keep(&mut self, copy: GameCopy, age: usize) -> bool {
        let key = (copy.link.uid, copy.record.id, copy.record.setup.home);
        let is_later = |(_, known): &(usize, GameCopy)| {
            Progress::of(&copy.record) > Progress::of(&known.record)
        };
        self.copies.get(&key).is_none_or(is_later) && {
            self.copies.insert(key, (age, copy));
            true
        }
    }

    /// Takes the games of the history, newest first, and compares what is new with who is here.
    pub(super) fn remember(&mut self, copies: Vec<GameCopy>, peers: &mut Peers) {
        let mut friends = Vec::new();
        for (age, copy) in (1..).zip(copies) {
            let (uid, may_differ) = (copy.link.uid, may_differ(&copy));
            friends.extend((self.keep(copy, age) && may_differ).then_some(uid));
        }
        let present = peers.all.values().filter(|peer| friends.contains(&peer.uid));
        for peer in present.map(|peer| peer.id).collect::<Vec<_>>() {
            self.greet(peer, peers);
        }
        for (id, state) in std::mem::take(&mut self.unmatched) {
            if let Some(peer) = peers.all.get(&id).cloned() {
                self.receive(&peer, state, peers);
            }
        }
    }

    /// Shows `peer` our copies of the games against its login in which the two may differ.
    pub(super) fn greet(&self, peer: PeerId, peers: &mut Peers) {
        let uid = peers.all.get(&peer).map(|peer| peer.uid);
        let is_due =
            |(_, copy): &&(usize, GameCopy)| Some(copy.link.uid) == uid && may_differ(copy);
        let mut copies: Vec<_> = self.copies.values().filter(is_due).collect();
        copies.sort_on(|(age, _)| *age);
        copies.into_iter().take(MOST_SHOWN).for_each(|(_, copy)| peers.send(peer, &state(copy)));
    }

    /// Compares a friend's copy with ours. Whichever side lacks the ending that stands is given it.
    pub(super) fn receive(&mut self, from: &Peer, theirs: GameState, peers: &mut Peers) {
        let game = &*theirs.game.0;
        let Some((_, ours)) = self.copies.get_mut(&(from.uid, game.id, game.setup.home.other()))
        else {
            self.unmatched.retain(|(peer, _)| peers.all.contains_key(peer));
            if self.unmatched.iter().filter(|(peer, _)| *peer == from.id).count() < 2 * MOST_SHOWN {
                self.unmatched.push((from.id, theirs));
            }
            return;
        };
        if ours.record.ending().is_some() && Progress::of(&ours.record) > Progress::of(game) {
            peers.send(from.id, &state(ours));
        } else if game.ending().is_some()
            && Progress::of(game) > Progress::of(&ours.record)
            && let Ok(record) = agreement::merge(&ours.record, &mut ours.link, &theirs, Some(0))
        {
            ours.record = record;
            peers.news.push(News::Settled(Box::new(ours.clone())));
        }
    }
}

/// Nothing supersedes an ending on the board, so of two copies that differ one has another or none.
fn may_differ(copy: &GameCopy) -> bool {
    !matches!(copy.record.ending(), Some(Ending::Board(_)))
}

fn state(copy: &GameCopy) -> Message {
    Message::State(agreement::state(&copy.record, &copy.link, Held::Saved))
}
