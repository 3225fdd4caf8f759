//! The one thread that thinks. The latest request wins, and older work is cancelled.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use std::{io, thread};

use super::Wake;
use crate::bots;
use crate::play::{Answer, Engine, Request};

struct Thought {
    request: Request,
    seed: u64,
    stop: Arc<AtomicBool>,
    answer: Sender<Answer>,
}

/// A request that is being worked on. Dropping it cancels the work.
pub(super) struct Ticket {
    pub(super) request: Request,
    stop: Arc<AtomicBool>,
    answer: Receiver<Answer>,
}

impl Ticket {
    /// The answer, if it comes within `patience`.
    pub(super) fn wait(&self, patience: Duration) -> Option<Answer> {
        self.answer.recv_timeout(patience).ok()
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// Answers for the engine and for programs.
pub(super) struct Thinker(Sender<Thought>);

impl Thinker {
    /// Starts the thread, which calls `wake` after each answer.
    pub(super) fn new(wake: Wake) -> io::Result<Self> {
        let (jobs, inbox) = channel::<Thought>();
        thread::Builder::new().spawn(move || {
            let mut engine = Engine::new(0);
            for job in inbox.iter().filter(|job| !job.stop.load(Ordering::Relaxed)) {
                engine.reseed(job.seed);
                engine.solver.stop_on(job.stop.clone());
                let answer = match &job.request {
                    Request::Program(position, command) => {
                        bots::answer(command, position, bots::TIME, &job.stop)
                    }
                    request => engine.answer(request),
                };
                // What a cancelled search returns means nothing, but nobody is left to hear it.
                if job.answer.send(answer).is_ok() {
                    wake();
                }
            }
        })?;
        Ok(Self(jobs))
    }

    /// Asks for `request`. `seed` decides among equally good answers.
    pub(super) fn ask(&self, request: Request, seed: u64) -> Ticket {
        let (stop, (sender, answer)) = (Arc::<AtomicBool>::default(), channel());
        let _ = self.0.send(Thought {
            request: request.clone(),
            seed,
            stop: stop.clone(),
            answer: sender,
        });
        Ticket { request, stop, answer }
    }
}
