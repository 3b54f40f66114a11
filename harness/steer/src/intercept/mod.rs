//! Stops a command's threads at their system calls, from outside and with no privilege.
//!
//! A call is only ever held and then let go on, unchanged. All descendants inherit this.

mod call;
#[cfg(target_os = "linux")]
mod filter;
#[cfg(target_os = "linux")]
mod listener;
mod reception;

use std::process::Command;
use std::thread::JoinHandle;
use std::time::Duration;

use loop_litmus_process::{Error, Result};

pub use call::{Call, Target};
pub use reception::Reception;

/// Which calls are stopped, by name. A name that this architecture lacks is passed over.
#[derive(Clone, Copy, Debug)]
pub enum Calls<'a> {
    Only(&'a [&'a str]),
    AllBut(&'a [&'a str]),
}

/// Sees each stopped call, in the order in which they were made.
pub trait Observer: Send + 'static {
    /// How long the calling thread is held.
    fn see(&mut self, call: &Call) -> Duration;
}

/// Must outlive the command: afterwards a call that would be stopped fails.
#[derive(Debug)]
pub struct Interception<O> {
    /// The thread ends when this is closed.
    stop: std::io::PipeWriter,
    thread: JoinHandle<O>,
}

impl<O: Observer> Interception<O> {
    /// Takes effect when `command` is started.
    #[cfg(target_os = "linux")]
    pub fn of(command: &mut Command, calls: Calls, mut observer: O) -> Result<Self> {
        let start = || {
            let flags = filter::usable_flags()?;
            let (stopped, stop) = std::io::pipe()?;
            let channel = filter::install_in(command, calls, flags)?;
            let listen = move || {
                if let Some(listener) = listener::Listener::receive(&channel, &stopped) {
                    listener.serve(&stopped, &mut observer);
                }
                observer
            };
            let thread = std::thread::Builder::new().spawn(listen)?;
            Ok(Self { stop, thread })
        };
        start().map_err(Error::io(
            "stop a program at its system calls, which takes seccomp notifications (Linux 5.5) \
             that a container or an emulator may forbid",
        ))
    }

    #[cfg(not(target_os = "linux"))]
    pub fn of(_: &mut Command, _: Calls, _: O) -> Result<Self> {
        Err(Error::message(
            "only Linux can stop a program at its system calls",
        ))
    }

    /// Gives the observer back, once the command has ended.
    pub fn finish(self) -> O {
        drop(self.stop);
        or_resume_panic(self.thread.join())
    }
}

fn or_resume_panic<T>(ending: std::thread::Result<T>) -> T {
    ending.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
