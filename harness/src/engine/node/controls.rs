//! Further runs, which a search that ran out of schedules must pass before it is called complete.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use loop_litmus_data::{Ending, Points, Streams};
use loop_litmus_steer::codes::{POINT_EARLY_JOB, POINT_JOB_BEFORE_LINE};
use regex::Regex;

use super::search::Search;
use super::steered::Watch;
use super::{NodeEngine, NodeRun};
use crate::error::Result;

/// The ways in which `picks.cjs` picks otherwise. The first two go up and down.
const CONTROLS: u32 = 3;

const UNREPEATABLE: &str = "one schedule printed two different outputs, so something besides \
    order shows in them, such as a port, a time or a process id; --mask can hide it";
const LENT: &str = "a pool job shares a buffer or a descriptor with the program, and can use it \
    at more moments than the search tries";
const TIME_STAMPS: &str = "the program writes files and reads their time stamps or inode numbers";

/// The part of the output that an answer rests on.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub streams: Streams,
    pub lines: usize,
}

impl Scope {
    pub const WHOLE: Self = Self {
        streams: Streams::Merged,
        lines: usize::MAX,
    };

    fn of(self, engine: &NodeEngine, run: &NodeRun) -> (Vec<String>, Option<Ending>) {
        let mut lines = run.order(self.streams, &engine.comparison).lines;
        let has_end = lines.len() < self.lines;
        lines.truncate(self.lines);
        (lines, has_end.then(|| run.captured.ending.clone()))
    }
}

pub(super) fn why_incomplete(
    engine: &mut NodeEngine,
    search: &Search,
    scope: Scope,
    timeout: Duration,
) -> Result<Option<String>> {
    let why = match search.why_incomplete() {
        Some(why) => return Ok(Some(why)),
        None if reads_own_time_stamps(engine, &search.runs) => TIME_STAMPS,
        None if early_work_shows(engine, &search.runs, scope, timeout)? => LENT,
        None if !repeats(engine, &search.runs, scope, timeout)? => UNREPEATABLE,
        None => return Ok(None),
    };
    Ok(Some(why.to_owned()))
}

/// They are plain fields of a result, so only the source can tell.
fn reads_own_time_stamps(engine: &NodeEngine, runs: &[Arc<NodeRun>]) -> bool {
    static FIELD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\b(([amc]|birth)time(Ms|Ns)?|ino)\b").expect("the pattern is valid")
    });
    let mut audits = runs.iter().filter_map(|run| run.audit.as_ref());
    FIELD.is_match(&engine.program.source) && audits.any(|audit| audit.written.is_some())
}

/// A job's work is tried only between callbacks and before lines. That is enough only if no such
/// moment makes a difference.
fn early_work_shows(
    engine: &mut NodeEngine,
    runs: &[Arc<NodeRun>],
    scope: Scope,
    timeout: Duration,
) -> Result<bool> {
    for run in runs {
        let mut late: Points = run.points.clone();
        (late.0).retain(|at, _| ![POINT_EARLY_JOB, POINT_JOB_BEFORE_LINE].contains(&at.kind));
        if late != run.points {
            let other = engine.follow(&late, timeout)?;
            if scope.of(engine, run) != scope.of(engine, &other) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Whether the output stays as it is without our watching, on another date, and with other ports
/// and process ids. Where the program learnt of such a pick, each distinct output is tried.
fn repeats(
    engine: &NodeEngine,
    runs: &[Arc<NodeRun>],
    scope: Scope,
    timeout: Duration,
) -> Result<bool> {
    let mut outputs = HashSet::new();
    for run in runs {
        let output = scope.of(engine, run);
        let controls = match (outputs.is_empty(), run.has_note("picks")) {
            _ if outputs.contains(&output) => continue,
            (true, true) => CONTROLS,
            (true, false) => 1,
            (false, true) => 2,
            (false, false) => continue,
        };
        for control in 1..=controls {
            let again = engine.run_watching(&run.points, Watch::Control(control), timeout)?;
            if scope.of(engine, &again) != output {
                return Ok(false);
            }
        }
        outputs.insert(output);
    }
    Ok(true)
}
