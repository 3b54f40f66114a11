//! A program, with what is expected of it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use loop_litmus_data::{Limits, ModuleType, Profile, Rule, System};

use crate::selector::Selector;
use crate::witnessed::Witnessed;

/// The stall within which a list of orders holds, unless the case names another.
pub const DEFAULT_STALL_MS: u64 = 5;

/// One JavaScript file and its front matter.
#[derive(Clone, Debug)]
pub struct Case {
    /// Such as `timers::never_early`, from the folders and the file's name.
    pub name: String,
    /// The file, as messages and annotations name it.
    pub path: PathBuf,
    /// The whole file, front matter included.
    pub source: String,
    /// The line on which the front matter opens, or 1.
    pub line: u32,
    pub title: String,
    pub rules: Vec<&'static Rule>,
    /// Where the case comes from: the front matter's `source`.
    pub origin: Option<String>,
    pub needs: Vec<&'static str>,
    pub env: BTreeMap<String, String>,
    /// The bound within which `expected` lists every order.
    pub stall_ms: u64,
    /// The bound on live runs. A busy machine can stall for any time, so most cases have none.
    pub live_stall_ms: Option<u64>,
    pub note: Option<String>,
    /// The orders of every profile; [`Case::expected_for`] picks those of one.
    pub expected: Vec<Expected>,
    /// Whether those hold for Windows too, as they do from version 3 of the front matter.
    pub lists_windows: bool,
    /// In place of `expected`, for a case that only the Node engine can list.
    pub witnessed: Option<Witnessed>,
}

/// An order that the loop must allow, and the evidence for it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expected {
    /// The order holds under a profile that any of these matches. None means every profile.
    pub on: Vec<Selector>,
    pub lines: Vec<String>,
    pub exit_code: i32,
    /// The runtimes that printed it.
    pub seen: Vec<String>,
    pub argued: Option<Argument>,
}

/// Why an order must be possible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument {
    pub rule: &'static str,
    pub why: String,
}

impl Case {
    /// A case that is only judged. `relative` is its path inside the folder of cases.
    pub fn new(relative: &Path, source: String) -> Self {
        let stem = relative.with_extension("");
        let parts: Vec<_> = stem.iter().map(|part| part.to_string_lossy()).collect();
        let name = parts.join("::");
        Self {
            title: name.clone(),
            name,
            path: relative.to_owned(),
            source,
            line: 1,
            rules: Vec::new(),
            origin: None,
            needs: Vec::new(),
            env: BTreeMap::new(),
            stall_ms: DEFAULT_STALL_MS,
            live_stall_ms: None,
            note: None,
            expected: Vec::new(),
            lists_windows: false,
            witnessed: None,
        }
    }

    /// The outermost folder, or the empty string for a case that is in none.
    pub fn topic(&self) -> &str {
        self.name.split_once("::").map_or("", |(topic, _)| topic)
    }

    /// Every order that the case allows under a profile. Empty means that it is only judged.
    pub fn expected_for(&self, profile: &Profile) -> Vec<&Expected> {
        let has_list =
            profile.has_lists() && (self.lists_windows || profile.system() != System::Windows);
        let holds = |order: &&Expected| {
            has_list && (order.on.is_empty() || order.on.iter().any(|on| on.matches(profile)))
        };
        self.expected.iter().filter(holds).collect()
    }

    /// Why the case cannot run under a profile.
    pub fn skip_reason(&self, profile: &Profile) -> Option<String> {
        let unlisted = (self.witnessed.as_ref())
            .filter(|stored| stored.under(profile).is_none())
            .map(|_| format!("the case stores no orders for {}", profile.name));
        self.unmet_need(profile).or(unlisted)
    }

    /// The first of its needs that a profile lacks, in words.
    pub fn unmet_need(&self, profile: &Profile) -> Option<String> {
        self.needs.iter().find_map(|&feature| {
            if feature == "unix" && !(cfg!(unix) && profile.has(feature)) {
                Some("needs a Unix-like system".to_owned())
            } else {
                (!profile.has(feature)).then(|| format!("{} lacks {feature}", profile.name))
            }
        })
    }

    /// Where the case's file goes in `folder`.
    pub fn path_in(&self, folder: &Path) -> PathBuf {
        folder.join(self.path.file_name().unwrap_or_default())
    }

    /// How it is evaluated, if its front matter decides that and not its name or its text.
    pub fn module_type(&self) -> Option<ModuleType> {
        self.needs.contains(&"dom").then_some(ModuleType::Script)
    }

    /// Whether its own file is its standard input. So a case with input is still one file.
    pub fn reads_itself(&self) -> bool {
        self.needs.contains(&"stdin")
    }

    /// The limits under which the loop's set must equal the list.
    pub fn list_limits(&self) -> Limits {
        Limits {
            max_stall_ms: Some(self.stall_ms),
            ..Limits::default()
        }
    }

    /// The limits under which a live run is judged.
    pub fn live_limits(&self) -> Limits {
        Limits {
            max_stall_ms: self.live_stall_ms,
            ..Limits::default()
        }
    }
}
