//! One version of a loop, and its name.

use std::str::FromStr;

use super::features::{LACKED_BY_BROWSERS, lacked_by_node};
use super::{Breaks, BrowserBehaviour, Libuv, NodeBehaviour, Release, System, SystemBehaviour};

/// The versions of Node for which the cases list their orders.
pub const NODE_MAJORS: [u32; 7] = [10, 12, 18, 20, 22, 24, 26];

/// A name that is not a profile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is not a profile; use `node@20`, `node@22.12`, `node@18+libuv@1.48`, `node@20-windows`, `browser` or `browser+standard`"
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
    /// Such as `node@20`, `node@22.12.0`, `node@18+libuv@1.48`, `node@20-windows` or `browser`.
    /// It parses back to this profile.
    pub name: String,
    pub platform: Platform,
    /// The names in [`FEATURES`](super::FEATURES) that this version does not have.
    pub lacks: Vec<&'static str>,
    pub libuv: Libuv,
    /// Whether it is the release that its major version alone names, among [`NODE_MAJORS`].
    is_listed_release: bool,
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

    /// Whether the cases' lists of orders are written for it. Outputs are judged all the same.
    pub fn has_lists(&self) -> bool {
        self.is_listed_release
            && match self.system() {
                System::Linux => true,
                System::Windows => self.libuv >= Libuv::V1_44_2,
                System::MacOs => false,
            }
    }

    pub fn system(&self) -> System {
        self.node.system.platform
    }

    /// The same Node on a system. A browser's loop is the same on all.
    pub fn on(mut self, system: System) -> Self {
        if self.platform == Platform::Browser {
            return self;
        }
        self.name = match (System::split_from(&self.name).0, system) {
            (release, System::Linux) => release.to_owned(),
            (release, _) => format!("{release}-{}", system.word()),
        };
        self.node.system = SystemBehaviour::of(system);
        self.lacks.retain(|feature| *feature != "unix");
        self.lacks
            .extend((system == System::Windows).then_some("unix"));
        self
    }

    /// Whether the body of an ES module entry runs in the poll phase, not before the loop.
    pub fn runs_modules_in_poll(&self) -> bool {
        self.node.module_runs_in_poll
    }

    /// The profile that `node@N` names, with a note if another version stands in.
    pub fn for_node(major: u32, libuv: Option<Libuv>) -> (Self, Option<String>) {
        let usual = Release::usual(major);
        if Release(major, 0, 0).newest_checked_before().is_some() {
            return Self::for_release(Release(major, 0, 0), libuv);
        }
        let profile = node(usual, libuv.unwrap_or(Libuv::bundled_with(usual)));
        let note = (usual.0 != major).then(|| {
            format!(
                "Node {major} has no profile; using the nearest, {}",
                profile.name
            )
        });
        (profile, note)
    }

    /// The profile of one release, with a note if that release is not among those checked.
    pub fn for_release(release: Release, libuv: Option<Libuv>) -> (Self, Option<String>) {
        if release.0 < 14 {
            return Self::for_node(release.0, libuv);
        }
        let stand_in = release.newest_checked_before();
        let checked = stand_in.unwrap_or(release);
        let profile = node(checked, libuv.unwrap_or(Libuv::bundled_with(checked)));
        let note = stand_in.map(|newest| {
            format!("Node {release} is newer than any release checked; taking it to behave as {newest} does")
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
            let (versions, system) = System::split_from(name.strip_prefix("node@")?);
            let (node, libuv) = match versions.split_once("+libuv@") {
                Some((node, libuv)) => (node, Some(Libuv::named(libuv)?)),
                None => (versions, None),
            };
            let (profile, note) = match Release::parse(node)? {
                (release, 1) => Self::for_node(release.0, libuv),
                (release, _) => Self::for_release(release, libuv),
            };
            Some((profile.on(system.unwrap_or(System::Linux)), note))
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

    /// Every profile that cases list their orders for.
    pub fn listed() -> Vec<Self> {
        let on_windows = Self::nodes().into_iter().map(|it| it.on(System::Windows));
        [
            Self::nodes(),
            on_windows.filter(Self::has_lists).collect(),
            Self::browsers().into(),
        ]
        .concat()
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
}

impl FromStr for Profile {
    type Err = ProfileError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::named(name).map(|(profile, _)| profile)
    }
}

/// A release that behaves as the usual one of its line is named by its major version alone.
fn node(release: Release, libuv: Libuv) -> Profile {
    let behaviour = |release| (NodeBehaviour::of(release, libuv), lacked_by_node(release));
    let (node, lacks) = behaviour(release);
    let usual = Release::usual(release.0);
    let is_usual = behaviour(usual) == (node, lacks.clone());
    let (mut name, named) = match is_usual {
        true => (format!("node@{}", usual.0), usual),
        false => (format!("node@{release}"), release),
    };
    if libuv != Libuv::bundled_with(named) {
        name += &format!("+libuv@{}", libuv.name());
    }
    Profile {
        name,
        platform: Platform::Node,
        lacks,
        libuv,
        is_listed_release: is_usual && NODE_MAJORS.contains(&usual.0) && libuv != Libuv::V1_45_0,
        node,
        browser: BrowserBehaviour::STANDARD_OR_CHROMIUM,
        breaks: Breaks::default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_name_parses_back() {
        for (major, minor) in (10..=27).flat_map(|major| (0..26).map(move |minor| (major, minor))) {
            for libuv in [(39, 0), (44, 1), (44, 2), (45, 0), (46, 0), (52, 1)] {
                let libuv = Libuv::of(Release(1, libuv.0, libuv.1));
                let (profile, _) = Profile::for_release(Release(major, minor, 0), Some(libuv));
                for system in [System::Windows, System::MacOs, System::Linux] {
                    let profile = profile.clone().on(System::Windows).on(system);
                    assert_eq!(profile.name.parse::<Profile>().unwrap(), profile);
                }
            }
        }
    }

    #[test]
    fn a_release_has_a_name_of_its_own_only_if_it_differs() {
        for (asked, name) in [
            ("node@22.24.0", "node@22"),
            ("node@22.12", "node@22.12.0"),
            ("node@23", "node@23"),
            ("node@22.24.0-windows", "node@22-windows"),
            ("node@20-linux", "node@20"),
            ("node@20+libuv@1.45.0", "node@20+libuv@1.45.0"),
            ("node@20+libuv@1.47", "node@20"),
            ("node@18+libuv@1.44.1", "node@18+libuv@1.39"),
        ] {
            let (profile, note) = Profile::named(asked).unwrap();
            assert_eq!((profile.name.as_str(), note), (name, None));
        }
    }

    #[test]
    fn a_version_that_was_not_checked_says_so() {
        for (asked, name, word) in [
            ("node@8", "node@10", "nearest"),
            ("node@11", "node@12", "nearest"),
            ("node@24.99", "node@24", "newer"),
            ("node@40", "node@26.15.1", "newer"),
        ] {
            let (profile, note) = Profile::named(asked).unwrap();
            assert_eq!(profile.name, name);
            assert!(note.unwrap().contains(word));
        }
    }

    #[test]
    fn other_names_are_refused() {
        for name in [
            "node",
            "node@",
            "node@x",
            "node@20+libuv@2.0",
            "deno@2",
            "node@20-dos",
        ] {
            assert!(name.parse::<Profile>().is_err(), "{name}");
        }
    }
}
