//! Node's report of a fatal error.

use std::sync::LazyLock;

use regex::Regex;

use super::plain_line;

/// The line of a crash report that names the error, such as `TypeError: x is not a function`.
pub fn error_in(report: &str) -> Option<String> {
    static NAMED: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"^\[?(Uncaught )?[\w.]*(Error|Exception|Rejection)( \[\w+\])?(:|$)";
        Regex::new(pattern).expect("the pattern is valid")
    });
    let lines: Vec<String> = report.lines().map(plain_line).collect();
    let named = lines.iter().find(|line| NAMED.is_match(line));
    // A thrown value that is no error follows the line that points at the source.
    let after_pointer = || {
        let pointer = lines
            .iter()
            .position(|line| line.trim_start().starts_with('^'))?;
        lines[pointer + 1..].iter().find(|line| !line.is_empty())
    };
    named.or_else(after_pointer).cloned()
}
