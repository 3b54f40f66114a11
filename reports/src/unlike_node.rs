//! Finds results that are legal, yet not what someone who knows Node would expect.

use crate::{CaseResult, Cell, Order, RuntimeInfo, Status};

/// Fewer runs than this say nothing about "always" or "never".
const LEAST_RUNS: u32 = 3;

/// Longer than start-up work or a first `console.log` can explain.
const LONG_STALL_MS: u64 = 20;

/// Sets `unlike_node` on each of the case's cells.
pub fn mark_unlike_node(case: &mut CaseResult, runtimes: &[RuntimeInfo]) {
    let is_node = |cell: &Cell| runtimes.iter().any(|r| r.is_node && r.name == cell.runtime);
    let nodes: Vec<&Cell> = case.cells.iter().filter(|cell| is_node(cell)).collect();
    let remarks: Vec<Option<String>> = case
        .cells
        .iter()
        .map(|cell| (!is_node(cell)).then(|| remark(cell, &nodes)).flatten())
        .collect();
    for (cell, remark) in case.cells.iter_mut().zip(remarks) {
        cell.unlike_node = remark;
    }
}

fn remark(cell: &Cell, nodes: &[&Cell]) -> Option<String> {
    let runs = cell.runs();
    if cell.status() != Status::Legal || runs < LEAST_RUNS {
        return None;
    }
    let like_node = nodes
        .iter()
        .flat_map(|node| printed(node))
        .any(|theirs| printed(cell).any(|ours| ours.prints_as(theirs)));
    if like_node {
        return None;
    }
    let least_stall = printed(cell).map(|order| order.stall_ms).min()?;
    let legal_nodes = nodes.iter().filter(|node| node.status() == Status::Legal);
    let node_runs: u32 = legal_nodes.map(|node| node.runs()).sum();
    if node_runs >= LEAST_RUNS {
        Some(format!(
            "all {runs} runs printed what Node printed in none of its {node_runs}"
        ))
    } else {
        (least_stall >= LONG_STALL_MS).then(|| {
            format!(
                "all {runs} runs printed an order for which Node must stall for up to {least_stall} ms"
            )
        })
    }
}

fn printed(cell: &Cell) -> impl Iterator<Item = &Order> {
    cell.outputs.iter().filter_map(|o| o.ruling.legal_order())
}
