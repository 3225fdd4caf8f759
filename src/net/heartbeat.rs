//! Notices a friend who is connected but silent: stopped, or behind a dead network.
//!
//! The friend is pinged only when the player does something, so waiting costs nothing.

use std::time::{Duration, Instant};

/// How long an answer may take.
const PONG_TIMEOUT: Duration = Duration::from_secs(3);
/// The least time between pings, so that a held key is no flood.
const PING_INTERVAL: Duration = Duration::from_millis(100);

/// Why a friend who is connected counts as away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Silence {
    /// They have said that they are suspended.
    Paused,
    /// They have not answered the ping that was sent at this time.
    Since(Instant),
}

/// The pings that are on their way to one friend.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Heartbeat {
    last_ping: Option<Instant>,
    unanswered: u32,
    /// Since when we have waited for an answer, until the friend counts as silent.
    waiting_since: Option<Instant>,
    pub(super) silence: Option<Silence>,
}

impl Heartbeat {
    /// Whether to ping now. One may always follow a message that we have sent anyway.
    pub(super) fn should_ping(&mut self, now: Instant, has_sent: bool) -> bool {
        let is_spaced = self.last_ping.is_none_or(|last| now >= last + PING_INTERVAL);
        let pings =
            self.silence.is_none() && (has_sent || (is_spaced && self.waiting_since.is_none()));
        if pings {
            (self.last_ping, self.unanswered) = (Some(now), self.unanswered.saturating_add(1));
            self.waiting_since.get_or_insert(now);
        }
        pings
    }

    /// When the friend will count as silent, unless they answer.
    pub(super) fn due(&self) -> Option<Instant> {
        Some(self.waiting_since? + PONG_TIMEOUT)
    }

    /// Notes a silence, if an answer is overdue.
    pub(super) fn tick(&mut self, now: Instant) {
        if self.due().is_some_and(|due| due <= now) {
            self.silence = self.waiting_since.take().map(Silence::Since);
        }
    }

    /// Notes that the friend is being suspended.
    pub(super) fn pause(&mut self) {
        (self.silence, self.waiting_since) = (Some(Silence::Paused), None);
    }

    /// Notes one answer, and gives the silence that it ends.
    pub(super) fn answer(&mut self) -> Option<Silence> {
        self.unanswered = self.unanswered.saturating_sub(1);
        self.waiting_since = self.waiting_since.filter(|_| self.unanswered > 0);
        self.silence.take()
    }
}
