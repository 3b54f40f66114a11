//! Our end of the filter: takes each stopped call, and lets it go on when its time has come.

use std::collections::{BTreeSet, HashMap};
use std::io::{IoSliceMut, PipeReader};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags};
use rustix::time::{ClockId, clock_gettime};
use syscalls::Sysno;

use super::{Call, Observer};

/// From Linux 6.6: the caller and we take turns on one core, which makes a stop far cheaper.
const SYNC_WAKE_UP: u64 = 1;

pub(super) struct Listener(OwnedFd);

enum Woken {
    Readable,
    Nothing,
    Over,
}

fn wait(source: impl AsFd, stopped: &PipeReader, most: Option<Duration>) -> Woken {
    let mut both = [
        PollFd::new(&source, PollFlags::IN),
        PollFd::new(stopped, PollFlags::IN),
    ];
    let most = most.and_then(|time| time.try_into().ok());
    // An interrupted wait has no events.
    let _ = poll(&mut both, most.as_ref());
    match both.map(|one| one.revents()) {
        [_, stop] if !stop.is_empty() => Woken::Over,
        [own, _] if own.contains(PollFlags::IN) => Woken::Readable,
        [own, _] if own.is_empty() => Woken::Nothing,
        _ => Woken::Over,
    }
}

/// Waits until it is, or all is over.
pub(super) fn is_readable(source: impl AsFd, stopped: &PipeReader) -> bool {
    loop {
        match wait(&source, stopped, None) {
            Woken::Readable => return true,
            Woken::Nothing => {}
            Woken::Over => return false,
        }
    }
}

fn process_of(thread: u32) -> Option<u32> {
    let status = std::fs::read_to_string(format!("/proc/{thread}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("Tgid:"))?;
    line.trim().parse().ok()
}

impl Listener {
    /// `None` if the command never started.
    pub fn receive(channel: &UnixStream, stopped: &PipeReader) -> Option<Self> {
        is_readable(channel, stopped).then_some(())?;
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut extra = RecvAncillaryBuffer::new(&mut space);
        let mut byte = [0];
        let bytes = &mut [IoSliceMut::new(&mut byte)];
        rustix::net::recvmsg(channel, bytes, &mut extra, RecvFlags::CMSG_CLOEXEC).ok()?;
        let RecvAncillaryMessage::ScmRights(mut descriptors) = extra.drain().next()? else {
            return None;
        };
        descriptors.next().map(Self)
    }

    pub fn serve(&self, stopped: &PipeReader, observer: &mut impl Observer) {
        let own = self.0.as_raw_fd();
        // SAFETY: this request takes a number, and touches no memory.
        unsafe { libc::ioctl(own, libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS, SYNC_WAKE_UP) };
        let mut held: BTreeSet<(Instant, u64)> = BTreeSet::new();
        let mut processes = HashMap::new();
        loop {
            let now = Instant::now();
            while let Some(&(_, id)) = held.first().filter(|(until, _)| *until <= now) {
                held.pop_first();
                self.let_go(id);
            }
            let most = held.first().map(|(until, _)| *until - now);
            let (id, call) = match wait(&self.0, stopped, most) {
                Woken::Over => return,
                Woken::Nothing => continue,
                Woken::Readable => match self.take(&mut processes) {
                    Some(taken) => taken,
                    None => continue,
                },
            };
            match observer.see(&call) {
                Duration::ZERO => self.let_go(id),
                pause => drop(held.insert((Instant::now() + pause, id))),
            }
        }
    }

    /// `None` if the caller has died meanwhile. `processes` keeps that of each thread.
    fn take(&self, processes: &mut HashMap<u32, u32>) -> Option<(u64, Call)> {
        // SAFETY: the request wants a zeroed `seccomp_notif`, which it fills in.
        let taken = unsafe {
            let mut taken: libc::seccomp_notif = std::mem::zeroed();
            let request = libc::SECCOMP_IOCTL_NOTIF_RECV;
            (libc::ioctl(self.0.as_raw_fd(), request, &raw mut taken) == 0).then_some(taken)?
        };
        let now = clock_gettime(ClockId::Monotonic);
        let process = || process_of(taken.pid).unwrap_or(taken.pid);
        let call = Call {
            time: now.tv_sec * 1_000_000 + now.tv_nsec / 1000,
            thread: taken.pid,
            process: *processes.entry(taken.pid).or_insert_with(process),
            name: Sysno::new(taken.data.nr as usize).map_or("unknown", |call| call.name()),
            arguments: taken.data.args,
        };
        Some((taken.id, call))
    }

    fn let_go(&self, id: u64) {
        let answer = libc::seccomp_notif_resp {
            id,
            val: 0,
            error: 0,
            flags: libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
        };
        let request = libc::SECCOMP_IOCTL_NOTIF_SEND;
        // SAFETY: the request only reads `answer`. It fails if the caller has died.
        unsafe { libc::ioctl(self.0.as_raw_fd(), request, &raw const answer) };
    }
}
