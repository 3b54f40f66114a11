//! The data of the explanation's page. `pages/views.d.ts` has the same shapes.

use loop_litmus_data::{Race, Schedule, Site, Step};
use serde::Serialize;

use super::problem::{Problem, source_text};
use crate::text::{self, harmless, shown_line};
use crate::{Account, Explanation};

/// Every step repeats every queue, so a long queue shows only its front.
const MOST_WAITING: usize = 12;

#[derive(Serialize)]
pub(super) struct ExplainView<'a> {
    file: String,
    setting: String,
    notes: &'a [String],
    source: String,
    phases: &'a [&'static str],
    accounts: Vec<AccountView<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct AccountView<'a> {
    name: String,
    summary: String,
    schedule: Option<&'a Schedule>,
    exit_code: Option<i32>,
    steps: Vec<StepView<'a>>,
    parting: Option<PartingView>,
    problem: Option<Problem<'a>>,
    breaking_step: Option<usize>,
}

#[derive(Serialize)]
struct PartingView {
    step: usize,
    other: String,
    sentences: Vec<String>,
}

#[derive(Serialize)]
struct StepView<'a> {
    iteration: u32,
    phase: &'static str,
    queue: &'static str,
    callback: Callback,
    printed: Vec<String>,
    races: &'a [Race],
    queues: Vec<QueueView>,
}

#[derive(Serialize)]
struct QueueView {
    name: &'static str,
    waiting: Vec<Callback>,
    more: usize,
}

#[derive(Serialize)]
struct Callback {
    label: String,
    place: Option<String>,
    /// Only for a line of the entry file, which is the one on the page.
    line: Option<u32>,
}

impl<'a> ExplainView<'a> {
    pub fn new(explanation: &'a Explanation) -> Self {
        let all: Vec<&Account> = explanation
            .accounts
            .iter()
            .chain(&explanation.others)
            .collect();
        // The first is set against the second, and every other against the first.
        let rival = |index: usize| all.get(usize::from(index == 0)).copied();
        let accounts = (all.iter().enumerate())
            .map(|(index, account)| account_view(explanation, account, rival(index)));
        Self {
            file: harmless(&explanation.file),
            setting: format!("{}, {}", explanation.profile, explanation.module_type),
            notes: &explanation.notes,
            source: source_text(&explanation.source),
            phases: &explanation.phases,
            accounts: accounts.collect(),
        }
    }
}

fn account_view<'a>(
    explanation: &Explanation,
    account: &'a Account,
    rival: Option<&Account>,
) -> AccountView<'a> {
    let run = account.run.as_ref();
    let steps = run.iter().flat_map(|run| &run.trace.steps);
    let parting = rival.and_then(|rival| explanation.parting(account, rival));
    AccountView {
        name: harmless(&account.name),
        summary: match (&account.refused, run) {
            (Some(output), _) => output.status().to_string(),
            (None, run) => run.map(|run| text::stall(&run.order)).unwrap_or_default(),
        },
        schedule: run.map(|run| &run.order.schedule),
        exit_code: run.map(|run| run.trace.exit_code),
        steps: steps.map(|s| step_view(s, &explanation.entry)).collect(),
        parting: parting.map(|parting| PartingView {
            step: parting.shared_steps,
            other: harmless(&parting.sides[1].name),
            sentences: parting.sides.iter().map(|side| side.sentence()).collect(),
        }),
        problem: account
            .refused
            .as_ref()
            .and_then(|o| Problem::of_output(o, 1)),
        breaking_step: account.breaking_step(),
    }
}

fn step_view<'a>(step: &'a Step, entry: &str) -> StepView<'a> {
    let callback = |label: &str, site: Option<&Site>| Callback {
        label: harmless(label),
        place: site.map(|site| harmless(&text::place(site, entry))),
        line: site.filter(|s| text::is_in(s, entry)).map(|site| site.line),
    };
    let queues = step.queues.iter().map(|queue| QueueView {
        name: queue.queue,
        waiting: (queue.waiting.iter().take(MOST_WAITING))
            .map(|(label, site)| callback(label, site.as_ref()))
            .collect(),
        more: queue.waiting.len().saturating_sub(MOST_WAITING),
    });
    StepView {
        iteration: step.iteration,
        phase: step.phase,
        queue: step.queue,
        callback: callback(&step.label, step.site.as_ref()),
        printed: step.printed.iter().map(|line| shown_line(line)).collect(),
        races: &step.races,
        queues: queues.collect(),
    }
}
