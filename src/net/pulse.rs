//! Notices a friend who is connected but silent: suspended, or behind a dead network.
//!
//! The friend is pinged only when the player does something, so waiting costs nothing.

use std::time::{Duration, Instant};

/// How long an answer may take.
const WAIT_TIMEOUT: Duration = Duration::from_secs(3);
/// The least time between pings, so that a held key is no flood.
const SPACING: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Heartbeat {
    last_ping: Option<Instant>,
    /// The pings that are not yet answered.
    owed: u32,
    /// When the friend will count as silent, unless it answers them.
    pub(super) due: Option<Instant>,
}

impl Heartbeat {
    /// Whether to ping now. One may always follow a line that we have spoken anyway.
    pub(super) fn pings(&mut self, now: Instant, has_spoken: bool) -> bool {
        let is_spaced = self.last_ping.is_none_or(|last| now >= last + SPACING);
        let pings = has_spoken || (is_spaced && self.due.is_none());
        if pings {
            let due = self.due.or(Some(now + WAIT_TIMEOUT));
            *self = Self { last_ping: Some(now), owed: self.owed.saturating_add(1), due };
        }
        pings
    }

    /// Notes that the friend is silent, or else that it has answered one ping.
    pub(super) fn note(&mut self, silent: bool) {
        self.owed = self.owed.saturating_sub((!silent).into());
        self.due = self.due.filter(|_| !silent && self.owed > 0);
    }
}
