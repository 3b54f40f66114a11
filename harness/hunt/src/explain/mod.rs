//! Explains a failure in the lines of the user's code.

mod races;

use loop_litmus_data::{Delays, Points};
use loop_litmus_reports::hunt::{Explanation, Part, Site};

use super::failures::{Failure, relative};
use super::heard::Test;
use super::subject::Run;

/// Both runs recorded sites, on the real clock. Only the failing one had the delays.
pub(super) fn explain(_: &Failure, delays: &Delays, failing: &Run, passing: &Run) -> Explanation {
    let race = races::race(&Points(delays.0.clone()), failing, passing);
    Explanation {
        when: race.clauses,
        sites: race.sites,
        ..Explanation::default()
    }
}

/// Of a test that needs `other` before it, or else is spoilt by it.
pub(super) fn explain_order(failure: &Failure, other: &Test, is_needed: bool) -> Explanation {
    let (other, side) = (
        other.title().unwrap_or_default(),
        if is_needed { "before" } else { "after" },
    );
    Explanation {
        when: vec![format!("it runs {side} \"{other}\"")],
        sites: thrown_at(failure).into_iter().collect(),
        ..Explanation::default()
    }
}

pub(super) fn thrown_at(failure: &Failure) -> Option<Site> {
    let place = failure.place.as_ref()?;
    Some(Site {
        file: relative(&place.file),
        line: place.line,
        role: Part::Thrown,
        ..Site::default()
    })
}
