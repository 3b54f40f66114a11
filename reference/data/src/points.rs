//! An `s2` schedule: a value for each point of a run at which real Node is not left to itself.
//!
//! It has two languages: a search's [`Points`], and a hunt's [`Delays`].
//!
//! An entry such as `t2=40` names a kind of point, which one of that kind, and the value. `f3.2=40`
//! has a second number. `x1a2b` says that the entries after it belong to that test or process.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub(crate) const VERSION: &str = "s2";

/// A point, named by what the program does and not by when.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    /// The test or process within which it is counted; 0 in a search.
    pub scope: u32,
    /// A lower-case letter.
    pub kind: u8,
    pub number: u32,
    /// Which readiness of a descriptor; else 0.
    pub turn: u32,
}

/// A search's schedule: virtual milliseconds, or the index of an option. A point that is not
/// listed has 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points(pub BTreeMap<Address, u32>);

/// A hunt's schedule: how late each thing comes, in milliseconds, and whatever else is varied.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Delays(pub BTreeMap<Address, u32>);

/// Why a string is not a hunt's schedule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DelaysError {
    #[error("`{0}` is not a schedule that `hunt` printed; `replay` takes the others")]
    OtherKind(String),
    #[error("`{0}` is not an entry of a hunt's schedule, such as `x1a2b` or `s2=40`")]
    Entry(String),
}

/// The kinds of point that a search has. A hunt has those that it shares only within a scope.
const KINDS_OF_A_SEARCH: &[u8] = b"celpt";

impl Points {
    /// Gives the entry that is malformed or a repeat, if there is one.
    pub(crate) fn from_entries<'a>(entries: impl Iterator<Item = &'a str>) -> Result<Self, String> {
        let (mut points, mut scope) = (Self::default(), 0);
        for entry in entries {
            let added = match entry.strip_prefix('x') {
                Some(key) => u32::from_str_radix(key, 16).ok().map(|key| scope = key),
                None => points.add(scope, entry),
            };
            added.ok_or_else(|| entry.to_owned())?;
        }
        Ok(points)
    }

    fn add(&mut self, scope: u32, entry: &str) -> Option<()> {
        let kind = entry.bytes().next().filter(u8::is_ascii_lowercase)?;
        let (place, value) = entry[1..].split_once('=')?;
        let (number, turn) = place.split_once('.').unwrap_or((place, "0"));
        let address = Address {
            scope,
            kind,
            number: number.parse().ok().filter(|number| *number > 0)?,
            turn: turn.parse().ok()?,
        };
        let earlier = self.0.insert(address, value.parse().ok()?);
        earlier.is_none().then_some(())
    }
}

impl FromIterator<(Address, u32)> for Points {
    fn from_iter<I: IntoIterator<Item = (Address, u32)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl FromIterator<(Address, u32)> for Delays {
    fn from_iter<I: IntoIterator<Item = (Address, u32)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl FromStr for Delays {
    type Err = DelaysError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let other_kind = || DelaysError::OtherKind(text.to_owned());
        let mut parts = text.trim().split('-');
        if parts.next() != Some(VERSION) {
            return Err(other_kind());
        }
        let Points(entries) = Points::from_entries(parts).map_err(DelaysError::Entry)?;
        let is_a_searchs = |at: &Address| at.scope == 0 && KINDS_OF_A_SEARCH.contains(&at.kind);
        if entries.keys().any(is_a_searchs) {
            return Err(other_kind());
        }
        Ok(Self(entries))
    }
}

impl TryFrom<String> for Delays {
    type Error = DelaysError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Delays> for String {
    fn from(delays: Delays) -> Self {
        delays.to_string()
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_entries(&self.0, f)
    }
}

impl fmt::Display for Delays {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_entries(&self.0, f)
    }
}

fn write_entries(entries: &BTreeMap<Address, u32>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(VERSION)?;
    let mut scope = 0;
    for (address, value) in entries {
        if address.scope != scope {
            scope = address.scope;
            write!(f, "-x{scope:x}")?;
        }
        write!(f, "-{}{}", char::from(address.kind), address.number)?;
        if address.turn != 0 {
            write!(f, ".{}", address.turn)?;
        }
        write!(f, "={value}")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{Delays, DelaysError};
    use crate::Schedule;

    #[test]
    fn a_hunt_takes_only_its_own_schedules() {
        for text in ["s2", "s2-n1=1800000000", "s2-x1a2b-f3.2=40-t7=5"] {
            assert_eq!(text.parse::<Delays>().unwrap().to_string(), text);
        }
        for text in ["s2-c3=1", "s2-t2=40", "s1-t2+40", ""] {
            let refusal = DelaysError::OtherKind(text.to_owned());
            assert_eq!(text.parse::<Delays>(), Err(refusal));
        }
    }

    #[test]
    fn a_schedule_survives_its_string() {
        for text in [
            "s2",
            "s2-c3=1-t2=40",
            "s2-t1=1-x1a2b-f3.2=40-s7=5-xffffffff-w1=9",
        ] {
            let schedule: Schedule = text.parse().unwrap();
            assert!(schedule.points.is_some());
            assert_eq!(schedule.to_string(), text);
        }
    }

    #[test]
    fn malformed_entries_are_refused() {
        for entry in [
            "",
            "t0=1",
            "t1",
            "t1+1",
            "é1=1",
            "t1=1-t1=2",
            "xg",
            "f1.=2",
            "T1=1",
        ] {
            assert!(
                format!("s2-{entry}").parse::<Schedule>().is_err(),
                "{entry}"
            );
        }
    }
}
