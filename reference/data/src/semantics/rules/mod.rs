//! The table of rules. A loop with a broken rule is a wrong runtime that must be caught.

mod browser;
mod lifecycle;
mod phases;
mod queues;
mod sockets;
mod timers;
mod windows;

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Break, Clauses, NodeBehaviour, Platform, Profile, System};

/// How firmly a runtime can be held to a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// A standard or Node's docs promise it. libuv's do not count, since Node may use it otherwise.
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
    opposite: Opposite,
}

/// How a loop is made to break a rule.
#[derive(Debug)]
enum Opposite {
    /// It cannot be, since the engine or the search itself keeps the rule.
    None,
    /// By a fault that no Node has.
    Break(Break),
    /// By doing as another version of Node does.
    OtherNode(fn(&mut NodeBehaviour)),
    /// By doing as Chromium does, which is no break where the profile allows that.
    Chromium(fn(&mut Clauses)),
}

impl Rule {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        [
            queues::RULES,
            timers::RULES,
            phases::RULES,
            sockets::RULES,
            lifecycle::RULES,
            windows::RULES,
            browser::RULES,
        ]
        .into_iter()
        .flatten()
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|rule| rule.name == name)
    }

    pub fn holds_on(&self, system: System) -> bool {
        match system {
            System::Windows => !windows::REPLACED.contains(&self.name),
            _ => windows::RULES.iter().all(|rule| rule.name != self.name),
        }
    }

    /// The profile with this rule broken, if the rule has an opposite and holds in that profile.
    pub fn broken(&self, profile: &Profile) -> Option<Profile> {
        if self.platform != profile.platform || !self.holds_on(profile.system()) {
            return None;
        }
        let mut broken = profile.clone();
        match self.opposite {
            Opposite::Break(fault) => broken.breaks.add(fault),
            Opposite::OtherNode(change) => change(&mut broken.node),
            Opposite::Chromium(depart) if !profile.browser.allows_chromium => {
                depart(&mut broken.browser.standard);
            }
            Opposite::Chromium(_) | Opposite::None => {}
        }
        (broken != *profile).then_some(broken)
    }
}
