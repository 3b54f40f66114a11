//! An `s3` schedule: the system calls before which a thread is paused, and for how long.
//!
//! `m0.write.out.3=40` is 40 ms before the third `write` to standard output by the main thread of
//! the first process. With `o`, all its other threads count together.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::time::Instant;

const VERSION: &str = "s3";

/// A system call, named by what it does and not by when.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    /// In the order of their first calls.
    pub process: u32,
    pub is_main_thread: bool,
    pub call: String,
    /// A word for what it acts on.
    pub target: String,
    /// Counted from 1 among the calls that agree in all else.
    pub number: u32,
}

/// In milliseconds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pauses(pub BTreeMap<Spot, u32>);

#[derive(Clone, Debug)]
pub struct Sighting {
    pub spot: Spot,
    pub time: Instant,
}

/// What happened in one shaken run.
#[derive(Clone, Debug, Default)]
pub struct Shaken {
    /// In the order of the calls.
    pub sightings: Vec<Sighting>,
    /// Those that were made.
    pub pauses: Pauses,
}

impl Pauses {
    pub fn total_ms(&self) -> u64 {
        self.0.values().map(|ms| u64::from(*ms)).sum()
    }
}

impl fmt::Display for Pauses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(VERSION)?;
        for (spot, ms) in &self.0 {
            let thread = if spot.is_main_thread { 'm' } else { 'o' };
            let (process, call, target) = (spot.process, &spot.call, &spot.target);
            write!(f, "-{thread}{process}.{call}.{target}.{}={ms}", spot.number)?;
        }
        Ok(())
    }
}

impl FromStr for Pauses {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut entries = text.split('-');
        if entries.next() != Some(VERSION) {
            return Err(format!("a schedule of pauses starts with {VERSION}"));
        }
        let parse = |text| entry(text).ok_or_else(|| format!("`{text}` is not a pause"));
        entries.map(parse).collect::<Result<_, _>>().map(Self)
    }
}

fn entry(text: &str) -> Option<(Spot, u32)> {
    let (spot, ms) = text.split_once('=')?;
    let [who, call, target, number] = spot.split('.').collect::<Vec<_>>()[..] else {
        return None;
    };
    let spot = Spot {
        process: who.strip_prefix(['m', 'o'])?.parse().ok()?,
        is_main_thread: who.starts_with('m'),
        call: call.to_owned(),
        target: target.to_owned(),
        number: number.parse().ok()?,
    };
    Some((spot, ms.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_schedule_survives_its_string() {
        for text in ["s3", "s3-o0.read.file.1=7-m0.write.out.3=40"] {
            assert_eq!(text.parse::<Pauses>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn malformed_entries_are_refused() {
        for text in [
            "s2",
            "s3-",
            "s3-x0.read.a.1=1",
            "s3-m0.read.1=1",
            "s3-é.a.b.1=1",
        ] {
            assert!(text.parse::<Pauses>().is_err(), "{text}");
        }
    }
}
