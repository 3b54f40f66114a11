//! Finds a runtime, and asks it what it is.

use std::path::PathBuf;
use std::time::Duration;

use loop_litmus_data::{Ending, ModuleType, Streams};
use loop_litmus_process::{self as process, Scratch};

use super::identity::Versions;
use super::{Chromium, External, Family, Identity, Kind, Staging, Style, chromium};
use crate::error::{Error, Result};

const MARK: &str = "loop-litmus-versions ";
/// Long, since a debug build on a busy machine may be slow to start.
const TIMEOUT: Duration = Duration::from_secs(30);

pub(super) fn binary(name: &str) -> Result<(Kind, Identity)> {
    let mut found = Vec::new();
    if name == chromium::NAMES[0] {
        found.extend(chromium::NAMES.into_iter().flat_map(find));
        found.dedup_by_key(|path| path.canonicalize().ok());
    }
    if found.is_empty() {
        found.push(find(name)?);
    }
    if let Some((browser, identity)) = Chromium::first_that_starts(&found)? {
        return Ok((Kind::Chromium(browser), identity));
    }
    let mut external = External {
        executable: found.remove(0),
        style: Style::Binary(Family::Unknown),
    };
    let identity = ask(&external)?;
    external.style = Style::Binary(identity.family);
    Ok((Kind::External(external), identity))
}

pub(super) fn command_line(words: &[String]) -> Result<(Kind, Identity)> {
    let (first, rest) = words
        .split_first()
        .ok_or_else(|| Error::message("`cmd:` needs a command"))?;
    let external = External {
        executable: find(first)?,
        style: Style::Words(rest.iter().map(|word| anchored(word)).collect()),
    };
    let identity = ask(&external)?;
    Ok((Kind::External(external), identity))
}

/// Has the runtime run a one-line script.
fn ask(runtime: &External) -> Result<Identity> {
    let folder = Scratch::new()?;
    let facts = "typeof process === 'undefined' ? {} \
            : Object.assign({ path: process.execPath, platform: process.platform }, process.versions)";
    let lacks =
        "typeof loopLitmusLacks === 'undefined' ? [] : [].concat(loopLitmusLacks).map(String)";
    let source = format!(
        "var facts = {facts};\nfacts.lacks = {lacks};\n\
         console.log('{MARK}' + JSON.stringify(facts));\n"
    );
    let program = folder.program("versions", &source, ModuleType::CommonJs)?;
    let answer = match process::capture(runtime.command(&program), None, Streams::Stdout, TIMEOUT) {
        Err(Error::NoVerdict(_)) => return Ok(Identity::from(Versions::default())),
        other => other?,
    };
    // A mistyped adapter or a missing library is not a finding about the event loop.
    let failed = matches!(answer.ending, Ending::Exited(code) if code != 0);
    if failed && answer.output.is_empty() && !answer.stderr.is_empty() {
        return Err(Error::message(format!(
            "{} could not run a one-line script:\n{:.1000}",
            runtime.executable.display(),
            answer.stderr.trim()
        )));
    }
    let parse = |line: &str| serde_json::from_str(line.split_once(MARK)?.1).ok();
    let versions: Option<Versions> = answer.output.lines().find_map(parse);
    // To guess a profile for a runtime that was only slow would convict it under the wrong one.
    if versions.is_none() && answer.ending == Ending::Hung {
        return Err(Error::message(format!(
            "{} did not finish a one-line script in {} s",
            runtime.executable.display(),
            TIMEOUT.as_secs()
        )));
    }
    let versions = versions.unwrap_or_default();
    let real = |path: &PathBuf| path.canonicalize().ok();
    let is_bare = matches!(runtime.style, Style::Binary(_))
        && versions.path.as_ref().and_then(real) == real(&runtime.executable);
    let mut identity = Identity::from(versions);
    identity.is_node_itself = is_bare && identity.family == Family::Node;
    Ok(identity)
}

fn find(name: &str) -> Result<PathBuf> {
    let is_path = name.contains(std::path::is_separator);
    let found = which::which(name).map_err(|_| {
        Error::message(if is_path {
            format!("runtime `{name}` is not an executable file")
        } else {
            format!("runtime `{name}` was not found on PATH")
        })
    })?;
    std::path::absolute(found).map_err(Error::io(format!("find runtime `{name}`")))
}

/// Makes a word absolute if it names a file here, such as an adapter: cases run elsewhere.
fn anchored(word: &str) -> String {
    let looks_like_file = word.contains(|c| c == '.' || std::path::is_separator(c));
    std::path::absolute(word)
        .ok()
        .filter(|path| looks_like_file && path.is_file())
        .and_then(|path| path.into_os_string().into_string().ok())
        .unwrap_or_else(|| word.to_owned())
}
