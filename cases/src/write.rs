//! Writes a case's file.

use std::fmt::{self, Display};

use toml_edit::DocumentMut;

use crate::parse::{CLOSER, OPENER, find_comment, preamble_end};
use crate::{Case, DEFAULT_STALL_MS, Expected, FORMAT_VERSION, Witnessed};

impl Case {
    /// The file for this case: its fields as front matter, in place of any that `source` has.
    pub fn to_text(&self) -> String {
        let (preamble, mut code) = self.source.split_at(preamble_end(&self.source));
        if let Ok(Some(comment)) = find_comment(&self.source) {
            code = &self.source[comment.whole.end..];
        }
        let code = code.trim_start();
        let ends_mid_line = preamble.contains("#!") && !preamble.ends_with('\n');
        let gap = if ends_mid_line { "\n" } else { "" };
        format!("{preamble}{gap}{}{code}", FrontMatter(self))
    }

    /// The case's own file, with the stored lists as they are now. All else stays as its author
    /// wrote it, and so do the comments between the lists.
    pub fn with_stored_orders(&self) -> String {
        self.splice_lists().unwrap_or_else(|| self.source.clone())
    }

    fn splice_lists(&self) -> Option<String> {
        let at = find_comment(&self.source).ok()??.toml;
        let old = &self.source[at.clone()];
        let mut document: DocumentMut = old.parse().ok()?;
        document.remove("witnessed");
        let rest = document.to_string().replace("\r\n", "\n");
        let is_lost = |line: &&str| line.trim_start().starts_with('#') && !rest.contains(line);
        let comments: String = old
            .lines()
            .filter(is_lost)
            .flat_map(|line| [line, "\n"])
            .collect();
        let lists = Lists(self.witnessed.as_ref()?);
        let mut toml = format!("{}\n{comments}{lists}", rest.trim_end());
        if old.contains("\r\n") {
            toml = toml.replace('\n', "\r\n");
        }
        Some([&self.source[..at.start], &toml, &self.source[at.end..]].concat())
    }
}

struct FrontMatter<'a>(&'a Case);

impl Display for FrontMatter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let case = self.0;
        let version = if case.lists_windows {
            FORMAT_VERSION
        } else {
            2
        };
        writeln!(f, "{OPENER}\nversion = {version}")?;
        writeln!(f, "title = {}", quote(&case.title))?;
        write_list(f, "rules", case.rules.iter().map(|rule| rule.name))?;
        if let Some(origin) = &case.origin {
            writeln!(f, "source = {}", quote(origin))?;
        }
        write_list(f, "needs", &case.needs)?;
        for (name, value) in &case.env {
            writeln!(f, "env.{} = {}", quote(name), quote(value))?;
        }
        if case.stall_ms != DEFAULT_STALL_MS {
            writeln!(f, "stall_ms = {}", case.stall_ms)?;
        }
        if let Some(stall) = case.live_stall_ms {
            writeln!(f, "live_stall_ms = {stall}")?;
        }
        if let Some(note) = &case.note {
            writeln!(f, "note = {}", quote(note))?;
        }
        if let Some(witnessed) = &case.witnessed {
            write_witnessed(f, witnessed)?;
        }
        for order in &case.expected {
            write_order(f, order)?;
        }
        writeln!(f, "{CLOSER}")
    }
}

fn write_order(f: &mut fmt::Formatter<'_>, order: &Expected) -> fmt::Result {
    writeln!(f, "\n[[order]]")?;
    write_list(f, "on", &order.on)?;
    writeln!(f, "lines = [{}]", quote_each(&order.lines))?;
    if order.exit_code != 0 {
        writeln!(f, "exit_code = {}", order.exit_code)?;
    }
    write_list(f, "seen", &order.seen)?;
    if let Some(argued) = &order.argued {
        writeln!(f, "argued.rule = {}", quote(argued.rule))?;
        writeln!(f, "argued.why = {}", quote(&argued.why))?;
    }
    Ok(())
}

fn write_witnessed(f: &mut fmt::Formatter<'_>, witnessed: &Witnessed) -> fmt::Result {
    writeln!(f, "engine = \"node\"")?;
    if let Some(why) = &witnessed.no_other_order {
        writeln!(f, "no_other_order = {}", quote(why))?;
    }
    Lists(witnessed).fmt(f)
}

struct Lists<'a>(&'a Witnessed);

impl Display for Lists<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for list in &self.0.lists {
            writeln!(f, "\n[[witnessed]]")?;
            write_list(f, "node", &list.releases)?;
            writeln!(f, "complete = {}\norders = [", list.complete)?;
            for (lines, exit_code) in &list.orders {
                let ending = (*exit_code != 0).then(|| format!(", exit_code = {exit_code}"));
                let (lines, ending) = (quote_each(lines), ending.unwrap_or_default());
                writeln!(f, "  {{ lines = [{lines}]{ending} }},")?;
            }
            writeln!(f, "]")?;
        }
        Ok(())
    }
}

/// Writes nothing for an empty list.
fn write_list(
    f: &mut fmt::Formatter<'_>,
    key: &str,
    items: impl IntoIterator<Item: Display>,
) -> fmt::Result {
    match quote_each(items).as_str() {
        "" => Ok(()),
        items => writeln!(f, "{key} = [{items}]"),
    }
}

fn quote_each(items: impl IntoIterator<Item: Display>) -> String {
    let quoted = items.into_iter().map(|item| quote(&item.to_string()));
    quoted.collect::<Vec<_>>().join(", ")
}

/// A TOML string on one line that cannot close the comment around it.
fn quote(text: &str) -> String {
    let basic = toml_writer::TomlStringBuilder::new(text).as_basic();
    toml_writer::ToTomlValue::to_toml_value(&basic).replace(CLOSER, "*\\u002F")
}
