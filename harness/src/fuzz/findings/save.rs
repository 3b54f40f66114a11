//! A finding on disk: a case that `test --cases` runs, and Markdown for an issue.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use loop_litmus_cases::Case;
use loop_litmus_generator::Script;
use loop_litmus_reference::Ending;
use loop_litmus_reports::{text, write_atomically};

use super::Finding;
use super::issue::Issue;
use super::sample::{Repro, real_node};
use crate::error::{Error, Result};
use crate::fuzz::Generated;
use crate::runtime::{RunOptions, Runtime};

const LONGEST_NAME: usize = 100;

/// The folder of one runtime's findings.
pub(super) struct Folder<'a> {
    path: PathBuf,
    runtime: &'a Runtime,
    /// What a finding's output is set against.
    node: OnceLock<Option<Runtime>>,
}

impl<'a> Folder<'a> {
    pub fn new(out: &Path, runtime: &'a Runtime) -> Self {
        Self {
            path: out.join(file_name(&runtime.name)),
            runtime,
            node: OnceLock::new(),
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
        case.title = format!(
            "{}: {}",
            self.runtime.identity,
            finding.violation().1.title()
        );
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

    fn markdown(&self, finding: &Finding, path: &Path) -> String {
        let repro = Repro {
            source: &finding.script.to_string(),
            module_type: finding.cell.module_type,
        };
        let wrong = finding.violation().0;
        let options = RunOptions::default();
        // A hang has no more to say, and would cost another time-out.
        let mut quick = options;
        if wrong.ending == Ending::Hung {
            quick.timeout = Duration::from_secs(1);
        }
        let own = repro.sample(self.runtime, &quick, |seen| seen.lines == wrong.lines);
        let node = (own.as_ref())
            .and_then(|_| {
                self.node
                    .get_or_init(|| real_node(&self.runtime.profile))
                    .as_ref()
            })
            .and_then(|node| repro.sample(node, &options, |_| true));
        let issue = Issue {
            finding,
            runtime: self.runtime.identity.to_string(),
            own,
            node,
            check: self.command(finding, path),
        };
        issue.markdown()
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
