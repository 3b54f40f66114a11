//! The steps from one violation to a finding: repeat it, shrink it, name it, confirm it.

use std::time::{Duration, Instant};

use loop_litmus_data::Ending;
use loop_litmus_generator::{Script, shrink};
use loop_litmus_reports::Cause;

use super::backlog::Suspect;
use super::diagnosis::{Diagnoser, Namer};
use super::trials::{Evidence, Trials, Way};
use super::{Finding, Forced};
use crate::check::sighting::{Aim, Harm, Rate};
use crate::error::Result;
use crate::fuzz::{Rig, Warm};

/// Shrinking a hang waits out a time-out at every step. The result is confirmed with the full one.
const HANG_WHILE_SHRINKING: Duration = Duration::from_secs(1);

/// A rare violation needs many runs at each step, and holds its lane up meanwhile.
const MOST_TIME: Duration = Duration::from_secs(90);

/// After so many plain runs without the violation, it is provoked.
const PLAIN_TRIES: u32 = 4;

/// What a program's text may hold, and the feature that gives it. The least usual come first.
const MARKS: [(&str, &str); 10] = [
    ("net.", "net"),
    ("dns.", "dns"),
    ("zlib.", "zlib"),
    ("crypto.", "crypto"),
    ("MessageChannel", "message-channel"),
    ("Promise.reject(new", "rejections"),
    ("throw ", "throws"),
    ("stdout.write", "stdout-write"),
    (".unref()", "unref"),
    ("fs.", "fs"),
];

/// A step that meets the deadline gives `Error::Interrupted`, and keeps what was known by then.
pub(super) struct Investigation<'a, 's> {
    suspect: &'s Suspect,
    trials: Trials<'a>,
    diagnoser: Diagnoser<'s>,
    best: Evidence,
    is_shrunk: bool,
    has_repeated: bool,
    cold: Rate,
    forced: Option<Forced>,
    started: Instant,
}

impl<'a, 's> Investigation<'a, 's> {
    pub fn new(rig: &'a Rig, warm: Warm<'a>, namer: &'s Namer, suspect: &'s Suspect) -> Self {
        Self {
            suspect,
            trials: Trials::new(rig, warm, &suspect.sighting),
            diagnoser: Diagnoser::new(suspect, namer),
            best: as_seen(suspect),
            is_shrunk: false,
            has_repeated: false,
            cold: Rate::default(),
            forced: None,
            started: Instant::now(),
        }
    }

    pub fn evidence(&self) -> &Evidence {
        &self.best
    }

    pub fn is_confirmed(&self) -> bool {
        self.cold.hits > 0
    }

    pub fn is_shrunk(&self) -> bool {
        self.is_shrunk
    }

    pub fn into_warm(self) -> Warm<'a> {
        self.trials.warm
    }

    /// Says whether the violation came again.
    pub fn repeat(&mut self) -> Result<bool> {
        let can_force = self.trials.rig.can_force();
        let tries = if can_force {
            PLAIN_TRIES
        } else {
            Rate::MOST_RUNS
        };
        // To see a hang again costs a whole time-out, which is left to its confirmation.
        let again = match self.is_hang() {
            true => Some(self.best.clone()),
            false => (self.trials).evidence(&self.best.script, &Way::Quick, tries)?,
        };
        let again = match again {
            None if can_force => self.trials.provoke(&self.best)?,
            other => other,
        };
        self.has_repeated = again.map(|again| self.best = again).is_some();
        Ok(self.has_repeated)
    }

    /// The last chance for one that did not [`repeat`](Self::repeat): many new processes.
    pub fn repeat_cold(&mut self) -> Result<bool> {
        self.measure_cold()?;
        if self.is_confirmed() {
            (self.best.way, self.has_repeated) = (Way::Cold, true);
        }
        Ok(self.has_repeated)
    }

    /// Keeps the symptom, so that of a large program's bugs it is the first that stays.
    pub fn shrink_by_symptom(&mut self) -> Result<()> {
        let violation = &self.best.sighting.violation;
        let at_fault: Vec<String> = self.best.sighting.lines().into_iter().flatten().collect();
        let before = violation.observed.get(..violation.line).unwrap_or_default();
        let cuts = [&at_fault, &[before, &at_fault].concat()].map(|it| self.best.script.cut_to(it));
        self.hurried(|own| {
            for cut in cuts {
                if own.accept(&cut, Rate::default())? {
                    break;
                }
            }
            own.shrink(Rate::default())
        })
    }

    /// One bug has many symptoms, and two bugs that meet have more. Few programs are so small that
    /// every part is needed for any violation at all, so those give a cause the same name each time.
    pub fn shrink_to_the_core(&mut self) -> Result<()> {
        let is_grave = self.best.sighting.symptom().harm <= Harm::Hang;
        if !is_grave && !self.trials.rig.has_apis {
            self.trials.aim = Aim::Any;
            self.shrink(Rate::default())?;
        }
        self.hurried(|own| {
            let (rate, _) = own.trials.measure(&own.best.script, &own.best.way)?;
            match rate.is_intermittent() && rate.hits > 0 {
                true => own.shrink(rate),
                false => Ok(()),
            }
        })?;
        self.trials.aim = Aim::Symptom(self.best.sighting.symptom());
        self.is_shrunk = self.started.elapsed() < MOST_TIME;
        Ok(())
    }

    /// Runs it in new processes. If only a shared one shows the small program's violation, the
    /// whole program is tried, and shrunk again.
    pub fn confirm(&mut self) -> Result<()> {
        self.measure_cold()?;
        let whole = as_seen(self.suspect);
        if self.cold.hits == 0 && self.best.way == Way::Quick && self.best.script != whole.script {
            let aim = Aim::Symptom(whole.sighting.symptom());
            let small_aim = std::mem::replace(&mut self.trials.aim, aim);
            match (self.trials).evidence(&whole.script, &Way::Cold, PLAIN_TRIES)? {
                Some(again) => {
                    (self.best, self.is_shrunk, self.cold) = (again, false, Rate::default());
                    self.shrink_by_symptom()?;
                    self.shrink_to_the_core()?;
                    self.measure_cold()?;
                }
                None => self.trials.aim = small_aim,
            }
        }
        Ok(())
    }

    /// Finds what makes a new process show it 9 times in 10: nothing, a busy-wait, or pauses.
    pub fn force(&mut self) -> Result<()> {
        if self.is_hang() || !self.trials.rig.can_force() {
            return Ok(());
        }
        let plain = Evidence {
            way: Way::Cold,
            ..self.best.clone()
        };
        if let Some(rate) = self.trials.reliable_rate(&plain, self.cold)? {
            (self.cold, self.forced) = (rate, Some(Forced::by(&Way::Cold, rate)));
            return Ok(());
        }
        if !self.cold.is_intermittent() {
            // The first few were lucky.
            self.cold = Rate::default();
            while self.cold.runs < Rate::MOST_RUNS {
                let sighting = self.trials.attempt(&plain.script, &plain.way)?;
                self.cold.count(sighting.is_some());
            }
        }
        let cause = self.diagnosed()?.cause;
        let is_same = |trials: &mut Trials, other: &Evidence| {
            let other = self.diagnoser.finding(trials, other, self.is_shrunk)?;
            Ok(other.cause.overlaps(&cause))
        };
        let mut found = self.trials.force_from_within(&self.best, is_same)?;
        match &found {
            Some((_, rate)) => self.cold = *rate,
            // Nothing can be paused in a shared process.
            None if self.is_warm_only() => {}
            None => found = self.trials.force_from_outside(&self.best)?,
        }
        if let Some((evidence, rate)) = found {
            self.forced = Some(Forced::by(&evidence.way, rate));
            self.best = evidence;
        }
        Ok(())
    }

    /// All that is known so far.
    pub fn finding(&mut self) -> Result<Finding> {
        let mut finding = self.diagnosed()?;
        (finding.cold, finding.forced) = (self.cold, self.forced.clone());
        if self.is_warm_only() && self.forced.is_none() {
            finding.cause = Cause::warm_only(least_usual_feature(&finding.script));
        }
        Ok(finding)
    }

    fn diagnosed(&mut self) -> Result<Finding> {
        (self.diagnoser).finding(&mut self.trials, &self.best, self.is_shrunk)
    }

    fn is_warm_only(&self) -> bool {
        let came_warm = self.best.way == Way::Quick && self.trials.runs_warm(&self.best.script);
        self.has_repeated && came_warm && self.cold.runs > 0 && self.cold.hits == 0
    }

    fn is_hang(&self) -> bool {
        self.best.sighting.observation.ending == Ending::Hung
    }

    fn measure_cold(&mut self) -> Result<()> {
        let (cold, sighting) = self.trials.measure(&self.best.script, &Way::Cold)?;
        self.cold = cold;
        if let Some(sighting) = sighting {
            self.best.sighting = sighting;
        }
        Ok(())
    }

    fn hurried(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let timeout = self.trials.cold.timeout;
        if self.is_hang() {
            self.trials.cold.timeout = timeout.min(HANG_WHILE_SHRINKING);
        }
        let outcome = work(self);
        self.trials.cold.timeout = timeout;
        outcome
    }

    /// Each cut is tried as often as a violation of this rate needs.
    fn shrink(&mut self, rate: Rate) -> Result<()> {
        let mut outcome = Ok(false);
        shrink(self.best.script.clone(), |cut| {
            if outcome.is_err() || self.started.elapsed() > MOST_TIME {
                return false;
            }
            outcome = self.accept(cut, rate);
            matches!(outcome, Ok(true))
        });
        outcome.map(drop)
    }

    fn accept(&mut self, cut: &Script, rate: Rate) -> Result<bool> {
        let found = match &self.best.way {
            Way::Shaken(pauses) => self.trials.shaken_cut(cut, pauses)?,
            way => self.trials.evidence(cut, way, rate.tries())?,
        };
        let Some(found) = found else { return Ok(false) };
        (self.best, self.cold) = (found, Rate::default());
        Ok(true)
    }
}

fn as_seen(suspect: &Suspect) -> Evidence {
    Evidence {
        script: suspect.program.script.clone(),
        sighting: suspect.sighting.clone(),
        way: match suspect.pauses.0.is_empty() {
            true => Way::Quick,
            false => Way::Shaken(suspect.pauses.clone()),
        },
    }
}

fn least_usual_feature(script: &Script) -> &'static str {
    let source = script.to_string();
    let mark = MARKS.iter().find(|(text, _)| source.contains(text));
    mark.map_or("everyday callbacks", |(_, feature)| feature)
}
