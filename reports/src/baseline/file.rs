//! Reads a baseline, and answers what it lists.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use loop_litmus_data::Profile;
use serde::Deserialize;

use super::entry::Entry;
use crate::Violation;
use crate::files::{self, Error, Format};

pub(super) const FORMAT: Format = Format {
    kind: "baseline",
    version: 1,
};

const EMPTY: &str = "\
# Known failures, for `loop-litmus test --baseline`. Refresh with `--update-baseline`,
# which keeps your reasons and comments.
version = 1
";

/// Known failures, by runtime.
#[derive(Clone, Debug)]
pub struct Baseline {
    pub(super) path: PathBuf,
    pub(super) text: String,
    runtimes: BTreeMap<String, Section>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(default)]
    runtimes: BTreeMap<String, Section>,
}

/// What is known of one runtime.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Section {
    #[serde(deserialize_with = "profile")]
    profile: Profile,
    #[serde(default)]
    cases: BTreeMap<String, Entry>,
    #[serde(default)]
    causes: BTreeMap<String, Cause>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Cause {
    reason: String,
}

fn profile<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Profile, D::Error> {
    let name = String::deserialize(deserializer)?;
    name.parse().map_err(serde::de::Error::custom)
}

impl Baseline {
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::parse(path, files::read(path)?)
    }

    /// Like [`Baseline::load`], but a file that is missing or blank lists nothing.
    pub fn load_or_empty(path: &Path) -> Result<Self, Error> {
        let text = path.exists().then(|| files::read(path)).transpose()?;
        let text = text.filter(|text| !text.trim().is_empty());
        Self::parse(path, text.unwrap_or_else(|| EMPTY.to_owned()))
    }

    /// `path` is for messages, and for [`Baseline::save`].
    pub fn parse(path: &Path, text: String) -> Result<Self, Error> {
        FORMAT.check(path, toml::from_str(&text))?;
        let contents: Contents = toml::from_str(&text).map_err(|e| FORMAT.invalid(path, e))?;
        Ok(Self {
            path: path.to_owned(),
            text,
            runtimes: contents.runtimes,
        })
    }

    pub fn save(&self) -> Result<(), Error> {
        files::write_atomically(&self.path, &self.text)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The names of the runtimes that it knows.
    pub fn runtimes(&self) -> impl Iterator<Item = &str> {
        self.runtimes.keys().map(String::as_str)
    }

    /// The profile that a runtime is pinned to.
    pub fn profile(&self, runtime: &str) -> Option<&Profile> {
        Some(&self.runtimes.get(runtime)?.profile)
    }

    /// The names of the cases listed for a runtime.
    pub fn cases(&self, runtime: &str) -> impl Iterator<Item = &str> {
        let section = self.runtimes.get(runtime).into_iter();
        section.flat_map(|section| section.cases.keys().map(String::as_str))
    }

    /// The causes listed for a runtime.
    pub fn causes(&self, runtime: &str) -> impl Iterator<Item = &str> {
        let section = self.runtimes.get(runtime).into_iter();
        section.flat_map(|section| section.causes.keys().map(String::as_str))
    }

    /// The reason given for a violation's cause, if the baseline lists that cause.
    pub fn known_cause(&self, runtime: &str, violation: &Violation) -> Option<&str> {
        let causes = &self.runtimes.get(runtime)?.causes;
        let (_, known) = causes.iter().find(|(name, _)| violation.has_cause(name))?;
        Some(&known.reason)
    }

    pub(crate) fn entry(&self, runtime: &str, case: &str) -> Option<&Entry> {
        self.runtimes.get(runtime)?.cases.get(case)
    }
}
