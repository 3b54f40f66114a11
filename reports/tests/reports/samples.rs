//! Results for a program whose one legal order is `a b c`.

use std::path::Path;

use loop_litmus_data::{Ending, ModuleType, Rule};
use loop_litmus_reports::{
    Baseline, CaseResult, Cell, Order, Output, Report, Ruling, RuntimeInfo, Violation,
};

pub const DOCUMENTED: &str = "ticks-before-microtasks";
pub const BUILT: &str = "write-callback-is-a-tick";

pub fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

pub fn order(lines: &str) -> Order {
    Order {
        lines: words(lines),
        ..Order::default()
    }
}

fn output(lines: &str, ruling: Ruling) -> Output {
    Output {
        engine: Default::default(),
        excuse: None,
        lines: words(lines),
        ending: Ending::Exited(0),
        count: 1,
        ruling,
    }
}

pub fn legal_as(order: Order) -> Output {
    output(&order.lines.join(" "), Ruling::Legal { order })
}

pub fn legal() -> Output {
    legal_as(order("a b c"))
}

/// A violation that a break of any one of `rules` would allow.
pub fn wrong_against(legal: &str, lines: &str, rules: &[&str]) -> Output {
    let (observed, nearest) = (words(lines), order(legal));
    let pairs = observed.iter().zip(&nearest.lines);
    let shared = pairs.take_while(|(seen, legal)| seen == legal).count();
    let mut violation = Violation {
        observed,
        first_impossible_line: shared + 1,
        expected_lines: nearest.lines.get(shared).cloned().into_iter().collect(),
        nearest: Some(nearest),
        ..Violation::default()
    };
    let alone = |name: &&str| vec![Rule::named(name).unwrap()];
    violation.set_diagnosis(&rules.iter().map(alone).collect::<Vec<_>>());
    output(lines, Ruling::Violation(Box::new(violation)))
}

pub fn wrong(lines: &str) -> Output {
    wrong_against("a b c", lines, &[DOCUMENTED])
}

pub fn unjudged() -> Output {
    let reason = "the budget ran out".to_owned();
    output("a", Ruling::Inconclusive { reason })
}

pub fn cell(runtime: &str, outputs: impl IntoIterator<Item = Output>) -> Cell {
    let mut cell = Cell::new(runtime, "node@20", ModuleType::CommonJs);
    outputs.into_iter().for_each(|output| cell.record(output));
    cell
}

pub fn case(name: &str, cells: Vec<Cell>) -> CaseResult {
    CaseResult {
        name: name.to_owned(),
        cells,
        ..CaseResult::default()
    }
}

pub fn runtime(name: &str) -> RuntimeInfo {
    RuntimeInfo {
        name: name.to_owned(),
        description: name.to_owned(),
        profile: "node@20".to_owned(),
        is_node: name == "node",
    }
}

/// One runtime's outputs, by case.
pub fn report(name: &str, cases: &[(&str, &[Output])]) -> Report {
    let row = |(case_name, outputs): &(&str, &[Output])| {
        case(case_name, vec![cell(name, outputs.to_vec())])
    };
    Report::new(vec![runtime(name)], cases.iter().map(row).collect())
}

pub const HEAD: &str = "version = 1\n\n[runtimes.bun]\nprofile = \"node@20\"\n";

pub fn baseline(entries: &str) -> Baseline {
    Baseline::parse(Path::new("known.toml"), format!("{HEAD}{entries}")).unwrap()
}
