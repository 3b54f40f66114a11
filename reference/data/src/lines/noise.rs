//! Text that is the runtime's own, and not the program's.

use std::sync::LazyLock;

use regex::Regex;

/// A line without colour codes or trailing white space.
pub fn plain_line(line: &str) -> String {
    static COLOUR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\x1b\[[0-9;]*m").expect("the pattern is valid"));
    if line.contains('\x1b') {
        COLOUR.replace_all(line, "").trim_end().to_owned()
    } else {
        line.trim_end().to_owned()
    }
}

/// No two engines agree on a stack.
pub fn is_stack_frame(line: &str) -> bool {
    static FRAME: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"^ +(at .*(:[0-9]+|<anonymous>|native|unknown|index [0-9]+)\)*( \{|,)?|\.\.\. [0-9]+ lines matching cause stack trace \.\.\.)$";
        Regex::new(pattern).expect("the pattern is valid")
    });
    line.starts_with("  ") && FRAME.is_match(line)
}

/// `follows_warning` is this function's answer for the line before.
pub fn is_runtime_warning(line: &str, follows_warning: bool) -> bool {
    static WARNING: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"^(\((node|deno|bun):[0-9]+\) (\[[A-Z_0-9]+\] )?\w*(Warning|Error): |\(Use `\S+ --trace-)";
        Regex::new(pattern).expect("the pattern is valid")
    });
    (line.starts_with('(') && WARNING.is_match(line))
        || (follows_warning && line == "Timeout duration was set to 1.")
}
