//! The user's lines, read from their files.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use loop_litmus_reports::hunt::{Excerpt, Part, Site};
use regex::{Match, Regex};

use crate::events::Frame;
use crate::failures::relative;

/// Lines on each side of the one that is named.
const CONTEXT: u32 = 4;
const LONGEST_LINE: usize = 300;
/// A stack is text that a test can make up, and reports get published, so only code is quoted.
const CODE: [&str; 11] = [
    "js", "cjs", "mjs", "jsx", "ts", "cts", "mts", "tsx", "vue", "svelte", "coffee",
];

/// Remembers which files are there.
#[derive(Default)]
pub struct Files(RefCell<HashMap<String, bool>>);

impl Files {
    pub fn has(&self, file: &str) -> bool {
        let mut known = self.0.borrow_mut();
        *known
            .entry(file.to_owned())
            .or_insert_with(|| Path::new(file).exists())
    }
}

/// What a frame calls, as the user wrote it: `redis.get`, or `sleep`.
pub fn callee_at(frame: &Frame) -> Option<String> {
    let text = read_source(&frame.file)?;
    callee_in(
        text.lines().nth(frame.line.checked_sub(1)? as usize)?,
        frame.column,
    )
}

fn callee_in(line: &str, column: u32) -> Option<String> {
    static CALLEE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"((?:new )?(?:[\w$#]+\??\.)*[\w$#]+)(?:<[^()]*>)?\(")
            .expect("the pattern is valid")
    });
    let is_here = |callee: &Match| {
        let first = line[..callee.start()].encode_utf16().count() + 1;
        (first..first + callee.as_str().encode_utf16().count()).contains(&(column as usize))
    };
    let callee = CALLEE
        .captures_iter(line)
        .filter_map(|found| found.get(1))
        .find(is_here)?
        .as_str();
    Some(callee.trim_start_matches("this.").to_owned())
}

pub fn read_source(file: &str) -> Option<String> {
    let path = Path::new(file);
    let is_code = path
        .extension()
        .is_some_and(|own| CODE.iter().any(|code| own == *code));
    let bytes = (is_code && path.is_file()).then(|| fs::read(path).ok())??;
    let text = String::from_utf8_lossy(&bytes);
    Some(text.trim_start_matches('\u{feff}').to_owned())
}

pub fn site_at(file: &str, line: u32, role: Part) -> Site {
    Site {
        file: relative(file),
        line,
        role,
        source: read_source(file).and_then(|text| excerpt(&text, line)),
        ..Site::default()
    }
}

fn excerpt(text: &str, line: u32) -> Option<Excerpt> {
    let first_line = line.saturating_sub(CONTEXT).max(1);
    let wanted = text.lines().take(line.saturating_add(CONTEXT) as usize);
    let lines: Vec<String> = (wanted.skip(first_line as usize - 1))
        .map(|line| line.chars().take(LONGEST_LINE).collect())
        .collect();
    (line.checked_sub(first_line)? < lines.len() as u32).then_some(Excerpt { first_line, lines })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_stays_within_its_file() {
        let found = excerpt("a\r\nb\r\nc", 2).unwrap();
        assert_eq!(
            (found.first_line, found.lines.join("|")),
            (1, "a|b|c".to_owned())
        );
        assert!(excerpt("a\nb", 3).is_none() && excerpt("a", 0).is_none());
    }

    #[test]
    fn a_call_is_named_as_it_is_written() {
        let line = "é = f(await this.db.query<Row>(new Worker(x)));";
        let callees = [5, 21, 13, 32, 9].map(|column| callee_in(line, column).unwrap_or_default());
        assert_eq!(callees, ["f", "db.query", "db.query", "new Worker", ""]);
    }

    #[test]
    fn only_code_is_quoted() {
        assert!(read_source("Cargo.toml").is_none());
        assert!(read_source("src/preload/main.cjs").is_some());
    }
}
