//! A schedule: when time passes and when pool jobs finish, as a short versioned string.
//!
//! `s1` is followed by entries, each after a `-`. Everything is counted from 1.
//!
//! | Entry | Meaning |
//! |---|---|
//! | `t2+40` | loop time moves 40 ms just before the program's 2nd timer call |
//! | `p3+10` | loop time moves 10 ms just before the 3rd timers phase |
//! | `j4=2.1` | pool jobs 2 and 1 finish, in that order, just before the 4th poll |
//! | `c5=2` | the 5th free choice takes the 2nd of its options; in a browser, oldest task first |
//!
//! `3:9` stands for each of 3 to 9: `p3:9+1` for seven timers phases, `j1=3:9` for seven jobs.
//!
//! `s2` is the Node engine's kind: see [`Points`].

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::points::{self, Points};

const VERSION: &str = "s1";

/// The most entries and jobs that a schedule may expand to.
const MAX_ITEMS: usize = 1_000_000;

/// Everything that decides one run's races.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Schedule {
    /// Milliseconds that pass before the k-th timer call: a set, a `refresh()`, or the start of
    /// an interval's callback.
    pub timer_calls: BTreeMap<u32, u64>,
    /// Milliseconds that pass before the k-th timers phase, whether or not it finds work.
    pub timer_phases: BTreeMap<u32, u64>,
    /// The jobs that the k-th poll finds finished. Jobs are numbered as they are submitted, and
    /// each inner step of a call such as `readFile` is a job.
    pub polls: BTreeMap<u32, Vec<u32>>,
    /// The option that the k-th free choice takes.
    pub choices: BTreeMap<u32, u32>,
    /// Set for an `s2` schedule, which has nothing else.
    pub points: Option<Points>,
}

/// Why a string is not a schedule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScheduleError {
    #[error(
        "a schedule starts with `s1` or `s2`, and this one with `{0}`; is it from a newer release, \
         or an `s3` for `check --pauses`?"
    )]
    Version(String),
    #[error("`{0}` is not a schedule entry such as `t2+40`, `p3+10` or `j4=2.1`")]
    Entry(String),
    #[error("`{0}` is not an entry of an `s2` schedule, such as `t2=40` or `c3=1`")]
    Point(String),
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(points) = &self.points {
            return points.fmt(f);
        }
        f.write_str(VERSION)?;
        for (letter, entries) in [('t', &self.timer_calls), ('p', &self.timer_phases)] {
            let entries: Vec<_> = entries.iter().collect();
            for run in entries.chunk_by(|a, b| a.0 + 1 == *b.0 && a.1 == b.1) {
                write!(f, "-{letter}{}+{}", span(*run[0].0, run.len()), run[0].1)?;
            }
        }
        for (poll, jobs) in &self.polls {
            let runs = jobs.chunk_by(|a, b| b.checked_sub(1) == Some(*a));
            let spans: Vec<String> = runs.map(|run| span(run[0], run.len())).collect();
            write!(f, "-j{poll}={}", spans.join("."))?;
        }
        for (choice, option) in &self.choices {
            write!(f, "-c{choice}={option}")?;
        }
        Ok(())
    }
}

fn span(first: u32, count: usize) -> String {
    if count == 1 {
        first.to_string()
    } else {
        format!("{first}:{}", first as usize + count - 1)
    }
}

/// The numbers that `3` or `3:9` stands for, taken out of `allowance`.
fn parse_span(text: &str, allowance: &mut usize) -> Option<RangeInclusive<u32>> {
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    let (first, last) = (
        first.parse::<u32>().ok().filter(|n| *n > 0)?,
        last.parse::<u32>().ok()?,
    );
    *allowance = allowance.checked_sub(last.checked_sub(first)? as usize + 1)?;
    Some(first..=last)
}

impl FromStr for Schedule {
    type Err = ScheduleError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parts = text.trim().split('-');
        let version = parts.next().unwrap_or_default();
        if version == points::VERSION {
            let points = Points::from_entries(parts).map_err(ScheduleError::Point)?;
            return Ok(points.into());
        } else if version != VERSION {
            return Err(ScheduleError::Version(version.to_owned()));
        }
        let mut schedule = Self::default();
        let mut allowance = MAX_ITEMS;
        for entry in parts {
            schedule
                .add(entry, &mut allowance)
                .ok_or_else(|| ScheduleError::Entry(entry.to_owned()))?;
        }
        Ok(schedule)
    }
}

impl Schedule {
    /// Adds one entry, or gives `None` if it is malformed or a repeat.
    fn add(&mut self, entry: &str, allowance: &mut usize) -> Option<()> {
        let ordinal = |text: &str| text.parse::<u32>().ok().filter(|n| *n > 0);
        let (letter, rest) = entry.split_at_checked(1)?;
        let is_new = if letter == "j" {
            let (poll, jobs) = rest.split_once('=')?;
            let spans = jobs.split('.').map(|text| parse_span(text, allowance));
            let jobs = spans
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .flatten()
                .collect();
            self.polls.insert(ordinal(poll)?, jobs).is_none()
        } else if letter == "c" {
            let (choice, option) = rest.split_once('=')?;
            self.choices
                .insert(ordinal(choice)?, ordinal(option)?)
                .is_none()
        } else {
            let entries = match letter {
                "t" => &mut self.timer_calls,
                "p" => &mut self.timer_phases,
                _ => return None,
            };
            let (positions, ms) = rest.split_once('+')?;
            let ms = u64::from(ms.parse::<u32>().ok()?);
            parse_span(positions, allowance)?.all(|position| entries.insert(position, ms).is_none())
        };
        is_new.then_some(())
    }
}

impl From<Points> for Schedule {
    fn from(points: Points) -> Self {
        Self {
            points: Some(points),
            ..Self::default()
        }
    }
}

impl From<Schedule> for String {
    fn from(schedule: Schedule) -> Self {
        schedule.to_string()
    }
}

impl TryFrom<String> for Schedule {
    type Error = ScheduleError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_schedule_survives_its_string() {
        let text = "s1-t2+40-p3+10-p5:7+1-j4=2.1-j5=3:5.9-c5=2";
        let schedule: Schedule = text.parse().unwrap();
        assert_eq!(schedule.timer_calls[&2], 40);
        assert_eq!(schedule.polls[&4], [2, 1]);
        assert_eq!(schedule.polls[&5], [3, 4, 5, 9]);
        assert_eq!(schedule.timer_phases.len(), 4);
        assert_eq!(schedule.to_string(), text);
    }

    #[test]
    fn malformed_schedules_are_refused() {
        assert_eq!(
            "s3-t1+1".parse::<Schedule>(),
            Err(ScheduleError::Version("s3".into()))
        );
        for entry in [
            "",
            "t0+1",
            "t1",
            "x1+1",
            "j1=",
            "é1+1",
            "t1+1-t1+2",
            "t3:2+1",
            "p1:4000000000+1",
        ] {
            assert!(
                format!("s1-{entry}").parse::<Schedule>().is_err(),
                "{entry}"
            );
        }
    }
}
