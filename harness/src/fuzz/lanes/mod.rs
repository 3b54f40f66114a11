//! The ways in which a program is run, and how many lanes of each a run gets.

mod lane;
mod misses;
mod plain;
mod shaken;
mod steered;

pub use lane::{Judged, Lane, Share};
pub use misses::{Draws, Miss};
pub use plain::{ColdLane, WarmLane};
pub use steered::Steerer;

use self::shaken::ShakenLane;
use self::steered::SteeredLane;
use super::{Processes, Rig, Settings, Shakes, Steering, Warm};
use crate::error::{Error, Result};
use crate::runtime::Kind;

/// Warm programs spend most of their time asleep on a timer, so a core can serve several.
/// More would only add processes to warm up. Steered lanes count as warm ones.
const WARM_LANES_A_JOB: usize = 7;

/// A steered program never sleeps, but the judge and Node take turns.
const STEERED_LANES_A_JOB: usize = 3;

/// A shaken program spends about half its time paused.
const SHAKEN_LANES_A_JOB: usize = 2;

/// Steered Node waits for its threads and for the audit. And while one lane shrinks, one searches.
const API_LANES_A_JOB: usize = 2;

/// In a browser, a program spends nearly all its time waiting for its page to be quiet.
const FRAMES_A_JOB: usize = 12;

pub fn open<'a>(
    rig: &'a Rig,
    steerer: Option<&'a Steerer>,
    settings: &Settings,
) -> Result<Vec<Box<dyn Lane + 'a>>> {
    let (runtime, jobs, processes) = (rig.runtime, settings.jobs.get(), settings.processes);
    let mut lanes: Vec<Box<dyn Lane>> = Vec::new();
    if settings.shakes == Shakes::Only {
        let lane = || Box::new(ShakenLane::new(rig, Share::All)) as _;
        lanes.resize_with(jobs * SHAKEN_LANES_A_JOB, lane);
        return Ok(lanes);
    }
    if let Some(steerer) = steerer {
        let is_alone = settings.steering == Steering::Only;
        let takes_all = is_alone && processes != Processes::Warm;
        let share = if takes_all { Share::All } else { Share::Warm };
        lanes.resize_with(jobs * STEERED_LANES_A_JOB, || {
            Box::new(SteeredLane::new(
                steerer,
                share,
                processes != Processes::Cold,
            ))
        });
        if is_alone {
            return Ok(lanes);
        }
    }
    if processes != Processes::Cold && Warm::can_run(runtime) {
        lanes.resize_with(jobs * WARM_LANES_A_JOB, || Box::new(WarmLane::new(rig)));
    } else if processes == Processes::Warm {
        return Err(Error::message(format!(
            "`{}` cannot run warm: only a binary of Node, Bun or Deno can",
            runtime.name
        )));
    }
    if processes != Processes::Warm {
        let share = if lanes.is_empty() {
            Share::All
        } else {
            Share::Cold
        };
        let count = match runtime.kind {
            Kind::Chromium(_) => jobs * FRAMES_A_JOB,
            _ if rig.has_apis => jobs * API_LANES_A_JOB,
            _ => jobs,
        };
        lanes.resize_with(lanes.len() + count, || Box::new(ColdLane::new(rig, share)));
        // Steering brings out Node's rare orders at a fraction of the cost.
        if rig.shakes && processes == Processes::Both && !runtime.identity.is_node_itself {
            let lane = || Box::new(ShakenLane::new(rig, share)) as _;
            lanes.resize_with(lanes.len() + jobs.div_ceil(2), lane);
        }
    }
    Ok(lanes)
}
