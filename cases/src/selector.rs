//! Names for sets of profiles, such as `node@12..20`, `libuv@1.45..` and `windows`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use loop_litmus_data::{Platform, Profile, System};

const ANY: RangeInclusive<u32> = 0..=u32::MAX;

/// A set of profiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selector {
    text: String,
    platform: Platform,
    node_majors: RangeInclusive<u32>,
    libuv_minors: RangeInclusive<u32>,
    system: Option<System>,
    /// Narrows browser profiles to those that do, or do not, allow Chromium's departures.
    allows_chromium: Option<bool>,
}

/// Text that is not a selector.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` does not name profiles; use `node`, `node@10`, `node@12..20`, `libuv@1.45..`, \
     `node@18..+libuv@..1.47`, `windows`, `node@20..-linux` or `browser`"
)]
pub struct SelectorError(String);

impl Selector {
    pub fn matches(&self, profile: &Profile) -> bool {
        self.platform == profile.platform
            && self
                .allows_chromium
                .is_none_or(|wanted| wanted == profile.allows_chromium())
            && profile.node_major().is_none_or(|major| {
                self.node_majors.contains(&major)
                    && self.system.is_none_or(|system| system == profile.system())
                    && self.libuv_minors.contains(&profile.libuv.minor())
            })
    }

    pub(crate) fn names_a_system(&self) -> bool {
        self.system.is_some()
    }

    fn parse(text: &str) -> Option<Self> {
        let mut selector = Self {
            text: text.to_owned(),
            platform: Platform::Node,
            node_majors: ANY,
            libuv_minors: ANY,
            system: None,
            allows_chromium: None,
        };
        if matches!(text, "chromium" | "browser+standard") {
            selector.platform = Platform::Browser;
            selector.allows_chromium = Some(text == "chromium");
            return Some(selector);
        }
        let (text, system) = match System::named(text) {
            Some(system) => ("node", Some(system)),
            None => System::split_from(text),
        };
        selector.system = system;
        let node = |part: &str| range(part.strip_prefix("node@")?, "");
        let libuv = |part: &str| range(part.strip_prefix("libuv@")?, "1.");
        match text.split_once('+') {
            Some((first, second)) => {
                selector.node_majors = node(first)?;
                selector.libuv_minors = libuv(second)?;
            }
            None if text == "node" => {}
            None if text == "browser" && system.is_none() => selector.platform = Platform::Browser,
            None if text.starts_with("libuv") => selector.libuv_minors = libuv(text)?,
            None => selector.node_majors = node(text)?,
        }
        Some(selector)
    }
}

/// One version, or an inclusive range of which either end may be open.
fn range(text: &str, prefix: &str) -> Option<RangeInclusive<u32>> {
    let version = |text: &str| text.strip_prefix(prefix)?.parse::<u32>().ok();
    let range = match text.split_once("..") {
        None => version(text)?..=version(text)?,
        Some(("", last)) => 0..=version(last)?,
        Some((first, "")) => version(first)?..=u32::MAX,
        Some((first, last)) => version(first)?..=version(last)?,
    };
    (!range.is_empty()).then_some(range)
}

impl FromStr for Selector {
    type Err = SelectorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text).ok_or_else(|| SelectorError(text.to_owned()))
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matched(selector: &str) -> Vec<String> {
        let selector: Selector = selector.parse().unwrap();
        let profiles = Profile::nodes()
            .into_iter()
            .chain([Profile::browser(), Profile::browser_by_the_standard()]);
        profiles
            .filter(|profile| selector.matches(profile))
            .map(|profile| profile.name)
            .collect()
    }

    #[test]
    fn ranges_are_inclusive() {
        assert_eq!(matched("node@10"), ["node@10"]);
        assert_eq!(matched("node@..12"), ["node@10", "node@12"]);
        assert_eq!(matched("node@12..20"), ["node@12", "node@18", "node@20"]);
        assert_eq!(matched("libuv@1.48.."), ["node@22", "node@24", "node@26"]);
        assert_eq!(matched("node@18..+libuv@..1.47"), ["node@18", "node@20"]);
    }

    #[test]
    fn platforms_do_not_overlap() {
        assert_eq!(matched("browser"), ["browser", "browser+standard"]);
        assert_eq!(matched("chromium"), ["browser"]);
        assert_eq!(matched("browser+standard"), ["browser+standard"]);
        assert!(!matched("node").contains(&"browser".to_owned()));
    }

    #[test]
    fn a_system_narrows_a_selector() {
        let windows: Profile = "node@20-windows".parse().unwrap();
        let matches = |text: &str| text.parse::<Selector>().unwrap().matches(&windows);
        assert!(
            ["node", "node@20", "windows", "node@12..-windows"]
                .into_iter()
                .all(matches)
        );
        assert!(
            !["linux", "node@20-linux", "node@22..-windows"]
                .into_iter()
                .any(matches)
        );
        assert_eq!(matched("linux").len(), Profile::nodes().len());
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "deno", "node@", "node@..", "node@20..12", "libuv@45"] {
            assert!(text.parse::<Selector>().is_err(), "{text}");
        }
    }
}
