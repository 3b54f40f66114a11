//! The baseline of a hunt: a TOML file of known flakes, for people to review and edit.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

use super::found::{Flake, Hunt};
use super::secrets::masked_command;
use crate::files::{self, Error, Format, amend, check_amendable};

const FORMAT: Format = Format {
    kind: "baseline of flakes",
    version: 1,
};

const EMPTY: &str = "\
# Known flaky tests, for `loop-litmus hunt --baseline`. Add to it with `--update-baseline`,
# which keeps your reasons and comments.
version = 1
";

#[derive(Clone, Debug)]
pub struct Baseline {
    path: PathBuf,
    text: String,
    flakes: Vec<Known>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(default)]
    flakes: Vec<Known>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Known {
    file: Option<String>,
    test: String,
    #[serde(default)]
    reason: String,
}

impl Known {
    fn is(&self, file: Option<&str>, test: &str) -> bool {
        self.file.as_deref() == file && self.test == listed_name(file, test)
    }
}

impl Baseline {
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::parse(path, files::read(path)?)
    }

    /// Like [`Baseline::load`], but a file that is missing or blank lists nothing, and one that
    /// cannot be written is refused.
    pub fn load_for_update(path: &Path) -> Result<Self, Error> {
        let text = path
            .exists()
            .then(|| files::read(path))
            .transpose()?
            .unwrap_or_default();
        check_amendable(path, &text)?;
        let mut baseline = Self::parse(path, or_empty(&text).to_owned())?;
        baseline.text = text;
        Ok(baseline)
    }

    fn parse(path: &Path, text: String) -> Result<Self, Error> {
        FORMAT.check(path, toml::from_str(&text))?;
        let contents: Contents = toml::from_str(&text).map_err(|e| FORMAT.invalid(path, e))?;
        Ok(Self {
            path: path.to_owned(),
            text,
            flakes: contents.flakes,
        })
    }

    pub fn reason_for(&self, file: Option<&str>, test: &str) -> Option<&str> {
        let known = self.flakes.iter().find(|known| known.is(file, test))?;
        Some(&known.reason)
    }

    /// The listed tests that this hunt ran, and saw no failure of.
    pub fn not_seen(&self, hunt: &Hunt) -> Vec<&str> {
        let quiet = self.flakes.iter().filter(|known| is_quiet(known, hunt));
        quiet.map(|known| known.test.as_str()).collect()
    }

    /// Lists the hunt's flakes, which become known ones. Finding nothing is no proof, so a test is
    /// taken off only once every point was tried. Gives how many were added and taken off.
    pub fn update(&self, hunt: &mut Hunt) -> Result<(usize, usize), Error> {
        let invalid = |cause: &dyn std::fmt::Display| FORMAT.invalid(&self.path, cause);
        let mut document: DocumentMut = or_empty(&self.text).parse().map_err(|e| invalid(&e))?;
        let tables = document
            .entry("flakes")
            .or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
        let tables = (tables.as_array_of_tables_mut())
            .ok_or_else(|| invalid(&"write each entry as [[flakes]]"))?;
        let mut is_fixed = self
            .flakes
            .iter()
            .map(|known| hunt.exhausted && is_quiet(known, hunt));
        tables.retain(|_| is_fixed.next() != Some(true));
        let counts = (hunt.failures.len(), self.flakes.len() - tables.len());
        tables.extend(hunt.failures.iter().map(entry));
        amend(&self.path, &self.text, &document.to_string())?;
        for mut flake in std::mem::take(&mut hunt.failures) {
            flake.reason = Some(first_reason(&flake));
            hunt.known.push(flake);
        }
        Ok(counts)
    }
}

/// With no runner a test goes by its command, whose credentials must not be committed.
fn listed_name(file: Option<&str>, test: &str) -> String {
    file.map_or_else(|| masked_command(test), |_| test.to_owned())
}

fn or_empty(text: &str) -> &str {
    if text.trim().is_empty() { EMPTY } else { text }
}

fn is_quiet(known: &Known, hunt: &Hunt) -> bool {
    let is = |file: &Option<String>, test: &String| known.is(file.as_deref(), test);
    let has_run = known.is(None, &hunt.command)
        || hunt
            .ran
            .iter()
            .any(|ran| !ran.is_skipped && is(&ran.file, &ran.test));
    has_run
        && !hunt.known.iter().any(|flake| is(&flake.file, &flake.test))
        && !hunt
            .broken
            .iter()
            .any(|broken| is(&broken.file, &broken.test))
        && !hunt
            .set_aside
            .iter()
            .any(|aside| is(&aside.file, &aside.test))
}

fn first_reason(flake: &Flake) -> String {
    match flake.explanation.when.first() {
        Some(clause) => format!("fails when {}", clause.replace('\n', " ")),
        None => "fails now and then".to_owned(),
    }
}

fn entry(flake: &Flake) -> Table {
    let mut table = Table::new();
    if let Some(file) = &flake.file {
        table["file"] = value(file);
    }
    table["test"] = value(listed_name(flake.file.as_deref(), &flake.test));
    table["reason"] = value(first_reason(flake));
    table
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hunt::TestTime;

    const LISTED: &str = "version = 1\n\n# Ask Ada.\n[[flakes]]\nfile = \"a.js\"\ntest = \"old\"\nreason = \"mine\"\n";

    fn hunt_of(flaky: &[&str], exhausted: bool) -> Hunt {
        let file = || Some("a.js".to_owned());
        let flake = |test: &&str| Flake {
            file: file(),
            test: (*test).to_owned(),
            ..Flake::default()
        };
        let ran = TestTime {
            file: file(),
            test: "old".to_owned(),
            ..TestTime::default()
        };
        Hunt {
            failures: flaky.iter().map(flake).collect(),
            ran: vec![ran],
            exhausted,
            ..Hunt::default()
        }
    }

    fn updated(text: Option<&str>, hunt: &mut Hunt) -> (String, Baseline) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("flakes.toml");
        text.inspect(|text| std::fs::write(&path, text).unwrap());
        Baseline::load_for_update(&path)
            .unwrap()
            .update(hunt)
            .unwrap();
        (files::read(&path).unwrap(), Baseline::load(&path).unwrap())
    }

    #[test]
    fn an_update_adds_flakes_and_keeps_what_people_wrote() {
        let mut hunt = hunt_of(&["a \"new\"\none"], false);
        let (text, baseline) = updated(Some(LISTED), &mut hunt);
        assert!(text.starts_with(LISTED), "{text}");
        assert!(
            baseline
                .reason_for(Some("a.js"), "a \"new\"\none")
                .is_some()
        );
        assert_eq!(baseline.reason_for(Some("b.js"), "old"), None);
        assert_eq!((hunt.failures.len(), hunt.known.len()), (0, 1));
    }

    #[test]
    fn a_command_is_listed_without_its_credentials() {
        let mut hunt = hunt_of(&["node a.js --token=abcd1234"], false);
        hunt.failures[0].file = None;
        let (text, baseline) = updated(None, &mut hunt);
        assert!(!text.contains("abcd1234"), "{text}");
        assert!(
            baseline
                .reason_for(None, "node a.js --token=efgh5678")
                .is_some()
        );
    }

    #[test]
    fn a_missing_file_is_made() {
        let (_, baseline) = updated(None, &mut hunt_of(&["new"], false));
        assert_eq!(
            baseline.reason_for(Some("a.js"), "new"),
            Some("fails now and then")
        );
    }

    #[test]
    fn a_test_is_taken_off_only_if_it_ran_and_every_point_was_tried() {
        let stays = |mut hunt| {
            updated(Some(LISTED), &mut hunt)
                .1
                .reason_for(Some("a.js"), "old")
                .is_some()
        };
        assert!(stays(hunt_of(&[], false)));
        assert!(!stays(hunt_of(&[], true)));
        assert!(stays(Hunt {
            ran: Vec::new(),
            ..hunt_of(&[], true)
        }));
    }
}
