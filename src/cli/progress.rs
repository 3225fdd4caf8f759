//! Progress on standard error, if that is a terminal. It is taken away when the work is done.

use std::fmt::Arguments;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const NOTICEABLE: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(100);

static IS_HIDDEN: AtomicBool = AtomicBool::new(false);

/// Shows no progress in this run, since line mode writes no escape sequences.
pub(super) fn hide() {
    IS_HIDDEN.store(true, Ordering::Relaxed);
}

/// One line of progress.
pub(super) struct Progress {
    bar: ProgressBar,
    /// When its text may next change.
    due: Instant,
}

impl Progress {
    /// A line of text, which shows once the work has gone on long enough to be noticed.
    pub(super) fn new() -> Self {
        Self::with_template("{msg}", 0)
    }

    /// "Checking [====>   ] 12 of 30 programs".
    pub(super) fn bar(doing: &str, length: usize, things: &str) -> Self {
        let template = format!("{doing} [{{bar:30}}] {{pos}} of {{len}} {things}, {{elapsed}}");
        Self::with_template(&template, length).ticking()
    }

    /// "Checking: 120 boards", where nobody knows how many there will be.
    pub(super) fn counter(doing: &str, things: &str) -> Self {
        Self::with_template(&format!("{doing}: {{pos}} {things}, {{elapsed}}"), 0).ticking()
    }

    fn with_template(template: &str, length: usize) -> Self {
        let bar = match IS_HIDDEN.load(Ordering::Relaxed) {
            true => ProgressBar::hidden(),
            false => ProgressBar::new(length as u64),
        };
        let style = ProgressStyle::with_template(template);
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> "));
        Self { bar: bar.with_finish(ProgressFinish::AndClear), due: Instant::now() + NOTICEABLE }
    }

    fn ticking(self) -> Self {
        if !self.bar.is_hidden() {
            self.bar.enable_steady_tick(NOTICEABLE);
        }
        self
    }

    /// Counts so many more things as done.
    pub(super) fn advance(&self, count: usize) {
        self.bar.inc(count as u64);
    }

    /// Waiting for input is not work, so that time does not count.
    pub(super) fn discount(&mut self, waited: Duration) {
        self.due += waited;
    }

    /// Changes the text, if that is due.
    pub(super) fn update(&mut self, text: Arguments<'_>) {
        if Instant::now() >= self.due {
            self.bar.set_message(text.to_string());
            self.due = Instant::now() + INTERVAL;
        }
    }

    /// Takes the text away, before something else is printed.
    pub(super) fn clear(&mut self) {
        if !self.bar.message().is_empty() {
            self.bar.set_message("");
            self.bar.force_draw();
        }
    }
}
