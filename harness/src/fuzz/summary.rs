//! A finished run, for people and as JSON.

use std::path::Path;

use loop_litmus_generator::Script;
use loop_litmus_reports::Report;
use loop_litmus_reports::terminal::{self, STRONG, indent, paint};
use loop_litmus_reports::text::{counted, harmless};
use serde_json::{Value, json};

use super::findings::{Finding, Overruled};
use super::lanes::Miss;
use super::tally::Reason;
use super::{Campaign, Settings};
use crate::runtime::Runtime;

pub fn text(run: &Campaign, report: &Report) -> String {
    let mut out: String = (1..).zip(&run.findings).map(describe).collect();
    out.extend(run.draws.misses.iter().map(describe_miss));
    for Overruled { error, .. } in &run.model_errors {
        let note = paint(STRONG, harmless(&error.note));
        out += &format!("\n{note}\n{}", indent(&error.source, 5));
    }
    out += &format!("\n{}\n", paint(STRONG, status(run)));
    for line in details(run).iter().chain(&run.tally.shortcomings()) {
        out += &format!("  {}\n", harmless(line));
    }
    for (case, cell) in report.cells() {
        if cell.violations().next().is_some() && cell.outcome().level().passes() {
            out += &format!(
                "  {}, so it passes: {}\n",
                cell.outcome(),
                harmless(&case.title)
            );
        }
    }
    out
}

/// The counts behind [`status`], a line for each kind.
pub(super) fn details(run: &Campaign) -> Vec<String> {
    let (tally, draws, mut lines) = (&run.tally, &run.draws, Vec::new());
    let violations = |count| counted(count as usize, "violation");
    if !tally.lanes.is_empty() {
        let lanes: Vec<_> = (tally.lanes.iter().map(|(lane, n)| format!("{n} {lane}"))).collect();
        lines.push(format!(
            "{}; {}",
            lanes.join(", "),
            violations(tally.violations)
        ));
    }
    if draws.witnessed + draws.missed > 0 {
        lines.push(format!(
            "steered: {} witnessed, {} missed, {} beyond steering",
            draws.witnessed, draws.missed, draws.unsteerable
        ));
    }
    lines.extend((run.known.iter()).map(|(cause, n)| format!("known: {cause} ({n})")));
    lines.extend(run.unshaken.iter().map(|why| format!("not shaken: {why}")));
    if run.unsorted > 0 {
        let unsorted = violations(run.unsorted);
        lines.push(format!(
            "the run ended before {unsorted} could be sorted by cause"
        ));
    }
    for Reason {
        reason,
        count,
        seed,
    } in &tally.no_verdict
    {
        lines.push(format!("{reason} ({count}, first at seed {seed})"));
    }
    lines.extend((tally.excuses.iter()).map(|(excuse, n)| format!("let pass: {excuse} ({n})")));
    lines
}

fn describe((number, finding): (usize, &Finding)) -> String {
    let (output, violation) = finding.violation();
    let heading = format!("{number}. {}: {}", finding.harm, harmless(&finding.title()));
    let mut facts = format!(
        "cause: {}\n{}; {}",
        harmless(&finding.cause.to_string()),
        counted(finding.count as usize, "program"),
        finding.repeats()
    );
    if !finding.is_shrunk {
        facts += "; not fully shrunk";
    }
    if let Some(file) = &finding.file {
        facts += &format!("\n{}", harmless(&file.display().to_string()));
    }
    let wrong = terminal::violation(violation, &output.ending);
    block(&heading, &facts, &finding.script, &wrong)
}

fn describe_miss(miss: &Miss) -> String {
    let file = (miss.file.iter()).map(|file| harmless(&file.display().to_string()) + "\n");
    let heading = "missed: the loop allows too much, or the steering is wrong";
    block(
        heading,
        &file.collect::<String>(),
        &miss.script,
        &miss.describe(),
    )
}

fn block(heading: &str, facts: &str, script: &Script, wrong: &str) -> String {
    let (facts, script) = (indent(facts, 3), indent(&script.to_string(), 5));
    format!(
        "\n{}\n{facts}\n{script}\n{}",
        paint(STRONG, heading),
        indent(wrong, 3)
    )
}

pub fn json(runtime: &Runtime, settings: &Settings, run: &Campaign) -> Value {
    let finding = |finding: &Finding| {
        let shown = |file: &Path| file.display().to_string();
        json!({
            "cause": finding.cause.to_string(),
            "title": finding.title(),
            "harm": finding.harm,
            "count": finding.count,
            "file": finding.file.as_deref().map(shown),
            "markdown": finding.file.as_ref().map(|file| shown(&file.with_extension("md"))),
            "source": finding.script.to_string(),
            "lines": finding.lines(),
            "module_type": finding.cell.module_type,
            "seed": finding.seed.to_string(),
            "shrunk": finding.is_shrunk,
            "cold": finding.cold,
            "intermittent": finding.cold.is_intermittent(),
            "pauses": finding.forced.as_ref().map(|it| it.pauses.to_string()),
            "paused": finding.forced.as_ref().map(|it| it.rate),
            "output": finding.violation().0,
        })
    };
    let known = |(cause, count): &(String, u64)| json!({ "cause": cause, "count": count });
    let tally = &run.tally;
    json!({
        "runtime": runtime.info(),
        "profile": runtime.profile.name,
        "seed": settings.seed.to_string(),
        "seconds": run.elapsed.as_secs_f64(),
        "programs": tally.programs,
        "judged": tally.judged,
        "runs": tally.runs,
        "violations": tally.violations,
        "unsorted": run.unsorted,
        "unshaken": run.unshaken,
        "lanes": tally.lanes,
        "witnessed": run.draws.witnessed,
        "missed": run.draws.missed,
        "unsteerable": run.draws.unsteerable,
        "misses": run.draws.misses.iter().map(Miss::json).collect::<Vec<_>>(),
        "model_errors": run.model_errors,
        "no_verdict": tally.no_verdict,
        "excuses": tally.excuses,
        "judged_as_scripts": tally.judged_as_scripts,
        "split_verdicts": tally.split_verdicts,
        "rules_exercised": run.rules_exercised,
        "known": run.known.iter().map(known).collect::<Vec<_>>(),
        "findings": run.findings.iter().map(finding).collect::<Vec<_>>(),
    })
}

/// A run in one line.
pub fn status(run: &Campaign) -> String {
    let seconds = run.elapsed.as_secs_f64();
    let shrinking = match run.under_investigation {
        0 => String::new(),
        count => format!(", shrinking {count}"),
    };
    // The rules are the model's, and it judges no program over the other APIs.
    let exercised = match run.tally.has_apis {
        true => String::new(),
        false => format!(
            ", at least {} of {} rules exercised",
            run.rules_exercised.len(),
            run.rules_with_a_break
        ),
    };
    format!(
        "{seconds:.0} s: {} ({:.0}/s) in {}, {}% judged{exercised}, {}{shrinking}",
        counted(run.tally.programs as usize, "program"),
        run.tally.programs as f64 / seconds.max(0.001),
        counted(run.tally.runs as usize, "run"),
        run.tally.percent_judged(),
        counted(run.findings.len() + run.draws.misses.len(), "finding"),
    )
}
