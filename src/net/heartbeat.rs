//! Notices a friend who is connected but silent: stopped, or behind a dead network.
//!
//! The friend is pinged only when the player does something, so waiting costs nothing.

use std::time::{Duration, Instant};

/// How long an answer may take.
const PONG_TIMEOUT: Duration = Duration::from_secs(3);
/// The least time between pings, so that a held key is no flood.
const PING_INTERVAL: Duration = Duration::from_millis(100);

/// The pings that are on their way to one friend.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Heartbeat {
    last_ping: Option<Instant>,
    unanswered: u32,
    /// When the friend will count as silent, unless it answers them.
    pub(super) due: Option<Instant>,
    pub(super) is_silent: bool,
}

impl Heartbeat {
    /// Whether to ping now. One may always follow a message that we have sent anyway.
    pub(super) fn should_ping(&mut self, now: Instant, has_sent: bool) -> bool {
        let is_spaced = self.last_ping.is_none_or(|last| now >= last + PING_INTERVAL);
        let pings = !self.is_silent && (has_sent || (is_spaced && self.due.is_none()));
        if pings {
            (self.last_ping, self.unanswered) = (Some(now), self.unanswered.saturating_add(1));
            self.due = self.due.or(Some(now + PONG_TIMEOUT));
        }
        pings
    }

    /// Notes that the friend is silent, or else that it has answered one ping.
    pub(super) fn set_silent(&mut self, is_silent: bool) {
        self.is_silent = is_silent;
        self.unanswered = self.unanswered.saturating_sub((!is_silent).into());
        self.due = self.due.filter(|_| !is_silent && self.unanswered > 0);
    }
}
