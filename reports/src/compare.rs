//! Compares two runs, or two builds: what was fixed, what broke, and what stayed.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use crate::{Cell, Error, FORMAT_VERSION, Level, Report, RuntimeInfo, Status, diff, text};

/// Every case that ran on either side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Comparison {
    pub version: u32,
    /// The runtimes that were compared, each as before and after.
    pub pairs: Vec<[RuntimeInfo; 2]>,
    pub cases: Vec<Compared>,
}

/// One case, before and after.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Compared {
    pub case: String,
    /// Its name on the later side.
    pub runtime: String,
    pub change: Change,
    pub before: Option<Status>,
    pub after: Option<Status>,
    /// The failure that came or went.
    pub detail: String,
}

/// What became of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Broken,
    /// It is legal on neither side, and differs.
    Changed,
    Fixed,
    /// It ran only on the later side.
    Added,
    /// It ran only on the earlier side.
    Removed,
    Unchanged,
}

impl Change {
    pub const ALL: [Self; 6] = [
        Self::Broken,
        Self::Changed,
        Self::Fixed,
        Self::Added,
        Self::Removed,
        Self::Unchanged,
    ];
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Broken => "broken",
            Self::Changed => "changed",
            Self::Fixed => "fixed",
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Unchanged => "unchanged",
        })
    }
}

impl Comparison {
    /// Pairs runtimes by name; or, if each run has only one, whatever their names.
    pub fn of_runs(before: &Report, after: &Report) -> Result<Self, Error> {
        let (olds, news) = (before.real_runtimes(), after.real_runtimes());
        let namesake = |new: &RuntimeInfo| {
            let old = *olds.iter().find(|old| old.name == new.name)?;
            Some([old.clone(), new.clone()])
        };
        let pairs = match (&olds[..], &news[..]) {
            (&[old], &[new]) => vec![[old.clone(), new.clone()]],
            _ => news.into_iter().filter_map(namesake).collect(),
        };
        Self::new(before, after, pairs)
    }

    /// Compares the first runtime of one run with its second.
    pub fn of_builds(run: &Report) -> Result<Self, Error> {
        let [old, new] = run.real_runtimes()[..] else {
            return Err(Error::Conflict(format!(
                "to compare within one report it must hold two runtimes, and this one holds {}",
                run.real_runtimes().len()
            )));
        };
        Self::new(run, run, vec![[old.clone(), new.clone()]])
    }

    fn new(before: &Report, after: &Report, pairs: Vec<[RuntimeInfo; 2]>) -> Result<Self, Error> {
        let mut cases = Vec::new();
        for [old, new] in &pairs {
            let (olds, news) = (column(before, old), column(after, new));
            let names: BTreeSet<&str> = olds.keys().chain(news.keys()).copied().collect();
            for name in names {
                let (was, is) = (olds.get(name).copied(), news.get(name).copied());
                let change = change(was, is);
                let telling = if change == Change::Fixed {
                    was
                } else {
                    is.or(was)
                };
                cases.push(Compared {
                    case: name.to_owned(),
                    runtime: new.name.clone(),
                    change,
                    before: was.map(Cell::status),
                    after: is.map(Cell::status),
                    detail: telling.map(text::gist).unwrap_or_default(),
                });
            }
        }
        if !cases
            .iter()
            .any(|c| c.before.is_some() && c.after.is_some())
        {
            let message = "nothing to compare: no case ran on the same runtime on both sides";
            return Err(Error::Conflict(message.to_owned()));
        }
        Ok(Self {
            version: FORMAT_VERSION,
            pairs,
            cases,
        })
    }

    pub fn with(&self, change: Change) -> impl Iterator<Item = &Compared> {
        self.cases.iter().filter(move |case| case.change == change)
    }

    /// A failure if anything broke.
    pub fn level(&self) -> Level {
        match self.with(Change::Broken).next() {
            Some(_) => Level::Failure,
            None => Level::Pass,
        }
    }

    /// "1 broken, 2 fixed, 40 unchanged", with the rarer kinds only where there are any.
    pub fn totals(&self) -> String {
        let total = |change| {
            let count = self.with(change).count();
            let always = matches!(change, Change::Broken | Change::Fixed | Change::Unchanged);
            (always || count > 0).then(|| format!("{count} {change}"))
        };
        let totals: Vec<String> = Change::ALL.into_iter().filter_map(total).collect();
        totals.join(", ")
    }

    /// Each pair of runtimes, in words.
    pub fn sides(&self) -> impl Iterator<Item = String> {
        let side = |r: &RuntimeInfo| format!("{} ({}, {})", r.name, r.description, r.profile);
        let pairs = self.pairs.iter();
        pairs.map(move |[old, new]| format!("from {} to {}", side(old), side(new)))
    }
}

/// The cells that a runtime ran, by case.
fn column<'a>(report: &'a Report, runtime: &RuntimeInfo) -> BTreeMap<&'a str, &'a Cell> {
    report
        .cells()
        .filter(|(_, cell)| cell.runtime == runtime.name && cell.status() != Status::Skipped)
        .map(|(case, cell)| (case.name.as_str(), cell))
        .collect()
}

fn change(before: Option<&Cell>, after: Option<&Cell>) -> Change {
    let wrong_outputs = |cell: &Cell| -> BTreeSet<_> {
        let wrong = cell.violations();
        wrong
            .map(|(o, v)| (diff::masked_lines(v), o.ending.clone()))
            .collect()
    };
    let (Some(before), Some(after)) = (before, after) else {
        return if after.is_some() {
            Change::Added
        } else {
            Change::Removed
        };
    };
    match (before.status(), after.status()) {
        (Status::Legal, Status::Legal) => Change::Unchanged,
        (_, Status::Legal) => Change::Fixed,
        (Status::Legal, _) => Change::Broken,
        (was, is) if was == is && wrong_outputs(before) == wrong_outputs(after) => {
            Change::Unchanged
        }
        _ => Change::Changed,
    }
}
