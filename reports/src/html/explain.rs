//! The data of the explanation's page. `pages/views.d.ts` has the same shapes.
//!
//! Orders share most of their steps, and steps most of their queues, so each is stored once.

use loop_litmus_data::{QueueContents, Race, Site, Step};
use serde::Serialize;

use super::problem::{Problem, source_text};
use super::table::Table;
use crate::explanation::{Account, Explanation};
use crate::numbering::Numbering;
use crate::parting::Parting;
use crate::text::{self, harmless, shown_line};

/// A long queue shows only its front.
const MOST_WAITING: usize = 12;

/// A race among more shows only these other ways.
const MOST_OTHER_WAYS: usize = 3;

#[derive(Serialize)]
pub(super) struct ExplainView<'a> {
    file: String,
    setting: String,
    notes: &'a [String],
    source: String,
    phases: &'a [&'static str],
    accounts: Vec<AccountView<'a>>,
    tables: Tables,
}

#[derive(Default, Serialize)]
struct Tables {
    steps: Table<StepView>,
    queues: Table<QueueView>,
    callbacks: Table<Callback>,
    races: Table<RaceView>,
    sides: Table<SideView>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct AccountView<'a> {
    name: String,
    summary: String,
    schedule: Option<String>,
    exit_code: Option<i32>,
    steps: Vec<usize>,
    /// For each account, what this one does where the two part.
    sides: Vec<Option<usize>>,
    problem: Option<Problem<'a>>,
    breaking_step: Option<usize>,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct SideView {
    step: usize,
    callback: String,
    clause: String,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct StepView {
    iteration: u32,
    phase: &'static str,
    queue: &'static str,
    callback: usize,
    printed: Vec<String>,
    races: Vec<usize>,
    queues: Vec<usize>,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct RaceView {
    decided: String,
    otherwise: Vec<String>,
    more: usize,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct QueueView {
    name: &'static str,
    waiting: Vec<usize>,
    more: usize,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct Callback {
    label: String,
    place: Option<String>,
    /// Only for a line of the entry file, which is the one on the page.
    line: Option<u32>,
}

struct Builder<'a> {
    entry: &'a str,
    numbering: Numbering<'a>,
    tables: Tables,
}

impl<'a> ExplainView<'a> {
    pub fn new(explanation: &'a Explanation) -> Self {
        let all: Vec<&Account> = explanation.every_account().collect();
        let mut builder = Builder {
            entry: &explanation.entry,
            numbering: explanation.numbering(),
            tables: Tables::default(),
        };
        let accounts = (all.iter().zip(builder.sides(&all)))
            .map(|(account, sides)| builder.account(account, sides))
            .collect();
        Self {
            file: harmless(&explanation.file),
            setting: format!(
                "{}, {}, by {}",
                explanation.profile, explanation.module_type, explanation.engine
            ),
            notes: &explanation.notes,
            source: source_text(&explanation.source),
            phases: &explanation.phases,
            accounts,
            tables: builder.tables,
        }
    }
}

impl Builder<'_> {
    /// What each account does where it parts from each other one.
    fn sides(&mut self, all: &[&Account]) -> Vec<Vec<Option<usize>>> {
        let mut sides = vec![vec![None; all.len()]; all.len()];
        let legal = (all.iter().enumerate()).filter_map(|(i, one)| Some((i, one.legal_trace()?)));
        for (i, first) in legal.clone() {
            for (j, second) in legal.clone().filter(|(j, _)| *j > i) {
                let Some(parting) = Parting::numbered(first, second, self.entry, &self.numbering)
                else {
                    continue;
                };
                [sides[i][j], sides[j][i]] = parting.sides.each_ref().map(|side| {
                    Some(self.tables.sides.place_of(SideView {
                        step: parting.shared_steps,
                        callback: harmless(&side.callback),
                        clause: side.clause(),
                    }))
                });
            }
        }
        sides
    }

    fn account<'a>(&mut self, account: &'a Account, sides: Vec<Option<usize>>) -> AccountView<'a> {
        let run = account.run.as_ref();
        let steps = run.iter().flat_map(|run| &run.trace.steps);
        AccountView {
            name: harmless(&account.name),
            summary: match (&account.refused, run) {
                (Some(output), _) => output.status().to_string(),
                (None, run) => run.map(|run| text::stall(&run.order)).unwrap_or_default(),
            },
            schedule: run.map(|run| run.order.schedule.to_string()),
            exit_code: run.map(|run| run.trace.exit_code),
            steps: steps.map(|step| self.step(step)).collect(),
            sides,
            problem: (account.refused.as_ref()).and_then(|output| Problem::of_output(output, 1)),
            breaking_step: account.breaking_step(),
        }
    }

    fn step(&mut self, step: &Step) -> usize {
        let view = StepView {
            iteration: step.iteration,
            phase: step.phase,
            queue: step.queue,
            callback: self.callback(&self.numbering.label(step), step.site.as_ref()),
            printed: step.printed.iter().map(|line| shown_line(line)).collect(),
            races: step.races.iter().map(|race| self.race(race)).collect(),
            queues: step.queues.iter().map(|queue| self.queue(queue)).collect(),
        };
        self.tables.steps.place_of(view)
    }

    fn race(&mut self, race: &Race) -> usize {
        let shown = race.otherwise.iter().take(MOST_OTHER_WAYS);
        self.tables.races.place_of(RaceView {
            decided: harmless(&race.decided),
            otherwise: shown.map(|way| harmless(way)).collect(),
            more: race.otherwise.len().saturating_sub(MOST_OTHER_WAYS),
        })
    }

    fn queue(&mut self, queue: &QueueContents) -> usize {
        let view = QueueView {
            name: queue.queue,
            waiting: (queue.waiting.iter().take(MOST_WAITING))
                .map(|(label, site)| self.callback(label, site.as_ref()))
                .collect(),
            more: queue.waiting.len().saturating_sub(MOST_WAITING),
        };
        self.tables.queues.place_of(view)
    }

    fn callback(&mut self, label: &str, site: Option<&Site>) -> usize {
        let in_entry = site.filter(|site| text::is_in(site, self.entry));
        self.tables.callbacks.place_of(Callback {
            label: harmless(label),
            place: site.map(|site| harmless(&text::place(site, self.entry))),
            line: in_entry.map(|site| site.line),
        })
    }
}
