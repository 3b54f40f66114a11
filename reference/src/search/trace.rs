//! Retraces an order, with every tick and microtask as a step of its own.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::mem::discriminant;
use std::rc::Rc;

use loop_litmus_data::lines::shown;
use loop_litmus_data::{Ending, Limits, NoVerdict, Order, QueueContents, Race, Site, Step, Trace};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::budget::Budget;
use super::calm::calm_run;
use super::find::find;
use super::lines::Assembler;
use super::matching::Target;
use super::path::Path;
use super::retrace::Visit;
use super::retrace::retrace;
use super::seen::Bounds;
use super::simulator::Simulator;
use super::witness::Witness;
use crate::event_loop::{Call, Id, WebCall};
use crate::js::{Event, Execution, Label, Source, TraceEvent, Variant};

/// A trace holds every queue at every step, so it grows with the square of a program.
const MAX_STEPS: usize = 20_000;
const MAX_SHOWN_IN_QUEUE: usize = 100;

/// A step, with what is only known of it later.
struct Draft {
    step: Step,
    /// For a microtask, the index of the step that queued it.
    queued_by: Option<usize>,
    /// The first line that it was seen to reach.
    reached: Option<Site>,
    ticks: Vec<Option<Site>>,
    is_shown: bool,
}

struct Tracer {
    execution: Execution,
    drafts: Vec<Draft>,
    races: Vec<Race>,
    ticks: VecDeque<Option<Site>>,
    boundaries: usize,
    assembler: Assembler,
    calls: FxHashMap<Call, u32>,
    /// The latest callback of the loop, and how many steps have followed from it.
    origin: (Call, u32, u32),
    /// Whether a callback ended otherwise than it did in the search.
    has_strayed: bool,
}

pub(super) fn trace_order(sim: &mut Simulator, order: &Order) -> Result<Trace, NoVerdict> {
    let witness = match sim.witnesses.of(order) {
        Some(witness) => witness.clone(),
        None => search_for_witness(sim, order)?,
    };
    if witness.seed == sim.memo.seed {
        return trace_witness(sim, &witness, order.exit_code);
    }
    let (script, comparison) = (Rc::clone(&sim.script), sim.comparison.clone());
    trace_witness(
        &mut Simulator::with_seed(script, comparison, witness.seed),
        &witness,
        order.exit_code,
    )
}

/// For an order that came from a schedule, or from another engine.
fn search_for_witness(sim: &mut Simulator, order: &Order) -> Result<Witness, NoVerdict> {
    let budget = &mut Budget::new(&Limits {
        deadline: sim.deadline,
        ..Limits::default()
    });
    let target = Target::exactly(order.lines.clone(), Ending::Exited(order.exit_code), true);
    let patience = calm_run(sim, budget).patience;
    find(sim, &target, Bounds::default(), patience, budget)
        .map(|ended| ended.witness)
        .map_err(|_| NoVerdict::inconclusive("the order could not be retraced"))
}

fn trace_witness(
    sim: &mut Simulator,
    witness: &Witness,
    exit_code: i32,
) -> Result<Trace, NoVerdict> {
    let execution = Execution::traced(
        &sim.script,
        Variant {
            seed: witness.seed,
            is_twin: false,
        },
    );
    let mut tracer = Tracer {
        execution: execution.map_err(|error| NoVerdict::inconclusive(error.to_string()))?,
        drafts: Vec::new(),
        races: Vec::new(),
        ticks: VecDeque::new(),
        boundaries: 0,
        assembler: Assembler::default(),
        calls: FxHashMap::default(),
        origin: (Call::Main, 0, 0),
        has_strayed: false,
    };
    retrace(sim, witness, |sim, path, visit| {
        if tracer.drafts.len() <= MAX_STEPS {
            tracer.visit(sim, path, visit);
        }
    })?;
    if tracer.has_strayed {
        return Err(NoVerdict::inconclusive(
            "the program does something else while it is traced",
        ));
    }
    if tracer.drafts.len() > MAX_STEPS {
        return Err(NoVerdict::inconclusive(format!(
            "the trace has more than {MAX_STEPS} steps"
        )));
    }
    Ok(Trace {
        steps: tracer.finish(sim),
        exit_code,
    })
}

impl Tracer {
    fn label(&self, id: Id) -> Label {
        self.execution.label(id).unwrap_or_else(|| Label {
            text: "deadline of a cleared timer".to_owned(),
            site: None,
        })
    }

    fn visit(&mut self, sim: &Simulator, path: &Path, visit: Visit<'_>) {
        match visit {
            Visit::Fork { answer, options } => {
                let describe = |answer| {
                    path.event_loop
                        .race(answer, &|id| self.label(id).to_string())
                };
                let others = options.iter().filter(|(_, other)| *other != answer);
                let race = Race {
                    decided: describe(answer),
                    otherwise: others.map(|(_, other)| describe(*other)).collect(),
                };
                self.races.push(race);
            }
            Visit::Called { position } => self.follow_call(sim, path, position),
        }
    }

    fn follow_call(&mut self, sim: &Simulator, path: &Path, position: (u32, &'static str)) {
        let node = sim.memo.node(path.node);
        let first = self.drafts.len();
        if !node.call.is_aftermath() {
            let count = self.calls.entry(node.call).or_default();
            *count += 1;
            self.origin = (node.call, *count, 0);
        }
        if let Some(label) = self.label_of(node.call) {
            let queue = match (node.call, position.1) {
                (Call::Socket(..), "pending") => "pending",
                (Call::Socket(..), "close") => "closing",
                (call, _) => call.queue(),
            };
            self.begin(queue, label, position);
        }
        self.has_strayed |=
            discriminant(&self.execution.call(node.call)) != discriminant(&node.outcome);
        // The search's own record of the text has its varying numbers masked.
        let mut prints = node.prints();
        for event in self.execution.take_events() {
            match (event, self.drafts.last_mut()) {
                (Event::Trace(event), _) => self.take_in(*event, position),
                (Event::Print(print), Some(draft)) => {
                    let unit = self
                        .assembler
                        .push(prints.next().unwrap_or(&print), &sim.comparison);
                    draft.step.printed.extend(
                        unit.iter()
                            .flat_map(|unit| &unit.lines)
                            .map(|line| shown(line)),
                    );
                }
                _ => {}
            }
        }
        let mut queues = path.event_loop.queues();
        if sim.profile().has("node") {
            let jobs = path.world.queued_jobs().iter().map(|job| job.id).collect();
            queues.insert(2.min(queues.len()), ("pool", jobs));
            if path.world.has_had_sockets() {
                queues.insert(3, ("sockets", path.world.ready_sockets()));
            }
        }
        let contents = |(queue, ids): (&'static str, Vec<Id>)| {
            let labels = ids
                .into_iter()
                .take(MAX_SHOWN_IN_QUEUE)
                .map(|id| self.label(id));
            QueueContents {
                queue,
                waiting: labels.map(|label| (label.text, label.site)).collect(),
            }
        };
        let queues: Vec<_> = queues.into_iter().map(contents).collect();
        self.drafts[first..]
            .iter_mut()
            .for_each(|draft| draft.step.queues = queues.clone());
    }

    /// A drain is no step itself.
    fn label_of(&self, call: Call) -> Option<Label> {
        let text = match call {
            Call::Drain | Call::DrainWithoutRejections | Call::DrainAfterInnerJob => return None,
            Call::Web(WebCall::Checkpoint | WebCall::Observers { .. }) => return None,
            Call::Web(WebCall::Resume) => "next listener",
            Call::Main => "main script",
            Call::Uncaught => "uncaught exception",
            Call::BeforeExit => "beforeExit event",
            Call::Exit => "exit event",
            Call::Socket(id, call) => {
                let Label { text, site } = self.label(id);
                let text = format!("{text}: {}", call.noun());
                return Some(Label { text, site });
            }
            _ => return call.id().map(|id| self.label(id)),
        };
        Some(Label {
            text: text.to_owned(),
            site: None,
        })
    }

    fn begin(
        &mut self,
        queue: &'static str,
        label: Label,
        (iteration, phase): (u32, &'static str),
    ) {
        let step = Step {
            id: 0,
            iteration,
            phase,
            queue,
            label: label.text,
            site: label.site,
            printed: Vec::new(),
            races: std::mem::take(&mut self.races),
            queues: Vec::new(),
        };
        // 53 bits, so that JavaScript reads it whole.
        let step = Step {
            id: FxBuildHasher.hash_one(self.origin) >> 11,
            ..step
        };
        self.origin.2 += 1;
        let ticks = self
            .ticks
            .iter()
            .take(MAX_SHOWN_IN_QUEUE)
            .cloned()
            .collect();
        let queued_by = (queue == "microtasks").then_some(self.boundaries);
        self.drafts.push(Draft {
            step,
            queued_by,
            reached: None,
            ticks,
            is_shown: true,
        });
    }

    fn take_in(&mut self, event: TraceEvent, position: (u32, &'static str)) {
        let label = |text: &str, site| Label {
            text: text.to_owned(),
            site,
        };
        match (event, self.drafts.last_mut()) {
            (TraceEvent::Began("ticks"), _) => {
                let site = self.ticks.pop_front().flatten();
                self.begin("ticks", label("tick", site), position);
            }
            (TraceEvent::Began("microtasks"), _) => {
                self.begin("microtasks", label("", None), position)
            }
            (TraceEvent::Began(event), _) => self.begin(
                "rejections",
                label(&format!("{event} event"), None),
                position,
            ),
            (TraceEvent::Boundary, _) => {
                self.races = self
                    .drafts
                    .pop()
                    .map(|draft| draft.step.races)
                    .unwrap_or_default();
                self.origin.2 -= 1;
                self.boundaries += 1;
            }
            (TraceEvent::TickQueued(site), Some(draft)) => {
                draft
                    .ticks
                    .extend((draft.ticks.len() < MAX_SHOWN_IN_QUEUE).then(|| site.clone()));
                self.ticks.push_back(site);
            }
            (TraceEvent::Named(named), Some(draft)) if draft.step.label.is_empty() => {
                (draft.step.label, draft.step.site) = (named.text, named.site);
            }
            (TraceEvent::At(site), Some(draft)) => drop(draft.reached.get_or_insert(site)),
            _ => {}
        }
    }

    fn finish(mut self, sim: &Simulator) -> Vec<Step> {
        if let (Some(unit), Some(last)) = (
            self.assembler.finish(&sim.comparison),
            self.drafts.last_mut(),
        ) {
            last.step
                .printed
                .extend(unit.lines.iter().map(|line| shown(line)));
        }
        let sources = sim.script.sources();
        for draft in &mut self.drafts {
            let is_listener = draft.step.queue == WebCall::Resume.queue();
            let is_idle_event = matches!(draft.step.phase, "beforeExit" | "exit")
                && draft.step.queue == "process"
                || is_listener;
            if is_listener {
                draft.step.site.clone_from(&draft.reached);
            }
            draft.is_shown =
                !(is_idle_event && draft.reached.is_none() && draft.step.races.is_empty());
            if draft.step.label.is_empty() {
                // The engine does not say where an await was, so the nearest one above stands for it.
                draft.step.site = draft
                    .reached
                    .as_ref()
                    .map(|reached| await_above(reached, &sources));
                draft.step.label = if draft.reached.is_some() {
                    "await continuation"
                } else {
                    "promise job"
                }
                .to_owned();
            }
        }
        let microtasks: Vec<(usize, &Draft)> = self
            .drafts
            .iter()
            .enumerate()
            .filter(|(_, draft)| draft.queued_by.is_some())
            .collect();
        let step_at = |(index, draft): (usize, &Draft)| {
            let later = microtasks[microtasks.partition_point(|(at, _)| *at <= index)..]
                .iter()
                .map(|(_, job)| job);
            let queued = later
                .take_while(|job| job.queued_by <= Some(index))
                .take(MAX_SHOWN_IN_QUEUE);
            let mut queues = vec![
                QueueContents {
                    queue: "ticks",
                    waiting: draft
                        .ticks
                        .iter()
                        .map(|site| ("tick".to_owned(), site.clone()))
                        .collect(),
                },
                QueueContents {
                    queue: "microtasks",
                    waiting: queued
                        .map(|job| (job.step.label.clone(), job.step.site.clone()))
                        .collect(),
                },
            ];
            queues.retain(|contents| contents.queue != "ticks" || sim.profile().has("node"));
            queues.extend(draft.step.queues.iter().cloned());
            Step {
                queues,
                ..draft.step.clone()
            }
        };
        self.drafts
            .iter()
            .enumerate()
            .filter(|(_, draft)| draft.is_shown)
            .map(step_at)
            .collect()
    }
}

fn await_above(reached: &Site, sources: &[Rc<Source>]) -> Site {
    let source = sources
        .iter()
        .find(|it| it.path.to_string_lossy() == reached.file);
    let awaits = source.iter().flat_map(|source| &source.uses().awaits);
    let above = awaits.filter(|line| **line <= reached.line).max();
    Site {
        line: above.copied().unwrap_or(reached.line),
        ..reached.clone()
    }
}
