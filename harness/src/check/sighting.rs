//! What makes a violation "the same one" while its program shrinks, and how often it comes.

use std::fmt;

use loop_litmus_data::{Ending, Observation, Profile, Rule, Verdict, Violation};
use loop_litmus_reports::Output;
use serde::Serialize;

use super::{Judge, Terms};
use crate::error::{Error, Result};

/// A violation that comes this many times in a row is taken to come every time.
const STEADY_RUNS: u32 = 4;
const MOST_TRIES: u32 = 12;

/// What a violation does to a program, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Harm {
    Crash,
    Hang,
    LostCallback,
    ExtraCallback,
    WrongExitCode,
    Swap,
}

impl Harm {
    pub fn of(violation: &Violation, ending: &Ending) -> Self {
        let observed = &violation.observed;
        let legal = violation
            .nearest
            .as_ref()
            .map_or(observed, |order| &order.lines);
        let count =
            |lines: &[String], line: &String| lines.iter().filter(|other| *other == line).count();
        let has_more = |a: &[String], b: &[String]| {
            a.get(violation.line)
                .is_some_and(|line| count(a, line) > count(b, line))
        };
        match ending {
            Ending::Crashed(_) if violation.line == observed.len() => Self::Crash,
            Ending::Hung if violation.line == observed.len() => Self::Hang,
            _ if has_more(legal, observed) => Self::LostCallback,
            _ if has_more(observed, legal) => Self::ExtraCallback,
            Ending::Exited(code)
                if violation.line == observed.len() && !violation.expected_exits.contains(code) =>
            {
                Self::WrongExitCode
            }
            _ => Self::Swap,
        }
    }
}

impl fmt::Display for Harm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::LostCallback => "lost callback",
            Self::ExtraCallback => "extra callback",
            Self::WrongExitCode => "wrong exit code",
            Self::Swap => "wrong order",
        })
    }
}

/// An impossible output.
#[derive(Clone, Debug)]
pub struct Sighting {
    pub observation: Observation,
    pub violation: Violation,
}

/// How a violation looks, which is known without a diagnosis.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symptom {
    pub harm: Harm,
    found_queue: Option<String>,
    expected_queue: Option<String>,
}

impl Sighting {
    /// `None` unless the verdict is a violation.
    pub fn of(observation: Observation, verdict: Verdict) -> Option<Self> {
        let Verdict::Violation(violation) = verdict else {
            return None;
        };
        Some(Self {
            observation,
            violation,
        })
    }

    /// As a result, diagnosed.
    pub fn output(&self, judge: &Judge) -> Output {
        let verdict = Verdict::Violation(self.violation.clone());
        judge.output(&self.observation, 1, &verdict)
    }

    /// The impossible line, and what should have come there.
    pub fn lines(&self) -> [Option<String>; 2] {
        let violation = &self.violation;
        let found = violation.observed.get(violation.line);
        [found.cloned(), violation.expected_lines.first().cloned()]
    }

    pub fn symptom(&self) -> Symptom {
        Symptom {
            harm: Harm::of(&self.violation, &self.observation.ending),
            found_queue: self.violation.found_queue.clone(),
            expected_queue: self.violation.expected_queue.clone(),
        }
    }
}

/// The profile with all of these rules broken.
pub fn broken(profile: &Profile, rules: &[&Rule]) -> Option<Profile> {
    (rules.iter()).try_fold(profile.clone(), |profile, rule| rule.broken(&profile))
}

/// The violation that a smaller program must still show.
#[derive(Clone, Debug)]
pub enum Aim {
    Any,
    Symptom(Symptom),
    /// An output that is legal under these terms, in which the diagnosed rules are broken.
    Explained(Box<Terms>),
    /// The Node engine knows no rules and no queues, so it goes by [`Sighting::lines`].
    Lines([Option<String>; 2], Ending),
}

impl Aim {
    /// As near to the sighting's cause as the judge can tell.
    pub fn diagnosed(judge: &mut Judge, sighting: &Sighting) -> Self {
        let (terms, seen) = (judge.terms().clone(), &sighting.observation);
        let Ok(model) = judge.model() else {
            return Self::Lines(sighting.lines(), seen.ending.clone());
        };
        let diagnosis = model.diagnose(seen, &terms.limits);
        match diagnosis.first().and_then(|it| broken(&terms.profile, it)) {
            Some(profile) => Self::Explained(terms.under_broken(profile).into()),
            None => Self::Symptom(sighting.symptom()),
        }
    }

    /// The run as a sighting, if it shows this violation.
    pub fn sighting(
        &self,
        judge: &mut Judge,
        run: Result<Observation>,
    ) -> Result<Option<Sighting>> {
        let seen = match run {
            Err(Error::NoVerdict(_)) => return Ok(None),
            other => other?,
        };
        if matches!(self, Self::Lines(_, ending) if *ending != seen.ending) {
            return Ok(None);
        }
        let verdict = judge.verdict(&seen);
        let Some(sighting) = Sighting::of(seen, verdict) else {
            return Ok(None);
        };
        let is_same = match self {
            Self::Any => true,
            Self::Symptom(symptom) => sighting.symptom() == *symptom,
            Self::Lines(lines, _) => sighting.lines() == *lines,
            Self::Explained(terms) => judge.under(terms)?.allows(&sighting.observation),
        };
        Ok(is_same.then_some(sighting))
    }
}

/// How many runs showed a violation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Rate {
    pub hits: u32,
    pub runs: u32,
}

impl Rate {
    pub const MOST_RUNS: u32 = 20;

    /// Tries a few times if it always comes, and more often if not. Also gives the last sighting.
    pub fn measure(
        mut attempt: impl FnMut() -> Result<Option<Sighting>>,
    ) -> Result<(Self, Option<Sighting>)> {
        let (mut rate, mut last) = (Self::default(), None);
        while rate.runs < STEADY_RUNS || rate.is_intermittent() && rate.runs < Self::MOST_RUNS {
            let sighting = attempt()?;
            rate.count(sighting.is_some());
            last = sighting.or(last);
            // Each hang costs a whole time-out.
            if rate.hits >= 2
                && last
                    .as_ref()
                    .is_some_and(|s: &Sighting| s.observation.ending == Ending::Hung)
            {
                break;
            }
        }
        Ok((rate, last))
    }

    pub fn count(&mut self, is_hit: bool) {
        self.runs += 1;
        self.hits += u32::from(is_hit);
    }

    pub fn is_intermittent(self) -> bool {
        self.hits < self.runs
    }

    /// As many attempts as would usually give two sightings, or one if it always comes.
    pub fn tries(self) -> u32 {
        match self.is_intermittent() {
            true => (2 * self.runs).div_ceil(self.hits.max(1)).min(MOST_TRIES),
            false => 1,
        }
    }

    /// The first sighting in so many [`tries`](Self::tries).
    pub fn retry(
        self,
        mut attempt: impl FnMut() -> Result<Option<Sighting>>,
    ) -> Result<Option<Sighting>> {
        (0..self.tries())
            .find_map(|_| attempt().transpose())
            .transpose()
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.hits, self.runs)
    }
}
