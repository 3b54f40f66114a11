//! The natives whose values vary between real runs: clocks, sleeps and dice.

use std::time::{Duration, Instant};

use loop_litmus_data::Excuse;

use super::{Native, Reply};
use crate::js::host::Mode;
use crate::js::{Doubt, Event, Label};

pub(super) fn twin<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let mut state = n.host.state.borrow_mut();
    state.needs_twin = true;
    n.give(u8::from(matches!(
        state.mode,
        Mode::Simulated { is_twin: true, .. }
    )))
}

pub(super) fn clock<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let starts_burst = n
        .host
        .state
        .borrow_mut()
        .clock()
        .is_some_and(|clock| !clock.in_burst());
    let call = if starts_burst && n.host.script().care.needs_twin {
        n.label(n.text(0).unwrap_or_else(|_| "the clock".to_owned()))
    } else {
        Label::default()
    };
    let mut state = n.host.state.borrow_mut();
    state.needs_twin = true;
    n.give(match &mut state.mode {
        Mode::Real { started, .. } => started.elapsed().as_secs_f64() * 1000.0,
        Mode::Simulated { clock, .. } => {
            if starts_burst {
                clock.start_burst(call);
            }
            clock.read()
        }
    })
}

pub(super) fn sleep<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let ms = n.arg::<f64>(0)?;
    if let Some(clock) = n.host.state.borrow_mut().clock() {
        clock.sleep(ms as u32);
    } else {
        let left = n.host.deadline.get().map_or(Duration::MAX, |at| {
            at.saturating_duration_since(Instant::now())
        });
        std::thread::sleep(
            Duration::try_from_secs_f64(ms / 1000.0)
                .unwrap_or_default()
                .min(left),
        );
    }
    n.emit(Event::Slept(ms as u32))
}

pub(super) fn chance<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    note_chance(n, n.text(0)?);
    n.give(())
}

/// Only the first use is named: after it, every mismatch is in doubt anyway.
fn note_chance(n: &Native<'_, '_>, call: String) {
    let is_first = !std::mem::replace(&mut n.host.state.borrow_mut().has_used_chance, true);
    if is_first && n.host.script().care.needs_twin {
        n.host.state.borrow_mut().needs_twin = true;
        n.host.emit(Event::Doubt(Box::new(Doubt::steered_by(
            Excuse::Chance,
            &n.label(call),
        ))));
    }
}

pub(super) fn random<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    note_chance(n, "Math.random()".to_owned());
    let simulated = n
        .host
        .state
        .borrow_mut()
        .clock()
        .map(|clock| clock.random());
    n.give(
        simulated
            .unwrap_or_else(|| (getrandom::u64().unwrap_or(0) >> 11) as f64 / (1u64 << 53) as f64),
    )
}
