//! A finding as the text of an issue. Its reader needs the runtime and Node, and nothing of ours.

use loop_litmus_data::Ending;
use loop_litmus_reports::formats::markdown::{escape, fenced};
use loop_litmus_reports::{RuleNote, text};

use super::Finding;
use super::sample::{STEM, Sample};

const MOST_ORDERS_SHOWN: usize = 4;
const MOST_STDERR_LINES: usize = 30;

pub(super) struct Issue<'a> {
    pub finding: &'a Finding,
    /// What the runtime says that it is.
    pub runtime: String,
    pub own: Option<Sample>,
    pub node: Option<Sample>,
    /// The command that has us judge the saved case again.
    pub check: String,
}

impl Issue<'_> {
    pub fn markdown(&self) -> String {
        let (finding, violation) = (self.finding, self.finding.violation().1);
        let file = format!("{STEM}.{}", finding.script.module().extension());
        let mut out = format!("# {}\n\n", escape(&finding.title()));
        out += &self.facts();
        out += &format!(
            "\n## Script\n\nSave this as `{file}`:\n\n{}",
            fenced("js", &finding.script.to_string())
        );
        let commands = [&self.node, &self.own].into_iter().flatten();
        let commands: Vec<&str> = commands.map(|sample| sample.command.as_str()).collect();
        if !commands.is_empty() {
            out += &format!("\nRun it:\n\n{}", fenced("sh", &commands.join("\n")));
        }
        out += &(self.wrong_output() + &self.nodes_output() + &self.legal_orders());
        out += &format!("\n## Rule\n\n{}", rules(&violation.diagnosis));
        if !violation.allowed_by.is_empty() {
            let profiles = violation.allowed_by.join(", ");
            out += &format!("\nThe output is legal under {profiles}.\n");
        }
        out + &format!("\n## With loop-litmus\n\n{}", fenced("sh", &self.check))
    }

    fn facts(&self) -> String {
        let Finding {
            cell, cause, harm, ..
        } = self.finding;
        let (os, arch) = (std::env::consts::OS, std::env::consts::ARCH);
        let version = env!("CARGO_PKG_VERSION");
        let facts = [
            ("Runtime", self.runtime.clone()),
            ("System", format!("{os} {arch}")),
            ("Module type", cell.module_type.to_string()),
            ("Repeats", self.finding.repeats()),
            ("Cause", format!("{cause} ({harm})")),
            (
                "Judged as",
                format!("{} by loop-litmus {version}", cell.profile),
            ),
        ];
        let item = |(name, value): (&str, String)| format!("- {name}: {}\n", escape(&value));
        facts.map(item).concat()
    }

    fn wrong_output(&self) -> String {
        let (output, violation) = self.finding.violation();
        let mut out = format!(
            "\n## What {} prints\n\n{}\nImpossible: {}.",
            escape(&self.runtime),
            printed(&output.lines, &output.ending),
            escape(&text::impossible(violation, &output.ending))
        );
        if let Some(expected) = text::expected(violation) {
            out += &format!(" What could have come there: {}.", escape(&expected));
        }
        out.push('\n');
        let same_run = (self.own.as_ref()).filter(|own| own.observation.lines == output.lines);
        if let Some(own) = same_run.filter(|own| !own.stderr.trim().is_empty()) {
            let lines = own.stderr.trim().lines().take(MOST_STDERR_LINES);
            let lines: Vec<String> = lines.map(text::shown_line).collect();
            out += &format!(
                "\nIts standard error:\n\n{}",
                fenced("text", &lines.join("\n"))
            );
        }
        out
    }

    fn nodes_output(&self) -> String {
        let Some(node) = &self.node else {
            return String::new();
        };
        let (output, seen) = (self.finding.violation().0, &node.observation);
        let mut out = format!(
            "\n## What {} prints\n\n{}",
            escape(&node.runtime),
            printed(&seen.lines, &seen.ending)
        );
        if seen.lines == output.lines && seen.ending == output.ending {
            let profile = escape(&self.finding.cell.profile);
            out += &format!("\nThis Node prints the same. The finding holds against {profile}.\n");
        }
        out
    }

    fn legal_orders(&self) -> String {
        let cell = &self.finding.cell;
        let is_all = cell.orders_complete && cell.orders.len() <= MOST_ORDERS_SHOWN;
        if let (true, [only], Some(node)) = (is_all, &cell.orders[..], &self.node)
            && only.printed() == node.observation.printed()
        {
            return "\nThat is the only legal order.\n".to_owned();
        }
        let heading = if is_all {
            "Legal orders"
        } else {
            "Some of the legal orders"
        };
        let orders = cell.orders.iter().take(MOST_ORDERS_SHOWN);
        let blocks = orders.map(|order| printed(&order.lines, &Ending::Exited(order.exit_code)));
        format!(
            "\n## {heading}\n\n{}",
            blocks.collect::<Vec<_>>().join("\n")
        )
    }
}

fn printed(lines: &[String], ending: &Ending) -> String {
    let mut shown: Vec<String> = lines.iter().map(|line| text::shown_line(line)).collect();
    if *ending != Ending::Exited(0) || lines.is_empty() {
        shown.push(format!("({})", text::ending(ending)));
    }
    fenced("text", &shown.join("\n"))
}

fn rules(diagnosis: &[Vec<RuleNote>]) -> String {
    let rule = |rule: &RuleNote| {
        let (sentence, source) = (escape(&rule.sentence), escape(&rule.source));
        format!(
            "- `{}` ({}): {sentence} Source: {source}.\n",
            rule.name, rule.grade
        )
    };
    let alternatives: Vec<String> = diagnosis
        .iter()
        .map(|rules| rules.iter().map(rule).collect())
        .collect();
    if alternatives.is_empty() {
        return "No break of one rule, or of two, explains this output.\n".to_owned();
    }
    format!("It breaks:\n\n{}", alternatives.join("\nor:\n\n"))
}
