//! Changes a baseline's text, and keeps the comments and the layout that people gave it.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TomlError, Value};

use super::entry::{Entry, WrongOutput};

pub(super) struct Editor {
    document: DocumentMut,
    uses_crlf: bool,
}

impl Editor {
    pub fn new(text: &str) -> Result<Self, TomlError> {
        Ok(Self {
            document: text.parse()?,
            uses_crlf: text.contains("\r\n"),
        })
    }

    pub fn pin(&mut self, runtime: &str, profile: &str) {
        set(self.table(&[runtime]), "profile", Some(profile.into()));
    }

    /// Writes only the fields in which `new` differs from `old`. With no `new`, removes the entry.
    pub fn set_case(
        &mut self,
        runtime: &str,
        case: &str,
        old: Option<&Entry>,
        new: Option<&Entry>,
    ) {
        let Some(new) = new else {
            self.table(&[runtime, "cases"]).remove(case);
            return;
        };
        let table = self.table(&[runtime, "cases", case]);
        if old.is_none() {
            set(table, "reason", Some(new.reason.as_str().into()));
        }
        let old = old.cloned().unwrap_or_default();
        for (key, was, is) in [
            ("intermittent", old.intermittent, new.intermittent),
            ("no_verdict", old.no_verdict, new.no_verdict),
            ("unlike_node", old.unlike_node, new.unlike_node),
        ] {
            if was != is {
                set(table, key, is.then(|| true.into()));
            }
        }
        if new.outputs.is_empty() {
            table.remove("outputs");
        } else if old.outputs != new.outputs {
            let written = table.get("outputs").and_then(Item::as_array);
            let array = outputs(&old.outputs, &new.outputs, written);
            set(table, "outputs", Some(array.into()));
        }
    }

    pub fn add_cause(&mut self, runtime: &str, cause: &str, reason: &str) {
        let table = self.table(&[runtime, "causes", cause]);
        set(table, "reason", Some(reason.into()));
    }

    /// The text, with runtimes and entries in the order of their names.
    pub fn finish(mut self) -> String {
        if let Some(runtimes) = self
            .document
            .get_mut("runtimes")
            .and_then(Item::as_table_mut)
        {
            sort(runtimes, 0);
        }
        let text = self.document.to_string();
        if self.uses_crlf {
            text.replace("\r\n", "\n").replace('\n', "\r\n")
        } else {
            text
        }
    }

    /// The table at a path below `runtimes`, made if it is missing.
    fn table(&mut self, path: &[&str]) -> &mut Table {
        let keys = std::iter::once(&"runtimes").chain(path);
        keys.fold(self.document.as_table_mut(), |parent, key| {
            if !parent.get(key).is_some_and(Item::is_table) {
                // It is missing, or written inline; the comments above its key go with it.
                let (old_key, item) = parent.remove_entry(key).unzip();
                let mut table = item.and_then(|i| i.into_table().ok()).unwrap_or_default();
                table.set_implicit(true);
                if let Some(comments) = old_key.and_then(|k| k.leaf_decor().prefix().cloned()) {
                    table.decor_mut().set_prefix(comments);
                }
                parent.insert(key, Item::Table(table));
            }
            parent[*key].as_table_mut().expect("it was made a table")
        })
    }
}

/// Sets or removes a value, and keeps the comments around one that was there.
fn set(table: &mut Table, key: &str, value: Option<Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => drop(table.insert(key, Item::Value(new))),
        (_, None) => drop(table.remove(key)),
    }
}

/// One output a line. Those that were written before keep their text and comments.
fn outputs(old: &[WrongOutput], new: &[WrongOutput], written: Option<&Array>) -> Array {
    let mut array = written.cloned().unwrap_or_default();
    let mut still_wanted = old.iter().map(|output| new.contains(output));
    array.retain(|_| still_wanted.next().unwrap_or(false));
    let is_kept = |output: &WrongOutput| written.is_some() && old.contains(output);
    for (position, output) in new.iter().enumerate().filter(|(_, o)| !is_kept(o)) {
        let value = Value::from(inline(output)).decorated("\n  ", "");
        array.insert_formatted(position.min(array.len()), value);
    }
    if written.is_none() {
        array.set_trailing("\n");
        array.set_trailing_comma(true);
    }
    array
}

fn inline(output: &WrongOutput) -> InlineTable {
    let mut table = InlineTable::new();
    table.insert("lines", output.lines.iter().collect::<Value>());
    if output.exit_code != 0 {
        table.insert("exit_code", i64::from(output.exit_code).into());
    }
    if output.hangs {
        table.insert("hangs", true.into());
    }
    if let Some(signal) = &output.signal {
        table.insert("signal", signal.into());
    }
    table
}

/// Sorts the tables below `runtimes`, down to the entries. An entry's own keys stay as they are.
fn sort(table: &mut Table, depth: usize) {
    const ENTRY_DEPTH: usize = 3;
    table.set_position(None);
    if depth < ENTRY_DEPTH {
        table.sort_values();
    }
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(child) => sort(child, depth + 1),
            Item::ArrayOfTables(children) => children.iter_mut().for_each(|c| sort(c, depth + 1)),
            Item::None | Item::Value(_) => {}
        }
    }
}
