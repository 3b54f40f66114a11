//! The natives that reach the services, on the main thread or through the pool.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, OnceLock};

use loop_litmus_data::Excuse;
use rquickjs::{Result, TypedArray, Value};
use rustc_hash::FxBuildHasher;

use super::{Native, Reply, doubts};
use crate::event_loop::{Effect, Id};
use crate::js::Event;
use crate::js::convert::to_data;
use crate::world::{Job, Work};

pub(super) fn call<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let (name, args) = (
        n.text(0)?,
        n.args[1..].iter().map(to_data).collect::<Result<_>>()?,
    );
    let reply = n
        .host
        .off_the_clock(|| n.host.state.borrow_mut().services.call(&name, args));
    n.give(reply.map_err(|what| n.unsupported(what))?)
}

pub(super) fn start_job<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let (id, name): (Id, _) = (n.arg(0)?, n.text(1)?);
    let args = n
        .arg::<Vec<Value>>(2)?
        .iter()
        .map(to_data)
        .collect::<Result<_>>()?;
    let task = n.host.state.borrow_mut().services.prepare(id, &name, args);
    let task = task.map_err(|what| n.unsupported(what))?;
    if n.host.state.borrow().indirect_chains.may_be_overtaken() {
        let what = "the order in the pool of a job that work left by a throw submits, \
            and of the next job of `fs.promises` or `zlib`";
        doubts::emit_doubt(n, Excuse::ResultAmongLeftovers, what.to_owned());
    }
    let slot = Arc::new(OnceLock::new());
    let mut state = n.host.state.borrow_mut();
    state.replies.insert(id, Arc::clone(&slot));
    let work = Mutex::new(Some(task.work));
    let run = move || {
        let Some(work) = work.lock().ok().and_then(|mut work| work.take()) else {
            return 1;
        };
        let reply = work();
        slot.get_or_init(|| reply.data);
        reply.jobs
    };
    let work = if state.clock().is_some() {
        Work::Done {
            jobs: n.host.off_the_clock(run),
        }
    } else {
        Work::Run(Arc::new(run))
    };
    if n.flag(3) && matches!(work, Work::Done { jobs: 2.. }) {
        state.indirect_chains.add(id);
    }
    if name.starts_with("crypto.") {
        state.emit(Event::CryptoJob);
    }
    state.emit(Event::Loop(Effect::Submit(Job {
        id,
        slow: task.slow,
        work,
    })));
    n.give(())
}

pub(super) fn reply_of<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let slot = n.host.state.borrow().replies.get(&n.arg(0)?).cloned();
    n.give(slot.and_then(|slot| slot.get().cloned()))
}

pub(super) fn fingerprint<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let array: TypedArray<u8> = n.arg(0)?;
    // SAFETY: the bytes belong to QuickJS, and no JavaScript runs while they are read.
    let hash = FxBuildHasher.hash_one(unsafe { array.as_bytes() });
    n.give(hash.to_string())
}
