//! What the text of a program says about how far the engine can be trusted with it.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::Model;
use crate::js::{Doubt, Event};
use crate::{NoVerdict, Site, Violation};

struct Caveat {
    pattern: Regex,
    /// It applies only where the profile lacks this.
    unless: Option<&'static str>,
    what: &'static str,
    hides_orders: bool,
}

static CAVEATS: LazyLock<[Caveat; 3]> = LazyLock::new(|| {
    let caveat = |pattern, unless, what, hides_orders| Caveat {
        pattern: Regex::new(pattern).expect("the pattern is valid"),
        unless,
        what,
        hides_orders,
    };
    [
        caveat(
            r"(?-u:\b)await(?-u:\b)",
            Some("await"),
            "await on Node 10, where it takes three microtasks",
            true,
        ),
        caveat(
            r"\?\.[A-Za-z_(\[]|\?\?|\|\|=|&&=|#[A-Za-z_]|\.(at|replaceAll|hasOwn|findLast|flat|flatMap|fromEntries)\(|globalThis",
            Some("modern-syntax"),
            "syntax or a method that this version of Node may lack",
            false,
        ),
        caveat(
            r"for\s+await|async\s+function\s*\*|async\s*\*|Array\.fromAsync",
            None,
            "async iteration, where our engine and V8 differ in a few corners",
            false,
        ),
    ]
});

/// The source with its comments and quoted strings blanked, and its lines kept.
fn code_of(source: &str) -> String {
    static PROSE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"//.*|/\*(?s:.)*?\*/|'(\\.|[^'\\\n])*'|"(\\.|[^"\\\n])*""#)
            .expect("the pattern is valid")
    });
    PROSE
        .replace_all(source, |found: &regex::Captures| {
            "\n".repeat(found[0].matches('\n').count())
        })
        .into_owned()
}

fn first_site(pattern: &Regex, path: &Path, code: &str) -> Option<Site> {
    let before = &code[..pattern.find(code)?.start()];
    Some(Site {
        file: path.to_string_lossy().into_owned(),
        line: before.matches('\n').count() as u32 + 1,
    })
}

impl Model {
    /// Whether a run so far met chance, or something else of which the loop cannot tell the order.
    pub fn doubts_its_orders(&self) -> bool {
        let mut events = self.memo.all().flat_map(|id| &self.memo.node(id).events);
        events.any(|event| matches!(event, Event::Doubt(doubt) if doubt.hides_orders))
    }

    /// A difference between our engine and the real one that may explain a mismatch.
    pub(super) fn engine_caveat(&self) -> Option<Doubt> {
        self.script.sources().iter().find_map(|(path, source)| {
            let code = code_of(source);
            let applies = |caveat: &&Caveat| {
                caveat
                    .unless
                    .is_none_or(|feature| !self.profile().has(feature))
            };
            CAVEATS.iter().filter(applies).find_map(|caveat| {
                let why = NoVerdict::Unsupported {
                    what: caveat.what.to_owned(),
                    site: Some(first_site(&caveat.pattern, path, &code)?),
                };
                Some(Doubt {
                    why,
                    hides_orders: caveat.hides_orders,
                })
            })
        })
    }

    /// A line that the loop never prints is no fault of a runtime that the program asks for by name.
    pub(super) fn runtime_test_behind(&self, violation: &Violation) -> Option<NoVerdict> {
        static TEST: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?-u:\b)(Bun|Deno|isBun|userAgent|versions\??\.(bun|deno))(?-u:\b)")
                .expect("the pattern is valid")
        });
        if violation.found_queue.is_some() || violation.line >= violation.observed.len() {
            return None;
        }
        let program = self.program();
        let site = first_site(&TEST, &program.path, &code_of(&program.source))?;
        Some(NoVerdict::inconclusive(format!(
            "line {} of the output may depend on the test for a runtime at {site}; mask it",
            violation.line + 1
        )))
    }

    /// Whether some path that the calm run did not take may print to stderr.
    pub(super) fn may_use_stderr(&self) -> bool {
        let writers = [
            "console.error",
            "console.warn",
            "console.trace",
            "console.time",
            "console.assert",
            "stderr",
            "writeSync(2",
        ];
        writers
            .iter()
            .any(|writer| self.program().source.contains(writer))
    }
}
