//! The natives that only the browser's JavaScript uses. `js/browser/web.d.ts` describes them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::Event;
use super::natives::{Native, Reply};
use super::realm::run_job;
use crate::event_loop::browser::{FRAME_MS, Pause, Source, TimerKind, WebEffect};
use crate::event_loop::{Effect, Id};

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

/// The first argument is a member of `Effect` in `js/browser/script.js`.
pub(super) fn effect<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let id: Id = n.arg::<Option<_>>(1)?.unwrap_or(0);
    let number: u32 = n.arg::<Option<_>>(2)?.unwrap_or(0);
    let due_in = |ms| {
        if let Some(clock) = n.host.state.borrow_mut().clock() {
            clock.timer_started(id, ms);
        }
    };
    let timer = |kind| {
        due_in(number);
        Effect::Web(WebEffect::StartTimer {
            id,
            ms: number,
            kind,
        })
    };
    let effect = match n.arg::<u8>(0)? {
        0 => timer(TimerKind::Timeout),
        1 => timer(TimerKind::Interval),
        2 => timer(TimerKind::Signal),
        3 => Effect::ClearTimer(id),
        4 => Effect::Web(WebEffect::Queue(Source::PostedMessage, id)),
        5 => Effect::Web(WebEffect::Queue(Source::Port(number), id)),
        6 => Effect::StartPort(id, true),
        7 => Effect::ClosePort(id),
        8 => Effect::Web(WebEffect::Queue(Source::DomManipulation, id)),
        9 => Effect::Web(WebEffect::Withdraw(id)),
        10 => {
            due_in(FRAME_MS);
            Effect::Web(WebEffect::RequestFrame(id))
        }
        11 => Effect::Web(WebEffect::CancelFrame(id)),
        12 => Effect::Web(WebEffect::Rejected),
        13 => Effect::Web(WebEffect::Pause(Pause::Listener)),
        14 => Effect::Web(WebEffect::Pause(Pause::Error)),
        15 => {
            n.host.is_checkpoint_cut.set(true);
            Effect::Web(WebEffect::Pause(Pause::ObserverOrder))
        }
        16 => Effect::Web(WebEffect::Listen(Source::PostedMessage, number > 0)),
        17 => Effect::Web(WebEffect::Listen(Source::Port(id), number > 0)),
        other => return Err(n.unsupported(format!("web effect {other}"))),
    };
    n.emit(Event::Loop(effect))
}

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

pub(super) fn run_microtasks<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    while run_job(&n.ctx)? {}
    n.give(())
}
