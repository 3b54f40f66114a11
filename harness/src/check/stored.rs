//! Where a case's stored orders may be at fault, and not the runtime.

use loop_litmus_cases::Witnessed;
use loop_litmus_data::{Ending, NoVerdict, Observation, Order, Schedule, Verdict};
use loop_litmus_reports::Cell;

use crate::runtime::{Family, Runtime};

/// The verdict on an output that the lists lack, if it came from the Node that they speak of.
pub(super) fn overrule(
    cell: &mut Cell,
    lists: &Witnessed,
    runtime: &Runtime,
    seen: &Observation,
) -> Option<Verdict> {
    let identity = &runtime.identity;
    let own_major = identity.profile()?.0.node_major();
    if identity.family != Family::Node || own_major != runtime.profile.node_major() {
        return None;
    }
    let release = identity.node.as_deref()?;
    let list = lists.of_release(release);
    let none = |reason: String| Verdict::None(NoVerdict::inconclusive(reason));
    if !identity.is_node_itself {
        return (list.is_none()).then(|| none(format!("no orders of Node {release} are stored")));
    }
    let Ending::Exited(code) = seen.ending else {
        return Some(none("Node itself did not come to an end".to_owned()));
    };
    if list.is_some_and(|list| lists.is_closed(list)) {
        let unlisted = &mut cell.mismatch.get_or_insert_default().only_legal;
        if !unlisted.contains(&seen.lines) {
            unlisted.push(seen.lines.clone());
        }
    } else {
        cell.note(format!(
            "Node {release} printed an order that is not among those stored"
        ));
    }
    Some(Verdict::Legal(Order {
        is_stored: true,
        ..Order::new(seen.lines.clone(), code, Schedule::default())
    }))
}
