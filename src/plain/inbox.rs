//! The one place where line mode sleeps. Typed lines and wake-ups from the session both arrive here.

use std::io::{self, BufRead};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Instant;

use crate::session::Wake;
use crate::text::{Line, Lines};

/// The most bytes in an answer.
const MAX_ANSWER: usize = 4096;

/// What ended a wait.
pub(super) enum Arrival {
    Line(String),
    /// With the reason.
    BadLine(&'static str),
    /// The input ended, or failed.
    End(io::Result<()>),
    /// The session has something new.
    Wake,
    /// The player has pressed Ctrl-Z.
    Suspend,
}

/// Lines are read on a thread, and only when asked for, so none is read ahead of its question.
pub(crate) struct Inbox {
    arrivals: Receiver<Arrival>,
    wake: Sender<Arrival>,
    orders: Sender<()>,
    /// Whether a line has been asked for, and has yet to come.
    reading: bool,
    catches_suspend: bool,
}

impl Inbox {
    pub(crate) fn new(input: impl BufRead + Send + 'static) -> io::Result<Self> {
        let ((wake, arrivals), (orders, asked)) = (channel(), channel());
        let (sender, mut lines) = (wake.clone(), Lines::new(input, MAX_ANSWER));
        let mut read = move || match lines.read() {
            Ok(Some((_, Line::Text(text)))) => Arrival::Line(text.into()),
            Ok(Some((_, Line::TooLong))) => Arrival::BadLine("That line is too long."),
            Ok(Some((_, Line::NotUtf8))) => Arrival::BadLine("That line is not UTF-8 text."),
            end => Arrival::End(end.map(drop)),
        };
        thread::Builder::new().spawn(move || asked.iter().all(|()| sender.send(read()).is_ok()))?;
        Ok(Self { arrivals, wake, orders, reading: false, catches_suspend: false })
    }

    /// What the session calls to end a wait.
    pub(crate) fn wake(&self) -> Wake {
        let sender = self.wake.clone();
        Arc::new(move || drop(sender.send(Arrival::Wake)))
    }

    /// Makes Ctrl-Z an arrival from now on, so that friends can be told of it.
    pub(super) fn catch_suspend(&mut self) {
        if !std::mem::replace(&mut self.catches_suspend, true) {
            let sender = self.wake.clone();
            let _ = crate::os::on_suspend(move || drop(sender.send(Arrival::Suspend)));
        }
    }

    /// Waits for the next line, for a wake-up, or until `due`.
    pub(super) fn wait(&mut self, due: Option<Instant>) -> Arrival {
        if !self.reading {
            let _ = self.orders.send(());
        }
        let arrival = match due {
            Some(due) => self.arrivals.recv_timeout(due.duration_since(Instant::now())).ok(),
            None => self.arrivals.recv().ok(),
        };
        let arrival = arrival.unwrap_or(Arrival::Wake);
        self.reading = matches!(arrival, Arrival::Wake | Arrival::Suspend);
        arrival
    }
}
