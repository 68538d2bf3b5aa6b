//! Shares numbered tasks among threads.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::{Result, anyhow};

/// Runs `job` on up to `jobs` threads. Each is given its own number, and an iterator that yields
/// the next of the numbers `0..tasks` that no thread has taken. After an error, no more are yielded.
pub fn in_parallel(
    tasks: u64,
    jobs: usize,
    job: impl Fn(u64, &mut dyn Iterator<Item = u64>) -> Result<()> + Sync,
) -> Result<()> {
    let next = AtomicU64::new(0);
    let run = &|number| {
        let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&task| task < tasks);
        job(number, &mut std::iter::from_fn(take))
            .inspect_err(|_| next.store(tasks, Ordering::Relaxed))
    };
    thread::scope(|scope| {
        let spawn = |number| thread::Builder::new().spawn_scoped(scope, move || run(number));
        let threads: Vec<_> = (0..tasks.min(jobs as u64)).map(spawn).collect();
        threads.into_iter().try_for_each(|job| job?.join().map_err(|_| anyhow!("a job failed"))?)
    })
}

/// Locks a mutex even if another thread has panicked with it, as that is reported elsewhere.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
