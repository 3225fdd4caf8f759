//! Keeps keys that were meant for the board from acting on a result or a question that has just
//! come up.

use std::time::{Duration, Instant};

use super::keys::Action;

/// How long something new ignores keys, and how soon after an ignored key the next is ignored too.
const BOUNCE: Duration = Duration::from_millis(500);
const REPEAT: Duration = Duration::from_millis(250);
/// A key that is held down begins to repeat within this time.
const LONGEST_DELAY: Duration = Duration::from_millis(1100);
/// Until then an Enter waits this long, to see whether a second one follows.
const REPEAT_CHECK: Duration = Duration::from_millis(120);

/// Filters the keys that follow the moment when a result or a question came up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Debounce {
    shown: Instant,
    /// Whether it guards against all keys rather than against Enter alone.
    strict: bool,
    closed_until: Instant,
    /// When an Enter that is being held back takes effect.
    due: Option<Instant>,
    /// Whether another key has shown that Enter is not being held.
    released: bool,
}

impl Debounce {
    /// For a result, which ignores an Enter that is doubled or held.
    pub(super) fn for_result(now: Instant) -> Self {
        Self { shown: now, strict: false, closed_until: now + BOUNCE, due: None, released: false }
    }

    /// For a question that came of itself, which ignores every key until the typing stops.
    pub(super) fn for_question(now: Instant) -> Self {
        Self { strict: true, released: true, ..Self::for_result(now) }
    }

    /// Whether `action` may take effect now.
    pub(super) fn admits(&mut self, action: Action, now: Instant) -> bool {
        if !self.strict && !matches!(action, Action::Confirm | Action::Item(_)) {
            self.released = true;
            return true;
        }
        if now < self.closed_until || self.due.take().is_some() {
            // Whoever types y or n is answering, and must not be kept waiting for it.
            if !matches!(action, Action::Yes | Action::New | Action::Item(_)) {
                self.closed_until = self.closed_until.max(now + REPEAT);
            }
            return false;
        }
        if action == Action::Confirm && !self.released && now < self.shown + LONGEST_DELAY {
            self.due = Some(now + REPEAT_CHECK);
            return false;
        }
        true
    }

    /// When an Enter that is being held back takes effect.
    pub(super) fn due(&self) -> Option<Instant> {
        self.due
    }

    /// Whether that Enter has proved to be single by `now`, or by another key coming `next`.
    pub(super) fn lets_through(&mut self, now: Instant, next: Option<Action>) -> bool {
        self.due
            .take_if(|due| *due <= now || next.is_some_and(|next| next != Action::Confirm))
            .is_some()
    }
}
