//! A line of the user's source, shown as a compiler would.

use super::explanation::Site;
use crate::text::harmless;

/// Of a longer line, the part around the mark is shown.
const MOST_CHARACTERS: usize = 100;

/// A line, cut where the mark begins and ends. Each part is harmless.
#[derive(Debug, PartialEq, Eq)]
struct Marked(String, String, String);

impl Marked {
    /// With no column, the mark is the whole line.
    fn new(line: &str, column: u32) -> Self {
        let line: Vec<char> = line.trim_end().replace('\t', " ").chars().collect();
        let is_of_word = |c: &char| c.is_alphanumeric() || matches!(c, '_' | '$');
        let indent = line.iter().take_while(|c| c.is_whitespace()).count();
        let mut units = line
            .iter()
            .scan(1, |at, c| Some(std::mem::replace(at, *at + c.len_utf16())));
        let start = units
            .position(|at| at == column as usize)
            .filter(|start| is_of_word(&line[*start]));
        let word = |from: usize| {
            let rest = &line[from..];
            let lead = if rest.starts_with(&['n', 'e', 'w', ' ']) {
                4
            } else {
                0
            };
            lead + rest[lead..].iter().take_while(|c| is_of_word(c)).count()
        };
        let (start, end) = start.map_or((indent, line.len()), |start| (start, start + word(start)));
        let first = start.saturating_sub(MOST_CHARACTERS * 2 / 3).max(indent);
        let last = line.len().min(first + MOST_CHARACTERS);
        let part = |from: usize, to: usize| {
            harmless(
                &line[from.min(last)..to.min(last)]
                    .iter()
                    .collect::<String>(),
            )
        };
        let dots = |is_cut| if is_cut { "..." } else { "" };
        Self(
            dots(first > indent).to_owned() + &part(first, start),
            part(start, end),
            part(end, last) + dots(last < line.len()),
        )
    }
}

/// `mark` paints the carets and their note.
pub(super) fn quoted(sites: &[Site], mark: &dyn Fn(&Site, String) -> String) -> String {
    let width = sites
        .iter()
        .map(|site| site.line.to_string().len())
        .max()
        .unwrap_or(0);
    let mut text = String::new();
    let mut previous: Option<&Site> = None;
    for site in sites {
        let is_new = previous
            .replace(site)
            .is_none_or(|old| (&old.file, old.line) != (&site.file, site.line));
        if is_new {
            text += &format!("{:width$}--> {}:{}\n", "", harmless(&site.file), site.line);
        }
        let note = harmless(&site.note);
        let Some(line) = site.text() else {
            text += &format!("{:width$} = {}\n", "", mark(site, note));
            continue;
        };
        let Marked(before, marked, after) = Marked::new(line, site.column);
        if is_new {
            text += &format!("{:width$} | {before}{marked}{after}\n", site.line);
        }
        let carets = format!("{} {note}", "^".repeat(marked.chars().count()));
        let margin = before.chars().count();
        text += &format!("{:width$} | {:margin$}{}\n", "", "", mark(site, carets));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_counts_as_javascript_does() {
        let Marked(before, marked, after) = Marked::new("\tsay('😀', read(a));", 12);
        assert_eq!([before, marked, after], ["say('😀', ", "read", "(a));"]);
    }

    #[test]
    fn a_column_that_is_not_in_the_line_marks_all_of_it() {
        for column in [0, 1, 99] {
            assert_eq!(Marked::new("  a(b) ", column).1, "a(b)");
        }
        assert_eq!(Marked::new("", 1).1, "");
    }

    #[test]
    fn a_long_line_is_cut_around_its_mark() {
        let line = format!("{0}read(){0}", "x; ".repeat(50));
        let Marked(before, marked, after) = Marked::new(&line, 151);
        assert!(before.starts_with("...") && marked == "read" && after.ends_with("..."));
    }
}
