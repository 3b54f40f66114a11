//! One run under a schedule that a hunt printed, in front of the user.

use std::collections::HashSet;
use std::time::Duration;

use loop_litmus_data::{Address, Delays, Ending};
use loop_litmus_process::Result;
use loop_litmus_steer::codes::{POINT_HANG_LIMIT, POINT_ORDER, POINT_ZONE};
use loop_litmus_steer::{Clock, Trace};

use crate::heard::Heard;
use crate::kinds::setting;
use crate::scene::{Scene, matching};
use crate::selection::Selection;
use crate::subject::{Steering, Subject};
use crate::trials::{Patience, go_on_unless, steering};
use crate::zones;

/// The schedule is known to end in a hang, so there is no need to wait long to be sure.
const STILLNESS: Duration = Duration::from_secs(2);

pub struct Replayed {
    /// `Hung` only for the schedule of a hang.
    pub ending: Ending,
    /// How many of the schedule's entries had their say, of how many.
    pub reached: usize,
    pub entries: usize,
}

pub fn replay(subject: &Subject, schedule: &Delays, only: Option<&str>) -> Result<Replayed> {
    let selection = only
        .map(|text| select(subject, text))
        .transpose()?
        .unwrap_or_default();
    let mut words = subject.words.iter().map(|word| word.to_string_lossy());
    let has_debugger = words.any(|word| word.starts_with("--inspect"));
    let limit = setting(schedule, POINT_HANG_LIMIT).filter(|_| !has_debugger);
    let patience = limit.map(|seconds| Patience {
        limit: Duration::from_secs(seconds.into()),
        stillness: STILLNESS,
    });
    let mut is_over = patience.map(Patience::watch);
    let scene = Scene::of(&selection, steering(schedule, Clock::Real));
    let run = subject.replay(&scene.request(), &mut |pulse| {
        go_on_unless(is_over.as_mut().is_some_and(|is_over| is_over(pulse)))
    })?;
    let points = run.traces.iter().flat_map(Trace::points);
    let points: HashSet<Address> = points.map(|point| point.address).collect();
    let entries = || (schedule.0.iter()).filter(|(at, _)| at.kind != POINT_HANG_LIMIT);
    let is_reached = |(at, value): &(&Address, &u32)| match at.kind {
        POINT_ZONE => zones::name(**value).is_some(),
        POINT_ORDER => Heard::of(&run).ran() > 1,
        _ => points.contains(at),
    };
    Ok(Replayed {
        reached: entries().filter(is_reached).count(),
        entries: entries().count(),
        ending: run.captured.ending,
    })
}

/// Only a run of everything tells which tests there are.
fn select(subject: &Subject, text: &str) -> Result<Selection> {
    let scene = Scene::of(&Selection::default(), Steering::Plain);
    let full = Heard::of(&subject.run(&scene.request(), &mut |_| go_on_unless(false))?);
    Ok(Selection::of(&matching(text, &full), &full))
}
