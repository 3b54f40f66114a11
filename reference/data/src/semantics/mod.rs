//! Profiles, and the table of rules.

mod browser;
mod features;
mod profile;
mod rules;
mod versions;

pub use browser::{BrowserRules, Clauses};
pub use features::FEATURES;
pub use profile::*;
pub use rules::{Grade, Rule};
pub use versions::{NODE_MAJORS, ProfileError};
