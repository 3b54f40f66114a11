//! One version of a loop, and its name.

use std::str::FromStr;

use super::features::{LACKED_BY_BROWSERS, lacked_by_node};
use super::{Breaks, BrowserBehaviour, NodeBehaviour};

/// The Node versions that have a profile of their own.
pub const NODE_MAJORS: [u32; 7] = [10, 12, 18, 20, 22, 24, 26];

/// The libuv minor versions at which the loop changed, after the oldest that is modelled.
const LIBUV_STEPS: [u32; 4] = [39, 44, 45, 48];

/// A name that is not a profile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is not a profile; use `node@20`, `node@18+libuv@1.48`, `browser` or `browser+standard`"
)]
pub struct ProfileError(String);

/// Which loop runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Platform {
    Node,
    Browser,
}

/// One version of a loop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    /// Such as `node@20`, `node@18+libuv@1.48` or `browser`. It parses back to this profile.
    pub name: String,
    pub platform: Platform,
    /// The names in [`FEATURES`](super::FEATURES) that this version does not have.
    pub lacks: Vec<&'static str>,
    pub node: NodeBehaviour,
    pub browser: BrowserBehaviour,
    /// Empty, unless [`Rule::broken`](super::Rule::broken) made this profile.
    pub breaks: Breaks,
}

impl Profile {
    /// The phases that a trace can name, in the order in which the loop meets them.
    pub fn phases(&self) -> &'static [&'static str] {
        match self.platform {
            Platform::Node => &[
                "main",
                "timers",
                "pending",
                "poll",
                "check",
                "close",
                "beforeExit",
                "exit",
            ],
            Platform::Browser => &["main", "task", "rendering"],
        }
    }

    pub fn has(&self, feature: &str) -> bool {
        !self.lacks.contains(&feature)
    }

    /// Whether the body of an ES module entry runs in the poll phase, not before the loop.
    pub fn runs_modules_in_poll(&self) -> bool {
        self.node.module_runs_in_poll
    }

    /// The profile for a Node major version and a libuv 1.x minor version, with a note if that
    /// Node has no profile and the nearest one stands in.
    pub fn for_node(major: u32, libuv_minor: Option<u32>) -> (Self, Option<String>) {
        // Node 11 brought the timers of 12, and 15 the fatal rejections of 18: ties go upward.
        let distance = |known: &u32| (known.abs_diff(major), *known < major);
        let nearest = NODE_MAJORS
            .into_iter()
            .min_by_key(distance)
            .unwrap_or(major);
        let bundled = if major == nearest { nearest } else { major };
        let libuv = libuv_minor.map_or(bundled_libuv(bundled), libuv_step);
        let profile = node(nearest, libuv);
        let note = (nearest != major).then(|| {
            format!(
                "Node {major} has no profile; using the nearest, {}",
                profile.name
            )
        });
        (profile, note)
    }

    /// Parses a name, with the same note as [`Profile::for_node`].
    pub fn named(name: &str) -> Result<(Self, Option<String>), ProfileError> {
        let parse = || {
            if name == "browser" {
                return Some((Self::browser(), None));
            }
            if name == "browser+standard" {
                return Some((Self::browser_by_the_standard(), None));
            }
            let versions = name.strip_prefix("node@")?;
            let (node, libuv) = match versions.split_once("+libuv@1.") {
                Some((node, libuv)) => (node, Some(leading_number(libuv)?)),
                None => (versions, None),
            };
            Some(Self::for_node(leading_number(node)?, libuv))
        };
        parse().ok_or_else(|| ProfileError(name.to_owned()))
    }

    pub fn newest() -> Self {
        Self::for_node(NODE_MAJORS[NODE_MAJORS.len() - 1], None).0
    }

    /// One profile for each of [`NODE_MAJORS`], with the libuv that it ships with.
    pub fn nodes() -> Vec<Self> {
        NODE_MAJORS
            .into_iter()
            .map(|major| Self::for_node(major, None).0)
            .collect()
    }

    pub fn browser() -> Self {
        Self {
            name: "browser".to_owned(),
            platform: Platform::Browser,
            lacks: LACKED_BY_BROWSERS.to_vec(),
            ..Self::newest()
        }
    }

    /// The letter of the standards, under which Chromium's departures are violations.
    pub fn browser_by_the_standard() -> Self {
        Self {
            name: "browser+standard".to_owned(),
            browser: BrowserBehaviour::STANDARD_ALONE,
            ..Self::browser()
        }
    }

    pub fn browsers() -> [Self; 2] {
        [Self::browser(), Self::browser_by_the_standard()]
    }

    /// Whether this is a browser's profile that allows Chromium's departures from the standards.
    pub fn allows_chromium(&self) -> bool {
        self.platform == Platform::Browser && self.browser.allows_chromium
    }

    /// The Node major version, unless this is a browser.
    pub fn node_major(&self) -> Option<u32> {
        (self.platform == Platform::Node).then_some(self.node.major)
    }

    /// The libuv 1.x minor version at which this profile's loop began: 39, 44, 45 or 48.
    pub fn libuv_minor(&self) -> u32 {
        match self.node {
            NodeBehaviour {
                one_timers_pass: true,
                ..
            } => 48,
            NodeBehaviour {
                tests_life_after_timers: true,
                ..
            } => 45,
            NodeBehaviour {
                pending_rounds_after_poll: 0,
                ..
            } => 39,
            _ => 44,
        }
    }
}

impl FromStr for Profile {
    type Err = ProfileError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::named(name).map(|(profile, _)| profile)
    }
}

fn leading_number(version: &str) -> Option<u32> {
    let mut parts = version.split('.').map(|part| part.parse::<u32>().ok());
    let first = parts.next()??;
    parts.all(|part| part.is_some()).then_some(first)
}

fn libuv_step(minor: u32) -> u32 {
    LIBUV_STEPS
        .into_iter()
        .rfind(|step| *step <= minor)
        .unwrap_or(LIBUV_STEPS[0])
}

fn bundled_libuv(major: u32) -> u32 {
    match major {
        ..=17 => 39,
        18 | 19 => 44,
        20 | 21 => 45,
        _ => 48,
    }
}

fn node(major: u32, libuv: u32) -> Profile {
    let mut name = format!("node@{major}");
    if libuv != bundled_libuv(major) {
        name += &format!("+libuv@1.{libuv}");
    }
    Profile {
        name,
        platform: Platform::Node,
        lacks: lacked_by_node(major),
        node: NodeBehaviour::of(major, libuv),
        browser: BrowserBehaviour::STANDARD_OR_CHROMIUM,
        breaks: Breaks::default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_name_parses_back() {
        for major in NODE_MAJORS {
            for libuv in [39, 44, 46, 52] {
                let (profile, note) = Profile::for_node(major, Some(libuv));
                assert_eq!(note, None);
                assert_eq!(profile.name.parse::<Profile>().unwrap(), profile);
            }
        }
    }

    #[test]
    fn an_unknown_version_takes_the_nearest_profile_and_says_so() {
        for (major, name) in [
            (8, "node@10"),
            (11, "node@12"),
            (23, "node@24"),
            (40, "node@26"),
        ] {
            let (profile, note) = Profile::for_node(major, None);
            assert_eq!(profile.name, name);
            assert!(note.unwrap().contains(name));
        }
    }

    #[test]
    fn other_names_are_refused() {
        for name in ["node", "node@", "node@x", "node@20+libuv@2.0", "deno@2"] {
            assert!(name.parse::<Profile>().is_err(), "{name}");
        }
    }
}
