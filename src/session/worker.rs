//! The thread that works out moves, tips and puzzles. The latest request wins, and older work is
//! cancelled.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};
use std::{io, thread};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Wake;
use crate::play::{Answer, Engine, Request};
use crate::{bots, messages, solver};

/// How long the keys wait for an answer that is always quick, so that it is in the next frame and
/// ahead of the next key.
const QUICK_WAIT: Duration = Duration::from_millis(250);
/// How long they wait for one that may be slow.
const SLOW_WAIT: Duration = Duration::from_millis(15);

/// How a front end treats time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pacing {
    /// How long the player's own mark is seen before the reply.
    pub(crate) pause: Duration,
    /// Whether it waits for every answer and for the disk, which makes a run repeatable.
    pub(crate) waits: bool,
}

impl Pacing {
    /// For the full screen.
    pub(crate) const SCREEN: Self = Self { pause: Duration::from_millis(300), waits: false };
    /// For line mode. The pause is only long enough for each move to be said by itself.
    pub(crate) const LINES: Self = Self { pause: Duration::from_nanos(1), waits: true };
}

struct Job {
    request: Request,
    /// Decides among equally good answers.
    seed: u64,
    cancelled: Arc<AtomicBool>,
    answer: Sender<Answer>,
}

/// A request that is being worked on. Dropping it cancels the work.
struct Pending {
    request: Request,
    cancelled: Arc<AtomicBool>,
    answer: Receiver<Answer>,
    /// Until when the answer is held back.
    pause: Option<Instant>,
    /// Whether the keys have had their one wait for it.
    waited: bool,
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

/// The thread, and what it has been asked.
pub(crate) struct Worker {
    jobs: Sender<Job>,
    seeds: Xoshiro256PlusPlus,
    pacing: Pacing,
    pending: Option<Pending>,
}

impl Worker {
    /// Starts the thread, which calls `wake` after each answer.
    pub(super) fn new(seed: u64, pacing: Pacing, wake: Wake) -> io::Result<Self> {
        let (jobs, inbox) = channel::<Job>();
        thread::Builder::new().spawn(move || {
            let (mut engine, mut programs) = (Engine::new(0), bots::Opponents::default());
            for job in inbox.iter().filter(|job| !job.cancelled.load(Ordering::Relaxed)) {
                engine.reseed(job.seed);
                engine.solver.stop_on(job.cancelled.clone());
                let answer = match &job.request {
                    Request::Program(position, command) => {
                        programs.answer(command, position, job.seed, &job.cancelled)
                    }
                    request => engine.answer(request),
                };
                // Nobody is left to hear the answer to a cancelled request.
                if job.answer.send(answer).is_ok() {
                    wake();
                }
            }
        })?;
        Ok(Self { jobs, seeds: Xoshiro256PlusPlus::seed_from_u64(seed), pacing, pending: None })
    }

    /// What the player is waiting for, if that has taken long enough to notice.
    pub(crate) fn busy(&self) -> Option<&'static str> {
        let pending = self.pending.as_ref().filter(|pending| pending.pause.is_none());
        messages::thinking(&pending?.request)
    }

    /// When an answer that is held back may be given.
    pub(super) fn due(&self) -> Option<Instant> {
        self.pending.as_ref()?.pause
    }

    /// Works on `wanted` and nothing else, and gives its answer if that is ready or nearly so.
    /// A reply that `pauses` is held back. The keys have been waiting since `started`.
    pub(super) fn answer(
        &mut self,
        wanted: Option<Request>,
        pauses: bool,
        now: Instant,
        started: Instant,
    ) -> Option<(Request, Answer)> {
        if self.pending.as_ref().map(|pending| &pending.request) != wanted.as_ref() {
            self.pending = None;
            self.pending = Some(self.ask(wanted?, now));
        }
        let pending = self.pending.as_mut()?;
        pending.pause = pending.pause.filter(|&end| pauses && now < end);
        let timeout = match pending.pause {
            Some(_) => return None,
            None if self.pacing.waits => Duration::MAX,
            None if std::mem::replace(&mut pending.waited, true) => Duration::ZERO,
            None => longest_wait(&pending.request).saturating_sub(started.elapsed()),
        };
        let answer = pending.answer.recv_timeout(timeout).ok()?;
        Some((self.pending.take()?.request.clone(), answer))
    }

    fn ask(&mut self, request: Request, now: Instant) -> Pending {
        // Only a choice draws a seed, so that looking at values changes no later reply.
        let is_choice =
            matches!(request, Request::Move(..) | Request::Program(..) | Request::Puzzle(_));
        let seed = if is_choice { self.seeds.random() } else { 0 };
        let (cancelled, (sender, answer)) = (Arc::<AtomicBool>::default(), channel());
        let job =
            Job { request: request.clone(), seed, cancelled: cancelled.clone(), answer: sender };
        let _ = self.jobs.send(job);
        Pending { request, cancelled, answer, pause: Some(now + self.pacing.pause), waited: false }
    }
}

fn longest_wait(request: &Request) -> Duration {
    let may_be_slow = matches!(request, Request::Program(..))
        || request.position().is_none_or(|position| solver::is_slow(position.board()));
    if may_be_slow { SLOW_WAIT } else { QUICK_WAIT }
}
