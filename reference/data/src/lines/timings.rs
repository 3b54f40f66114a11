//! The durations in the reports of `node:test`, which no two runs share.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::varying::ANY_NUMBER;

/// The line as a pattern for [`matches()`](super::matches), in which a test may take any time.
pub fn with_any_test_duration(line: &str) -> Cow<'_, str> {
    static DURATION: LazyLock<Regex> = LazyLock::new(|| {
        let tap_or_summary = r"^(\s*(?:[#ℹ] )?duration_ms:? )[0-9.]+$";
        let spec = r"^(\s*[✔✖⚠﹣▶] .* \()[0-9.]+(ms\)(?: # .*)?)$";
        Regex::new(&format!("{tap_or_summary}|{spec}")).expect("the pattern is valid")
    });
    DURATION.replace(line, |found: &Captures| {
        let part = |index| found.get(index).map_or("", |part| part.as_str());
        format!("{}{}{ANY_NUMBER}{}", part(1), part(2), part(3))
    })
}
