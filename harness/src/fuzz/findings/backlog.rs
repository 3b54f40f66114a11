//! The violations that wait for an investigation, and where those that looked alike have led.

use std::collections::{HashMap, HashSet, VecDeque};

use loop_litmus_steer::shake::Pauses;

use crate::check::sighting::{Sighting, Symptom};
use crate::fuzz::Generated;
use crate::fuzz::lanes::Judged;

/// Violations that look alike are investigated the 1st time, the 8th, the 64th and so on.
const BACK_OFF: u64 = 8;

/// When so many looks wait, a familiar violation is sorted by likeness.
const MOST_WAITING: usize = 64;

/// A violation, as a lane saw it.
pub(in crate::fuzz) struct Suspect {
    pub program: Generated,
    pub lane: &'static str,
    pub pauses: Pauses,
    pub sighting: Sighting,
    pub(super) look: Look,
}

/// A symptom, and the calls that printed the two lines at fault.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Look {
    pub symptom: Symptom,
    calls: [Option<String>; 2],
}

/// Where the last investigation of a look led.
struct Precedent {
    bucket: usize,
    seen: u64,
    next_investigation: u64,
}

#[derive(Default)]
pub(super) struct Backlog {
    /// A pile for each look, none of them empty. One grows until its symptom has a cause.
    waiting: Vec<VecDeque<Suspect>>,
    /// Violations of one symptom mostly have one cause, so they are investigated in turn.
    under_way: Vec<Symptom>,
    precedents: HashMap<Look, Precedent>,
    /// The buckets whose broken loops have explained a symptom, the latest first.
    explainers: HashMap<Symptom, Vec<usize>>,
    /// Where the last violation of each symptom was counted.
    latest: HashMap<Symptom, usize>,
    /// Those of every look that has been investigated.
    calls: HashSet<Option<String>>,
}

impl Suspect {
    /// `None` unless it is a violation.
    pub(super) fn of(judged: Judged) -> Option<Self> {
        let sighting = Sighting::of(judged.observation, judged.verdict)?;
        let call = |line: String| {
            let before_number = line.chars().take_while(|c| !c.is_ascii_digit());
            before_number.take(32).collect()
        };
        Some(Self {
            program: judged.program,
            lane: judged.lane,
            pauses: judged.pauses,
            look: Look {
                symptom: sighting.symptom(),
                calls: sighting.lines().map(|line| line.map(call)),
            },
            sighting,
        })
    }
}

impl Backlog {
    /// Gives its likeliest bucket instead, if its like waits already or there is no room.
    pub fn add(&mut self, suspect: Suspect) -> Option<usize> {
        let look = &suspect.look;
        let pile = self.waiting.iter().position(|pile| pile[0].look == *look);
        let is_spare =
            pile.is_some() || self.waiting.len() >= MOST_WAITING && self.is_familiar(look);
        let likeliest = self.likeliest(look).filter(|_| is_spare);
        match (likeliest, pile) {
            (Some(_), _) => {}
            (None, Some(pile)) => self.waiting[pile].push_back(suspect),
            (None, None) => self.waiting.push([suspect].into()),
        }
        likeliest
    }

    /// A new symptom or a new call is the likeliest to have a new cause.
    fn is_familiar(&self, look: &Look) -> bool {
        self.latest.contains_key(&look.symptom)
            && look.calls.iter().all(|call| self.calls.contains(call))
    }

    /// A familiar violation waits for the others, and for fewer than `most` investigations to be
    /// under way. An early line is the quickest to shrink to.
    pub fn begin_next(&mut self, most: usize) -> Option<Suspect> {
        let is_old = |it: &Suspect| self.is_familiar(&it.look);
        let may_begin = |it: &Suspect| {
            !self.under_way.contains(&it.look.symptom)
                && (self.under_way.len() < most || !is_old(it))
        };
        let ready =
            (self.waiting.iter().map(|pile| &pile[0]).enumerate()).filter(|(_, it)| may_begin(it));
        let (index, _) = ready.min_by_key(|(_, it)| (is_old(it), it.sighting.violation.line))?;
        let suspect = self.waiting[index].pop_front()?;
        self.waiting.retain(|pile| !pile.is_empty());
        self.under_way.push(suspect.look.symptom.clone());
        Some(suspect)
    }

    pub fn end(&mut self, symptom: &Symptom) {
        self.under_way.retain(|other| other != symptom);
    }

    pub fn under_way(&self) -> usize {
        self.under_way.len()
    }

    pub fn explainers(&self, look: &Look) -> Vec<usize> {
        (self.explainers.get(&look.symptom).cloned()).unwrap_or_default()
    }

    pub fn set_explainer(&mut self, look: &Look, bucket: usize) {
        let explainers = self.explainers.entry(look.symptom.clone()).or_default();
        explainers.retain(|old| *old != bucket);
        explainers.insert(0, bucket);
        self.latest.insert(look.symptom.clone(), bucket);
    }

    pub fn set_precedent(&mut self, look: &Look, bucket: usize) {
        let seen = self.precedents.get(look).map_or(1, |old| old.seen + 1);
        let precedent = Precedent {
            bucket,
            seen,
            next_investigation: seen * BACK_OFF,
        };
        self.precedents.insert(look.clone(), precedent);
        self.calls.extend(look.calls.clone());
        self.latest.insert(look.symptom.clone(), bucket);
    }

    /// The bucket of the last violation of this look, unless another investigation is due.
    pub fn follow_precedent(&mut self, look: &Look) -> Option<usize> {
        let precedent = self.precedents.get_mut(look)?;
        (precedent.seen + 1 < precedent.next_investigation).then(|| {
            precedent.seen += 1;
            precedent.bucket
        })
    }

    /// The best guess for a violation that cannot be investigated.
    pub fn likeliest(&self, look: &Look) -> Option<usize> {
        let same_look = self.precedents.get(look).map(|it| it.bucket);
        same_look.or(self.latest.get(&look.symptom).copied())
    }
}
