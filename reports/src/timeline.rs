//! Runs of real Node as timelines, for `explain` on the Node engine.

use serde::Serialize;

use crate::terminal::{BAD, FAINT, STRONG, inert, paint};
use crate::text::shown_line;

/// Of a longer run, a timeline keeps the part around its first delay.
const MOST_SPANS: usize = 60;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Timeline {
    pub name: String,
    pub spans: Vec<Span>,
}

/// Something that took from one time to another, or happened at one.
#[derive(Clone, Debug, Serialize)]
pub struct Span {
    pub start_ms: f64,
    pub end_ms: f64,
    pub label: String,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Plain,
    Output,
    Delayed,
    Overtaking,
}

/// What a page of timelines holds.
#[derive(Clone, Debug, Default, Serialize)]
pub struct TimelinePage {
    pub title: String,
    pub intro: Vec<String>,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Section {
    /// A word and a tone, such as `flaky` and `bad`.
    pub badge: (String, &'static str),
    pub heading: String,
    /// Each a label and a text.
    pub facts: Vec<(&'static str, String)>,
    /// Drawn to one scale.
    pub timelines: Vec<Timeline>,
}

impl Timeline {
    pub fn new(name: impl Into<String>, mut spans: Vec<Span>) -> Self {
        let mut name = name.into();
        let is_marked = |span: &Span| matches!(span.role, Role::Delayed | Role::Overtaking);
        if spans.len() > MOST_SPANS {
            name += &format!(" ({MOST_SPANS} of {} events)", spans.len());
            let first = spans.iter().position(is_marked).unwrap_or(0);
            spans.drain(
                ..first
                    .saturating_sub(MOST_SPANS / 3)
                    .min(spans.len() - MOST_SPANS),
            );
            spans.truncate(MOST_SPANS);
        }
        spans
            .iter_mut()
            .for_each(|span| span.label = shown_line(&span.label));
        Self { name, spans }
    }

    pub fn for_terminal(&self) -> String {
        let line = |span: &Span| {
            let time = paint(FAINT, format_args!("{:>6} ms", span.start_ms));
            let label = inert(&span.label);
            let label = match span.role {
                Role::Output => paint(STRONG, format_args!("> {label}")),
                Role::Plain => label,
                Role::Delayed | Role::Overtaking => paint(BAD, label),
            };
            format!("{time}  {label}\n")
        };
        self.spans.iter().map(line).collect()
    }
}
