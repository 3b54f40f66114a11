//! Numbers and names that differ from run to run.

use std::sync::LazyLock;

use regex::Regex;

/// Private-use characters that stand for what varies between runs.
pub const ANY_NUMBER: char = '\u{e000}';
pub const ANY_NAME: char = '\u{e001}';

/// The line as an [`Order`](crate::Order) holds it.
pub fn shown(line: &str) -> String {
    line.replace(ANY_NUMBER, "<n>").replace(ANY_NAME, "<name>")
}

/// A line of an [`Order`](crate::Order) as a pattern for [`matches()`].
pub fn unshown(line: &str) -> String {
    line.replace("<n>", &ANY_NUMBER.to_string())
        .replace("<name>", &ANY_NAME.to_string())
}

/// Equality, where a placeholder in `pattern` stands for any number or name, or for itself as shown.
pub fn matches(pattern: &str, line: &str) -> bool {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(<n>|-?[0-9]+(\.[0-9]+)?(e[+-][0-9]+)?)").expect("the pattern is valid")
    });
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("^(<name>|[A-Z][A-Za-z]{1,2})").expect("the pattern is valid"));
    let mut rest = line;
    for piece in pattern.split_inclusive([ANY_NUMBER, ANY_NAME]) {
        let (literal, varying) =
            match (piece.strip_suffix(ANY_NUMBER), piece.strip_suffix(ANY_NAME)) {
                (Some(literal), _) => (literal, Some(&NUMBER)),
                (_, Some(literal)) => (literal, Some(&NAME)),
                _ => (piece, None),
            };
        // `console.time` changes to seconds from 1000 ms on.
        let in_seconds = || {
            rest.strip_prefix(
                literal
                    .strip_prefix('m')
                    .filter(|unit| unit.starts_with('s') && rest.len() < line.len())?,
            )
        };
        let Some(after) = rest.strip_prefix(literal).or_else(in_seconds) else {
            return false;
        };
        let Some(length) = varying.map_or(Some(0), |varying| {
            varying.find(after).map(|found| found.end())
        }) else {
            return false;
        };
        rest = &after[length..];
    }
    rest.is_empty()
}
