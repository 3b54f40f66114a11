//! What a runtime is, learnt by asking it: a file's name proves nothing.

use std::fmt;
use std::path::PathBuf;

use loop_litmus_data::{Libuv, Profile, Release, System};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Node,
    Bun,
    Deno,
    /// Its adapter says so.
    Workerd,
    Chromium,
    Reference,
    /// It did not answer.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub family: Family,
    /// Its own version; empty if unknown.
    pub version: String,
    /// The version of Node that it is, or claims to be.
    pub node: Option<String>,
    /// Only for Node itself: the others name a libuv that does not run their loop.
    pub libuv: Option<String>,
    pub system: System,
    /// Whether it is Node's own binary, with no wrapper or adapter around it.
    pub is_node_itself: bool,
    /// The features that it, or its adapter, says it does not have.
    pub lacks: Vec<String>,
}

/// The part of `process.versions` that matters, `process.execPath`, `process.platform`, and the
/// global `loopLitmusLacks`.
#[derive(Default, Deserialize)]
pub(super) struct Versions {
    node: Option<String>,
    uv: Option<String>,
    bun: Option<String>,
    deno: Option<String>,
    workerd: Option<String>,
    platform: Option<String>,
    pub path: Option<PathBuf>,
    #[serde(default)]
    lacks: Vec<String>,
}

impl Identity {
    pub(super) fn reference() -> Self {
        Self {
            family: Family::Reference,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            node: None,
            libuv: None,
            system: System::own(),
            is_node_itself: false,
            lacks: Vec::new(),
        }
    }

    /// The major and minor version of the Node that it claims to be.
    pub fn node_release(&self) -> Option<(u32, u32)> {
        major_and_minor(self.node.as_ref()?)
    }

    /// The profile of the Node that it claims to be, with a note if the nearest stands in.
    pub fn profile(&self) -> Option<(Profile, Option<String>)> {
        if self.family == Family::Chromium {
            return Some((Profile::browser(), None));
        }
        let release = |text: &str| Some(Release::parse(text.split(['-', '+']).next()?)?.0);
        let node = release(self.node.as_deref()?)?;
        // Another runtime claims a release of Node, but follows no more than its major version.
        let (profile, note) = match self.family {
            Family::Node => {
                Profile::for_release(node, self.libuv.as_deref().and_then(release).map(Libuv::of))
            }
            _ => Profile::for_node(node.0, None),
        };
        Some((profile.on(self.system), note))
    }
}

fn major_and_minor(version: &str) -> Option<(u32, u32)> {
    let mut parts = version.split('.').map(|part| part.parse().ok());
    Some((parts.next()??, parts.next()??))
}

impl From<Versions> for Identity {
    fn from(versions: Versions) -> Self {
        // The others also claim a version of Node.
        let claims = [
            (Family::Bun, versions.bun),
            (Family::Deno, versions.deno),
            (Family::Workerd, versions.workerd),
            (Family::Node, versions.node.clone()),
        ];
        let own = claims
            .into_iter()
            .find_map(|(it, version)| Some((it, version?)));
        let (family, version) = own.unwrap_or((Family::Unknown, String::new()));
        Self {
            family,
            version,
            node: versions.node,
            libuv: versions.uv.filter(|_| family == Family::Node),
            system: (versions.platform.as_deref()).map_or_else(System::own, System::of_platform),
            is_node_itself: false,
            lacks: versions.lacks,
        }
    }
}

/// Such as `Node 20.20.2, libuv 1.46.0` or `Bun 1.5.0`.
impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let product = match self.family {
            Family::Node => "Node",
            Family::Bun => "Bun",
            Family::Deno => "Deno",
            Family::Workerd => "workerd",
            Family::Chromium => "Chromium",
            Family::Reference => "loop-litmus",
            Family::Unknown => return f.write_str("unknown runtime"),
        };
        write!(f, "{product} {}", self.version)?;
        match &self.libuv {
            Some(libuv) => write!(f, ", libuv {libuv}"),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn profile_of(versions: &str) -> Option<String> {
        let identity = Identity::from(serde_json::from_str::<Versions>(versions).unwrap());
        identity.profile().map(|(profile, _)| profile.name)
    }

    #[test]
    fn only_node_is_believed_about_libuv() {
        assert_eq!(
            profile_of(r#"{"node": "18.16.1", "uv": "1.52.1", "platform": "linux"}"#).unwrap(),
            "node@18+libuv@1.52"
        );
        assert_eq!(
            profile_of(
                r#"{"node": "24.3.0", "uv": "1.44.0", "bun": "1.3.0", "platform": "linux"}"#
            )
            .unwrap(),
            "node@24"
        );
        assert_eq!(profile_of("{}"), None);
    }

    #[test]
    fn a_runtime_gets_the_loop_of_the_system_that_it_reports() {
        for (platform, name) in [("win32", "node@22-windows"), ("darwin", "node@22-macos")] {
            let versions = format!(r#"{{"node": "22.24.0", "platform": "{platform}"}}"#);
            assert_eq!(profile_of(&versions).unwrap(), name);
        }
    }
}
