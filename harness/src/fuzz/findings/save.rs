//! A finding on disk: a case that `test --cases` runs, and Markdown for an issue.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use loop_litmus_cases::Case;
use loop_litmus_data::Ending;
use loop_litmus_generator::Script;
use loop_litmus_reports::{NewFile, text};

use super::Finding;
use super::issue::Issue;
use super::sample::{Repro, real_node};
use crate::error::Result;
use crate::fuzz::deadline::Deadline;
use crate::fuzz::{Generated, Rig};
use crate::runtime::threads::lock;
use crate::runtime::{DEFAULT_TIMEOUT, Runtime};

const LONGEST_NAME: usize = 100;

/// The folder of one runtime's findings.
pub(super) struct Folder<'a> {
    path: PathBuf,
    runtime: &'a Runtime,
    deadline: Deadline,
    /// What a finding's output is set against.
    node: OnceLock<Option<Runtime>>,
    /// `--node`.
    judging_node: Option<String>,
    /// The case and the Markdown of each finding that this run wrote.
    saved: Mutex<HashMap<PathBuf, [NewFile; 2]>>,
}

impl<'a> Folder<'a> {
    /// Fails now if a finding could not be saved later.
    pub fn open(out: &Path, rig: &'a Rig) -> Result<Self> {
        let runtime = rig.runtime;
        let path = out.join(file_name(&runtime.name));
        NewFile::check_folder(&path)?;
        Ok(Self {
            path,
            runtime,
            deadline: rig.deadline,
            node: OnceLock::new(),
            judging_node: rig.terms.engines.node_path.clone(),
            saved: Mutex::default(),
        })
    }

    /// Keeps a violation's whole program while it is investigated, in case the fuzzer is killed.
    pub fn save_draft(&self, program: &Generated) -> Result<NewFile> {
        let extension = program.script.module().extension();
        let path = self
            .path
            .join(format!("unshrunk_{}.{extension}", program.seed));
        let mut case = self.case(&program.script, program.seed);
        case.title = "A violation that was not yet confirmed or shrunk".to_owned();
        Ok(NewFile::create(&path, &case.to_text())?)
    }

    /// Saves it under the name of its cause, in place of an earlier example from this run.
    pub fn save(&self, finding: &mut Finding, earlier: Option<&Finding>) -> Result<()> {
        let mut saved = lock(&self.saved);
        let replaced = earlier.and_then(|earlier| saved.remove(earlier.file.as_ref()?));
        replaced
            .into_iter()
            .flatten()
            .try_for_each(NewFile::remove)?;
        let path = self.place_for(finding);
        // An earlier run's files may hold the user's notes by now.
        if !path.exists() {
            let case = NewFile::create(&path, &self.case_of(finding).to_text())?;
            let issue =
                NewFile::create(&path.with_extension("md"), &self.markdown(finding, &path))?;
            saved.insert(path.clone(), [case, issue]);
        }
        finding.file = Some(path);
        Ok(())
    }

    /// A name that nothing has yet, or that of the same program from an earlier run.
    fn place_for(&self, finding: &Finding) -> PathBuf {
        let ending = format!("*/\n{}", finding.script);
        let fits = |path: &PathBuf| {
            let is_taken = |extension| path.with_extension(extension).symlink_metadata().is_ok();
            !["md", "cjs", "mjs", "js"].into_iter().any(is_taken)
                || is_taken("md")
                    && std::fs::read_to_string(path).is_ok_and(|old| old.ends_with(&ending))
        };
        let name = file_name(&finding.cause.to_string());
        let first = self
            .path
            .join(name)
            .with_extension(finding.script.module().extension());
        let place = NewFile::names(&first).find(fits);
        place.expect("the names have no end")
    }

    fn case_of(&self, finding: &Finding) -> Case {
        let output = finding.violation().0;
        let mut case = self.case(&finding.script, finding.seed);
        case.title = format!("{}: {}", self.runtime.identity, finding.title());
        case.rules = finding.cause.rules().unwrap_or_default().to_vec();
        case.note = Some(format!(
            "It printed [{}] with {} ({}).",
            output.lines.join(", "),
            text::ending(&output.ending),
            finding.repeats()
        ));
        case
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
        let repro = Repro(&finding.script);
        let wrong = finding.violation().0;
        // A hang has no more to say, and would cost another time-out.
        let timeout = match wrong.ending {
            Ending::Hung => Duration::from_secs(1),
            _ => DEFAULT_TIMEOUT,
        };
        let own = self.deadline.limit(timeout, |timeout| {
            Ok(repro.sample(self.runtime, timeout, |seen| seen.lines == wrong.lines))
        });
        let own = own.ok().flatten();
        let node = (own.as_ref())
            .and_then(|_| {
                self.node
                    .get_or_init(|| real_node(&self.runtime.profile))
                    .as_ref()
            })
            .and_then(|node| repro.sample(node, DEFAULT_TIMEOUT, |_| true));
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
        let runs = if finding.cold.is_intermittent() && finding.forced.is_none() {
            "100"
        } else {
            "10"
        };
        let (file, Runtime { spec, profile, .. }) = (path.to_string_lossy(), self.runtime);
        if finding.script.has_apis() {
            return self.test_command(finding, path, runs);
        }
        let pauses = finding.needed_pauses().map(|it| it.pauses.to_string());
        let pauses = pauses.iter().flat_map(|it| ["--pauses", it.as_str()]);
        let check = [
            "loop-litmus",
            "check",
            &file,
            "--runtime",
            spec,
            "--profile",
            &profile.name,
            "--runs",
            runs,
        ];
        shell_words::join(check.into_iter().chain(pauses))
    }

    /// A program over Node's APIs leaves files and may read itself, so it runs as a case.
    fn test_command(&self, finding: &Finding, path: &Path, runs: &str) -> String {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let (folder, spec) = (self.path.to_string_lossy(), &self.runtime.spec);
        let mut words = vec!["loop-litmus", "test", &name, "--cases", &folder];
        words.extend(["--runtime", spec, "--engine", "node", "--runs", runs]);
        words.extend(self.judging_node.iter().flat_map(|node| ["--node", node]));
        if finding.lane == "shaken" && finding.cold.is_intermittent() {
            words.push("--shake");
        }
        shell_words::join(words)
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
