//! `explain` in a terminal: a table of steps, with the races between them.

use loop_litmus_data::Step;

use super::inert::inert;
use super::outputs::output;
use super::style::{BAD, DOUBTFUL, FAINT, GOOD, STRONG, indent, paint};
use crate::numbering::Numbering;
use crate::text::{self, harmless, shown_line};
use crate::{Account, Explanation, Parting, Run};

const HEADS: [&str; 6] = [
    "step",
    "iteration",
    "phase",
    "queue",
    "scheduled at",
    "callback",
];

/// Of the steps before an impossible line, only the last so many are shown.
const MOST_STEPS_BEFORE_BREAK: usize = 40;

/// Each account in turn, and then where they part.
pub fn explanation(explanation: &Explanation) -> String {
    let Explanation {
        file,
        profile,
        engine,
        module_type,
        ..
    } = explanation;
    let file = paint(STRONG, inert(&harmless(file)));
    let mut out = format!("{file} under {profile}, as {module_type}, by {engine}\n");
    for note in &explanation.notes {
        out += &(paint(FAINT, harmless(note)) + "\n");
    }
    let numbering = explanation.numbering();
    for one in &explanation.accounts {
        out += &format!("\n{}", account(one, &explanation.entry, &numbering));
    }
    for one in explanation.partings() {
        out += &format!("\n{}", parting(&one));
    }
    out
}

fn account(account: &Account, entry: &str, numbering: &Numbering) -> String {
    let name = paint(STRONG, harmless(&account.name));
    let mut out = match (&account.run, &account.refused) {
        (Some(Run { order, .. }), None) => format!(
            "{name} is {}: it needs {}; schedule {}\n",
            paint(GOOD, "legal"),
            text::stall(order),
            order.schedule
        ),
        (Some(Run { order, .. }), Some(_)) => format!(
            "{name} is {}; the nearest legal order (schedule {}) follows it this far:\n",
            paint(BAD, "impossible"),
            order.schedule
        ),
        (None, _) => format!("{name}\n"),
    };
    if let Some(run) = &account.run {
        out += &indent(&steps(run, account.breaking_step(), entry, numbering), 2);
        if account.refused.is_none() && run.order.error.is_some() {
            out += &indent(&super::outputs::ending_of(&run.order), 2);
        }
    }
    if let Some(refused) = &account.refused {
        out += &format!("\n{}", output(refused, 1));
    }
    out
}

fn steps(run: &Run, breaking_step: Option<usize>, entry: &str, numbering: &Numbering) -> String {
    let all = &run.trace.steps;
    let start = breaking_step.map_or(0, |step| step.saturating_sub(MOST_STEPS_BEFORE_BREAK));
    let end = breaking_step.map_or(all.len(), |step| all.len().min(step + 1));
    let rows: Vec<_> = (start..end)
        .map(|i| columns(i, &all[i], entry, numbering))
        .collect();
    let widths: [usize; 6] = std::array::from_fn(|column| {
        let cells = rows.iter().map(|row| row[column].chars().count());
        cells.fold(HEADS[column].len(), usize::max)
    });
    let aligned = |cells: &[String; 6]| -> String {
        let pad = |(cell, width): (&String, usize)| format!("{cell:width$}  ");
        cells.iter().zip(widths).map(pad).collect()
    };

    let mut out = paint(FAINT, aligned(&HEADS.map(str::to_owned)) + "printed") + "\n";
    if start > 0 {
        out += &(paint(FAINT, format!("… {}", text::counted(start, "earlier step"))) + "\n");
    }
    for (step, row) in all[start..end].iter().zip(&rows) {
        for race in &step.races {
            let label = paint(DOUBTFUL, "race");
            out += &format!("{label}  {}\n", harmless(&race.decided));
        }
        let mut lead = aligned(row);
        if step.printed.is_empty() {
            out += &format!("{}\n", lead.trim_end());
        }
        for line in &step.printed {
            out += &format!("{lead}{}\n", paint(STRONG, inert(&shown_line(line))));
            lead = aligned(&Default::default());
        }
    }
    if breaking_step.is_none_or(|step| step == all.len()) {
        out += &(paint(
            FAINT,
            format!("ends with exit code {}", run.trace.exit_code),
        ) + "\n");
    }
    out
}

fn columns(index: usize, step: &Step, entry: &str, numbering: &Numbering) -> [String; 6] {
    let place = step.site.as_ref().map(|site| text::place(site, entry));
    [
        (index + 1).to_string(),
        step.iteration.to_string(),
        step.phase.to_owned(),
        step.queue.to_owned(),
        harmless(&place.unwrap_or_default()),
        harmless(&numbering.label(step)),
    ]
}

fn parting(parting: &Parting) -> String {
    let [first, second] = parting.sides.each_ref().map(|side| harmless(&side.name));
    let heading = format!(
        "{first} and {second} part at step {}",
        parting.shared_steps + 1
    );
    format!("{}: {parting}\n", paint(STRONG, heading))
}
