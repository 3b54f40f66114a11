//! A steered run as a trace of callbacks, from what `watch/steps.cjs` told.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter;
use std::time::Duration;

use loop_litmus_data::{Order, Points, QueueContents, Race, Site, Step, Streams, Trace};
use loop_litmus_reports::Run;
use loop_litmus_steer::{Event, Point};
use serde::Deserialize;

use super::account::how_it_went;
use super::steered::Watch;
use super::{NodeEngine, NodeRun, points_of};
use crate::error::Result;

/// Node does not say whether an I/O callback ran in the pending, poll or close phase.
pub const PHASES: [&str; 4] = ["main", "timers", "I/O", "check"];

/// A promise is in no queue until it is resolved, which is not told.
const QUEUES: [&str; 4] = ["ticks", "timers", "I/O", "immediates"];

/// Of a long queue only the front is kept.
const MOST_WAITING: usize = 1000;

/// A callback as it began.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Told {
    label: String,
    queue: String,
    site: Option<Site>,
    is_own: bool,
    /// The place of the step that queued it.
    made_in: usize,
    number: u32,
    iteration: Option<u32>,
}

/// The program's function that printed first in a step.
#[derive(Deserialize)]
struct Printer {
    label: Option<String>,
    site: Site,
}

struct Callback {
    step: Step,
    is_own: bool,
    made_in: usize,
}

impl NodeEngine {
    /// Runs an order again, a callback at a time. A race is marked wherever its schedule departs,
    /// or that of one of the `rivals` first does.
    pub fn trace(&mut self, order: &Order, rivals: &[Order], timeout: Duration) -> Result<Run> {
        let points = points_of(&order.schedule)?;
        let rivals = rivals.iter().filter_map(|it| it.schedule.points.as_ref());
        let plain = self.follow(points, timeout)?;
        let watched = self.run_watching(points, Watch::Steps, timeout)?;
        // A program may see the hooks. Its output is then shown as one step, which is still true.
        let order = self.order_of(&plain);
        let is_undisturbed = self.order_of(&watched).prints_as(&order);
        let run = if is_undisturbed { &watched } else { &*plain };
        let mut callbacks = callbacks_of(run, &rivals.collect::<Vec<_>>());
        if !is_undisturbed {
            callbacks[0].step.label = "whole run, which changes when it is watched".to_owned();
        }
        let trace = Trace {
            steps: shown_steps(callbacks),
            exit_code: order.exit_code,
        };
        Ok(Run { order, trace })
    }
}

/// Every callback, the main script first, with what it printed and the races before it.
fn callbacks_of(run: &NodeRun, rivals: &[&Points]) -> Vec<Callback> {
    let mut lines = run.raw_lines(Streams::Merged).into_iter().peekable();
    let (mut rivals, mut races) = (rivals.to_vec(), Vec::new());
    let (mut done, mut runs_of) = (Vec::new(), HashMap::new());
    let mut current = Callback::main();
    // The lines of standard error since standard output last grew, and its length then.
    let (mut errors, mut errors_at) = (0, 0);
    for event in &run.trace.events {
        match event {
            Event::Point(point) => races.extend(race_at(point, &mut rivals)),
            &Event::Stderr {
                printed,
                end,
                length,
            } => {
                let text = run.captured.stderr.get(end.saturating_sub(length)..end);
                errors = if printed == errors_at { errors } else { 0 };
                errors += text.map_or(0, |text| text.matches('\n').count());
                errors_at = printed;
            }
            Event::Note { text, time, .. } => {
                if let Some(printer) = told::<Printer>(text, "printer ") {
                    current.name_by(printer);
                } else if let Some(told) = told::<Told>(text, "step ") {
                    let out = *time as usize;
                    let mut take = |out| lines.next_if(|it| it.out_at <= out).map(|it| it.text);
                    current.step.printed.extend(iter::from_fn(|| take(out)));
                    // Such a line counts as out only with the next byte of standard output.
                    let last = if errors_at == out { errors } else { 0 };
                    (current.step.printed).extend(iter::from_fn(|| take(out + 1)).take(last));
                    errors = 0;
                    let mut next = current.followed_by(told, &mut runs_of);
                    next.step.races = std::mem::take(&mut races);
                    done.push(std::mem::replace(&mut current, next));
                }
            }
            _ => {}
        }
    }
    current.step.printed.extend(lines.map(|line| line.text));
    done.push(current);
    done
}

fn told<'a, T: Deserialize<'a>>(note: &'a str, word: &str) -> Option<T> {
    serde_json::from_str(note.strip_prefix(word)?).ok()
}

/// Takes out the rivals that go another way here: from now on their points are other points.
fn race_at(point: &Point, rivals: &mut Vec<&Points>) -> Option<Race> {
    let value_in = |rival: &Points| rival.0.get(&point.address).copied().unwrap_or(0);
    let mut others: Vec<u32> = rivals.iter().map(|rival| value_in(rival)).collect();
    others.push(0);
    others.retain(|value| *value != point.value);
    others.sort_unstable();
    rivals.retain(|rival| value_in(rival) == point.value);
    let mut otherwise: Vec<_> = others.iter().map(|it| how_it_went(point, *it)).collect();
    otherwise.dedup();
    (!otherwise.is_empty()).then(|| Race {
        decided: how_it_went(point, point.value),
        otherwise,
    })
}

impl Callback {
    fn main() -> Self {
        Self {
            step: Step {
                id: 0,
                iteration: 0,
                phase: "main",
                queue: "main",
                label: "main script".to_owned(),
                site: None,
                printed: Vec::new(),
                races: Vec::new(),
                queues: Vec::new(),
            },
            is_own: true,
            made_in: 0,
        }
    }

    /// `runs_of` counts how often each resource has called back, as a socket or an interval does.
    fn followed_by(&self, told: Told, runs_of: &mut HashMap<u64, u64>) -> Self {
        let (queue, phase) = match told.queue.as_str() {
            "ticks" => ("ticks", self.step.phase),
            "microtasks" => ("microtasks", self.step.phase),
            "process" if told.label.to_lowercase().contains("exit") => ("process", "exit"),
            "process" => ("process", self.step.phase),
            "timers" => ("timers", "timers"),
            "immediates" => ("immediates", "check"),
            _ => ("I/O", "I/O"),
        };
        let place = (told.site.as_ref()).map(|site| (&site.file, site.line));
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let resource = hasher.hash_one((&told.label, place, told.number));
        let runs = runs_of.entry(resource).or_default();
        *runs += 1;
        // An old Node does not count its iterations, so only those that ran something are.
        let rank = |phase| PHASES.iter().position(|it| *it == phase);
        let has_turned = rank(phase) < rank(self.step.phase) || self.step.phase == "main";
        let counted = self.step.iteration + u32::from(has_turned && phase != self.step.phase);
        Self {
            step: Step {
                id: resource.wrapping_add(*runs),
                iteration: told.iteration.unwrap_or(counted),
                phase,
                queue,
                label: match told.label.is_empty() {
                    true => "callback of Node's".to_owned(),
                    false => told.label,
                },
                site: told.site,
                ..Self::main().step
            },
            is_own: told.is_own,
            made_in: told.made_in,
        }
    }

    fn name_by(&mut self, printer: Printer) {
        if !self.is_own {
            self.step.site = Some(printer.site);
            self.step.label = (printer.label).unwrap_or(std::mem::take(&mut self.step.label));
        }
    }

    /// Node's own ticks and promises outnumber the program's many times.
    fn is_worth_a_step(&self) -> bool {
        let is_of_the_loop = matches!(self.step.queue, "timers" | "I/O" | "immediates");
        self.is_own || !self.step.printed.is_empty() || is_of_the_loop && self.step.site.is_some()
    }
}

/// The callbacks that are worth a step, each with those that wait once it has run.
fn shown_steps(callbacks: Vec<Callback>) -> Vec<Step> {
    let (mut shown, mut races) = (Vec::new(), Vec::new());
    for (place, mut callback) in callbacks.into_iter().enumerate() {
        races.append(&mut callback.step.races);
        if callback.is_worth_a_step() {
            callback.step.races = std::mem::take(&mut races);
            shown.push((place, callback));
        }
    }
    let with_queues = |(index, (place, callback)): (usize, &(usize, Callback))| {
        let later = || shown[index + 1..].iter().take(MOST_WAITING).map(|it| &it.1);
        let contents = |queue| {
            let mut waiting: Vec<_> = later()
                .filter(|it| it.step.queue == queue && it.made_in <= *place)
                .map(|it| (it.step.label.clone(), it.step.site.clone()))
                .collect();
            waiting.dedup();
            QueueContents { queue, waiting }
        };
        Step {
            queues: QUEUES.map(contents).into(),
            ..callback.step.clone()
        }
    };
    shown.iter().enumerate().map(with_queues).collect()
}
