//! Runs many programs in one process of Node, Bun or Deno.

mod driver;

use loop_litmus_data::{Ending, Observation, Order, Streams};
use loop_litmus_generator::{Module, Script};
use loop_litmus_steer::{self as steer, Library};

use super::deadline::Deadline;
use crate::error::Result;
use crate::runtime::{External, Family, Kind, Runtime, Style};
use driver::{Driver, Entry, Reply, Request};

/// A process is replaced after this many, so that nothing in it can grow without bound.
const PROGRAMS_A_PROCESS: usize = 20_000;

/// Older Nodes read a file 8 KiB at a time, and the driver stands a small file in for a program's.
const ONE_READ: usize = 8 << 10;

/// A runtime's process, started when it is first needed and again whenever it is lost.
pub struct Warm<'a> {
    runtime: &'a Runtime,
    library: Option<&'a Library>,
    driver: Option<Driver>,
    served: usize,
    deadline: Deadline,
}

impl<'a> Warm<'a> {
    pub fn new(runtime: &'a Runtime) -> Self {
        Self {
            runtime,
            library: None,
            driver: None,
            served: 0,
            deadline: Deadline::default(),
        }
    }

    pub(super) fn until(self, deadline: Deadline) -> Self {
        Self { deadline, ..self }
    }

    /// A process that can [`follow`](Self::follow) schedules.
    pub fn steered(runtime: &'a Runtime, library: &'a Library) -> Self {
        Self {
            library: Some(library),
            ..Self::new(runtime)
        }
    }

    pub fn can_run(runtime: &Runtime) -> bool {
        binary(runtime).is_some()
    }

    /// Whether the program meets what it would in a new process, and leaves nothing for the next.
    pub fn is_safe(runtime: &Runtime, script: &Script) -> bool {
        let footprint = script.footprint();
        // The immediate that keeps an empty loop from ending can be seen by these two alone.
        let sees_keep_alive = !footprint.starts_the_loop && (footprint.unrefs || footprint.throws);
        Self::can_run(runtime)
            && entry(runtime, script).is_some()
            && !(footprint.touches_exit || footprint.hides_a_timer || sees_keep_alive)
            && !(footprint.leaves_a_socket || script.has_apis())
            && !(footprint.throws && runtime.identity.family == Family::Deno)
            && !(footprint.reads_its_file && script.to_string().len() >= ONE_READ)
    }

    /// What each program printed, or `None` for one that ended, hung or spoiled the process.
    pub fn observe(&mut self, scripts: &[&Script]) -> Result<Vec<Option<Observation>>> {
        let requests: Vec<Request> = scripts.iter().map(|script| self.request(script)).collect();
        self.run(&requests)
    }

    /// [`observe`](Self::observe), with a run for each order, under its schedule. A program is
    /// compiled once.
    pub fn follow(&mut self, runs: &[(&Script, &[Order])]) -> Result<Vec<Option<Observation>>> {
        let mut requests = Vec::new();
        for (script, orders) in runs {
            let request = self.request(script);
            requests.extend(orders.iter().map(|order| Request {
                steps: steer::steps(&order.schedule),
                ..request.clone()
            }));
        }
        self.run(&requests)
    }

    fn run(&mut self, requests: &[Request]) -> Result<Vec<Option<Observation>>> {
        let replies = match self.exchange(requests)? {
            Some(replies) => replies,
            None if requests.len() == 1 => vec![None],
            // Nothing tells which program it was, so each goes alone.
            None => (requests.chunks(1))
                .map(|request| {
                    Ok(self
                        .exchange(request)?
                        .and_then(|mut replies| replies.pop()?))
                })
                .collect::<Result<_>>()?,
        };
        // A steered program skips its busy-waits, so its time would convict it.
        let is_timed = !self.runtime.virtual_time && self.library.is_none();
        let observation = |reply: Reply| Observation {
            elapsed_ms: is_timed.then_some(reply.ms),
            ..Observation::from_text(&reply.text, Ending::Exited(0), Streams::Stdout)
        };
        Ok(replies
            .into_iter()
            .map(|reply| reply.map(observation))
            .collect())
    }

    fn request(&self, script: &Script) -> Request {
        let footprint = script.footprint();
        Request {
            body: script.source().body.into(),
            entry: entry(self.runtime, script).unwrap_or(Entry::Script),
            keep_alive: !footprint.starts_the_loop,
            unrefs: footprint.unrefs,
            throws: footprint.throws,
            steps: Vec::new(),
        }
    }

    fn exchange(&mut self, requests: &[Request]) -> Result<Option<Vec<Option<Reply>>>> {
        let kept = self
            .driver
            .take()
            .filter(|_| self.served < PROGRAMS_A_PROCESS);
        let mut driver = match (kept, binary(self.runtime)) {
            (Some(driver), _) => driver,
            (None, Some(binary)) => {
                self.served = 0;
                Driver::start(binary, self.library)?
            }
            (None, None) => return Ok(None),
        };
        self.served += requests.chunk_by(Request::is_of_same_program).count();
        let replies = driver.exchange(requests, self.deadline)?;
        self.driver = replies.is_some().then_some(driver);
        Ok(replies)
    }
}

/// A `cmd:` line may be an adapter that runs a file in some way of its own, so it stays cold.
fn binary(runtime: &Runtime) -> Option<&External> {
    let Kind::External(external) = &runtime.kind else {
        return None;
    };
    let is_known = matches!(
        external.style,
        Style::Binary(Family::Node | Family::Bun | Family::Deno)
    );
    is_known.then_some(external)
}

/// Where in its loop the runtime runs the program's body, if the driver can do the same.
fn entry(runtime: &Runtime, script: &Script) -> Option<Entry> {
    let identity = &runtime.identity;
    let node = identity.profile().map(|(profile, _)| profile.node);
    let is_script = || !script.needs().contains("top-level-await");
    match (script.module(), identity.family) {
        (Module::CommonJs, _) => Some(Entry::Script),
        (Module::EsModule, Family::Node) if node?.module_runs_in_poll => Some(Entry::Poll),
        (Module::EsModule, Family::Node) if node?.module_without_await_is_script && is_script() => {
            Some(Entry::Script)
        }
        (Module::EsModule, Family::Node | Family::Bun) => Some(Entry::Microtask),
        _ => None,
    }
}
