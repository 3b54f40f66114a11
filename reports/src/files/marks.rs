//! How a file is known to be one of ours: by the way it starts, in this release or an earlier one.

use std::sync::LazyLock;

use regex::bytes::RegexSet;

/// No mark reaches further into a file. A hunt's JSON starts with a whole command line.
pub(super) const REACH: u64 = 1 << 20;

/// Each is narrow enough that a file which only mentions loop-litmus does not match.
const MARKS: [&str; 8] = [
    r#"\A\{"version":\d+,"tool_version":"[^"]*","shards":\["#,
    r#"\A\{\s*"version": \d+,\s*"command": "(?s-u:.)*"max_stall_ms": "#,
    r#"\A\{\s*"\$schema": "[^"]*",\s*"title": "loop-litmus report","#,
    r#"\A<\?xml [^>]*>\s*<testsuites name="loop-litmus" "#,
    r"\A# loop-litmus\s+\*\*(Passed\*\*|(Passed|Failed|No verdict|Could not run): )",
    r"\A# loop-litmus comparison\s+\*\*\d+ broken",
    r"\A## loop-litmus hunt\s+```+sh\s",
    r#"\A<!doctype html>\s*<html lang="en">\s*<head>\s*(<meta [^>]*>\s*)*<meta http-equiv="Content-Security-Policy" content="default-src 'none';[^>]*>\s*<title>loop-litmus</title>"#,
];

pub(super) fn is_ours(start: &[u8]) -> bool {
    static SET: LazyLock<RegexSet> =
        LazyLock::new(|| RegexSet::new(MARKS).expect("the patterns are valid"));
    SET.is_match(start)
}
