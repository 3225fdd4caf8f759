//! One run of a program: what we type, what it prints, and the transcript of both.

use std::io;
use std::time::Duration;

use super::questions;
use super::screen::{self, Screen, Stop};
use crate::text::shown;

/// How many times in a row "Press Enter" is answered.
const MOST_PAUSES: usize = 5;
/// How many lines from the end of a run a transcript shows.
const TRANSCRIPT_LINES: usize = 26;

/// A program that can be started again and again.
pub(super) trait Subject {
    /// Starts it. Its chance follows from `seed`, as far as we can arrange that.
    fn start(&self, seed: u64) -> io::Result<Box<dyn Run + '_>>;
}

/// A program that is running.
pub(super) trait Run {
    /// Types a line, if one is given, and waits until the program wants another or stops.
    fn reply(&mut self, typed: Option<&str>, patience: Duration) -> io::Result<Reply>;
}

/// What a program did after one line.
pub(super) struct Reply {
    pub(super) bytes: Vec<u8>,
    pub(super) stop: Option<Stop>,
    /// The time that it took, without waiting for a processor.
    pub(super) time: Duration,
}

/// The end of a run, with the keys that lead there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Transcript {
    /// Each was followed by Enter.
    pub(crate) keys: Vec<String>,
    /// Fit to be shown.
    pub(crate) lines: Vec<String>,
}

/// A run, and all that has been said in it.
pub(super) struct Dialogue<'a> {
    run: Box<dyn Run + 'a>,
    /// What it printed after our last answer.
    pub(super) screen: Screen,
    /// How long it may take over one answer.
    pub(super) patience: Duration,
    pub(super) slowest: Duration,
    pub(super) total: Duration,
    keys: Vec<String>,
    lines: Vec<String>,
    bytes: Vec<u8>,
    moves_cursor: bool,
}

impl<'a> Dialogue<'a> {
    /// Starts `subject`, and waits for its first question.
    pub(super) fn open(
        subject: &'a dyn Subject,
        seed: u64,
        patience: Duration,
    ) -> io::Result<Self> {
        let mut dialogue = Self {
            run: subject.start(seed)?,
            screen: Screen::default(),
            patience,
            slowest: Duration::ZERO,
            total: Duration::ZERO,
            keys: Vec::new(),
            lines: Vec::new(),
            bytes: Vec::new(),
            moves_cursor: false,
        };
        dialogue.exchange(None)?;
        Ok(dialogue)
    }

    /// Types a line, unless the program has stopped.
    pub(super) fn answer(&mut self, typed: &str) -> io::Result<()> {
        if self.is_waiting() { self.exchange(Some(typed)) } else { Ok(()) }
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.screen.stop.is_none()
    }

    /// Gets the next screen, and presses Enter wherever that is all that is asked for.
    fn exchange(&mut self, typed: Option<&str>) -> io::Result<()> {
        self.screen = self.step(typed)?;
        let mut is_pause = questions::is_pause(self.screen.question());
        for _ in 0..MOST_PAUSES {
            if is_pause && self.is_waiting() {
                let next = self.step(Some(""))?;
                is_pause = questions::is_pause(next.question());
                self.screen.extend(next);
            }
        }
        Ok(())
    }

    fn step(&mut self, typed: Option<&str>) -> io::Result<Screen> {
        let reply = self.run.reply(typed, self.patience)?;
        self.total += reply.time;
        if matches!(reply.stop, None | Some(Stop::Exited(_))) {
            self.slowest = self.slowest.max(reply.time);
        }
        self.moves_cursor |= screen::moves_cursor(&reply.bytes);
        self.bytes.extend(&reply.bytes);
        self.keys.extend(typed.map(String::from));
        let mut screen = Screen::scrolled(&reply.bytes);
        if self.moves_cursor {
            screen = Screen::drawn(&self.bytes);
            self.lines.clear();
        } else if let Some(typed) = typed {
            screen.drop_echo(typed);
            self.lines.last_mut().into_iter().for_each(|asked| asked.push_str(typed));
        }
        self.lines.extend(screen.lines.iter().cloned());
        Ok(Screen { stop: reply.stop, ..screen })
    }

    /// The run so far.
    pub(super) fn transcript(&self) -> Transcript {
        let mut lines: Vec<_> = self.lines.iter().map(|line| line.trim_end()).collect();
        lines.dedup();
        while lines.pop_if(|line| line.is_empty()).is_some() {}
        let cut = lines.len().saturating_sub(TRANSCRIPT_LINES);
        let kept = lines[cut..].iter().skip_while(|line| line.is_empty());
        let dots = (cut > 0).then(|| "...".to_owned());
        let lines = dots.into_iter().chain(kept.map(|line| shown(line, 120))).collect();
        Transcript { keys: self.keys.clone(), lines }
    }
}
