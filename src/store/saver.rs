//! Runs the store on the calling thread, or on a thread of its own so that a slow disk delays no key.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;
use std::{io, thread};

use super::{Job, Problems, Report, Store};

/// How long a wait for the disk may last before the player is told of it.
const NOTICEABLE: Duration = Duration::from_millis(500);

/// What the thread is asked for.
enum Message {
    Job(Job),
    RereadProfile,
    /// To say when all earlier jobs have been tried.
    Flush(Sender<()>),
}

enum Worker {
    Blocking(Box<Store>, Sender<Report>),
    Thread(Sender<Message>, Arc<AtomicU64>),
}

/// Takes jobs for a [`Store`] and hands back its reports.
pub(crate) struct Saver {
    worker: Worker,
    reports: Receiver<Report>,
}

impl Saver {
    /// Does each job before [`Saver::send`] returns.
    pub(crate) fn blocking(store: Store) -> Self {
        let (sender, reports) = channel();
        Self { worker: Worker::Blocking(Box::new(store), sender), reports }
    }

    /// Does jobs on a thread, and calls `wake` whenever there is a report.
    pub(crate) fn background(
        store: Store,
        wake: impl Fn() + Clone + Send + 'static,
    ) -> io::Result<Self> {
        let ((messages, inbox), (sender, reports)) = (channel(), channel());
        let worker = Worker::Thread(messages, store.attempts.clone());
        let report = move |report| {
            let _ = sender.send(report);
            wake();
        };
        thread::Builder::new().spawn(move || serve(store, &inbox, report))?;
        Ok(Self { worker, reports })
    }

    pub(crate) fn send(&mut self, job: Job) {
        match &mut self.worker {
            Worker::Blocking(store, sender) => {
                let (written, reads) = store.write([job]);
                let reports = [written].into_iter().chain(store.profile_report());
                for report in reports.chain(reads.iter().map(|job| read(store, job))) {
                    let _ = sender.send(report);
                }
            }
            Worker::Thread(messages, _) => drop(messages.send(Message::Job(job))),
        }
    }

    /// Has the profile read again. There is a report only if it has changed, so that whoever is
    /// woken by reports can ask each time.
    pub(crate) fn reread_profile(&mut self) {
        match &mut self.worker {
            Worker::Blocking(store, sender) => {
                store.reread_profile();
                store.profile_report().into_iter().for_each(|report| _ = sender.send(report));
            }
            Worker::Thread(messages, _) => drop(messages.send(Message::RereadProfile)),
        }
    }

    /// A report that has come in, if any has.
    pub(crate) fn report(&self) -> Option<Report> {
        self.reports.try_recv().ok()
    }

    /// Gives whatever is unsaved one more try, and calls `slow` if that is slow enough to notice.
    /// Returns false if the disk finished nothing for as long as `timeout`.
    pub(crate) fn flush(&mut self, timeout: Duration, slow: impl FnOnce()) -> bool {
        let (messages, attempts) = match &mut self.worker {
            Worker::Blocking(store, sender) => return sender.send(store.write([]).0).is_ok(),
            Worker::Thread(messages, attempts) => (messages, attempts),
        };
        let (done, wait) = channel();
        let _ = messages.send(Message::Flush(done));
        let is_flushed = |time| wait.recv_timeout(time) != Err(RecvTimeoutError::Timeout);
        if is_flushed(NOTICEABLE.min(timeout)) {
            return true;
        }
        slow();
        loop {
            let before = attempts.load(Ordering::Relaxed);
            let done = is_flushed(timeout);
            if done || attempts.load(Ordering::Relaxed) == before {
                return done;
            }
        }
    }
}

/// Writes go first: a read waits until none is left, and a long one gets a thread of its own.
fn serve(
    mut store: Store,
    inbox: &Receiver<Message>,
    report: impl Fn(Report) + Clone + Send + 'static,
) {
    let (mut reads, newest) = (Vec::new(), Arc::new(AtomicU64::new(0)));
    loop {
        let first = if reads.is_empty() { inbox.recv().ok() } else { inbox.try_recv().ok() };
        let Some(first) = first else {
            match reads.pop() {
                None => return,
                Some(Job::ReadHistory) => {
                    let (reading, done, newest) = (store.reading(), report.clone(), newest.clone());
                    let number = newest.fetch_add(1, Ordering::Relaxed) + 1;
                    let reader = move || {
                        let history = reading();
                        // A slow reading must not come in on top of a later one.
                        if newest.load(Ordering::Relaxed) == number {
                            done(Report::History(history));
                        }
                    };
                    if thread::Builder::new().spawn(reader).is_err() {
                        report(Report::History(store.history()));
                    }
                }
                Some(job) => report(read(&store, &job)),
            }
            continue;
        };
        // Hanging up on those who wait is the signal.
        let (mut jobs, mut waiting, mut rereads) = (Vec::new(), Vec::new(), false);
        for message in [first].into_iter().chain(inbox.try_iter()) {
            match message {
                Message::Job(job) => jobs.push(job),
                Message::RereadProfile => rereads = true,
                Message::Flush(done) => waiting.push(done),
            }
        }
        if !jobs.is_empty() || !waiting.is_empty() {
            let (written, later) = store.write(jobs);
            reads.extend(later);
            [written].into_iter().chain(store.profile_report()).for_each(&report);
        }
        if rereads {
            store.reread_profile();
            store.profile_report().into_iter().for_each(&report);
        }
    }
}

fn read(store: &Store, job: &Job) -> Report {
    let Job::FindLatest(now) = *job else { return Report::History(store.history()) };
    let mut problems = Problems::default();
    Report::Latest(store.latest(now, &mut problems).map(Box::new), problems)
}
