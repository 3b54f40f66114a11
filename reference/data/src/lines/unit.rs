//! The lines of one write, and how freely another runtime may format them.

use super::varying::matches;

/// The most observed lines that one formatted value may be spread over.
pub const MAX_SPREAD: usize = 400;

/// How far another runtime's text for the same values may differ from ours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Leeway {
    #[default]
    None,
    /// Plain arrays and objects: in line breaks, quotes and trailing commas.
    Layout,
    /// Errors, classes and the like: in any way.
    Wording,
}

/// The lines that one write completed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Unit {
    pub lines: Vec<String>,
    pub leeway: Leeway,
}

impl Unit {
    /// The position in `observed` after the unit, or the position and the index of its line that does not match.
    pub fn consume(&self, observed: &[String], position: usize) -> Result<usize, (usize, usize)> {
        let is_there = |(index, line): (usize, &String)| match observed.get(position + index) {
            Some(observed) => matches(line, observed),
            // Blank lines at the end of an observation were dropped.
            None => line.is_empty(),
        };
        let Some(miss) = self
            .lines
            .iter()
            .enumerate()
            .position(|line| !is_there(line))
        else {
            return Ok((position + self.lines.len()).min(observed.len()));
        };
        if self.leeway != Leeway::None {
            return self
                .consume_reformatted(observed, position)
                .ok_or((position, 0));
        }
        Err(((position + miss).min(observed.len()), miss))
    }

    /// Runtimes differ in where they break a value's lines, and in quotes and trailing commas.
    fn consume_reformatted(&self, observed: &[String], position: usize) -> Option<usize> {
        let wanted = squashed(&self.lines.join(" "));
        let mut gathered = String::new();
        for (count, line) in observed
            .get(position..)?
            .iter()
            .take(MAX_SPREAD)
            .enumerate()
        {
            gathered.extend([line, " "]);
            let candidate = squashed(&gathered);
            if matches(&wanted, &candidate) {
                return Some(position + count + 1);
            }
            if candidate.len() > 2 * wanted.len() + 40 {
                break;
            }
        }
        None
    }
}

/// The text with one kind of quote, no trailing commas, and no space beside a bracket, a comma or a
/// colon. What is inside a string stays as it is.
fn squashed(text: &str) -> String {
    const SIGNS: [char; 6] = ['{', '}', '[', ']', ',', ':'];
    let (mut out, mut quote, mut has_space) = (String::new(), None, false);
    let mut depth = 0_usize;
    for c in text.chars() {
        match quote {
            Some(end) if c == end => {
                out.push('"');
                quote = None;
            }
            Some(_) => out.push(c),
            None if c.is_whitespace() => has_space = true,
            None => {
                if std::mem::take(&mut has_space)
                    && !SIGNS.contains(&c)
                    && !out.is_empty()
                    && !out.ends_with(SIGNS)
                {
                    out.push(' ');
                }
                match c {
                    '{' | '[' => depth += 1,
                    '}' | ']' => {
                        depth = depth.saturating_sub(1);
                        out.truncate(out.trim_end_matches(',').len());
                    }
                    '\'' | '"' | '`' if depth > 0 => quote = Some(c),
                    _ => {}
                }
                out.push(if matches!(c, '\'' | '`') { '"' } else { c });
            }
        }
    }
    out
}
