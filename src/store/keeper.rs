//! Runs the store in step with play, or on a thread of its own so that a slow disk delays no key.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;
use std::{io, thread};

use super::{Job, Report, Store};

/// A job for the thread, or a request to say when all earlier ones have been tried.
enum Message {
    Job(Box<Job>),
    Settle(Sender<()>),
}

enum Worker {
    InStep(Box<Store>, Sender<Report>),
    Thread(Sender<Message>),
}

/// Takes jobs for a [`Store`] and hands back its reports.
pub(crate) struct Keeper {
    worker: Worker,
    reports: Receiver<Report>,
}

impl Keeper {
    /// Does each job before [`Keeper::send`] returns.
    pub(crate) fn in_step(store: Store) -> Self {
        let (sender, reports) = channel();
        Self { worker: Worker::InStep(Box::new(store), sender), reports }
    }

    /// Does jobs on a thread, which calls `wake` whenever there is a report.
    pub(crate) fn background(
        mut store: Store,
        wake: impl Fn() + Send + 'static,
    ) -> io::Result<Self> {
        let (messages, inbox) = channel();
        let (sender, reports) = channel();
        thread::Builder::new().spawn(move || {
            while let Ok(first) = inbox.recv() {
                let (mut jobs, mut waiting) = (Vec::new(), Vec::new());
                for message in [first].into_iter().chain(inbox.try_iter()) {
                    match message {
                        Message::Job(job) => jobs.push(*job),
                        Message::Settle(done) => waiting.push(done),
                    }
                }
                store.run(jobs, |report| {
                    let written = matches!(report, Report::Trouble(_));
                    let _ = sender.send(report);
                    // Hanging up on them is the signal; nobody who is leaving needs the reads.
                    if written {
                        waiting.clear();
                    }
                    wake();
                });
            }
        })?;
        Ok(Self { worker: Worker::Thread(messages), reports })
    }

    pub(crate) fn send(&mut self, job: Job) {
        match &mut self.worker {
            Worker::InStep(store, sender) => store.run([job], |report| drop(sender.send(report))),
            Worker::Thread(messages) => drop(messages.send(Message::Job(Box::new(job)))),
        }
    }

    /// A report that has come in, if any has.
    pub(crate) fn report(&self) -> Option<Report> {
        self.reports.try_recv().ok()
    }

    /// Gives whatever is unsaved one more try. Returns false if that takes longer than `patience`.
    pub(crate) fn settle(&mut self, patience: Duration) -> bool {
        match &mut self.worker {
            Worker::InStep(store, sender) => {
                store.run([], |report| drop(sender.send(report)));
                true
            }
            Worker::Thread(messages) => {
                let (done, wait) = channel();
                let _ = messages.send(Message::Settle(done));
                wait.recv_timeout(patience) != Err(RecvTimeoutError::Timeout)
            }
        }
    }
}
