//! The data of the report's page. `pages/views.d.ts` has the same shapes.

use loop_litmus_data::Schedule;
use serde::Serialize;

use super::problem::{Problem, shown_lines, source_text};
use crate::causes::{Group, groups, main_cause};
use crate::text::{self, harmless};
use crate::{CaseResult, Cell, Evidence, Level, Order, Outcome, Report, RuleNote, RuntimeInfo};

/// Of more orders than this, a cell shows the calmest and those that were seen.
const MOST_ORDERS: usize = 24;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ReportView<'a> {
    conclusion: Badge,
    note: Option<String>,
    tool_version: &'a str,
    runtimes: Vec<RuntimeView>,
    causes: Vec<CauseView>,
    cases: Vec<CaseView<'a>>,
}

#[derive(Serialize)]
struct CauseView {
    name: String,
    title: String,
    harm: String,
    /// Each a runtime's column, its number of cases, and the tone of the worst.
    counts: Vec<(usize, usize, &'static str)>,
}

#[derive(Serialize)]
struct Badge {
    label: String,
    tone: &'static str,
}

#[derive(Serialize)]
struct RuntimeView {
    name: String,
    description: String,
    tally: Vec<(Badge, usize)>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CaseView<'a> {
    name: String,
    topic: String,
    title: String,
    source: String,
    /// For copying, where `source` has to spell out a control character.
    exact_source: Option<&'a str>,
    env: Vec<String>,
    rules: &'a [RuleNote],
    /// In the order of the runtimes.
    cells: Vec<Option<CellView<'a>>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CellView<'a> {
    outcome: Badge,
    /// Such as "3/20", where only some runs were wrong.
    share: Option<String>,
    setting: String,
    causes: Vec<String>,
    remarks: Vec<String>,
    runs: u32,
    orders: Vec<OrderView<'a>>,
    orders_note: Option<String>,
    problems: Vec<Problem<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct OrderView<'a> {
    number: Option<usize>,
    lines: Vec<String>,
    stall: String,
    schedule: Option<&'a Schedule>,
    /// Whether a diff of the cell is against it.
    is_nearest: bool,
    evidence: Evidence,
    count: u32,
}

impl<'a> ReportView<'a> {
    pub fn new(report: &'a Report) -> Self {
        let runtimes = report.runtimes.iter().map(|runtime| RuntimeView {
            name: harmless(&runtime.name),
            description: harmless(&format!(
                "{}, judged as {}",
                runtime.description, runtime.profile
            )),
            tally: (text::tally(report, &runtime.name).into_iter())
                .map(|(outcome, count)| {
                    let label = outcome.counted(count);
                    (
                        Badge {
                            label,
                            ..badge(outcome)
                        },
                        count,
                    )
                })
                .collect(),
        });
        Self {
            conclusion: Badge {
                label: text::conclusion(report),
                tone: if report.level().passes() {
                    "good"
                } else {
                    "bad"
                },
            },
            note: text::missing_shards(report),
            tool_version: &report.tool_version,
            runtimes: runtimes.collect(),
            causes: (groups(report, |_| true).iter())
                .map(|group| cause_view(group, report))
                .collect(),
            cases: report.cases.iter().map(|c| case_view(c, report)).collect(),
        }
    }
}

fn badge(outcome: Outcome) -> Badge {
    let tone = match (outcome, outcome.level()) {
        (Outcome::Legal, _) => "good",
        (Outcome::Known, _) => "known",
        (_, Level::Pass) => "quiet",
        (_, Level::Warning) => "warn",
        (_, Level::NoVerdict | Level::Failure | Level::Error) => "bad",
    };
    let label = outcome.to_string();
    Badge { label, tone }
}

fn cause_view(group: &Group, report: &Report) -> CauseView {
    let count = |(column, runtime): (usize, &RuntimeInfo)| {
        let cells = group
            .cells
            .iter()
            .filter(|(_, c)| c.runtime == runtime.name);
        let worst = cells.clone().map(|(_, cell)| cell.outcome()).max()?;
        Some((column, cells.count(), badge(worst).tone))
    };
    CauseView {
        name: harmless(&group.name),
        title: harmless(&group.title),
        harm: group.harm.to_string(),
        counts: report
            .runtimes
            .iter()
            .enumerate()
            .filter_map(count)
            .collect(),
    }
}

fn case_view<'a>(case: &'a CaseResult, report: &Report) -> CaseView<'a> {
    let cells = report
        .runtimes
        .iter()
        .map(|r| case.cell(&r.name).map(|cell| cell_view(case, cell)));
    let source = source_text(&case.source);
    CaseView {
        name: harmless(&case.name),
        topic: harmless(&case.topic),
        title: harmless(&case.title),
        exact_source: (!source.lines().eq(case.source.lines())).then_some(&case.source),
        source,
        env: (case.env.iter())
            .map(|(name, value)| harmless(&format!("{name}={value}")))
            .collect(),
        rules: &case.rules,
        cells: cells.collect(),
    }
}

fn cell_view<'a>(case: &CaseResult, cell: &'a Cell) -> CellView<'a> {
    let runs = cell.runs();
    let wrong: u32 = cell.violations().map(|(output, _)| output.count).sum();
    let unlike_node = cell
        .unlike_node
        .as_ref()
        .map(|why| format!("Legal, but unlike Node: {why}."));
    let remarks = (cell.outcome().meaning().into_iter())
        .chain(
            [&cell.skipped, &cell.error, &unlike_node]
                .into_iter()
                .filter_map(Option::as_deref),
        )
        .chain(cell.notes.iter().map(String::as_str));
    let outputs = cell.outputs.iter();
    let mut problems: Vec<_> = outputs
        .filter_map(|o| Problem::of_output(o, runs))
        .collect();
    if let Some(mismatch) = &cell.mismatch {
        for (heading, orders) in [
            ("listed in the case, but not legal", &mismatch.only_listed),
            ("legal, but not listed in the case", &mismatch.only_legal),
            ("legal, but not witnessed", &mismatch.not_witnessed),
        ] {
            problems.extend(
                orders
                    .iter()
                    .map(|o| Problem::of_lines("bad", heading.to_owned(), o)),
            );
        }
    }
    let (orders, orders_note) = order_views(cell);
    CellView {
        outcome: badge(cell.outcome()),
        share: (1..runs)
            .contains(&wrong)
            .then(|| format!("{wrong}/{runs}")),
        setting: format!("{}, {}", cell.profile, cell.module_type),
        causes: Vec::from_iter(main_cause(case, cell).map(|(name, _)| harmless(&name))),
        remarks: remarks.flat_map(str::lines).map(harmless).collect(),
        runs,
        orders,
        orders_note,
        problems,
    }
}

/// The listed orders, then any that are not listed but were seen or are in a diff; and what is left out.
fn order_views(cell: &Cell) -> (Vec<OrderView<'_>>, Option<String>) {
    let count = |order: &Order| -> u32 {
        let printed = |seen: &Order| seen.prints_as(order);
        let outputs = cell.outputs.iter();
        let such = outputs.filter(|o| o.ruling.legal_order().is_some_and(printed));
        such.map(|output| output.count).sum()
    };
    let nearest = || cell.violations().filter_map(|(_, v)| v.nearest.as_ref());
    let is_nearest = |order: &Order| nearest().any(|other| other.prints_as(order));
    let listed = (cell.orders.iter().zip(1..))
        .filter(|(order, number)| *number <= MOST_ORDERS || count(order) > 0 || is_nearest(order))
        .map(|(order, number)| (order, Some(number)));
    let left_out = cell.orders.len() - listed.clone().count();
    let mut unlisted: Vec<&Order> = Vec::new();
    let seen = cell.outputs.iter().filter_map(|o| o.ruling.legal_order());
    for order in seen.chain(nearest()) {
        if !(cell.orders.iter().chain(unlisted.iter().copied())).any(|o| o.prints_as(order)) {
            unlisted.push(order);
        }
    }
    let unlisted = unlisted.into_iter().map(|order| (order, None));
    let views = listed.chain(unlisted).map(|(order, number)| {
        let mut lines = shown_lines(&order.lines);
        if order.exit_code != 0 {
            lines.push(format!("(exit code {})", order.exit_code));
        }
        OrderView {
            number,
            lines,
            stall: text::stall(order),
            schedule: (!order.is_stored).then_some(&order.schedule),
            is_nearest: is_nearest(order),
            evidence: order.evidence,
            count: count(order),
        }
    });
    let note = if left_out > 0 {
        Some(format!(
            "report.json lists {}.",
            text::counted(left_out, "more order")
        ))
    } else {
        (!cell.orders_complete).then(|| "Other orders may be legal too.".to_owned())
    };
    (views.collect(), note)
}
