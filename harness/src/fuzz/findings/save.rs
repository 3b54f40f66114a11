//! A finding on disk: a case that `test --cases` runs, and Markdown for an issue.

use std::path::{Path, PathBuf};

use loop_litmus_cases::Case;
use loop_litmus_generator::Script;
use loop_litmus_reference::Ending;
use loop_litmus_reports::formats::markdown::{escape, fenced};
use loop_litmus_reports::{RuleNote, text, write_atomically};

use super::Finding;
use crate::error::{Error, Result};
use crate::fuzz::Generated;
use crate::runtime::Runtime;

const MOST_ORDERS_SHOWN: usize = 4;
const LONGEST_NAME: usize = 100;

/// The folder of one runtime's findings.
pub(super) struct Folder<'a> {
    path: PathBuf,
    runtime: &'a Runtime,
}

impl<'a> Folder<'a> {
    pub fn new(out: &Path, runtime: &'a Runtime) -> Self {
        Self {
            path: out.join(file_name(&runtime.name)),
            runtime,
        }
    }

    /// Keeps a violation's whole program while it is investigated, in case the fuzzer is killed.
    pub fn save_draft(&self, program: &Generated) -> Result<PathBuf> {
        let path = self.case_path(&format!("unshrunk {}", program.seed), &program.script);
        let mut case = self.case(&program.script, program.seed);
        case.title = "A violation that was not yet confirmed or shrunk".to_owned();
        write(&path, &case.to_text())?;
        Ok(path)
    }

    /// Saves it under the name of its cause, in place of an earlier example from this run.
    pub fn save(&self, finding: &mut Finding, earlier: Option<&Finding>) -> Result<()> {
        let path = self.free_path(finding, earlier.and_then(|earlier| earlier.file.as_deref()));
        let mut case = self.case(&finding.script, finding.seed);
        case.title = self.title(finding);
        case.rules = finding.cause.rules().unwrap_or_default().to_vec();
        let (output, _) = finding.violation();
        let printed = format!(
            "It printed [{}] with {}",
            output.lines.join(", "),
            text::ending(&output.ending)
        );
        case.note = Some(format!("{printed} ({}).", finding.repeats()));
        write(&path, &case.to_text())?;
        write(&path.with_extension("md"), &self.markdown(finding, &path))?;
        if let Some(old) = earlier
            .and_then(|earlier| earlier.file.as_ref())
            .filter(|old| **old != path)
        {
            self.remove(old)?;
            if old.with_extension("md") != path.with_extension("md") {
                self.remove(&old.with_extension("md"))?;
            }
        }
        finding.file = Some(path);
        Ok(())
    }

    pub fn remove(&self, path: &Path) -> Result<()> {
        std::fs::remove_file(path).map_err(Error::io(format!("remove {}", path.display())))
    }

    /// An earlier run's finding is never overwritten by another program.
    fn free_path(&self, finding: &Finding, own: Option<&Path>) -> PathBuf {
        let source = finding.script.to_string();
        let is_free = |path: &PathBuf| {
            let notes = path.with_extension("md");
            let is_taken = ["md", "cjs", "mjs", "js"]
                .iter()
                .any(|e| path.with_extension(e).exists());
            !is_taken
                || own.is_some_and(|own| own.with_extension("md") == notes)
                || std::fs::read_to_string(path)
                    .is_ok_and(|old| old.ends_with(&format!("*/\n{source}")))
        };
        let stem = file_name(&finding.cause.to_string());
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let extension = finding.script.module().extension();
        let mut paths = std::iter::once(stem.clone())
            .chain(numbered)
            .map(|stem| self.path.join(format!("{stem}.{extension}")));
        paths.find(is_free).expect("the names have no end")
    }

    fn case_path(&self, name: &str, script: &Script) -> PathBuf {
        self.path.join(format!(
            "{}.{}",
            file_name(name),
            script.module().extension()
        ))
    }

    fn case(&self, script: &Script, seed: u64) -> Case {
        let mut case = Case::new(Path::new("finding"), script.to_string());
        case.needs = script.needs().into_iter().collect();
        case.origin = Some(format!(
            "loop-litmus fuzz on {}, seed {seed}",
            self.runtime.identity
        ));
        case
    }

    fn title(&self, finding: &Finding) -> String {
        format!(
            "{}: {} ({})",
            self.runtime.identity, finding.harm, finding.cause
        )
    }

    fn markdown(&self, finding: &Finding, path: &Path) -> String {
        let (output, violation) = finding.violation();
        let cell = &finding.cell;
        let mut out = format!("# {}\n\n", escape(&self.title(finding)));
        let facts = [
            ("Runtime", self.runtime.identity.to_string()),
            (
                "System",
                format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            ),
            (
                "Judged as",
                format!(
                    "{} by loop-litmus {}",
                    cell.profile,
                    env!("CARGO_PKG_VERSION")
                ),
            ),
            (
                "Module type",
                format!(
                    "{} (`.{}`)",
                    cell.module_type,
                    finding.script.module().extension()
                ),
            ),
            ("Repeats", finding.repeats()),
        ];
        out.extend(
            facts.map(|(name, value)| format!("- {name}: {}\n", escape(&value.replace('`', "")))),
        );
        out += &format!(
            "\n## Script\n\n{}",
            fenced("js", &finding.script.to_string())
        );
        out += &format!(
            "\n## What came out\n\n{}",
            printed(&output.lines, &output.ending)
        );
        out += &format!(
            "\nImpossible: {}.",
            escape(&text::impossible(violation, &output.ending))
        );
        if let Some(expected) = text::expected(violation) {
            out += &format!(" What could have come there: {}.", escape(&expected));
        }
        let is_all = cell.orders_complete && cell.orders.len() <= MOST_ORDERS_SHOWN;
        out += if is_all {
            "\n\n## Legal orders\n"
        } else {
            "\n\n## Some of the legal orders\n"
        };
        for order in cell.orders.iter().take(MOST_ORDERS_SHOWN) {
            out += &format!(
                "\n{}",
                printed(&order.lines, &Ending::Exited(order.exit_code))
            );
        }
        out += &format!("\n## Rule\n\n{}", rules(&violation.diagnosis));
        if !violation.allowed_by.is_empty() {
            out += &format!(
                "\nThe output is legal under {}.\n",
                violation.allowed_by.join(", ")
            );
        }
        out + &format!(
            "\n## Repeat it\n\n{}",
            fenced("sh", &self.command(finding, path))
        )
    }

    fn command(&self, finding: &Finding, path: &Path) -> String {
        let runs = if finding.cold.is_intermittent() {
            "100"
        } else {
            "10"
        };
        let (file, Runtime { spec, profile, .. }) = (path.to_string_lossy(), self.runtime);
        shell_words::join([
            "loop-litmus",
            "check",
            &file,
            "--runtime",
            spec,
            "--profile",
            &profile.name,
            "--runs",
            runs,
        ])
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
    format!(
        "The output would be legal without:\n\n{}",
        alternatives.join("\nor without:\n\n")
    )
}

/// Words of ASCII letters and digits, joined as the names of cases are.
fn file_name(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric());
    let mut joined = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("_");
    joined.truncate(LONGEST_NAME);
    if joined.is_empty() {
        "runtime".to_owned()
    } else {
        joined
    }
}

fn write(path: &Path, text: &str) -> Result<()> {
    write_atomically(path, text).map_err(Error::message)
}
