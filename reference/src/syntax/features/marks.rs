//! The calls that are written into a source. `js/host/marks.js` defines them, and
//! `js/values/language.js` takes them out of a function's text. None moves a line.

use std::collections::{BTreeMap, BTreeSet};

use oxc_span::Span;

/// Where a report of features can stand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    /// The statement that starts here.
    Before(u32),
    /// The expression that is the body of an arrow function.
    Around(Span),
}

/// The order of the marks at one offset.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    EndOfExpression,
    EndOfLoop,
    Report,
    Start,
}

#[derive(Default)]
pub(super) struct Marks {
    reports: BTreeMap<Place, BTreeSet<String>>,
    texts: Vec<(u32, Rank, String)>,
}

impl Marks {
    pub fn report(&mut self, place: Place, feature: String) {
        self.reports.entry(place).or_default().insert(feature);
    }

    /// Has the value of an expression checked for being a built-in object.
    pub fn look_into(&mut self, value: Span) {
        self.add(value.start, Rank::Start, "__looksInto((");
        self.add(value.end, Rank::EndOfExpression, "/*__looksInto*/))");
    }

    /// Has a `for await` loop report a throw. A `try` costs no microtask.
    pub fn watch_loop(&mut self, statement: Span) {
        let end = "} catch (error) { __forAwaitThrew(); throw error; }";
        self.add(statement.start, Rank::Start, "try /*__forAwaitThrew*/{");
        self.add(statement.end, Rank::EndOfLoop, end);
    }

    /// `None` if there are no marks.
    pub fn written_into(mut self, source: &str) -> Option<String> {
        for (place, features) in std::mem::take(&mut self.reports) {
            let call = format!("__touches({})", serde_json::json!(features));
            match place {
                Place::Before(start) => self.add(start, Rank::Report, &format!("{call};")),
                Place::Around(body) => {
                    self.add(body.start, Rank::Report, &format!("({call},"));
                    self.add(body.end, Rank::EndOfExpression, "/*__touches*/)");
                }
            }
        }
        self.texts.sort_by_key(|(at, rank, _)| (*at, *rank));
        let (mut text, mut copied) = (String::new(), 0);
        for (at, _, mark) in &self.texts {
            text.extend([&source[copied..*at as usize], mark]);
            copied = *at as usize;
        }
        (!self.texts.is_empty()).then(|| text + &source[copied..])
    }

    fn add(&mut self, at: u32, rank: Rank, text: &str) {
        self.texts.push((at, rank, text.to_owned()));
    }
}
