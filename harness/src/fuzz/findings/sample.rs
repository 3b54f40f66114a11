//! A finding's program run as a reader would run it: on the runtime, and on real Node.

use std::path::Path;
use std::time::Duration;

use loop_litmus_data::{Observation, Profile};
use loop_litmus_generator::Script;
use loop_litmus_process::Scratch;

use crate::check::Sampler;
use crate::fuzz::generated::saved;
use crate::runtime::{Family, Kind, Runtime};

/// An intermittent failure gets so many runs to show its standard error.
const MOST_RUNS: u32 = 5;

/// One run, and the command that repeats it.
pub(super) struct Sample {
    pub runtime: String,
    pub command: String,
    pub observation: Observation,
    pub stderr: String,
}

/// A script under the name that its reader is told to give it.
pub(super) struct Repro<'a>(pub &'a Script);

pub(super) const STEM: &str = "repro";

impl Repro<'_> {
    /// The first run that `is_wanted`, or else the last. `None` if the runtime is no command, or
    /// cannot run the script: a finding is worth saving without a sample.
    pub fn sample(
        &self,
        runtime: &Runtime,
        timeout: Duration,
        is_wanted: impl Fn(&Observation) -> bool,
    ) -> Option<Sample> {
        let Kind::External(external) = &runtime.kind else {
            return None;
        };
        let folder = Scratch::new().ok()?;
        let program = saved(&folder, STEM, self.0).ok()?;
        let mut sampler = Sampler::new(runtime, &program, timeout);
        sampler.folder = Some(&folder);
        let mut last = None;
        let mut runs = sampler.repeat(Some(MOST_RUNS)).flatten();
        runs.any(|run| is_wanted(&last.insert(run).observation));
        let run = last?;
        let here = format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR);
        let command = external.command(&program);
        let binary = match runtime.identity.family {
            Family::Node if runtime.identity.is_node_itself => "node".into(),
            _ => Path::new(command.get_program())
                .file_name()?
                .to_string_lossy(),
        };
        let arguments = command.get_args().map(|word| word.to_string_lossy());
        let words = [binary].into_iter().chain(arguments);
        let mut command = shell_words::join(words.map(|word| word.replace(&here, "")));
        if self.0.reads_itself() {
            command += &format!(" < {STEM}.{}", self.0.module().extension());
        }
        Some(Sample {
            runtime: runtime.identity.to_string(),
            command,
            stderr: anstream::adapter::strip_str(&run.stderr.replace(&here, "")).to_string(),
            observation: run.observation,
        })
    }
}

/// The Node on PATH that has this profile, as `node` or as `node24`; or else any `node`.
pub(super) fn real_node(profile: &Profile) -> Option<Runtime> {
    let version = profile.name.strip_prefix("node@")?;
    let major: String = version.chars().take_while(char::is_ascii_digit).collect();
    let open = |name: String| Runtime::named(&name, None).ok();
    let mut nodes: Vec<Runtime> = (["node".to_owned(), format!("node{major}")].into_iter())
        .filter_map(open)
        .filter(|node| node.identity.family == Family::Node)
        .collect();
    nodes.sort_by_key(|node| node.profile != *profile);
    nodes.into_iter().next()
}
