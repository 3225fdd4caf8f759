//! What is saved with a game against a friend, beside its record.

use std::hash::Hasher;

use serde::{Deserialize, Serialize};

/// What finds the friend again, and shows which moves in their copy of the game are truly ours.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FriendLink {
    /// The friend's.
    pub(super) uid: u32,
    /// The host at which we met, if it was reached through ssh.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) via: Option<String>,
    /// The key of our signatures, which is never sent. A game from format 2 has none.
    pub(super) secret: Option<u64>,
    /// The friend's signature of their part in our copy.
    pub(super) receipt: Option<Receipt>,
}

impl FriendLink {
    /// The link of a game in which nothing was signed.
    pub(crate) fn unsigned(uid: u32, via: Option<String>) -> Self {
        Self { uid, via, secret: None, receipt: None }
    }
}

/// A player's signed word that the game once stood so. The other side keeps the latest and hands
/// it back, so a player who has lost a save can believe in the moves that it held.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Receipt {
    pub(super) take_backs: u32,
    /// The indexes of their cells.
    pub(super) moves: Vec<u8>,
    /// Whether the signer had resigned.
    pub(super) resigned: bool,
    pub(super) signature: u64,
}

impl Receipt {
    /// The signature that the holder of `secret` gives this receipt.
    pub(super) fn sign(&self, secret: u64) -> u64 {
        let head = self.take_backs.to_le_bytes().into_iter().chain([self.resigned.into()]);
        keyed_hash(secret, &head.chain(self.moves.iter().copied()).collect::<Vec<_>>())
    }
}

/// 64 bits that only a holder of `key` can make from `bytes`. They are saved, so must never change.
#[expect(deprecated, reason = "the other hashers of std take no key, or may change")]
pub(super) fn keyed_hash(key: u64, bytes: &[u8]) -> u64 {
    let mut hasher = std::hash::SipHasher::new_with_keys(key, 0);
    hasher.write(bytes);
    hasher.finish()
}
