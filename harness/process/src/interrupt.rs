//! Ctrl-C, SIGTERM and SIGHUP.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use super::{INTERRUPTED, child, detached, scratch};

/// How long a run that finishes cleanly is waited for.
const GRACE: Duration = Duration::from_secs(10);

/// One Ctrl-C can arrive several times: from the terminal, and from `npx` and each wrapper that
/// passes it on. Only a signal that comes later than this is the user's second.
const ECHO: Duration = Duration::from_secs(1);

static CLEAN_FINISHERS: AtomicUsize = AtomicUsize::new(0);

/// From now on a signal kills every child, removes every [`Scratch`](super::Scratch) and exits.
pub fn handle_interrupts() {
    let mut first: Option<Instant> = None;
    let on_signal = move || {
        let is_repeat = INTERRUPTED.swap(true, SeqCst);
        if is_repeat && first.is_some_and(|first| first.elapsed() < ECHO) {
            return;
        }
        first = Some(Instant::now());
        child::kill_all();
        detached::kill_all();
        if is_repeat || CLEAN_FINISHERS.load(SeqCst) == 0 {
            leave();
        }
        thread::spawn(|| {
            thread::sleep(GRACE);
            leave();
        });
    };
    // This fails only if the program has a handler already, which is then left in charge.
    keeping_nohup(|| drop(ctrlc::set_handler(on_signal)));
}

/// `nohup` starts a command with SIGHUP ignored, which `install` must not undo.
#[cfg(unix)]
fn keeping_nohup(install: impl FnOnce()) {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    let was_ignored = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    };
    install();
    if was_ignored {
        // SAFETY: ignoring a signal runs no code of ours.
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    }
}

#[cfg(not(unix))]
fn keeping_nohup(install: impl FnOnce()) {
    install();
}

fn leave() -> ! {
    let _no_new_folders = scratch::remove_all();
    std::process::exit(crate::EXIT_CODE_OF_AN_INTERRUPT.into())
}

/// While one of these lives, the first signal does not exit: its holder polls [`interrupted`](super::interrupted),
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
