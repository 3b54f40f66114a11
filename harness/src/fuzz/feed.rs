//! Hands out the programs of a run, and knows when it is over.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use loop_litmus_process as process;
use loop_litmus_reports::Shard;

use super::lanes::{Lane, Share};
use super::{Generated, Settings, Warm};
use crate::runtime::Runtime;

/// One in this many of the programs that could run warm is left to the cold lanes.
const COLD_SAMPLE: u64 = 16;

/// Of a fixed number of programs, a quarter is kept for the cold lanes, but no more than this.
const MOST_KEPT_FOR_COLD: u64 = 100;

/// After this many programs in a row that it cannot run, the mix has nothing for a lane.
const MOST_REFUSALS: u32 = 2000;

pub struct Feed<'a> {
    runtime: &'a Runtime,
    settings: &'a Settings,
    /// How far each [`Share`] has come.
    cursors: [AtomicU64; 3],
    left: AtomicU64,
    left_for_warm: AtomicU64,
    has_cold_lanes: bool,
    deadline: Option<Instant>,
    closed: AtomicBool,
}

impl<'a> Feed<'a> {
    pub fn new(runtime: &'a Runtime, settings: &'a Settings, lanes: &[Box<dyn Lane + '_>]) -> Self {
        let programs = settings.programs.unwrap_or(u64::MAX);
        let has_cold_lanes = lanes.iter().any(|lane| lane.share() == Share::Cold);
        let kept = if has_cold_lanes {
            programs.div_ceil(4).min(MOST_KEPT_FOR_COLD)
        } else {
            0
        };
        Self {
            runtime,
            settings,
            cursors: Default::default(),
            left: programs.into(),
            left_for_warm: (programs - kept).into(),
            has_cold_lanes,
            deadline: (settings.time).and_then(|time| Instant::now().checked_add(time)),
            closed: false.into(),
        }
    }

    /// A batch for the lane; none once it has no more to do.
    pub fn take(&self, lane: &dyn Lane) -> Vec<Generated> {
        std::iter::from_fn(|| self.next(lane))
            .take(lane.batch_size())
            .collect()
    }

    fn next(&self, lane: &dyn Lane) -> Option<Generated> {
        let claim = |left: &AtomicU64| {
            left.fetch_update(Relaxed, Relaxed, |n| n.checked_sub(1))
                .is_ok()
        };
        if self.is_over() {
            return None;
        }
        let share = lane.share();
        let program = (0..MOST_REFUSALS).find_map(|_| {
            let step = self.cursors[share as usize].fetch_add(1, Relaxed);
            let Shard { index, total } = self.settings.shard.unwrap_or(Shard::WHOLE);
            let position = step.wrapping_mul(total).wrapping_add(index - 1);
            let program = Generated::at(position, self.settings.seed, &self.settings.mix);
            let is_sample = self.has_cold_lanes && step.is_multiple_of(COLD_SAMPLE);
            let goes_warm = || !is_sample && Warm::is_safe(self.runtime, &program.script);
            (share == Share::All || goes_warm() == (share == Share::Warm)).then_some(program)
        })?;
        ((share != Share::Warm || claim(&self.left_for_warm)) && claim(&self.left))
            .then_some(program)
    }

    /// Hands out no more programs.
    pub fn close(&self) {
        self.closed.store(true, Relaxed);
    }

    fn is_over(&self) -> bool {
        self.closed.load(Relaxed) || self.is_out_of_time()
    }

    /// Whether `--time` has passed. The overtime is for causes that may be new.
    pub fn is_out_of_time(&self) -> bool {
        process::interrupted() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}
