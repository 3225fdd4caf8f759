//! The time that a program is charged for a move.
//!
//! That is the time that it computes or sleeps. Time in which it waits for a processor or a disk,
//! or in which we are suspended, is not its fault. Only Linux tells them apart; elsewhere all time
//! counts as computing.

use std::time::{Duration, Instant};

use super::End;
use super::tree::{self, Activity};

/// How often a program that has not answered is looked at.
pub(super) const TICK: Duration = Duration::from_millis(20);
/// A longer gap between two looks means that we were suspended or kept from the processor.
const LONGEST_TICK: Duration = Duration::from_millis(100);
/// How long a program may wait for a disk, beyond its time.
const DISK_WAIT: Duration = Duration::from_secs(30);

/// How long a program has for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeLimit {
    /// For doing nothing.
    asleep: Duration,
    total: Duration,
}

impl TimeLimit {
    /// Unless another time is given: 2 seconds, and longer while the program is still computing.
    pub(crate) const CHECK: Self = Self::computing(2, 30);
    /// For loading a hand-in, which is not part of any move.
    pub(in crate::bots) const LOAD: Self = Self::computing(5, 30);
    /// For a compiler.
    pub(super) const BUILD: Self = Self::computing(10, 60);

    const fn computing(asleep: u64, total: u64) -> Self {
        Self { asleep: Duration::from_secs(asleep), total: Duration::from_secs(total) }
    }

    /// This long, whatever the program does.
    pub(crate) const fn of(time: Duration) -> Self {
        Self { asleep: time, total: time }
    }
}

/// The clock of one move.
pub(in crate::bots) struct Clock {
    limit: TimeLimit,
    last_look: Instant,
    elapsed: Duration,
    asleep: Duration,
    computed: Duration,
    /// The processor time of its processes at the last look.
    processor_time: Option<Duration>,
}

impl Clock {
    pub(in crate::bots) fn start(limit: TimeLimit) -> Self {
        let (last_look, zero) = (Instant::now(), Duration::ZERO);
        let (elapsed, asleep, computed) = (zero, zero, zero);
        Self { limit, last_look, elapsed, asleep, computed, processor_time: None }
    }

    /// The time that counts so far.
    pub(in crate::bots) fn charged(&self) -> Duration {
        self.elapsed.min(self.asleep + self.computed) + self.last_look.elapsed().min(TICK)
    }

    /// Looks at the process `root` and those below it, if that is due. Says if it is late.
    pub(super) fn check(&mut self, root: u32) -> Option<End> {
        let gap = Some(self.last_look.elapsed()).filter(|&gap| gap >= TICK)?.min(LONGEST_TICK);
        self.last_look = Instant::now();
        self.add(gap, tree::usage(root).map(|usage| (usage.activity, usage.processor_time)));
        self.passed().map(End::Late)
    }

    /// Adds a stretch of time, at whose end the program was `seen` like this.
    fn add(&mut self, gap: Duration, seen: Option<(Activity, Duration)>) {
        self.elapsed += gap;
        let Some((activity, processor_time)) = seen else { return self.computed += gap };
        let before = self.processor_time.replace(processor_time).unwrap_or(processor_time);
        self.computed += processor_time.saturating_sub(before);
        let is_stuck = self.elapsed > self.limit.total.saturating_add(DISK_WAIT);
        if activity == Activity::Asleep || (activity == Activity::OnDisk && is_stuck) {
            self.asleep += gap;
        }
    }

    /// The limit that has been passed, if any.
    fn passed(&self) -> Option<Duration> {
        let total = self.elapsed.min(self.asleep + self.computed);
        let limits = [(self.asleep, self.limit.asleep), (total, self.limit.total)];
        limits.into_iter().find(|(used, limit)| used >= limit).map(|(_, limit)| limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After how many seconds a program is late, if it gets `percent` of a processor.
    fn late_after(limit: TimeLimit, activity: Activity, percent: u32) -> u32 {
        let (mut clock, second) = (Clock::start(limit), Duration::from_secs(1));
        clock.add(Duration::ZERO, Some((activity, Duration::ZERO)));
        let mut is_late = |&seconds: &u32| {
            clock.add(second, Some((activity, second * seconds * percent / 100)));
            clock.passed().is_some()
        };
        (1..1000).find(|seconds| is_late(seconds)).unwrap()
    }

    #[test]
    fn only_computing_and_sleeping_count() {
        let two_seconds = TimeLimit::of(Duration::from_secs(2));
        assert_eq!(late_after(two_seconds, Activity::Running, 100), 2);
        assert_eq!(late_after(two_seconds, Activity::Running, 10), 20);
        assert_eq!(late_after(two_seconds, Activity::Running, 400), 2);
        assert_eq!(late_after(two_seconds, Activity::OnDisk, 0), 34);
        assert_eq!(late_after(TimeLimit::CHECK, Activity::Running, 100), 30);
        assert_eq!(late_after(TimeLimit::CHECK, Activity::Asleep, 0), 2);
    }
}
