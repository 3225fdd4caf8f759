//! The clocks of a game between friends. Nothing here reads the time.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::Seat;

/// The time that each side starts with, and gains with each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TimeControl {
    base_ms: u32,
    increment_ms: u32,
}

impl TimeControl {
    /// The ones that the lobby offers.
    pub(crate) const OFFERED: [Self; 3] = [Self::new(1, 1), Self::new(3, 2), Self::new(10, 0)];

    const fn new(minutes: u32, seconds: u32) -> Self {
        Self { base_ms: minutes * 60_000, increment_ms: seconds * 1000 }
    }
}

impl FromStr for TimeControl {
    type Err = &'static str;

    /// Reads `MINUTES[+SECONDS]`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let number = |text: &str| text.trim().replace(',', ".").parse::<f64>();
        let (Ok(minutes), Ok(seconds)) = (number(minutes), number(seconds)) else {
            return Err("a clock is MINUTES or MINUTES+SECONDS, such as 3+2");
        };
        let (base_ms, increment_ms) = ((minutes * 60_000.0).round(), (seconds * 1000.0).round());
        if !(1.0..=86_400_000.0).contains(&base_ms) || !(0.0..=3_600_000.0).contains(&increment_ms)
        {
            return Err("a clock has above 0 and up to 1440 minutes, and adds 0 to 3600 seconds");
        }
        Ok(Self { base_ms: base_ms as u32, increment_ms: increment_ms as u32 })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let minutes = (f64::from(self.base_ms) / 60.0).round() / 1000.0;
        write!(f, "{minutes}+{}", f64::from(self.increment_ms) / 1000.0)
    }
}

/// A time control, and how much of it each side has used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub(crate) control: TimeControl,
    /// By seat. It only grows, so of two copies the greater is the later.
    used_ms: [u32; 2],
}

impl Clock {
    /// Before any time is used.
    pub(crate) fn new(control: TimeControl) -> Self {
        Self { control, used_ms: [0; 2] }
    }

    /// The time that `seat` has left, once it has gained this many `increments`.
    pub(crate) fn left(&self, seat: Seat, increments: u32) -> Duration {
        let TimeControl { base_ms, increment_ms } = self.control;
        let given = u64::from(base_ms) + u64::from(increment_ms) * u64::from(increments);
        Duration::from_millis(given.saturating_sub(self.used_ms[seat.index()].into()))
    }

    /// Counts `time` as used by `seat`.
    pub(crate) fn charge(&mut self, seat: Seat, time: Duration) {
        let used = &mut self.used_ms[seat.index()];
        *used = used.saturating_add(time.as_millis().try_into().unwrap_or(u32::MAX));
    }

    /// Counts one increment as used by `seat`.
    pub(crate) fn charge_increment(&mut self, seat: Seat) {
        self.charge(seat, Duration::from_millis(self.control.increment_ms.into()));
    }

    /// The later of two copies' times, for each seat.
    pub(crate) fn later(self, other: Self) -> Self {
        let used_ms = [0, 1].map(|seat| self.used_ms[seat].max(other.used_ms[seat]));
        Self { used_ms, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_control_is_read_as_people_write_it() {
        let read = |text: &str| text.parse::<TimeControl>().map(|control| control.to_string()).ok();
        for (text, meant) in [("3+2", "3+2"), (" 10 ", "10+0"), ("0,5 + 1", "0.5+1")] {
            assert_eq!(read(text).as_deref(), Some(meant));
        }
        for text in ["", "0", "0+5", "-1", "3+", "3+-1", "nan", "inf", "1e9", "3+2+1", "3:00"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
