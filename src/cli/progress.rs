//! A line of progress on standard error, once work has gone on long enough to be noticed.

use std::fmt::Arguments;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

const NOTICEABLE: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(100);

/// Redraws with a carriage return alone, so that it works on a dumb terminal too.
pub(super) struct Progress {
    on_terminal: bool,
    due: Instant,
    shown: usize,
}

impl Progress {
    pub(super) fn new() -> Self {
        Self { on_terminal: io::stderr().is_terminal(), due: Instant::now() + NOTICEABLE, shown: 0 }
    }

    /// Waiting for input is not work, so that time does not count.
    pub(super) fn excuse(&mut self, waited: Duration) {
        self.due += waited;
    }

    pub(super) fn update(&mut self, text: Arguments<'_>) {
        if self.on_terminal && Instant::now() >= self.due {
            let line = format!("{:1$}", text.to_string(), self.shown);
            let _ = io::stderr().write_all(format!("\r{line}").as_bytes());
            self.shown = line.len();
            self.due = Instant::now() + INTERVAL;
        }
    }

    /// Takes the line away, before something else is printed.
    pub(super) fn clear(&mut self) {
        if self.shown > 0 {
            let blank = " ".repeat(std::mem::take(&mut self.shown));
            let _ = io::stderr().write_all(format!("\r{blank}\r").as_bytes());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
