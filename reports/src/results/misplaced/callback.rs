//! Names the kind of callback that printed a line.

use std::collections::HashMap;

use loop_litmus_data::{Platform, Rule, Step, Trace};

use super::basics;

pub(super) const WRITE_CALLBACK: &str = "write callback";
pub(super) const SOCKET_ERROR: &str = "socket error";
pub(super) const SOCKET_CLOSE: &str = "socket close";
pub(super) const REJECTION_REPORT: &str = "rejection report";
/// The `uncaughtException` listener, when a rejection with no listener of its own calls it.
pub(super) const RAISED_REJECTION: &str = "raised rejection";
pub(super) const AFTER_FATAL_ERROR: &str = "callback after a fatal exception";
pub(super) const AFTER_FATAL_REJECTION: &str = "callback after a fatal rejection";

pub(super) const JOBS: [&str; 4] = [
    "fs callback",
    "crypto callback",
    "dns callback",
    "zlib callback",
];

/// What runs before the loop goes on, then the loop's everyday callbacks. A runtime is likelier to
/// have a later one wrong, and any other kind likelier still.
const IN_DRAIN: [&str; 3] = ["main script", "microtask", "tick"];
const IN_LOOP: [&str; 4] = ["immediate", "timer", "fs callback", "message"];

/// More words than this make a sentence, which is no name.
const MOST_WORDS: usize = 4;

/// How unusual a kind is. Of two callbacks that swap, the more unusual one is blamed.
pub(super) fn rarity(kind: &str) -> usize {
    let usual = IN_DRAIN.iter().chain(&IN_LOOP).position(|k| *k == kind);
    let is_rarest = [REJECTION_REPORT, RAISED_REJECTION, SOCKET_ERROR].contains(&kind);
    usual.unwrap_or(IN_DRAIN.len() + IN_LOOP.len() + usize::from(is_rarest))
}

/// Where a callback of an everyday kind runs. Which of them was overtaken is mostly chance.
pub(super) fn region(kind: &str) -> Option<&'static str> {
    let in_drain = IN_DRAIN.contains(&kind).then_some("the drain");
    in_drain.or(IN_LOOP.contains(&kind).then_some("the loop"))
}

/// The kind of callback behind each line of a legal run.
#[derive(Default)]
pub struct Printers {
    /// Whether they come from a trace of Node's loop, so that its rules apply to them.
    pub(in crate::results) are_nodes: bool,
    by_line: HashMap<String, String>,
    /// What to call a callback that the run did not live to see, if an error ended it.
    after_the_end: Option<&'static str>,
    /// The run, if the program queues all its callbacks itself.
    plain_run: Option<(Vec<Step>, Platform)>,
}

impl Printers {
    /// `source` is that of the entry file. A program `is_plain` if no API queues a tick or a promise
    /// job on its behalf, since nothing promises how many those are.
    pub fn of(trace: Trace, source: &str, platform: Platform, is_plain: bool) -> Self {
        let lines: Vec<&str> = source.lines().collect();
        let mut by_line = HashMap::new();
        // An I/O callback that prints nothing may hand its result on through the drain, and so
        // may the timer or immediate behind a promise.
        let mut carrier = None;
        for step in &trace.steps {
            let own = kind_of(step, &lines);
            if !matches!(step.queue, "ticks" | "microtasks") {
                let is_io = matches!(step.queue, "pool" | "pending" | "sockets" | "closing");
                let is_timer = matches!(step.queue, "timers" | "immediates");
                carrier = (is_io || is_timer).then(|| (own.clone(), is_io));
            }
            if step.printed.is_empty() {
                continue;
            }
            let carried = carrier
                .take()
                .filter(|(_, is_io)| *is_io || step.queue == "microtasks");
            let kind = carried.map_or(own, |(kind, _)| kind);
            for line in &step.printed {
                by_line.entry(line.clone()).or_insert_with(|| kind.clone());
            }
        }
        let after_the_end = (trace.steps.iter().rev().take(2))
            .filter(|_| trace.exit_code != 0)
            .find_map(|step| match step.label.as_str() {
                "uncaught exception" => Some(AFTER_FATAL_ERROR),
                "unhandledRejection event" => Some(AFTER_FATAL_REJECTION),
                _ => None,
            });
        Self {
            are_nodes: platform == Platform::Node,
            by_line,
            after_the_end,
            plain_run: is_plain.then_some((trace.steps, platform)),
        }
    }

    pub(in crate::results) fn basic_rule(
        &self,
        due: Option<&String>,
        ran: Option<&String>,
    ) -> Option<&'static Rule> {
        let (steps, platform) = self.plain_run.as_ref()?;
        basics::rule_between(steps, *platform, due?, ran?)
    }

    /// Where no trace tells, the line's own words do: most programs print which callback ran.
    pub(super) fn kind(&self, line: &str) -> String {
        (self.by_line.get(line).cloned()).unwrap_or_else(|| words_of(line))
    }

    pub(super) fn kind_of_extra(&self, line: &str) -> String {
        (self.after_the_end).map_or_else(|| self.kind(line), str::to_owned)
    }
}

fn kind_of(step: &Step, source: &[&str]) -> String {
    let site = (step.site.as_ref()).and_then(|s| source.get((s.line as usize).checked_sub(1)?));
    let module = step.label.split('.').next().unwrap_or_default();
    let listens_to = |event: &str| {
        let mut lines = source.iter();
        lines.any(|line| line.contains(event) && line.contains("process.on"))
    };
    let kind = match step.queue {
        "main" => "main script",
        "ticks" if site.is_some_and(|s| s.contains(".write(") && !s.contains("nextTick")) => {
            WRITE_CALLBACK
        }
        "ticks" => "tick",
        "microtasks" => "microtask",
        "timers" => "timer",
        "immediates" => "immediate",
        "messages" => "message",
        "pending" if step.label.ends_with("connect") => SOCKET_ERROR,
        "pending" | "sockets" => {
            return format!(
                "socket {}",
                step.label.rsplit(": ").next().unwrap_or_default()
            );
        }
        "closing" if module == "port" => "port close",
        "closing" => SOCKET_CLOSE,
        "pool" if module.starts_with("fs") || module.starts_with("file") => "fs callback",
        "pool" => return format!("{module} callback"),
        "rejections" if step.label.starts_with("unhandled") => {
            if listens_to("unhandledRejection") {
                REJECTION_REPORT
            } else {
                RAISED_REJECTION
            }
        }
        _ if step.label == "uncaught exception" => "uncaughtException listener",
        _ => return step.label.replace(" event", " listener"),
    };
    kind.to_owned()
}

/// A line without its numbers, and without what follows a colon.
fn words_of(line: &str) -> String {
    let label = line.split(':').next().unwrap_or_default();
    let words = label.split(|c: char| !c.is_alphabetic());
    // A name with an "or" in it would read as two causes.
    let words = words.filter(|word| !matches!(*word, "" | "or"));
    let words = words.take(MOST_WORDS).collect::<Vec<_>>().join(" ");
    let kind = match words.split(' ').next().unwrap_or_default() {
        "" => "callback",
        "sync" | "main" | "returned" => "main script",
        "promise" | "await" => "microtask",
        "tick" => "tick",
        "immediate" => "immediate",
        "timeout" | "interval" => "timer",
        _ => &words,
    };
    kind.chars().take(60).collect()
}
