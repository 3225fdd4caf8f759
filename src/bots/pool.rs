//! The threads and solvers that a check or a tournament shares out its work to.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard};
use std::{io, thread};

use rayon::iter::{ParallelBridge, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::process::lock;
use crate::game::Board;
use crate::play::Engine;
use crate::solver;
use crate::sort::SortOn;

/// The most programs at once, unless there are more cores.
const MOST_JOBS: usize = 32;

type Task<'a> = Box<dyn FnOnce() -> io::Result<()> + Send + 'a>;

/// As many threads as programs may run at once.
pub(crate) struct Pool {
    threads: ThreadPool,
    engines: Vec<Mutex<Engine>>,
    /// Once it is set, all work ends soon, with an error of the kind `Interrupted`.
    pub(crate) stop: AtomicBool,
}

impl Pool {
    /// A pool of `jobs` threads, or by default one for each core, to work on `board`.
    pub(crate) fn new(board: Board, jobs: Option<NonZeroUsize>) -> io::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let jobs = jobs.map_or(cores, usize::from).min(cores.max(MOST_JOBS)).min(affordable_jobs());
        let threads =
            ThreadPoolBuilder::new().num_threads(jobs).build().map_err(io::Error::other)?;

        let engines = jobs.min(cores).min(solver::most_solvers(board));
        let engines = (0..engines).map(|_| Mutex::new(Engine::new(0))).collect();
        Ok(Self { threads, engines, stop: AtomicBool::new(false) })
    }

    /// Does `work` for each of `items`, beginning them in order. The results are in that order.
    pub(crate) fn map<T: Send, R: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> io::Result<R> + Sync,
    ) -> io::Result<Vec<R>> {
        let (work, done) = (&work, &Mutex::new(Vec::new()));
        self.run(&mut items.enumerate().map(|(index, item)| -> Task<'_> {
            Box::new(move || work(item).map(|result| lock(done).push((index, result))))
        }))?;
        let mut done = lock(done);
        done.sort_on(|&(index, _)| index);
        Ok(done.drain(..).map(|(_, result)| result).collect())
    }

    /// This takes any tasks, so that rayon's code is compiled only once.
    fn run(&self, tasks: &mut (dyn Iterator<Item = Task<'_>> + Send)) -> io::Result<()> {
        self.threads.install(|| tasks.par_bridge().try_for_each(|task| task()))
    }

    /// An engine that nobody else is using, which chooses by `seed`.
    pub(super) fn engine(&self, seed: u64) -> MutexGuard<'_, Engine> {
        let free = self.engines.iter().find_map(|engine| engine.try_lock().ok());
        let mut engine = free.unwrap_or_else(|| lock(&self.engines[0]));
        engine.reseed(seed);
        engine
    }
}

/// How many programs we have enough open files for, once we have taken all that we may.
#[cfg(unix)]
fn affordable_jobs() -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    const FILES_FOR_OURSELVES: u64 = 16;
    const FILES_FOR_A_JOB: u64 = 8;
    let limit = getrlimit(Resource::Nofile);
    // Programs inherit the limit, and some close every possible file as they start.
    let wanted = limit.maximum.map_or(4096, |most| most.min(4096));
    if limit.current.is_some_and(|current| current < wanted) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), ..limit });
    }
    let files = getrlimit(Resource::Nofile).current.unwrap_or(wanted).min(wanted);
    (files.saturating_sub(FILES_FOR_OURSELVES) / FILES_FOR_A_JOB).max(1) as usize
}

#[cfg(windows)]
fn affordable_jobs() -> usize {
    usize::MAX
}
