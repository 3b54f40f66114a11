//! Shrinks any script as text, by cutting lines and bracketed spans.
//!
//! Nothing here parses JavaScript. A cut that breaks the syntax costs only a refusal from `fails`.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

/// The smallest text found for which `fails` still holds. It is asked once about each.
pub fn shrink_text(source: &str, fails: impl FnMut(&str) -> bool) -> String {
    let mut shrinker = Shrinker {
        best: source.to_owned(),
        tried: HashSet::new(),
        hasher: RandomState::new(),
        fails,
    };
    loop {
        let length = shrinker.best.len();
        shrinker.sweep(whole_statements);
        let mut run = shrinker.best.lines().count() / 2;
        while run > 0 {
            shrinker.sweep(|text| runs_of_lines(text, run));
            run /= 2;
        }
        shrinker.sweep(wrappers);
        shrinker.sweep(statements_within_lines);
        shrinker.sweep(insides);
        if shrinker.best.len() == length {
            return shrinker.best;
        }
    }
}

/// Removes `outer`, but for `kept`, which lies inside it.
struct Cut {
    outer: Range<usize>,
    kept: Range<usize>,
}

impl Cut {
    fn one(outer: Range<usize>) -> Self {
        Self {
            kept: outer.start..outer.start,
            outer,
        }
    }

    fn apply(&self, text: &str) -> String {
        let (before, after) = (&text[..self.outer.start], &text[self.outer.end..]);
        [before, &text[self.kept.clone()], after].concat()
    }
}

struct Shrinker<F> {
    best: String,
    /// Hashes, since a large script has many large candidates.
    tried: HashSet<u64>,
    hasher: RandomState,
    fails: F,
}

impl<F: FnMut(&str) -> bool> Shrinker<F> {
    fn sweep(&mut self, cuts_of: impl Fn(&str) -> Vec<Cut>) {
        let mut cuts = cuts_of(&self.best);
        let mut index = 0;
        while let Some(cut) = cuts.get(index) {
            let candidate = cut.apply(&self.best);
            let is_new = candidate.len() < self.best.len()
                && self.tried.insert(self.hasher.hash_one(&candidate));
            if is_new && (self.fails)(&candidate) {
                self.best = candidate;
                cuts = cuts_of(&self.best);
            } else {
                index += 1;
            }
        }
    }
}

/// Where each line starts, and then where the text ends.
fn line_starts(text: &str) -> Vec<usize> {
    let mut starts = vec![0];
    starts.extend(text.match_indices('\n').map(|(at, _)| at + 1));
    if !text.ends_with('\n') {
        starts.push(text.len());
    }
    starts
}

fn runs_of_lines(text: &str, run: usize) -> Vec<Cut> {
    let starts = line_starts(text);
    let last = starts.len() - 1;
    let cut = |line: usize| Cut::one(starts[line]..starts[last.min(line + run)]);
    (0..last).step_by(run).map(cut).collect()
}

/// The whole lines that a span touches.
fn lines_around(text: &str, span: &Range<usize>) -> Range<usize> {
    let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    let end = text[span.end..].find('\n');
    start..end.map_or(text.len(), |at| span.end + at + 1)
}

fn spans_of_several_lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    spans(text)
        .into_iter()
        .filter(|span| text[span.clone()].contains('\n'))
}

fn whole_statements(text: &str) -> Vec<Cut> {
    let cut = |span| Cut::one(lines_around(text, &span));
    spans_of_several_lines(text).map(cut).collect()
}

/// Cuts the first and last line of a span, and keeps the lines between.
fn wrappers(text: &str) -> Vec<Cut> {
    let cut = |span: Range<usize>| {
        let first = lines_around(text, &(span.start..span.start));
        let last = lines_around(text, &(span.end - 1..span.end - 1));
        Cut {
            outer: first.start..last.end,
            kept: first.end..last.start,
        }
    };
    spans_of_several_lines(text).map(cut).collect()
}

/// Empties spans, but for those that hold one string: a line is no clearer without its label.
fn insides(text: &str) -> Vec<Cut> {
    let is_label = |inside: &Range<usize>| {
        text[inside.clone()].starts_with(['\'', '"', '`'])
            && end_of_string(text.as_bytes(), inside.start) == inside.end
    };
    let insides = spans(text)
        .into_iter()
        .map(|span| span.start + 1..span.end - 1);
    insides
        .filter(|inside| !is_label(inside))
        .map(Cut::one)
        .collect()
}

/// From each start of a statement to the semicolon that ends it, for lines that hold several.
fn statements_within_lines(text: &str) -> Vec<Cut> {
    let mut starts = vec![0];
    let mut cuts = Vec::new();
    for (at, mark) in punctuation(text) {
        match mark {
            b'(' | b'[' | b'{' => starts.push(at + 1),
            b';' => {
                let start = starts.pop().unwrap_or(0);
                cuts.push(Cut::one(start..at + 1));
                starts.push(at + 1);
            }
            _ => drop(starts.pop()),
        }
    }
    cuts
}

/// Every pair of matching brackets, outermost first.
fn spans(text: &str) -> Vec<Range<usize>> {
    let mut open = Vec::new();
    let mut spans = Vec::new();
    for (at, mark) in punctuation(text) {
        match mark {
            b'(' | b'[' | b'{' => open.push(at),
            b';' => {}
            _ => spans.extend(open.pop().map(|start| start..at + 1)),
        }
    }
    spans.sort_by_key(|span| span.start);
    spans
}

/// The brackets and semicolons that are outside strings and comments.
fn punctuation(text: &str) -> Vec<(usize, u8)> {
    let bytes = text.as_bytes();
    let mut marks = Vec::new();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let skip_past = |end: &str| {
            text[at + 2..]
                .find(end)
                .map_or(text.len(), |n| at + 2 + n + end.len())
        };
        at = match (byte, bytes.get(at + 1)) {
            (b'/', Some(b'/')) => skip_past("\n"),
            (b'/', Some(b'*')) => skip_past("*/"),
            (b'\'' | b'"' | b'`', _) => end_of_string(bytes, at),
            _ => {
                if b"()[]{};".contains(&byte) {
                    marks.push((at, byte));
                }
                at + 1
            }
        };
    }
    marks
}

fn end_of_string(bytes: &[u8], start: usize) -> usize {
    let quote = bytes[start];
    let mut at = start + 1;
    while let Some(&byte) = bytes.get(at) {
        // A quote that its line does not close was part of something else, such as a pattern.
        if byte == quote || byte == b'\n' && quote != b'`' {
            break;
        }
        at += if byte == b'\\' { 2 } else { 1 };
    }
    at + 1
}
