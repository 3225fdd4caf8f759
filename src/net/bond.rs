//! What a saved game must hold to be rejoined.

use std::fmt;
use std::hash::Hasher;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::text::printable;

/// 64 bits that cannot be guessed, written as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Token(pub(super) u64);

impl Token {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let digits = text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        u64::from_str_radix(text, 16).ok().filter(|_| digits).map(Self)
    }

    /// The id of the rematch of the game with this id.
    pub(super) fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }

    /// The next of the tokens that this secret gives, of which `count` have been drawn.
    pub(super) fn draw(self, count: &mut u64) -> Self {
        *count += 1;
        self.sign(&count.to_le_bytes())
    }

    /// A token that only a holder of this one can make from `bytes`.
    #[expect(deprecated, reason = "the other hashers of std take no key, or may change")]
    pub(super) fn sign(self, bytes: &[u8]) -> Self {
        let mut hasher = std::hash::SipHasher::new_with_keys(self.0, 0);
        hasher.write(bytes);
        Self(hasher.finish())
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Token> for String {
    fn from(token: Token) -> Self {
        token.to_string()
    }
}

impl TryFrom<String> for Token {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("expected 16 hexadecimal digits")
    }
}

/// Ties a saved game to the friend's copy of it.
///
/// A guest's bond changes with the referee's moves, so take it afresh for each save. An older one
/// still rejoins, but cannot prove a move that the referee has lost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FriendLink {
    pub(super) game: Token,
    pub(super) uid: u32,
    #[serde(deserialize_with = "login")]
    pub(super) login: String,
    /// Whether we referee.
    pub(super) referee: bool,
    pub(super) coach: bool,
    #[serde(default, deserialize_with = "via", skip_serializing_if = "Option::is_none")]
    pub(super) via: Option<String>,
    /// The number of take-backs.
    #[serde(default)]
    pub(super) undone: u32,
    /// The referee's secret, or the last seal that the guest had from it.
    pub(super) key: Token,
}

impl FriendLink {
    /// Whether `other` is the other side of the same game, as one login on two terminals has.
    pub(crate) fn is_opposite(&self, other: &Self) -> bool {
        self.side() == (other.game, other.uid, !other.referee)
    }

    /// What stays the same through a game: its id, the friend's uid and whether we referee.
    pub(super) fn side(&self) -> (Token, u32, bool) {
        (self.game, self.uid, self.referee)
    }

    /// The id that both sides give the game.
    pub(crate) fn game_id(&self) -> u64 {
        self.game.0
    }

    /// The host at which we met, if it was reached through ssh.
    pub(crate) fn via(&self) -> Option<&str> {
        self.via.as_deref()
    }
}

/// Whether `text` names a host, perhaps with a user, and means nothing else to ssh or a shell.
pub(super) fn is_host(text: &str) -> bool {
    let plain = |c: char| c.is_ascii_alphanumeric() || "._-@:%/[]+".contains(c);
    let no_option = text.split(['@', '/']).all(|part| !part.starts_with('-'));
    (1..=255).contains(&text.len()) && text.chars().all(plain) && no_option
}

fn login<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let text = String::deserialize(from)?;
    let fit = !text.is_empty() && printable(&text, 80) == text;
    fit.then_some(text).ok_or_else(|| de::Error::custom("expected a login"))
}

fn via<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let host = Option::<String>::deserialize(from)?;
    let fit = host.as_deref().is_none_or(is_host);
    fit.then_some(host).ok_or_else(|| de::Error::custom("expected the name of a host"))
}
