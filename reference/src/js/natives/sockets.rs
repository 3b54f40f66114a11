//! `host.sockets`: the system calls of a socket, and what it tells the loop. The first argument is
//! always the handle's id. A call that fails gives libuv's name for the error.

use std::net::{IpAddr, SocketAddr};

use rquickjs::{Result, TypedArray};

use super::doubts::emit_doubt;
use super::{Body, Native, Reply};
use crate::event_loop::{Effect, Id, SocketEffect};
use crate::js::Event;
use crate::js::services::Data;
use crate::js::sockets::{Address, Failure, Kernel, READ_BYTES, code_of};

pub(super) const SOCKETS: &[(&str, Body)] = &[
    ("accept", accept),
    ("address", address),
    ("areChecked", |n| {
        n.give(n.host.script().profile.has_lists())
    }),
    ("bind", bind),
    ("close", close),
    ("connect", connect),
    ("listen", listen),
    ("read", read),
    ("ref", |n| tell(n, SocketEffect::Ref(n.flag(1)))),
    ("setNoDelay", |n| {
        system(n, |kernel, id| kernel.set_no_delay(id, n.flag(1)))?;
        n.give(())
    }),
    ("setReading", |n| tell(n, SocketEffect::Reading(n.flag(1)))),
    ("shutdown", |n| {
        system(n, |kernel, id| kernel.shutdown(id))?;
        n.give(())
    }),
    ("shutdownWaits", |n| tell(n, SocketEffect::Shutdown)),
    ("connectWaits", |n| {
        let has_failed = n.flag(1);
        tell(n, SocketEffect::Connect { has_failed })
    }),
    ("takeError", |n| {
        n.give(code(n, system(n, |kernel, id| kernel.take_error(id))?)?)
    }),
    ("write", write),
    ("writeEnded", |n| tell(n, SocketEffect::WriteEnded)),
    ("writeWaits", |n| tell(n, SocketEffect::WriteWaits)),
];

fn tell<'js>(n: &Native<'_, 'js>, effect: SocketEffect) -> Reply<'js> {
    n.emit(Event::Loop(Effect::Socket(n.arg(0)?, effect)))
}

/// Makes a system call, and passes on what it changed.
fn system<T>(n: &Native<'_, '_>, call: impl FnOnce(&mut dyn Kernel, Id) -> T) -> Result<T> {
    let id = n.arg(0)?;
    let mut state = n.host.state.borrow_mut();
    let result = call(&mut *state.kernel, id);
    let news = state.kernel.take_news();
    for (id, change) in news.changes {
        let effect = SocketEffect::Descriptor(change);
        state.emit(Event::Loop(Effect::Socket(id, effect)));
    }
    drop(state);
    if let Some((excuse, what)) = news.doubt {
        emit_doubt(n, excuse, what.to_owned());
    }
    Ok(result)
}

fn code(
    n: &Native<'_, '_>,
    result: std::result::Result<(), Failure>,
) -> Result<Option<&'static str>> {
    match result {
        Ok(()) => Ok(None),
        Err(Failure::Unsupported(what)) => Err(n.unsupported(what.to_owned())),
        Err(Failure::System(error)) => match code_of(&error) {
            None => Err(n.unsupported(format!("a socket that fails with \"{error}\""))),
            code => Ok(code),
        },
    }
}

/// The second and third arguments: an IP address and a port, or a path and nothing.
fn address_from(n: &Native<'_, '_>) -> Result<Address> {
    let (name, Some(port)) = (n.text(1)?, n.arg::<Option<u16>>(2)?) else {
        return Ok(Address::Path(path_from(n, n.text(1)?)));
    };
    let is_local = |ip: &IpAddr| ip.is_loopback() || ip.is_unspecified();
    let ip = name.parse().ok().filter(is_local);
    let ip =
        ip.ok_or_else(|| n.unsupported(format!("a socket at {name}, which is not loopback")))?;
    Ok(Address::Ip(SocketAddr::new(ip, port)))
}

/// A real socket's path is relative to the program's folder, which need not be this process's.
/// Paths are short of room, so it is added only if it must be.
fn path_from(n: &Native<'_, '_>, name: String) -> String {
    let folder = &n.host.script().program.cwd;
    let is_real = n.host.state.borrow_mut().clock().is_none();
    if !is_real || name.starts_with('\0') || std::env::current_dir().is_ok_and(|own| own == *folder)
    {
        return name;
    }
    folder.join(name).to_string_lossy().into_owned()
}

fn listen<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let (at, backlog) = (address_from(n)?, n.arg(3)?);
    match code(
        n,
        system(n, |kernel, id| kernel.listen(id, &at, backlog, n.flag(4)))?,
    )? {
        None => tell(n, SocketEffect::Listen),
        failure => n.give(failure),
    }
}

fn bind<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let Address::Ip(from) = address_from(n)? else {
        return Err(n.unsupported("connecting from a path".to_owned()));
    };
    n.give(code(n, system(n, |kernel, id| kernel.bind(id, from))?)?)
}

fn connect<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let to = address_from(n)?;
    n.give(code(n, system(n, |kernel, id| kernel.connect(id, &to))?)?)
}

fn accept<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let accepted = n.arg(1)?;
    let failure = code(n, system(n, |kernel, id| kernel.accept(id, accepted))?)?;
    if failure.is_some() {
        tell(n, SocketEffect::FoundNothing)?;
    }
    n.give(failure)
}

fn read<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let (writes, room) = (n.arg(1)?, n.arg::<Option<usize>>(2)?.unwrap_or(READ_BYTES));
    match system(n, |kernel, id| kernel.read(id, room, writes))? {
        Ok(bytes) => {
            if bytes.len() == room {
                tell(n, SocketEffect::FoundPlenty)?;
            }
            n.give(Data::Bytes(bytes))
        }
        Err(failure) => {
            let failure = code(n, Err(failure))?;
            if failure == Some("EAGAIN") {
                tell(n, SocketEffect::FoundNothing)?;
            }
            n.give(failure)
        }
    }
}

fn write<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let array: TypedArray<u8> = n.arg(1)?;
    let written = system(n, |kernel, id| {
        // SAFETY: the bytes belong to QuickJS, and no JavaScript runs while the kernel has them.
        kernel.write(id, unsafe { array.as_bytes() }.unwrap_or_default())
    })?;
    match written {
        Ok(count) => n.give(Data::Number(count as f64)),
        Err(failure) => n.give(code(n, Err(failure))?),
    }
}

fn close<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    system(n, |kernel, id| kernel.close(id, n.flag(2)))?;
    let has_callback = n.flag(1);
    tell(n, SocketEffect::Close { has_callback })
}

fn address<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let found = system(n, |kernel, id| kernel.address(id, n.flag(1)))?;
    n.give(found.map(|address| {
        let family = if address.is_ipv6() { "IPv6" } else { "IPv4" };
        Data::Record(vec![
            ("address", Data::Text(address.ip().to_string())),
            ("family", Data::Text(family.to_owned())),
            ("port", Data::Number(address.port().into())),
        ])
    }))
}
