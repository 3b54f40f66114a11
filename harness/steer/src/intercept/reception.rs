//! Takes the listeners of processes that install the filter themselves (`policy/hunt/shaken.c`).

use std::io::PipeWriter;
use std::path::Path;
use std::thread::JoinHandle;

use super::{Calls, Observer};

/// Must outlive those processes: afterwards a call that would be stopped fails.
#[derive(Debug)]
pub struct Reception<O> {
    /// The threads end when this is closed.
    stop: PipeWriter,
    thread: JoinHandle<Vec<O>>,
}

impl<O: Observer> Reception<O> {
    /// Each process that comes, with its descendants, gets an observer of its own. None where the
    /// system forbids it, which such a process finds out for itself.
    #[cfg(target_os = "linux")]
    pub fn open(
        folder: &Path,
        calls: Calls,
        observer: impl Fn() -> O + Send + 'static,
    ) -> Option<Self> {
        use std::os::fd::AsRawFd;
        use std::os::unix::net::UnixListener;

        use super::listener::{Listener, is_readable};

        let filter = super::filter::as_bytes(calls, super::filter::usable_flags().ok()?);
        // The folder's own path may be too long for a socket's.
        let opened = std::fs::File::open(folder).ok()?;
        let door = UnixListener::bind(format!("/proc/self/fd/{}/reception", opened.as_raw_fd()));
        let (door, (stopped, stop)) = (door.ok()?, std::io::pipe().ok()?);
        let receive = move || {
            std::thread::scope(|scope| {
                let mut threads = Vec::new();
                while is_readable(&door, &stopped) {
                    let Ok((channel, _)) = door.accept() else {
                        break;
                    };
                    let (mut observer, stopped) = (observer(), &stopped);
                    threads.push(scope.spawn(move || {
                        if let Some(listener) = Listener::receive(&channel, stopped) {
                            listener.serve(stopped, &mut observer);
                        }
                        observer
                    }));
                }
                let ends = threads.into_iter().map(|thread| thread.join());
                ends.map(super::or_resume_panic).collect()
            })
        };
        let thread = std::thread::Builder::new().spawn(receive).ok()?;
        std::fs::write(folder.join("filter"), filter).ok()?;
        Some(Self { stop, thread })
    }

    #[cfg(not(target_os = "linux"))]
    pub fn open(_: &Path, _: Calls, _: impl Fn() -> O) -> Option<Self> {
        None
    }

    pub fn finish(self) -> Vec<O> {
        drop(self.stop);
        super::or_resume_panic(self.thread.join())
    }
}
