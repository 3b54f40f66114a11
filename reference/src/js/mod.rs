//! The JavaScript engine, and what it offers to programs.
//!
//! The APIs themselves are JavaScript, in this crate's `js` folder. They reach Rust through
//! `host`, which `js/host/host.d.ts` describes.

mod care;
mod clock;
mod compiler;
mod convert;
mod event;
mod execution;
mod host;
mod indirect_chains;
mod microtasks;
mod modules;
mod natives;
mod realm;
mod runner;
mod script;
mod services;
mod sockets;
mod source;

pub(crate) use care::Care;
pub(crate) use event::{Burst, CallEnd, Doubt, Event, Label, Print, TraceEvent};
pub(crate) use execution::{Execution, Variant};
pub(crate) use script::Script;
pub(crate) use source::Source;

/// How deep JavaScript may recurse: somewhat deeper than V8 does by default.
const JS_STACK_BYTES: usize = 12 << 20;

/// Runs `work` with enough stack for the engine, whatever the thread has.
pub(crate) fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(JS_STACK_BYTES + (2 << 20), 2 * JS_STACK_BYTES, work)
}
