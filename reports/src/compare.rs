//! Compares two runs, or two builds: what was fixed, what broke, and what stayed.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use loop_litmus_data::Ending;
use serde::Serialize;

use crate::causes::main_cause;
use crate::{
    CaseResult, Cell, Error, FORMAT_VERSION, Level, Order, Output, Report, RuntimeInfo, Status,
    text,
};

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
    pub title: String,
    /// Its name on the later side.
    pub runtime: String,
    pub change: Change,
    /// Both under the later side's profile.
    pub before: Option<Status>,
    pub after: Option<Status>,
    /// The failure that came or went.
    pub detail: String,
    /// The cause of that failure, or [`OTHER_ORDERS`].
    pub cause: Option<String>,
    /// What tells the sides apart: their outputs, or the orders that only one of them allows.
    /// Empty for an unchanged case.
    pub old: Vec<Shown>,
    pub new: Vec<Shown>,
}

/// An output of one side.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Shown {
    pub lines: Vec<String>,
    pub ending: Ending,
}

/// The cause of a case that two versions of Node run alike, although one could print more.
pub const OTHER_ORDERS: &str = "other legal orders";

/// Judges a cell's outputs again under the named profile, if that can be done.
pub trait Rejudge: Fn(&CaseResult, &Cell, &str) -> Option<Cell> {}
impl<F: Fn(&CaseResult, &Cell, &str) -> Option<Cell>> Rejudge for F {}

/// A case as one side ran it.
type Side<'a> = (&'a CaseResult, &'a Cell);

/// What became of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Broken,
    /// It fails in another way, or each side does what its own version of Node does.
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
    pub fn of_runs(before: &Report, after: &Report, rejudge: impl Rejudge) -> Result<Self, Error> {
        let (olds, news) = (before.real_runtimes(), after.real_runtimes());
        let namesake = |new: &RuntimeInfo| {
            let old = *olds.iter().find(|old| old.name == new.name)?;
            Some([old.clone(), new.clone()])
        };
        let pairs = match (&olds[..], &news[..]) {
            (&[old], &[new]) => vec![[old.clone(), new.clone()]],
            _ => news.into_iter().filter_map(namesake).collect(),
        };
        Self::new(before, after, pairs, rejudge)
    }

    /// Compares the first runtime of one run with its second.
    pub fn of_builds(run: &Report, rejudge: impl Rejudge) -> Result<Self, Error> {
        let [old, new] = run.real_runtimes()[..] else {
            return Err(Error::Conflict(format!(
                "to compare within one report it must hold two runtimes, and this one holds {}",
                run.real_runtimes().len()
            )));
        };
        Self::new(run, run, vec![[old.clone(), new.clone()]], rejudge)
    }

    fn new(
        before: &Report,
        after: &Report,
        pairs: Vec<[RuntimeInfo; 2]>,
        rejudge: impl Rejudge,
    ) -> Result<Self, Error> {
        let mut cases = Vec::new();
        for [old, new] in &pairs {
            let (olds, news) = (column(before, old), column(after, new));
            let names: BTreeSet<&str> = olds.keys().chain(news.keys()).copied().collect();
            let are_nodes = old.is_node && new.is_node;
            for name in names {
                let compared = match (olds.get(name), news.get(name)) {
                    (Some(&was), Some(&is)) => both_sides(was, is, are_nodes, &rejudge),
                    (Some(&was), None) => Compared {
                        before: Some(was.1.status()),
                        old: printed(was.1),
                        ..about(was, Change::Removed)
                    },
                    (None, Some(&is)) => Compared {
                        after: Some(is.1.status()),
                        new: printed(is.1),
                        ..about(is, Change::Added)
                    },
                    (None, None) => continue,
                };
                cases.push(Compared {
                    runtime: new.name.clone(),
                    ..compared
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

    /// The cases that changed in one way, by cause, the commonest first.
    pub(crate) fn by_cause(&self, change: Change) -> Vec<(Option<&str>, Vec<&Compared>)> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for case in self.with(change) {
            groups.entry(case.cause.as_deref()).or_default().push(case);
        }
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|(_, cases)| std::cmp::Reverse(cases.len()));
        groups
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
        let side = |r: &RuntimeInfo| format!("{} ({})", r.name, r.description);
        let pairs = self.pairs.iter();
        pairs.map(move |[old, new]| {
            format!(
                "from {} to {}, both judged as {}",
                side(old),
                side(new),
                new.profile
            )
        })
    }
}

/// The cells that a runtime ran, by case.
fn column<'a>(report: &'a Report, runtime: &RuntimeInfo) -> BTreeMap<&'a str, Side<'a>> {
    report
        .cells()
        .filter(|(_, cell)| cell.runtime == runtime.name && cell.status() != Status::Skipped)
        .map(|(case, cell)| (case.name.as_str(), (case, cell)))
        .collect()
}

/// A row that tells of one side's result.
fn about((case, cell): Side, change: Change) -> Compared {
    Compared {
        case: case.name.clone(),
        title: case.title.clone(),
        runtime: cell.runtime.clone(),
        change,
        before: None,
        after: None,
        detail: text::gist(cell),
        cause: main_cause(case, cell).map(|(name, _)| name),
        old: Vec::new(),
        new: Vec::new(),
    }
}

fn both_sides(was: Side, is: Side, are_nodes: bool, rejudge: &impl Rejudge) -> Compared {
    let ((old_case, own), (_, after)) = (was, is);
    let (mut old, mut new) = (printed(own), printed(after));
    let raw = |cell: &Cell| -> BTreeSet<_> {
        let outputs = cell.outputs.iter();
        outputs
            .map(|o| (o.lines.clone(), o.ending.clone()))
            .collect()
    };
    let is_same = !own.outputs.is_empty() && raw(own) == raw(after);
    // What prints the same has the same verdict, and needs no judge.
    let rejudged = match own.profile != after.profile {
        true if is_same => Some(after.clone()),
        true => rejudge(old_case, own, &after.profile),
        false => None,
    };
    let before = rejudged.as_ref().unwrap_or(own);
    let wrong = |cell: &Cell| -> BTreeSet<_> {
        let wrong = cell.violations();
        wrong
            .map(|(o, v)| (v.masked_lines(), o.ending.clone()))
            .collect()
    };
    let change = match (before.status(), after.status()) {
        (Status::Legal, Status::Legal) => Change::Unchanged,
        (_, Status::Legal) if own.status() == Status::Legal => Change::Changed,
        (_, Status::Legal) => Change::Fixed,
        (Status::Legal, _) => Change::Broken,
        (was, is) if was == is && wrong(before) == wrong(after) => Change::Unchanged,
        _ => Change::Changed,
    };
    let mut row = about(is, change);
    if change != Change::Unchanged && after.status() == Status::Legal {
        let earlier = about((old_case, before), change);
        (row.detail, row.cause) = (format!("before, {}", earlier.detail), earlier.cause);
    } else if change == Change::Unchanged {
        // Any run of Node can print any of its legal orders, so those are its behaviour.
        let are_known = are_nodes && own.orders_complete && after.orders_complete;
        [old, new] = [(own, after), (after, own)].map(|(ours, theirs)| {
            let only_ours = |order: &&Order| !theirs.orders.iter().any(|o| o.prints_as(order));
            let orders = ours.orders.iter().filter(|_| are_known).filter(only_ours);
            orders.map(Shown::from).collect()
        });
        if !(old.is_empty() && new.is_empty()) {
            (row.change, row.cause) = (Change::Changed, Some(OTHER_ORDERS.to_owned()));
            row.detail = "each side shows the orders that only it can print".to_owned();
        }
    }
    Compared {
        before: Some(before.status()),
        after: Some(after.status()),
        old,
        new,
        ..row
    }
}

/// A cell's outputs: the wrong ones first, then the commonest.
fn printed(cell: &Cell) -> Vec<Shown> {
    let mut outputs: Vec<&Output> = cell.outputs.iter().filter(|o| o.count > 0).collect();
    outputs.sort_by_key(|output| std::cmp::Reverse((output.status(), output.count)));
    let shown = |output: &Output| Shown {
        lines: output.lines.clone(),
        ending: output.ending.clone(),
    };
    outputs.into_iter().map(shown).collect()
}

impl From<&Order> for Shown {
    fn from(order: &Order) -> Self {
        Self {
            lines: order.lines.clone(),
            ending: Ending::Exited(order.exit_code),
        }
    }
}

impl Shown {
    /// The first few of a side's outputs, each on one line.
    pub(crate) fn in_brief(outputs: &[Self]) -> Vec<String> {
        const MOST: usize = 3;
        let brief = |Self { lines, ending }: &Self| {
            let mut parts = lines.clone();
            if *ending != Ending::Exited(0) || lines.is_empty() {
                parts.push(format!("({})", text::ending(ending)));
            }
            text::shown_line(&parts.join(" · "))
        };
        let more = (outputs.len() > MOST).then(|| format!("… and {} more", outputs.len() - MOST));
        outputs.iter().take(MOST).map(brief).chain(more).collect()
    }
}
