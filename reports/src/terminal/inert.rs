//! Keeps a CI's runner from obeying what a program printed, or what a file is called.

use std::sync::LazyLock;

use regex::Regex;

/// Text with a backslash before `::` at the start of a line, which GitHub Actions takes for a
/// command, and before the bracket of `##[`, `##vso[` and their like, which count anywhere.
pub fn inert(text: &str) -> String {
    // Colour codes are gone by the time that a runner reads the line.
    const PATTERN: &str =
        r"(?mR)(?<lead>^(?:[^\S\r\n]|\x1b\[[0-9;]*m)*)(?<rest>::)|(?<tag>##[A-Za-z]*)(?<open>\[)";
    static COMMAND: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(PATTERN).expect("the pattern is valid"));
    COMMAND
        .replace_all(text, r"$lead$tag\$rest$open")
        .into_owned()
}
