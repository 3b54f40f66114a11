//! Releases of Node and libuv, and which of them a profile stands for.

use std::fmt;

/// A major, a minor and a patch version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Release(pub u32, pub u32, pub u32);

/// The release that `node@N` alone means. From 14 on, `reference/tests/releases` holds what the
/// releases on both sides of a change print.
const USUAL: [Release; 15] = [
    Release(10, 22, 0),
    Release(12, 22, 0),
    Release(14, 21, 3),
    Release(15, 14, 0),
    Release(16, 20, 2),
    Release(17, 9, 1),
    Release(18, 16, 0),
    Release(19, 8, 1),
    Release(20, 20, 0),
    Release(21, 7, 3),
    Release(22, 22, 0),
    Release(23, 11, 1),
    Release(24, 16, 0),
    Release(25, 9, 0),
    Release(26, 10, 0),
];

/// The last release checked of each line that still gets new ones.
const NEWEST_CHECKED: [Release; 3] = [Release(22, 24, 0), Release(24, 24, 0), Release(26, 15, 1)];

impl Release {
    /// Reads `20`, `20.3` or `20.3.1`, and says how many parts there were.
    pub fn parse(text: &str) -> Option<(Self, usize)> {
        let parts: Vec<u32> = text
            .split('.')
            .map(|part| part.parse().ok())
            .collect::<Option<_>>()?;
        let part = |index| parts.get(index).copied().unwrap_or(0);
        Some((Self(part(0), part(1), part(2)), parts.len()))
    }

    /// Whether this has a change, given the first release to have it in each line that got it
    /// late. Every line after the last of those has it from the start.
    pub(super) fn has(self, firsts: &[(u32, u32)]) -> bool {
        match firsts.iter().find(|(major, _)| *major == self.0) {
            Some((_, minor)) => self.1 >= *minor,
            None => firsts.iter().all(|(major, _)| *major < self.0),
        }
    }

    /// What a major version alone stands for: its usual release, or the nearest version's.
    pub(super) fn usual(major: u32) -> Self {
        // Node 11 brought the timers of 12, so a tie goes upward.
        let distance = |usual: &Self| (usual.0.abs_diff(major), usual.0 < major);
        USUAL.into_iter().min_by_key(distance).unwrap_or(USUAL[0])
    }

    /// The checked release that stands in for this one, if this one is newer than any checked.
    pub(super) fn newest_checked_before(self) -> Option<Self> {
        let newest = NEWEST_CHECKED[NEWEST_CHECKED.len() - 1];
        let own_line = NEWEST_CHECKED
            .into_iter()
            .find(|checked| checked.0 == self.0);
        Some(own_line.unwrap_or(newest)).filter(|checked| *checked < self)
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.0, self.1, self.2)
    }
}

/// The forms that libuv's loop has had, each named for the release that it began with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Libuv {
    V1_39,
    V1_44_2,
    V1_45_0,
    V1_46,
    V1_48,
    V1_52,
}

impl Libuv {
    pub fn of(release: Release) -> Self {
        let firsts = [
            (52, 0, Self::V1_52),
            (48, 0, Self::V1_48),
            (46, 0, Self::V1_46),
            (45, 0, Self::V1_45_0),
            (44, 2, Self::V1_44_2),
        ];
        let own = firsts
            .into_iter()
            .find(|(minor, patch, _)| release >= Release(1, *minor, *patch));
        own.map_or(Self::V1_39, |(.., form)| form)
    }

    /// With no patch version, a name means the form that most builds with that number have.
    pub(super) fn named(text: &str) -> Option<Self> {
        Some(match Release::parse(text)? {
            (Release(1, 44, _), 2) => Self::V1_44_2,
            (Release(1, 45, _), 2) => Self::V1_46,
            (release @ Release(1, ..), 2..) => Self::of(release),
            _ => return None,
        })
    }

    pub(super) fn name(self) -> &'static str {
        ["1.39", "1.44", "1.45.0", "1.45", "1.48", "1.52"][self as usize]
    }

    /// The minor version by which a case selects it.
    pub fn minor(self) -> u32 {
        [39, 44, 45, 45, 48, 52][self as usize]
    }

    /// What the official build of a release of Node links.
    pub(super) fn bundled_with(node: Release) -> Self {
        match node {
            _ if node.has(&[(24, 16), (26, 0)]) => Self::V1_52,
            _ if node >= Release(21, 6, 2) => Self::V1_48,
            _ if node.has(&[(20, 4)]) => Self::V1_46,
            _ if node.has(&[(20, 3)]) => Self::V1_45_0,
            _ if node.has(&[(18, 13), (19, 1)]) => Self::V1_44_2,
            _ => Self::V1_39,
        }
    }
}
