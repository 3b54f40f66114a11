//! Every child process and temporary folder is made here, so that none outlives the harness.

mod attend;
mod capture;
mod child;
mod detached;
mod environment;
mod interrupt;
mod janitor;
#[cfg(windows)]
mod jobs;
mod private;
mod reaper;
mod scratch;

pub use attend::{Output, attend};
pub use capture::{
    Captured, MAX_OUTPUT_BYTES, capture, check_output_size, ending_of, standard_input,
};
pub use child::Child;
pub use detached::{Detached, Heirs};
pub use environment::environment;
pub use interrupt::{FinishCleanly, handle_interrupts};
pub use loop_litmus_data::{Error, Result};
pub use reaper::expect_many_children;
pub use scratch::{Scratch, ScratchFile};

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What a shell would say of a process that a signal ended, without the signal's number.
pub const EXIT_CODE_OF_A_CRASH: i32 = 128;

pub const EXIT_CODE_OF_AN_INTERRUPT: u8 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Whether the user asked to stop. From then on every child is dead and no new one starts, so
/// test this before taking a child's death for a crash.
pub fn interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// Cleaning up matters most after another thread has panicked.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
