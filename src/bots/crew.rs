//! Work shared among threads, with results that do not depend on how many there are.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, mpsc};
use std::time::Duration;
use std::{io, thread};

use super::Forfeit;
use crate::game::Board;
use crate::play::Engine;
use crate::solver;

/// The most programs at once, unless there are more cores. Each costs us six open files.
const MOST_JOBS: usize = 32;

/// The threads and solvers of a check or a tournament.
pub(crate) struct Crew {
    pub(super) board: Board,
    /// How long a program has for a move.
    pub(super) time: Duration,
    jobs: usize,
    cores: usize,
    engines: Vec<Mutex<Engine>>,
}

impl Crew {
    /// A crew of `jobs` threads, or by default one for each core.
    pub(crate) fn new(board: Board, time: Duration, jobs: Option<NonZeroUsize>) -> Self {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let jobs = jobs.map_or(cores, usize::from).min(cores.max(MOST_JOBS));
        // The tables of a deep board are large.
        let engines = jobs.min(cores).min(if solver::is_slow(board) { 2 } else { usize::MAX });
        let engines = (0..engines).map(|_| Mutex::new(Engine::new(0))).collect();
        Self { board, time, jobs, cores, engines }
    }

    /// An engine that nobody else is using, which chooses by `seed`.
    pub(crate) fn engine(&self, seed: u64) -> MutexGuard<'_, Engine> {
        let free = self.engines.iter().find_map(|engine| engine.try_lock().ok());
        let mut engine =
            free.unwrap_or_else(|| self.engines[0].lock().unwrap_or_else(PoisonError::into_inner));
        engine.reseed(seed);
        engine
    }

    /// Whether a forfeit deserves a second try with nothing else running. A program that `hung`
    /// even then gets no more, unless there are more jobs than cores.
    pub(super) fn doubts(&self, forfeit: &Forfeit, hung: bool) -> bool {
        forfeit.may_be_our_fault() && self.jobs > 1 && (!hung || self.jobs > self.cores)
    }

    /// Does `work` for each number below `count`, and hands the results to `take` in order, until
    /// it breaks. `take` is also given a way to do that piece again, with nothing else running.
    pub(super) fn each<R: Send>(
        &self,
        count: usize,
        work: impl Fn(usize, &AtomicBool) -> R + Sync,
        mut take: impl FnMut(usize, R, &dyn Fn() -> R) -> ControlFlow<()>,
    ) -> io::Result<()> {
        let (next, stop, floor) = (AtomicUsize::new(0), AtomicBool::new(false), RwLock::new(()));
        let (sender, results) = mpsc::channel();
        let labour = |sender: mpsc::Sender<_>| loop {
            let _shared = floor.read();
            let index = next.fetch_add(1, Relaxed);
            if index >= count || stop.load(Relaxed) {
                break;
            }
            let _ = sender.send((index, work(index, &stop)));
        };
        let alone = |index| {
            let _whole = floor.write();
            work(index, &stop)
        };
        thread::scope(|scope| {
            for hired in 0..self.jobs.min(count) {
                let sender = sender.clone();
                match thread::Builder::new().spawn_scoped(scope, || labour(sender)) {
                    Err(error) if hired == 0 => return Err(error),
                    _ => {}
                }
            }
            drop(sender);
            let (mut early, mut due) = (BTreeMap::new(), 0);
            for (index, result) in results {
                early.insert(index, result);
                while let Some(result) = early.remove(&due) {
                    if take(due, result, &|| alone(due)).is_break() {
                        stop.store(true, Relaxed);
                        return Ok(());
                    }
                    due += 1;
                }
            }
            Ok(())
        })
    }
}
