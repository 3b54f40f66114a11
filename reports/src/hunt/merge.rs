//! Saved hunts, and one made of several, such as those of a runner's shards.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::found::{Hunt, Unsteered, VERSION};
use crate::files::{self, Error, Format};

const FORMAT: Format = Format {
    kind: "report of a hunt",
    version: VERSION,
};

/// Reads `report.json`, or the folder that holds it. None if it is another kind of report.
pub fn load(path: &Path) -> Result<Option<Hunt>, Error> {
    let in_folder = path.join("report.json");
    let path = if path.is_dir() { &in_folder } else { path };
    let text = files::read(path)?;
    let json: serde_json::Value = serde_json::from_str(&text).unwrap_or_default();
    if json.get("command").and(json.get("failures")).is_none() {
        return Ok(None);
    }
    FORMAT.check(path, serde_json::from_str(&text))?;
    serde_json::from_value(json).map_err(|cause| FORMAT.invalid(path, cause))
}

/// Hunts of different commands add up. Those of one command looked at the same tests and points.
pub fn merge(mut hunts: Vec<Hunt>) -> Hunt {
    let mut merged = Hunt {
        version: VERSION,
        command: joined(&hunts, " ; ", |hunt| &hunt.command),
        seed: joined(&hunts, ", ", |hunt| &hunt.seed),
        only: hunts.first().and_then(|hunt| hunt.only.clone()),
        exhausted: hunts.iter().all(|hunt| hunt.exhausted),
        unsteered: missing_shards(&hunts),
        ..Hunt::default()
    };
    hunts.sort_by_key(|hunt| std::cmp::Reverse(hunt.points_tried));
    let mut commands = HashSet::new();
    for hunt in hunts {
        if hunt.ran_no_test() || (hunt.is_unhunted() && hunt.broken.is_empty()) {
            merged.unsteered.push(Unsteered {
                command: hunt.command.clone(),
                reason: "this part ran no test, or tried none".to_owned(),
            });
        }
        if commands.insert(hunt.command.clone()) {
            merged.tests = merged.tests.saturating_add(hunt.tests);
            merged.points = merged.points.saturating_add(hunt.points);
            merged.points_tried = merged.points_tried.saturating_add(hunt.points_tried);
            merged.ran.extend(hunt.ran);
        }
        merged.max_stall_ms = merged.max_stall_ms.max(hunt.max_stall_ms);
        merged.runs = merged.runs.saturating_add(hunt.runs);
        merged.seconds += hunt.seconds;
        merged.search_seconds += hunt.search_seconds;
        merged.processes = merged.processes.max(hunt.processes);
        merged.has_runner |= hunt.has_runner;
        merged.interrupted |= hunt.interrupted;
        merged.out_of_time |= hunt.out_of_time;
        add_new(&mut merged.vary, hunt.vary, |cause| *cause);
        add_new(&mut merged.unsteered, hunt.unsteered, Unsteered::clone);
        add_new(&mut merged.failures, hunt.failures, |one| {
            (one.file.clone(), one.test.clone())
        });
        add_new(&mut merged.known, hunt.known, |one| {
            (one.file.clone(), one.test.clone())
        });
        add_new(&mut merged.time_outs, hunt.time_outs, |one| {
            (one.file.clone(), one.test.clone())
        });
        add_new(&mut merged.broken, hunt.broken, |one| {
            (one.file.clone(), one.test.clone())
        });
        add_new(&mut merged.set_aside, hunt.set_aside, |one| {
            (one.file.clone(), one.test.clone(), one.is_hunted)
        });
    }
    merged.failures.sort_by_key(|flake| flake.stall_ms);
    merged
}

fn joined(hunts: &[Hunt], between: &str, text: impl Fn(&Hunt) -> &String) -> String {
    let mut texts = Vec::new();
    add_new(
        &mut texts,
        hunts.iter().map(|hunt| text(hunt).as_str()),
        |text| *text,
    );
    texts.join(between)
}

fn add_new<T, K: PartialEq>(
    list: &mut Vec<T>,
    more: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) {
    for item in more {
        if list.iter().all(|old| key(old) != key(&item)) {
            list.push(item);
        }
    }
}

/// jest, vitest and `node --test` all write a shard as `2/3`.
fn missing_shards(hunts: &[Hunt]) -> Vec<Unsteered> {
    static SHARD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"-shard[= ]'?([0-9]{1,3})/([0-9]{1,3})\b").expect("the pattern is valid")
    });
    let shard = |hunt: &Hunt| -> Option<(u32, u32)> {
        let found = SHARD.captures(&hunt.command)?;
        Some((found[2].parse().ok()?, found[1].parse().ok()?))
    };
    let there: BTreeSet<(u32, u32)> = hunts.iter().filter_map(shard).collect();
    let all = there
        .iter()
        .flat_map(|(count, _)| (1..=*count).map(|one| (*count, one)));
    let missing = |(count, one): &(u32, u32)| Unsteered {
        command: format!("shard {one}/{count}"),
        reason: "its report is not among these".to_owned(),
    };
    BTreeSet::from_iter(all)
        .difference(&there)
        .map(missing)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hunt::{Flake, Outcome};

    fn shard(of: &str, tests: usize) -> Hunt {
        Hunt {
            tests,
            has_runner: true,
            processes: 1,
            runs: 10,
            ..Hunt::new(format!("jest --shard={of}"), 1, 1000)
        }
    }

    #[test]
    fn shards_add_up_and_a_repeat_does_not() {
        let mut flaky = shard("2/2", 4);
        flaky.failures.push(Flake::default());
        let merged = merge(vec![shard("1/2", 3), flaky.clone(), flaky]);
        assert_eq!(
            (merged.tests, merged.runs, merged.failures.len()),
            (7, 30, 1)
        );
        assert_eq!(merged.outcome(), Outcome::Flaky);
    }

    #[test]
    fn a_shard_that_is_missing_or_ran_nothing_is_no_all_clear() {
        let outcome = |hunts| merge(hunts).outcome();
        assert_eq!(
            outcome(vec![shard("1/2", 3), shard("2/2", 4)]),
            Outcome::NoFailure
        );
        assert_eq!(
            outcome(vec![shard("1/3", 3), shard("2/3", 4)]),
            Outcome::Unseen
        );
        assert_eq!(
            outcome(vec![shard("1/2", 3), shard("2/2", 0)]),
            Outcome::Unseen
        );
    }
}
