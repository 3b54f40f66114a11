//! A child process in a process group of its own, or on Windows in a job.

use std::collections::BTreeSet;
use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::{LazyLock, Mutex, mpsc};
use std::thread;

#[cfg(windows)]
use super::jobs as system;
use super::{interrupted, lock, reaper};
use crate::{Error, Result};

static GROUPS: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());

/// Its whole group is killed when it ends, when this is dropped, and on Ctrl-C.
#[derive(Debug)]
pub struct Child {
    process: std::process::Child,
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<ChildStdout>,
    pub stderr: Option<ChildStderr>,
}

impl Child {
    pub fn spawn(mut command: Command) -> Result<Self> {
        let starting = format!("start {}", command.get_program().display());
        system::isolate(&mut command);
        // Held across the start, so that an interrupt sees every child that there is.
        let mut groups = lock(&GROUPS);
        if interrupted() {
            return Err(Error::Interrupted);
        }
        let mut process = spawn_from_lasting_thread(command).map_err(Error::io(starting))?;
        #[cfg(windows)]
        system::adopt(&process);
        groups.insert(process.id());
        reaper::tell(&groups);
        Ok(Self {
            stdin: process.stdin.take(),
            stdout: process.stdout.take(),
            stderr: process.stderr.take(),
            process,
        })
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// Its status, if it has ended.
    pub fn try_wait(&mut self) -> Result<Option<ExitStatus>> {
        let status = self.process.try_wait();
        let status = status.map_err(Error::io("wait for a child process"))?;
        if status.is_some() {
            self.kill();
        }
        Ok(status)
    }

    /// Kills it and all that it started, and waits until it is gone.
    pub fn kill(&mut self) {
        let mut groups = lock(&GROUPS);
        if groups.remove(&self.id()) {
            system::kill_group(self.id());
            reaper::tell(&groups);
        }
        drop(groups);
        // These fail only if it is gone already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}

pub(super) use system::{kill_group, kill_process};

pub(super) fn kill_all() {
    lock(&GROUPS).iter().copied().for_each(system::kill_group);
}

/// Linux sends the parent-death signal when the *thread* that started a child ends.
fn spawn_from_lasting_thread(command: Command) -> io::Result<std::process::Child> {
    type Request = (Command, mpsc::Sender<io::Result<std::process::Child>>);
    static SPAWNER: LazyLock<mpsc::Sender<Request>> = LazyLock::new(|| {
        let (sender, requests) = mpsc::channel::<Request>();
        thread::spawn(move || {
            for (mut command, reply) in requests {
                let child = command.spawn();
                // It holds the child's ends of any pipes.
                drop(command);
                let _ = reply.send(child);
            }
        });
        sender
    });
    let (reply, answer) = mpsc::channel();
    let _ = SPAWNER.send((command, reply));
    answer.recv().map_err(io::Error::other)?
}

#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    pub fn isolate(command: &mut Command) {
        command.process_group(0);
        #[cfg(target_os = "linux")]
        if !crate::reaper::is_on_duty() {
            die_with_parent(command);
        }
    }

    #[cfg(target_os = "linux")]
    fn die_with_parent(command: &mut Command) {
        let parent = std::process::id();
        let ask_kernel = move || {
            // SAFETY: `prctl` with these arguments touches no memory.
            unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) };
            if std::os::unix::process::parent_id() == parent {
                Ok(())
            } else {
                Err(std::io::ErrorKind::Interrupted.into())
            }
        };
        // SAFETY: the closure makes two system calls, and neither locks nor allocates.
        unsafe { command.pre_exec(ask_kernel) };
    }

    pub fn kill_process(process: u32) {
        // SAFETY: `kill` touches no memory.
        unsafe { libc::kill(process as libc::pid_t, libc::SIGKILL) };
    }

    pub fn kill_group(leader: u32) {
        // SAFETY: `killpg` touches no memory.
        unsafe { libc::killpg(leader as libc::pid_t, libc::SIGKILL) };
    }
}
