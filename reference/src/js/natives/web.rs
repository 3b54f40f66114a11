//! The natives that only the browser's JavaScript uses. `js/browser/web.d.ts` describes them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use rquickjs::context::EvalOptions;

use super::{Native, Reply};
use crate::js::microtasks::run_job;

/// The globals of a real window that are written in lower case, and that the loop does not model.
const UNMODELLED_MEMBERS: &str = "alert blur caches cancelIdleCallback chrome close closed confirm \
    cookieStore createImageBitmap crossOriginIsolated crypto customElements devicePixelRatio event \
    fetch focus frameElement frames getComputedStyle getSelection history indexedDB innerHeight \
    innerWidth isSecureContext length localStorage location matchMedia name navigation navigator open \
    opener origin outerHeight outerWidth parent print prompt requestIdleCallback scheduler screen \
    scroll scrollBy scrollTo scrollX scrollY sessionStorage speechSynthesis status stop top \
    trustedTypes visualViewport webkitCancelAnimationFrame webkitRequestAnimationFrame \
    onbeforeunload onload onpagehide onpagereveal onpageshow onresize onunload";

/// Names in upper case that scripts test for, and that a window is known not to have.
const ABSENT: &str = "Buffer Bun Deno InternalError MozMutationObserver SharedArrayBuffer";

/// Any word in upper case may be one of the window's interfaces. Refusing one that is the
/// program's own does no harm, since its declaration replaces or hides the stand-in.
pub(super) fn names<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\w+").expect("the pattern is valid"));
    let is_among = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    let script = n.host.script();
    let words: BTreeSet<&str> = WORD
        .find_iter(&script.program.source)
        .map(|word| word.as_str())
        .collect();
    let may_be_global = |word: &&str| {
        if word.starts_with(char::is_uppercase) {
            !is_among(ABSENT, word)
        } else {
            is_among(UNMODELLED_MEMBERS, word)
        }
    };
    n.give(words.into_iter().filter(may_be_global).collect::<Vec<_>>())
}

pub(super) fn run_script<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let mut options = EvalOptions::default();
    options.strict = false;
    n.ctx.eval_with_options(n.text(0)?, options)
}

pub(super) fn run_microtasks<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    while run_job(&n.ctx)? {}
    n.give(())
}
