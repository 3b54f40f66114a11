//! What a run is given besides the library's points: its tests, their order, and the zone.

use std::ffi::OsString;

use loop_litmus_steer::codes::{POINT_ORDER, POINT_ZONE};

use crate::heard::{Heard, Test};
use crate::kinds::setting;
use crate::selection::Selection;
use crate::subject::{Request, Steering};
use crate::zones;

/// The tests that `--only` asks for.
pub fn matching(text: &str, full: &Heard) -> Vec<Test> {
    let tests = full.tests.iter().map(|ran| ran.test.clone());
    tests
        .filter(|test| test.title().is_some_and(|title| title.contains(text)))
        .collect()
}

pub struct Scene<'a> {
    selection: Selection,
    env: Vec<(OsString, OsString)>,
    steering: Steering<'a>,
}

impl<'a> Scene<'a> {
    pub fn of(selection: &Selection, steering: Steering<'a>) -> Self {
        let value = |kind| match steering {
            Steering::Plain => None,
            Steering::Steered { delays, .. } => setting(delays, kind),
        };
        let zone = value(POINT_ZONE).and_then(zones::name);
        Self {
            selection: selection.clone().in_order(value(POINT_ORDER).unwrap_or(0)),
            env: Vec::from_iter(zone.map(|zone| ("TZ".into(), zone.into()))),
            steering,
        }
    }

    pub fn request(&self) -> Request<'_> {
        Request {
            selection: &self.selection,
            env: &self.env,
            steering: self.steering,
        }
    }
}
