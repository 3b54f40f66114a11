//! Threads with room for the JavaScript engine, which recurses on the native stack.

use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

const STACK_BYTES: usize = 256 << 20;
const CAN_START: &str = "the system can start a thread";

/// Starts a scoped thread on which a `Model` may run.
pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> ScopedJoinHandle<'scope, T> {
    thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn_scoped(scope, work)
        .expect(CAN_START)
}

/// Does `work` on such a thread, and waits for it.
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| join(spawn(scope, work)))
}

/// So many such threads, and at least one.
pub fn pool(count: usize) -> ThreadPool {
    let pool = ThreadPoolBuilder::new().num_threads(count.max(1));
    pool.stack_size(STACK_BYTES).build().expect(CAN_START)
}

/// Maps `items` on up to `jobs` such threads, and keeps their order.
pub fn map<I: Sync, T: Send>(items: &[I], jobs: usize, work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    let pool = pool(jobs.min(items.len()));
    // A pool's thread that waited here would take up other work, with its own deadline running.
    with_large_stack(|| pool.install(|| items.par_iter().with_max_len(1).map(&work).collect()))
}

/// A thread's panic is passed on when it is joined; the others go on until then.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Waits for a thread, and passes on its panic.
pub fn join<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| resume_unwind(panic))
}
