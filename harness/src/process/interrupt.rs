//! Ctrl-C and SIGTERM.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use super::{child, scratch};
use crate::exit::Exit;

/// How long a run that finishes cleanly is waited for.
const GRACE: Duration = Duration::from_secs(10);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static CLEAN_FINISHERS: AtomicUsize = AtomicUsize::new(0);

/// Whether the user asked to stop. From then on every child is dead and no new one starts, so
/// test this before taking a child's death for a crash.
pub fn interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// From now on a signal kills every child, removes every [`Scratch`](super::Scratch) and exits.
pub fn handle_interrupts() {
    // This fails only if the program has a handler already, which is then left in charge.
    let _ = ctrlc::set_handler(|| {
        let is_repeat = INTERRUPTED.swap(true, SeqCst);
        child::kill_all();
        if is_repeat || CLEAN_FINISHERS.load(SeqCst) == 0 {
            leave();
        }
        thread::spawn(|| {
            thread::sleep(GRACE);
            leave();
        });
    });
}

fn leave() -> ! {
    let _no_new_folders = scratch::remove_all();
    std::process::exit(Exit::Interrupted.code().into())
}

/// While one of these lives, the first signal does not exit: its holder polls [`interrupted`],
/// saves its work and returns.
#[derive(Debug)]
#[must_use]
pub struct FinishCleanly(());

impl FinishCleanly {
    pub fn begin() -> Self {
        CLEAN_FINISHERS.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for FinishCleanly {
    fn drop(&mut self) {
        CLEAN_FINISHERS.fetch_sub(1, SeqCst);
    }
}
