//! Reads a baseline, and answers what it lists.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use loop_litmus_data::Profile;
use serde::Deserialize;

use super::entry::Entry;
use crate::files::{self, Error, Format};
use crate::{Cause, Violation};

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
    /// What the file held when it was read.
    stored: String,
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
    #[serde(default, deserialize_with = "causes")]
    causes: Vec<KnownCause>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Listing {
    reason: String,
    /// It passes in generated programs, and excuses no case.
    #[serde(default)]
    fuzz_only: bool,
}

/// A cause, or why its name is none, and what is said of it.
type KnownCause = (Result<Cause, String>, Listing);

fn causes<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<KnownCause>, D::Error> {
    let listed = BTreeMap::<String, Listing>::deserialize(deserializer)?.into_iter();
    Ok(listed.map(|(name, it)| (name.parse(), it)).collect())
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
        let stored = path.exists().then(|| files::read(path)).transpose()?;
        let stored = stored.unwrap_or_default();
        let is_blank = stored.trim().is_empty();
        let parsed = Self::parse(path, if is_blank { EMPTY } else { &stored }.to_owned())?;
        Ok(Self { stored, ..parsed })
    }

    /// `path` is for messages, and for [`Baseline::save`].
    pub fn parse(path: &Path, text: String) -> Result<Self, Error> {
        FORMAT.check(path, toml::from_str(&text))?;
        let contents: Contents = toml::from_str(&text).map_err(|e| FORMAT.invalid(path, e))?;
        Ok(Self {
            path: path.to_owned(),
            stored: text.clone(),
            text,
            runtimes: contents.runtimes,
        })
    }

    pub(super) fn set_text(&mut self, text: String) -> Result<(), Error> {
        let parsed = Self::parse(&self.path, text)?;
        (self.text, self.runtimes) = (parsed.text, parsed.runtimes);
        Ok(())
    }

    /// Fails now if [`Baseline::save`] would fail later.
    pub fn check_savable(&self) -> Result<(), Error> {
        files::check_amendable(&self.path, &self.stored)
    }

    pub fn save(&self) -> Result<(), Error> {
        files::amend(&self.path, &self.stored, &self.text)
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

    /// The causes that the fuzzer is to look past on a runtime.
    pub fn causes(&self, runtime: &str) -> Result<Vec<Cause>, Error> {
        let listed = self
            .runtimes
            .get(runtime)
            .into_iter()
            .flat_map(|it| &it.causes);
        let causes: Result<_, _> = listed.map(|(cause, _)| cause.clone()).collect();
        causes.map_err(|why| FORMAT.invalid(&self.path, why))
    }

    /// The reason given for a violation's cause, if the baseline lets that cause pass in any case.
    pub fn known_cause(&self, runtime: &str, violation: &Violation) -> Option<&str> {
        let causes = &self.runtimes.get(runtime)?.causes;
        let covers = |(cause, listing): &&KnownCause| {
            !listing.fuzz_only && cause.as_ref().is_ok_and(|it| it.covers(violation))
        };
        Some(&causes.iter().find(covers)?.1.reason)
    }

    pub(crate) fn entry(&self, runtime: &str, case: &str) -> Option<&Entry> {
        self.runtimes.get(runtime)?.cases.get(case)
    }
}
