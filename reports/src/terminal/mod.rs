//! Results for a terminal. The text carries colour codes: print it through `anstream`.

mod explanation;
mod gate;
mod outputs;

use anstyle::{AnsiColor, Style};

pub use explanation::explanation;
pub use gate::{comparison, gate, outcome};
pub use outputs::{cell, lines, output, violation};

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

/// A line that GitHub Actions would not take for a workflow command.
fn inert(line: &str) -> String {
    let line = line.replace("##[", "##\\[");
    if line.trim_start().starts_with("::") {
        line.replacen("::", "\\::", 1)
    } else {
        line
    }
}
