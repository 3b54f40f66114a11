//! Shows how a run goes, on stderr: a live line on a terminal, and plain lines elsewhere.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use loop_litmus_reports::text::{counted, harmless};

use super::Campaign;

const PLAIN_INTERVAL: Duration = Duration::from_secs(10);

pub struct Progress {
    live: Option<ProgressBar>,
    next_plain_line: Duration,
    announced: BTreeSet<String>,
}

impl Progress {
    pub fn start() -> Self {
        let live = io::stderr().is_terminal().then(|| {
            let style = ProgressStyle::with_template("{spinner} {wide_msg}");
            ProgressBar::new_spinner().with_style(style.expect("the template is valid"))
        });
        Self {
            live: live.filter(|bar| !bar.is_hidden()),
            next_plain_line: PLAIN_INTERVAL,
            announced: BTreeSet::new(),
        }
    }

    pub fn show(&mut self, run: &Campaign) {
        for finding in &run.findings {
            if self.announced.insert(finding.cause.to_string()) {
                self.say(&format!("found: {} ({})", finding.cause, finding.harm));
            }
        }
        if let Some(bar) = &self.live {
            bar.set_message(status(run));
            bar.tick();
        } else if run.elapsed >= self.next_plain_line {
            self.next_plain_line = run.elapsed + PLAIN_INTERVAL;
            self.say(&status(run));
        }
    }

    fn say(&self, line: &str) {
        match &self.live {
            Some(bar) => bar.println(harmless(line)),
            // There is nowhere left to report a failure to write to stderr.
            None => drop(writeln!(io::stderr(), "{}", harmless(line))),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.live.iter().for_each(ProgressBar::finish_and_clear);
    }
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
        counted(run.findings.len() + run.steered.misses.len(), "finding"),
    )
}
