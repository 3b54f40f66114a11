//! The seccomp filter, which a child installs in itself and whose listener it sends back.

use std::io::{self, IoSlice};
use std::mem::{MaybeUninit, offset_of};
use std::os::fd::{AsFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::LazyLock;

use libc::{SECCOMP_RET_ALLOW, SECCOMP_RET_USER_NOTIF, c_ulong, seccomp_data, sock_filter};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags};
use syscalls::Sysno;

use super::Calls;

/// These mean nothing to a Unix socket, and mark the call that hands the listener over.
const HANDOVER: SendFlags = SendFlags::DONTROUTE.union(SendFlags::CONFIRM);

/// The flags with which this kernel gives a listener, found by trying on a thread that then ends.
pub(super) fn usable_flags() -> io::Result<c_ulong> {
    static TRIED: LazyLock<Result<c_ulong, i32>> = LazyLock::new(|| {
        let plain = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
        // From Linux 5.19, no signal interrupts a call that is held.
        let best = plain | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
        let with = |flags| install(&[give(SECCOMP_RET_ALLOW)], flags).map(|_| flags);
        let trial = std::thread::spawn(move || with(best).or_else(|_| with(plain)));
        let tried = trial.join().map_err(|_| libc::EINVAL)?;
        tried.map_err(|error| error.raw_os_error().unwrap_or(libc::EINVAL))
    });
    TRIED.map_err(io::Error::from_raw_os_error)
}

/// Gives the socket on which the listener will arrive.
pub(super) fn install_in(
    command: &mut Command,
    calls: Calls,
    flags: c_ulong,
) -> io::Result<UnixStream> {
    let (ours, theirs) = UnixStream::pair()?;
    let program = program(calls);
    let in_child = move || {
        let listener = install(&program, flags)?;
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut extra = SendAncillaryBuffer::new(&mut space);
        let descriptors = [listener.as_fd()];
        extra.push(SendAncillaryMessage::ScmRights(&descriptors));
        let bytes = [IoSlice::new(b"l")];
        rustix::net::sendmsg(&theirs, &bytes, &mut extra, HANDOVER)?;
        Ok(())
    };
    // SAFETY: the closure makes only system calls, and neither locks nor allocates.
    unsafe { command.pre_exec(in_child) };
    Ok(ours)
}

fn install(program: &[sock_filter], flags: c_ulong) -> io::Result<OwnedFd> {
    rustix::thread::set_no_new_privs(true)?;
    let program = libc::sock_fprog {
        len: program.len() as u16,
        filter: program.as_ptr().cast_mut(),
    };
    let mode = libc::SECCOMP_SET_MODE_FILTER;
    // SAFETY: the kernel only reads `program`, and the result is a new descriptor of our own.
    unsafe {
        match libc::syscall(libc::SYS_seccomp, mode, flags, &raw const program) {
            -1 => Err(io::Error::last_os_error()),
            listener => Ok(OwnedFd::from_raw_fd(listener as i32)),
        }
    }
}

/// For a process that installs it by itself: the flags, and then the program.
pub(super) fn as_bytes(calls: Calls, flags: c_ulong) -> Vec<u8> {
    let mut bytes = flags.to_ne_bytes().to_vec();
    for step in program(calls) {
        bytes.extend(step.code.to_ne_bytes());
        bytes.extend([step.jt, step.jf]);
        bytes.extend(step.k.to_ne_bytes());
    }
    bytes
}

fn program(calls: Calls) -> Vec<sock_filter> {
    let (names, if_listed, otherwise) = match calls {
        Calls::Only(names) => (names, SECCOMP_RET_USER_NOTIF, SECCOMP_RET_ALLOW),
        Calls::AllBut(names) => (names, SECCOMP_RET_ALLOW, SECCOMP_RET_USER_NOTIF),
    };
    let number = load(offset_of!(seccomp_data, nr));
    // Nobody can answer the call that hands the listener over.
    let mut program = vec![
        number,
        skip_unless(Sysno::sendmsg.id() as u32, 3),
        load(offset_of!(seccomp_data, args) + 2 * size_of::<u64>()),
        skip_unless(HANDOVER.bits(), 1),
        give(SECCOMP_RET_ALLOW),
        number,
    ];
    for call in names.iter().filter_map(|name| name.parse::<Sysno>().ok()) {
        program.extend([skip_unless(call.id() as u32, 1), give(if_listed)]);
    }
    program.push(give(otherwise));
    program
}

fn instruction(code: u32, k: u32, jf: u8) -> sock_filter {
    let code = code as u16;
    sock_filter { code, jt: 0, jf, k }
}

fn load(offset: usize) -> sock_filter {
    instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, offset as u32, 0)
}

fn skip_unless(value: u32, count: u8) -> sock_filter {
    instruction(libc::BPF_JMP | libc::BPF_JEQ | libc::BPF_K, value, count)
}

fn give(action: u32) -> sock_filter {
    instruction(libc::BPF_RET | libc::BPF_K, action, 0)
}
