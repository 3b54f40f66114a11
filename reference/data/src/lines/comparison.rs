//! What the user asks to have left out.

use regex::Regex;

use super::noise::is_stack_frame;
use super::varying::{ANY_NAME, ANY_NUMBER};

/// The user's patterns, applied to the loop's lines and the runtime's alike.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// Text that matches one of these is taken out.
    pub masks: Vec<Regex>,
    /// If there are any, only lines that match one, with or without their masked text, are compared.
    pub only_lines: Vec<Regex>,
}

impl Comparison {
    /// The line as it is compared, or `None` if it is left out, as a stack frame always is.
    pub fn compared(&self, line: &str) -> Option<String> {
        // The user's patterns are written for real digits.
        const STAND_IN: &str = "9081726354";
        if is_stack_frame(line) || is_stack_frame(self.without_prefix(line)) {
            return None;
        }
        let has_patterns = !(self.masks.is_empty() && self.only_lines.is_empty());
        if has_patterns && line.contains([ANY_NUMBER, ANY_NAME]) {
            let line = self.apply(&line.replace(ANY_NUMBER, STAND_IN))?;
            return Some(line.replace(STAND_IN, &ANY_NUMBER.to_string()));
        }
        self.apply(line)
    }

    /// The line after the user's patterns alone.
    pub fn apply(&self, line: &str) -> Option<String> {
        let mut masked = line.to_owned();
        for mask in &self.masks {
            masked = match is_only_a_prefix(mask, &masked) {
                true => String::new(),
                false => mask.replace_all(&masked, "").trim_end().to_owned(),
            };
        }
        let is_wanted = |wanted: &Regex| wanted.is_match(line) || wanted.is_match(&masked);
        (self.only_lines.is_empty() || self.only_lines.iter().any(is_wanted)).then_some(masked)
    }

    /// The line without the masked text at its start, such as the timestamp of a CI's log. The
    /// runtime's own lines are known by what is left.
    pub fn without_prefix<'a>(&self, line: &'a str) -> &'a str {
        self.masks
            .iter()
            .fold(line, |rest, mask| match mask.find(rest) {
                Some(found) if found.start() == 0 => &rest[found.end()..],
                _ if is_only_a_prefix(mask, rest) => "",
                _ => rest,
            })
    }
}

/// Whether this was a blank line behind a prefix, whose last space has been trimmed off.
fn is_only_a_prefix(mask: &Regex, line: &str) -> bool {
    !mask.is_match(line)
        && mask
            .find(&format!("{line} "))
            .is_some_and(|it| it.len() > line.len())
}
