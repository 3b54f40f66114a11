//! `hunt`: can this command fail?
//!
//! It runs the command under seeded schedules, on a clock that skips idle time. A failure is shrunk
//! on its test alone, and reported only once it has passed the controls on the real clock.
//!
//! | Module | Job |
//! |---|---|
//! | `subject`, `scene`, `trials` | One run of the command; within the deadline, and with a hang told from a slow run |
//! | `events`, `heard`, `failures`, `selection` | What the test runner says, and how it is narrowed |
//! | `opening`, `groups` | The runs with nothing varied, and the points that they show |
//! | `plan`, `kinds`, `zones` | What each run varies |
//! | `inquiry`, `controls`, `shrinking`, `leftovers` | Whether a failure is a flake, and what it needs |
//! | `explain` | Its lines |
//! | `hunter`, `findings` | The search, that for the lines of a test which fails plainly now and then, and the results |

mod controls;
mod events;
mod explain;
mod failures;
mod findings;
mod groups;
mod heard;
mod hunter;
mod inquiry;
mod kinds;
mod leftovers;
mod opening;
mod plan;
mod replay;
mod scene;
mod selection;
mod settings;
mod shrinking;
mod subject;
mod trials;
mod zones;

pub use hunter::hunt;
pub use replay::{Replayed, replay};
pub use settings::{Observer, Progress, Settings};
pub use subject::Subject;
