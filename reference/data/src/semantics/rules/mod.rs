//! The table of rules. A loop with a broken rule is a wrong runtime that must be caught.

mod browser;
mod lifecycle;
mod phases;
mod queues;
mod timers;

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Platform, Profile};

/// How firmly a runtime can be held to a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// A standard, or the docs of Node or libuv, promise it.
    Documented,
    /// It follows from the source, and nothing promises it.
    Built,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Documented => "documented",
            Self::Built => "how Node is built",
        })
    }
}

/// One fact about the order of callbacks.
#[derive(Debug)]
pub struct Rule {
    pub name: &'static str,
    pub sentence: &'static str,
    pub source: &'static str,
    pub grade: Grade,
    pub platform: Platform,
    opposite: Option<fn(&mut Profile)>,
}

impl Rule {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        [
            queues::RULES,
            timers::RULES,
            phases::RULES,
            lifecycle::RULES,
            browser::RULES,
        ]
        .into_iter()
        .flatten()
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|rule| rule.name == name)
    }

    /// The profile with this rule broken, if the rule has an opposite and holds in that profile.
    pub fn broken(&self, profile: &Profile) -> Option<Profile> {
        let opposite = self
            .opposite
            .filter(|_| self.platform == profile.platform)?;
        let mut broken = profile.clone();
        opposite(&mut broken);
        (broken != *profile).then_some(broken)
    }
}
