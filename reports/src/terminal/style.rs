//! Colours and indents.

use anstyle::{AnsiColor, Style};

use crate::Status;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

/// The colour of a status.
pub fn style_of(status: Status) -> Style {
    match status {
        Status::Legal => GOOD,
        Status::Violation | Status::Error => BAD,
        Status::NoVerdict => DOUBTFUL,
        Status::Skipped => FAINT,
    }
}

/// Text in a style.
pub fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Each line moved right, and ended with a newline.
pub fn indent(text: &str, spaces: usize) -> String {
    let moved = |line: &str| match line {
        "" => "\n".to_owned(),
        line => format!("{:spaces$}{line}\n", ""),
    };
    text.lines().map(moved).collect()
}
