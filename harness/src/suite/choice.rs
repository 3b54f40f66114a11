//! Which cases a run takes.

use std::path::Path;

use loop_litmus_cases::Case;
use loop_litmus_reports::Shard;
use loop_litmus_reports::text::counted;

use crate::error::{Error, Result};

/// The cases of a folder, or the embedded corpus. `note` is told of the files that are no cases.
pub fn load(folder: Option<&Path>, note: fn(String)) -> Result<Vec<Case>> {
    let Some(folder) = folder else {
        return Ok(loop_litmus_cases::embedded());
    };
    let cases = loop_litmus_cases::load_dir(folder).map_err(Error::message)?;
    note_left_out(folder, note)?;
    if cases.is_empty() {
        let folder = folder.display();
        return Err(Error::message(format!("there is no case in {folder}")));
    }
    Ok(cases)
}

fn note_left_out(folder: &Path, note: fn(String)) -> Result<()> {
    const MOST_NAMED: usize = 10;
    let left_out = loop_litmus_cases::left_out(folder).map_err(Error::message)?;
    for one in left_out.iter().take(MOST_NAMED) {
        let path = folder.join(&one.path);
        note(format!("{} is left out: {}", path.display(), one.reason));
    }
    if left_out.len() > MOST_NAMED {
        note(format!("and {} more", left_out.len() - MOST_NAMED));
    }
    Ok(())
}

/// The shard's part of those that a filter names, if there is a filter.
pub fn choose(mut cases: Vec<Case>, filters: &[String], shard: Option<Shard>) -> Result<Vec<Case>> {
    let is_unused = |filter: &&String| cases.iter().all(|case| !case.name.contains(*filter));
    if let Some(filter) = filters.iter().find(is_unused) {
        return Err(Error::message(format!(
            "no case has `{filter}` in its name; `loop-litmus test --list` names them"
        )));
    }
    if !filters.is_empty() {
        cases.retain(|case| filters.iter().any(|filter| case.name.contains(filter)));
    }
    if let Some(shard) = shard {
        let total = counted(cases.len(), "case");
        shard.keep_own(&mut cases);
        if cases.is_empty() {
            return Err(Error::message(format!(
                "no case is in shard {}/{} of {total}",
                shard.index, shard.total
            )));
        }
    }
    Ok(cases)
}
