//! What Node does where an output goes wrong, in one sentence. It needs no rule and no trace.

use crate::Violation;
use crate::text::shown_line;

const MOST_ALTERNATIVES: usize = 3;

/// `subject` is "Node", or whatever else the profile follows.
pub fn what_it_does(subject: &str, violation: &Violation) -> Option<String> {
    let quoted = |line: &String| format!("\"{}\"", shown_line(line));
    let (observed, line) = (
        &violation.observed,
        violation.first_impossible_line.checked_sub(1)?,
    );
    let (due, exits) = (&violation.expected_lines, &violation.expected_exits);
    let lines: Vec<String> = due.iter().take(MOST_ALTERNATIVES).map(quoted).collect();
    let codes: Vec<String> = exits.iter().map(i32::to_string).collect();
    let more = if due.len() > lines.len() {
        " or the like"
    } else {
        ""
    };
    let ways = [
        (!due.is_empty()).then(|| format!("prints {}{more}", lines.join(" or "))),
        (!exits.is_empty()).then(|| format!("exits with code {}", codes.join(" or "))),
    ];
    let does = ways
        .into_iter()
        .flatten()
        .reduce(|a, b| format!("{a}, or {b}"))?;
    let when = match line.checked_sub(1).and_then(|last| observed.get(last)) {
        Some(last) => format!("after {}, {subject}", quoted(last)),
        None => format!("{subject} first"),
    };
    let mut later = violation
        .nearest
        .iter()
        .flat_map(|it| it.lines.iter().skip(line));
    Some(match observed.get(line) {
        Some(ran) if later.any(|it| it == ran) => {
            format!("{when} {does}; {} comes only later", quoted(ran))
        }
        Some(ran) => format!("{when} {does}, without printing {} there", quoted(ran)),
        None => format!("{when} {does}"),
    })
}
