//! The words in which a runtime says that a program died. Each has its own, so they are known by
//! their shapes: those of Node 10 to 26, Bun, Deno and our own `run`.

use std::sync::LazyLock;

use regex::Regex;

use super::noise::is_stack_frame;

/// How far below its heading the stack of an error may begin.
const MAX_MESSAGE_LINES: usize = 400;

/// What ended a program, as the loop saw it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Thrown {
    /// An error's name. Empty for any other value, and for an await that never settled.
    pub name: String,
    /// An error's message, or the text of a value that is no object.
    pub message: String,
    /// Whether it is an object, but no error.
    pub is_other_object: bool,
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

static CARET: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*[\^~]+$"));

/// Lines that only a report has.
static FIXED: LazyLock<Regex> = LazyLock::new(|| {
    let shapes = [
        r"(Node\.js|Bun) v\d+\.\d+\S*( \(.*\))?",
        r"\(Use `\S+ --trace-uncaught .*",
        r"(/|file:|node:|internal/|[A-Za-z]:\\|<anonymous_script>|undefined|\w+\.js).*:\d+",
        r" *\d+ \|( .*)?",
        r"(error: )?Uncaught( .*)?",
        r"error: Top-level await promise never resolved",
        r"Warning: Detected unsettled top-level await at .*",
        r"Warning Couldn't format source line.*",
        r"Emitted 'error' event (on \w+ instance )?at:",
        r" +\[\.\.\. lines matching original stack trace \.\.\.\]",
        r"\[?UnhandledPromiseRejection: This error originated .*",
    ];
    pattern(&format!("^({})$", shapes.join("|")))
});

/// The first line of an error, of which the part before the message is captured.
static HEADING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:Caused by: | *\[?)([\w$]+)(?: \[[\w$]+\])?(?:: (.*)|:|\].*)?$"));

static PROPERTY: LazyLock<Regex> = LazyLock::new(|| pattern(r"^ +[\w$]+: "));

impl Thrown {
    /// How many of `lines`, from the first on, are a report of this.
    pub fn report_length(&self, lines: &[String]) -> usize {
        let (mut at, mut depth, mut has_heading) = (0, 0_usize, false);
        let mut follows_caret = false;
        while let Some(line) = lines.get(at) {
            let is_excerpt = lines.get(at + 1).is_some_and(|next| CARET.is_match(next));
            let is_frame = is_stack_frame(line);
            let is_inner = depth > 0 && line.starts_with([' ', '}', ']']);
            let is_heading = !is_excerpt && !is_inner && self.is_heading(line, follows_caret, at);
            let is_known = line.is_empty()
                || is_excerpt
                || CARET.is_match(line)
                || FIXED.is_match(line)
                || self.message.lines().any(|own| own.trim_end() == line)
                || has_heading && (PROPERTY.is_match(line) || line.starts_with("Caused by: "));
            if !(is_known || is_frame || is_inner || is_heading) {
                break;
            }
            if !is_excerpt && !line.contains(" | ") {
                depth = depth.saturating_sub(line.trim_start().starts_with(['}', ']']).into());
                depth += usize::from(line.ends_with(['{', '[']));
            }
            follows_caret = CARET.is_match(line) || follows_caret && line.is_empty();
            let starts_message = is_heading || line.starts_with("error: Uncaught");
            has_heading |= starts_message || line.contains("Uncaught");
            at += 1;
            // An assertion's message has a diff, which each runtime draws in its own way.
            if starts_message && self.name == "AssertionError" {
                let mut below = lines[at..].iter().take(MAX_MESSAGE_LINES);
                at += below.position(|line| is_stack_frame(line)).unwrap_or(0);
            }
        }
        at
    }

    fn is_heading(&self, line: &str, follows_caret: bool, at: usize) -> bool {
        if self.is_other_object
            && (follows_caret || line == "error" || at > 0 && line.ends_with(['{', '[']))
        {
            return true;
        }
        let Some(found) = HEADING.captures(line) else {
            return follows_caret && !self.name.is_empty() && line.contains(&self.name);
        };
        let (name, text) = (&found[1], found.get(2).map_or("", |it| it.as_str()));
        let first = self.message.lines().next().unwrap_or_default();
        let is_an_error = name == "error" || name.ends_with("Error") || name.ends_with("Exception");
        // Below an excerpt there may be a cause, or a message that the engines word differently.
        follows_caret && !self.name.is_empty() && (is_an_error || name == self.name)
            || !first.is_empty()
                && (text.starts_with(first) || line.starts_with(first))
                && (is_an_error || name == self.name || first.starts_with(&format!("{name}: ")))
            || text.is_empty() && name == self.name
    }
}
