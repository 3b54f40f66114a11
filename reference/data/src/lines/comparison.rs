//! What the user asks to have left out.

use regex::Regex;

use super::noise::is_stack_frame;
use super::varying::{ANY_NAME, ANY_NUMBER};

/// The user's patterns, applied to the loop's lines and the runtime's alike.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// Text that matches one of these is replaced by `<masked>`.
    pub masks: Vec<Regex>,
    /// If there are any, only lines that match one are compared.
    pub only_lines: Vec<Regex>,
}

impl Comparison {
    /// The line as it is compared, or `None` if it is left out, as a stack frame always is.
    pub fn compared(&self, line: &str) -> Option<String> {
        // The user's patterns are written for real digits.
        const STAND_IN: &str = "9081726354";
        if is_stack_frame(line) {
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
        let wanted = self.only_lines.is_empty() || self.only_lines.iter().any(|p| p.is_match(line));
        wanted.then(|| {
            let mask =
                |line: String, mask: &Regex| mask.replace_all(&line, "<masked>").into_owned();
            self.masks.iter().fold(line.to_owned(), mask)
        })
    }
}
