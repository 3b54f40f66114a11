//! Where two orders of one program part, and which race decides between them.

use std::fmt;

use loop_litmus_data::{Race, Site, Step, Trace};
use serde::Serialize;

use crate::numbering::Numbering;
use crate::text::{self, harmless, shown_line};

/// The first point at which two traces of one program differ.
///
/// It displays as a few lines of plain text, the first of which names the two racing callbacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Parting {
    /// How many steps the two have in common.
    pub shared_steps: usize,
    pub sides: [Side; 2],
}

/// What one of the two orders does where they part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Side {
    /// Such as "order 1".
    pub name: String,
    /// Such as "the 1 ms timer of line 1", or "the end of the program".
    pub callback: String,
    /// The line that scheduled that callback.
    pub site: Option<Site>,
    /// The first line of output that differs from the other side's.
    pub prints: Option<String>,
    /// How the race went on this side.
    pub because: Option<String>,
}

impl Parting {
    /// Takes each trace with a name for it, and the path of the program's entry file.
    /// Gives `None` if both run the same callbacks and print the same.
    pub fn between(first: (&str, &Trace), second: (&str, &Trace), entry: &str) -> Option<Self> {
        Self::numbered(first, second, entry, &Numbering::of([first.1, second.1]))
    }

    /// The same, for two of the several traces that `numbering` covers.
    pub(crate) fn numbered(
        first: (&str, &Trace),
        second: (&str, &Trace),
        entry: &str,
        numbering: &Numbering,
    ) -> Option<Self> {
        let callback = |step: &Step| match (numbering.label(step), &step.site) {
            (label, Some(site)) => format!("the {label} of {}", text::place(site, entry)),
            (label, None) => format!("the {label}"),
        };
        let (a, b) = (&first.1.steps, &second.1.steps);
        let same = |(a, b): &(&Step, &Step)| a.id == b.id && a.printed == b.printed;
        let shared_steps = a.iter().zip(b).take_while(same).count();
        if shared_steps == a.len().max(b.len()) {
            return None;
        }
        let side = |(name, own): (&str, &Trace), other: &Trace| {
            let step = own.steps.get(shared_steps);
            Side {
                name: name.to_owned(),
                callback: step.map_or("the end of the program".to_owned(), callback),
                site: step.and_then(|step| step.site.clone()),
                prints: first_other_line(own, other),
                because: deciding_race(own, other, shared_steps).map(|race| race.decided.clone()),
            }
        };
        Some(Self {
            shared_steps,
            sides: [side(first, second.1), side(second, first.1)],
        })
    }

    /// One sentence that names the two racing callbacks.
    pub fn headline(&self) -> String {
        let [a, b] = &self.sides;
        harmless(&if a.callback == b.callback {
            format!("{} and {} part within {}", a.name, b.name, a.callback)
        } else {
            format!("{} races with {}", a.callback, b.callback)
        })
    }
}

impl Side {
    /// One sentence on what this order does, and why.
    pub fn sentence(&self) -> String {
        format!("in {}, {}", harmless(&self.name), self.clause())
    }

    /// That sentence, without the order's name.
    pub(crate) fn clause(&self) -> String {
        let callback = &self.callback;
        let mut sentence = match &self.because {
            Some(race) if race.starts_with(&format!("{callback} ")) => {
                format!("{race}, so it comes first")
            }
            Some(race) => format!("{race}, so {callback} comes first"),
            None => format!("{callback} comes first"),
        };
        if let Some(line) = &self.prints {
            sentence += &format!(" (output: \"{}\")", shown_line(line));
        }
        harmless(&sentence)
    }
}

impl fmt::Display for Parting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = &self.sides;
        write!(
            f,
            "{}\n  {}\n  {}",
            self.headline(),
            a.sentence(),
            b.sentence()
        )
    }
}

fn first_other_line(own: &Trace, other: &Trace) -> Option<String> {
    let mut theirs = other.steps.iter().flat_map(|step| &step.printed);
    let mut ours = own.steps.iter().flat_map(|step| &step.printed);
    ours.find(|line| theirs.next() != Some(line)).cloned()
}

/// The race that sent `own` its way. It is looked for at the parting step, then further back,
/// since a race can be decided some callbacks before it shows.
fn deciding_race<'a>(own: &'a Trace, other: &Trace, parting: usize) -> Option<&'a Race> {
    (0..=parting).rev().find_map(|index| {
        let ours = &own.steps.get(index)?.races;
        let theirs = other.steps.get(index).map_or(&[][..], |step| &step.races);
        let mut own_only = ours.iter().filter(|race| !theirs.contains(race));
        let opposed = |race: &&Race| theirs.iter().any(|t| race.otherwise.contains(&t.decided));
        own_only.clone().find(opposed).or(own_only.next())
    })
}
