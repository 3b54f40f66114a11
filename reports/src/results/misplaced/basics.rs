//! The rules that no runtime breaks, and that a learner's answer often does. The search for rules
//! has no broken loop for them, so they are read off a legal run.

use loop_litmus_data::{Platform, Rule, Step};

const DRAIN: [&str; 2] = ["ticks", "microtasks"];

/// The rule by which `due` precedes `ran` in these steps, if each line is printed once. It holds
/// only for a program that queues all its callbacks itself.
pub(super) fn rule_between(
    steps: &[Step],
    platform: Platform,
    due: &str,
    ran: &str,
) -> Option<&'static Rule> {
    let (first, second) = (printer_of(steps, due)?, printer_of(steps, ran)?);
    let (before, between) = (&steps[..first], steps.get(first + 1..=second)?);
    let (own, other) = (&steps[first], &steps[second]);
    let has_begun = own.queue == "main" || own.printed[0] != due;
    // Before Node 11, a callback's ticks wait for the rest of its batch.
    let is_drained = before.last().is_none_or(|step| {
        let mut queues = step.queues.iter();
        queues.all(|it| it.waiting.is_empty() || !DRAIN.contains(&it.queue))
    });
    let name = if first == second {
        "code-runs-in-order"
    } else if has_begun || !is_in_drain(own) && is_drained && between.iter().all(is_in_drain) {
        "sync-first"
    } else if !is_in_drain(own) {
        return None;
    } else {
        // A callback that printed nothing may not have run yet.
        let owner = before.iter().rposition(|step| !is_in_drain(step))?;
        let is_silent = before[owner..].iter().all(|step| step.printed.is_empty());
        if is_silent && before[owner].queue != "main" {
            return None;
        }
        match (before[owner].queue, own.queue, other.queue) {
            _ if is_in_drain(other) && !between.iter().all(is_in_drain) => return None,
            (_, "ticks", "ticks") if between.iter().all(|it| it.queue == "ticks") => {
                "ticks-run-out"
            }
            (_, "microtasks", "microtasks") if between.iter().all(|it| it.queue == own.queue) => {
                "promise-hops"
            }
            _ if is_in_drain(other) => return None,
            _ if platform == Platform::Browser => "task-then-microtasks",
            ("timers", _, "timers") => "timer-drain-between",
            ("immediates", _, "immediates") => "immediate-drain-between",
            ("pool", _, "pool") => "pool-drain-between",
            _ => "drain-precedes-loop",
        }
    };
    Rule::named(name)
}

fn is_in_drain(step: &Step) -> bool {
    DRAIN.contains(&step.queue)
}

fn printer_of(steps: &[Step], line: &str) -> Option<usize> {
    let printed = (steps.iter().enumerate())
        .flat_map(|(index, step)| step.printed.iter().map(move |text| (index, text)));
    let mut printers = printed.filter(|(_, text)| *text == line);
    let (index, _) = printers.next()?;
    printers.next().is_none().then_some(index)
}
