//! A virtual clock does not stall, so stalls are bounded even if the user named no bound. What
//! stays real beside it can still be late by any amount.

use std::sync::LazyLock;

use regex::Regex;

/// A fake timer of no delay is due at once, where Node's waits this long.
const STALL_MS: u64 = 1;

/// Modules with nothing in them that waits for the system.
const IN_MEMORY: [&str; 8] = [
    "assert",
    "assert/strict",
    "async_hooks",
    "events",
    "process",
    "stream",
    "timers",
    "util",
];

/// None if the script may wait for something real. Its text decides, and in doubt it may.
pub fn bound_for(source: &str) -> Option<u64> {
    // Not every fake-timer library replaces `AbortSignal.timeout`.
    static WAIT: LazyLock<Regex> = LazyLock::new(|| {
        let load = r#"(?:\b(?:require|import|getBuiltinModule)\s*\(\s*['"`]?|\b(?:from|import)\s*['"])(?:node:)?([\w/]*)"#;
        let globals = r"\b(?:MessageChannel|BroadcastChannel|AbortSignal\.timeout|WebSocket|fetch|crypto|stdin)\b";
        Regex::new(&format!("{load}|{globals}")).expect("the pattern is valid")
    });
    let mut found = WAIT.captures_iter(source);
    let is_in_memory = found.all(|one| {
        one.get(1)
            .is_some_and(|it| IN_MEMORY.contains(&it.as_str()))
    });
    is_in_memory.then_some(STALL_MS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_script_that_waits_for_nothing_real_is_bounded() {
        for source in [
            "setTimeout(f, 5)",
            "require('node:events')",
            "import a from \"assert\"",
        ] {
            assert_eq!(bound_for(source), Some(1), "{source}");
        }
        for source in [
            "require('fs')",
            "import './helper.js'",
            "require(name)",
            "import { setTimeout } from 'node:timers/promises'",
            "new MessageChannel()",
        ] {
            assert_eq!(bound_for(source), None, "{source}");
        }
    }
}
