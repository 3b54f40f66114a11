//! What `explain` has to say about a program, as data.

use loop_litmus_data::{EngineName, ModuleType, Trace};
use serde::Serialize;

use crate::numbering::Numbering;
use crate::{Order, Output, Parting, fits};

/// Some orders or outputs of one program, step by step.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    /// The file as the user named it.
    pub file: String,
    /// Its full path, which tells its lines from those of files that it loads.
    #[serde(skip)]
    pub entry: String,
    #[serde(skip)]
    pub source: String,
    pub profile: String,
    pub engine: EngineName,
    pub module_type: ModuleType,
    /// The loop's phases, in their order.
    pub phases: Vec<&'static str>,
    /// Those that the user asked about.
    pub accounts: Vec<Account>,
    /// The other legal orders, for the page's picker.
    #[serde(skip)]
    pub others: Vec<Account>,
    /// How many legal orders there are, and anything else that a reader should know.
    pub notes: Vec<String>,
}

/// One order or output.
#[derive(Clone, Debug, Serialize)]
pub struct Account {
    /// Such as "order 2".
    pub name: String,
    /// The run that prints it or, for an impossible output, the nearest legal one.
    pub run: Option<Run>,
    /// The output and its ruling, unless it is legal.
    pub refused: Option<Output>,
}

/// A legal order, and how it arises.
#[derive(Clone, Debug, Serialize)]
pub struct Run {
    pub order: Order,
    pub trace: Trace,
}

impl Explanation {
    /// Those that were asked about, then the others.
    pub(crate) fn every_account(&self) -> impl Iterator<Item = &Account> {
        self.accounts.iter().chain(&self.others)
    }

    pub(crate) fn numbering(&self) -> Numbering<'_> {
        let runs = self.every_account().flat_map(|account| &account.run);
        Numbering::of(runs.map(|run| &run.trace))
    }

    /// Where each account after the first parts from the first.
    pub fn partings(&self) -> Vec<Parting> {
        let Some((first, rest)) = self.accounts.split_first() else {
            return Vec::new();
        };
        let numbering = self.numbering();
        let parting = |other: &Account| {
            let (first, other) = (first.legal_trace()?, other.legal_trace()?);
            Parting::numbered(first, other, &self.entry, &numbering)
        };
        rest.iter().filter_map(parting).collect()
    }
}

impl Account {
    pub(crate) fn legal_trace(&self) -> Option<(&str, &Trace)> {
        let run = self.run.as_ref().filter(|_| self.refused.is_none())?;
        Some((&self.name, &run.trace))
    }

    /// For an impossible output, the index of the step that prints something else in place of its
    /// first impossible line. It is the number of steps if the program ends instead.
    pub fn breaking_step(&self) -> Option<usize> {
        let violation = self.refused.as_ref()?.ruling.violation()?;
        let steps = &self.run.as_ref()?.trace.steps;
        let shared = violation.first_impossible_line.saturating_sub(1);
        let mut possible = violation.observed.iter().take(shared).peekable();
        for (index, step) in steps.iter().enumerate() {
            for line in &step.printed {
                if possible.peek().is_none() {
                    return Some(index);
                }
                // A line that does not fit is one that the output left out, such as stderr's.
                possible.next_if(|observed| fits(line, observed));
            }
        }
        Some(steps.len())
    }
}
