//! A finished run, for people and as JSON.

use clap::builder::styling::Style;
use loop_litmus_reports::Report;
use loop_litmus_reports::terminal::{self, indent, paint};
use loop_litmus_reports::text::{counted, harmless};
use serde_json::{Value, json};

use super::findings::{Finding, Overruled};
use super::lanes::{Draws, Miss};
use super::{Campaign, Settings};
use crate::runtime::Runtime;

pub fn text(run: &Campaign, report: &Report) -> String {
    let mut out: String = run
        .findings
        .iter()
        .zip(1..)
        .map(|(finding, n)| describe(finding, n))
        .collect();
    out.extend(run.draws.misses.iter().map(describe_miss));
    for Overruled { error, .. } in &run.model_errors {
        let note = paint(Style::new().bold(), harmless(&error.note));
        out += &format!("\n{note}\n{}", indent(&error.source, 5));
    }
    let tally = &run.tally;
    let lanes: Vec<String> = tally
        .lanes
        .iter()
        .map(|(lane, n)| format!("{n} {lane}"))
        .collect();
    out += &format!("\n{}\n", paint(Style::new().bold(), status(run)));
    if !lanes.is_empty() {
        out += &format!(
            "  {}; {}\n",
            lanes.join(", "),
            counted(tally.violations as usize, "violation")
        );
    }
    let Draws {
        witnessed,
        missed,
        unsteerable,
        ..
    } = run.draws;
    if witnessed + missed > 0 {
        out += &format!(
            "  steered: {witnessed} witnessed, {missed} missed, {unsteerable} beyond steering\n"
        );
    }
    for (cause, count) in &run.known {
        out += &format!("  known: {} ({count})\n", harmless(cause));
    }
    if run.unsorted > 0 {
        let violations = counted(run.unsorted as usize, "violation");
        out += &format!("  the run ended before {violations} could be sorted by cause\n");
    }
    for why in &tally.no_verdict {
        out += &format!(
            "  {} ({}, first at seed {})\n",
            harmless(&why.reason),
            why.count,
            why.seed
        );
    }
    for (excuse, count) in &tally.excuses {
        out += &format!("  let pass: {excuse} ({count})\n");
    }
    for shortcoming in tally.shortcomings() {
        out += &format!("  {shortcoming}\n");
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

fn describe(finding: &Finding, number: usize) -> String {
    let heading = format!(
        "{number}. {}: {}",
        finding.harm,
        harmless(&finding.violation().1.title())
    );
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
    let (output, violation) = finding.violation();
    format!(
        "\n{}\n{}\n{}\n{}",
        paint(Style::new().bold(), heading),
        indent(&facts, 3),
        indent(&finding.script.to_string(), 5),
        indent(&terminal::violation(violation, &output.ending), 3),
    )
}

fn describe_miss(miss: &Miss) -> String {
    let file = miss
        .file
        .iter()
        .map(|file| harmless(&file.display().to_string()) + "\n");
    format!(
        "\n{}\n{}\n{}\n{}",
        paint(
            Style::new().bold(),
            "missed: the loop allows too much, or the steering is wrong"
        ),
        indent(&file.collect::<String>(), 3),
        indent(&miss.script.to_string(), 5),
        indent(&miss.describe(), 3),
    )
}

pub fn json(runtime: &Runtime, settings: &Settings, run: &Campaign) -> Value {
    let finding = |finding: &Finding| {
        let path = |extension| {
            finding
                .file
                .as_ref()
                .map(|file| file.with_extension(extension).display().to_string())
        };
        json!({
            "cause": finding.cause.to_string(),
            "title": finding.violation().1.title(),
            "harm": finding.harm,
            "count": finding.count,
            "file": path(finding.script.module().extension()),
            "markdown": path("md"),
            "source": finding.script.to_string(),
            "lines": finding.lines(),
            "module_type": finding.cell.module_type,
            "seed": finding.seed.to_string(),
            "shrunk": finding.is_shrunk,
            "cold": finding.cold,
            "intermittent": finding.cold.is_intermittent(),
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
        "violations": tally.violations,
        "unsorted": run.unsorted,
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
    format!(
        "{seconds:.0} s: {} ({:.0}/s), {}% judged, at least {} of {} rules exercised, {}{shrinking}",
        counted(run.tally.programs as usize, "program"),
        run.tally.programs as f64 / seconds.max(0.001),
        run.tally.percent_judged(),
        run.rules_exercised.len(),
        run.rules_with_a_break,
        counted(run.findings.len() + run.draws.misses.len(), "finding"),
    )
}
