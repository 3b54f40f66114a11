//! From a search for one output to a verdict on it.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use loop_litmus_data::{
    Comparison, Ending, Limits, NoVerdict, Observation, Points, Streams, Verdict, Violation,
};
use loop_litmus_reports::text::shown_line;
use regex::Regex;

use super::controls::{Scope, why_incomplete};
use super::search::{Goal, Search};
use super::target::Target;
use super::{NodeEngine, NodeRun};
use crate::engine::departure::departing_from;
use crate::error::Result;

/// A stopwatch and the loop's clock round differently.
const STOPWATCH_SLACK_MS: u64 = 3;
const MOST_LINES_QUOTED: usize = 12;
const SEARCH_BEFORE_A_CRASH: Duration = Duration::from_secs(2);
const TIME_OUT: &str =
    "a stall so long that a connection times out by Node's defaults prints more of it";

pub(super) fn judge(
    engine: &mut NodeEngine,
    seen: &Observation,
    limits: &Limits,
) -> Result<Verdict> {
    let first = if seen.streams == Streams::Stdout {
        Streams::Stdout
    } else {
        Streams::Merged
    };
    let verdict = judge_as(engine, seen, first, limits)?;
    let may_lack_stderr =
        seen.streams == Streams::Either && engine.runs.values().any(|run| run.uses_stderr());
    if matches!(verdict, Verdict::Legal(_)) || !may_lack_stderr {
        return Ok(verdict);
    }
    Ok(
        match (verdict, judge_as(engine, seen, Streams::Stdout, limits)?) {
            (Verdict::Violation(merged), Verdict::Violation(alone)) => {
                Verdict::Violation(if alone.line > merged.line {
                    alone
                } else {
                    merged
                })
            }
            (unknown @ Verdict::None(_), Verdict::Violation(_)) => unknown,
            (_, other) => other,
        },
    )
}

fn judge_as(
    engine: &mut NodeEngine,
    seen: &Observation,
    streams: Streams,
    limits: &Limits,
) -> Result<Verdict> {
    let target = Target::new(seen, streams, &engine.comparison);
    let stopwatch = seen.elapsed_ms.map(|ms| ms + STOPWATCH_SLACK_MS);
    let bound = [limits.max_stall_ms, stopwatch].into_iter().flatten().min();
    if seen.ending.is_fault() && !may_ask_to_die(engine, limits)? {
        return crash(engine, target, limits);
    }
    let search = Search::run(engine, Goal::Print(&target), bound, limits)?;
    if let Some(run) = &search.found {
        return Ok(Verdict::Legal(run.order(streams, &engine.comparison)));
    }
    let (mut violation, nearest) = departure(&search, &target, &engine.comparison);
    let summary = search.summary(&engine.node);
    let lines = violation.line + 1;
    let mut doubt = why_incomplete(engine, &search, Scope { streams, lines }, limits.timeout)?;
    if let (None, Some(run)) = (&doubt, nearest) {
        for points in search.housekeeping_of(run) {
            let run = engine.follow(&points, limits.timeout)?;
            let likeness = target.likeness(&run, &engine.comparison);
            if likeness.is_same {
                return Ok(Verdict::Legal(run.order(streams, &engine.comparison)));
            } else if likeness.lines_right > violation.line {
                doubt = Some(TIME_OUT.to_owned());
            }
        }
    }
    if let Some(why) = doubt.or_else(|| doubt_about(&target, &violation)) {
        let reason = format!("{why}. {summary}; {}", what_was_missed(&violation));
        return Ok(Verdict::None(NoVerdict::inconclusive(reason)));
    }
    let tight = bound.filter(|_| search.is_bound_tight);
    violation.bound = tight.map(|ms| format!("no stall of more than {ms} ms was tried"));
    let searched = format!("{summary}, and no other could print this");
    engine.searched.insert(target.lines, searched);
    Ok(Verdict::Violation(violation))
}

/// Whether the program can bring a fault about, as far as its source and one run show.
fn may_ask_to_die(engine: &mut NodeEngine, limits: &Limits) -> Result<bool> {
    static ASKS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"process\.abort|SIG(SEGV|ABRT|BUS|ILL|FPE|TRAP)|\bkill\b").expect("it is valid")
    });
    let run = engine.follow(&Points::default(), limits.timeout)?;
    Ok(ASKS.is_match(&engine.program.source)
        || run.has_note("calls a native addon")
        || !matches!(run.captured.ending, Ending::Exited(_)))
}

/// No schedule makes Node die so, whatever is out of control. A short search tells whether the
/// lines before it are right.
fn crash(engine: &mut NodeEngine, target: Target, limits: &Limits) -> Result<Verdict> {
    let limits = Limits {
        timeout: limits.timeout.min(SEARCH_BEFORE_A_CRASH),
        ..limits.clone()
    };
    let lines_alone = target.with_any_ending();
    let search = Search::run(engine, Goal::Print(&lines_alone), None, &limits)?;
    let (mut violation, _) = departure(&search, &target, &engine.comparison);
    if search.why_incomplete().is_some() && search.found.is_none() {
        violation.line = target.lines.len();
        violation.expected_lines.clear();
    }
    let searched = "nothing in the program makes Node die of this signal".to_owned();
    engine.searched.insert(target.lines, searched);
    Ok(Verdict::Violation(violation))
}

/// Where the output leaves all that the search saw, and the calmest run that came so far.
fn departure<'a>(
    search: &'a Search,
    target: &Target,
    comparison: &Comparison,
) -> (Violation, Option<&'a Arc<NodeRun>>) {
    let right = |run: &NodeRun| target.likeness(run, comparison).lines_right;
    let ended = || search.runs.iter().filter(|run| run.ended());
    let line = ended().map(|run| right(run)).max().unwrap_or(0);
    let mut nearest: Vec<_> = ended().filter(|run| right(run) == line).collect();
    nearest.sort_by_key(|run| run.calmness());
    let orders: Vec<_> = nearest
        .iter()
        .map(|run| run.order(target.streams, comparison))
        .collect();
    let violation = departing_from(&orders, target.lines.clone(), line);
    (violation, nearest.first().copied())
}

/// Each runtime words its crash report in its own way.
fn doubt_about(target: &Target, violation: &Violation) -> Option<String> {
    let may_be_report = target.streams != Streams::Stdout
        && violation.line < target.lines.len()
        && violation.expected_exits.iter().any(|code| *code != 0);
    may_be_report.then(|| {
        "what follows the crash may be a runtime's own report; give standard output alone"
            .to_owned()
    })
}

fn what_was_missed(violation: &Violation) -> String {
    let missed = match violation.observed.get(violation.line) {
        Some(text) => format!(
            "none printed \"{}\" as line {}",
            shown_line(text),
            violation.line + 1
        ),
        None => format!("none ended in this way after line {}", violation.line),
    };
    let Some(nearest) = &violation.nearest else {
        return missed;
    };
    let from = violation.line.saturating_sub(MOST_LINES_QUOTED / 2);
    let shown = nearest.lines.iter().skip(from).take(MOST_LINES_QUOTED);
    let quoted: Vec<String> = shown.map(|line| shown_line(line)).collect();
    let start = if from > 0 { "… | " } else { "" };
    format!(
        "{missed}. The nearest was {} ({start}{})",
        nearest.schedule,
        quoted.join(" | ")
    )
}
