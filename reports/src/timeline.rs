//! Runs of real Node as timelines, in the JSON of `explain`.

use serde::Serialize;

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
}

impl Timeline {
    pub fn new(name: impl Into<String>, mut spans: Vec<Span>) -> Self {
        let mut name = name.into();
        let is_marked = |span: &Span| span.role == Role::Delayed;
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
}
