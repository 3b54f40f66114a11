//! How a long command goes, on stderr: a live line on a terminal, and plain lines in a log.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use loop_litmus_reports::text::harmless;

use crate::engine::progress::spinner_as;

const PLAIN_INTERVAL: Duration = Duration::from_secs(10);

pub struct StatusLine {
    live: ProgressBar,
    last_plain_line: Instant,
}

impl StatusLine {
    pub fn start() -> Self {
        Self {
            live: spinner_as("{spinner} {wide_msg}"),
            last_plain_line: Instant::now(),
        }
    }

    pub fn show(&mut self, status: impl FnOnce() -> String) {
        if !self.live.is_hidden() {
            self.live.set_message(status());
        } else if self.last_plain_line.elapsed() >= PLAIN_INTERVAL {
            self.last_plain_line = Instant::now();
            self.say(&status());
        }
    }

    /// For printing on stdout, which the live line would otherwise be drawn through.
    pub fn hidden_while<T>(&self, work: impl FnOnce() -> T) -> T {
        self.live.suspend(work)
    }

    /// Prints a line that stays.
    pub fn say(&self, line: &str) {
        if self.live.is_hidden() {
            // There is nowhere left to report a failure to write to stderr.
            drop(writeln!(io::stderr(), "{}", harmless(line)));
        } else {
            self.live.println(harmless(line));
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        self.live.finish_and_clear();
    }
}
