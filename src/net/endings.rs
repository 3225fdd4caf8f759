//! How the latest games ended, for a friend who missed the end and comes back to one.

use super::bond::Token;
use super::peers::Room;
use super::side::Side;
use super::wire::{Message, Talk};

/// How many finished games are kept at hand.
pub(crate) const RECALLED: usize = 32;

/// Our side of each game and our last word on it, newest first.
#[derive(Debug, Default)]
pub(super) struct Endings(Vec<((Token, u32, bool), Talk)>);

impl Endings {
    /// Keeps how the game of `side` ended, or forgets that it seemed to.
    pub(super) fn note(&mut self, side: &Side) {
        let key = side.bond.side();
        self.0.retain(|(old, _)| *old != key);
        self.0.splice(..0, side.last_word().map(|word| (key, word)));
        self.0.truncate(RECALLED);
    }

    /// Tells whoever waits at one of these games.
    pub(super) fn tell(&self, room: &mut Room) {
        for peer in room.peers.values_mut() {
            let Some((id, referees)) = peer.sought else { continue };
            if let Some((_, word)) = self.0.iter().find(|end| end.0 == (id, peer.uid, !referees)) {
                room.orders.extend(peer.order(&Message::Game(id, word.clone())));
                peer.sought = None;
            }
        }
    }
}
