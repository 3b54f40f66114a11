use loop_litmus_reports::{CaseResult, Cell, Change, Comparison, Level, Outcome, merge};

use crate::samples::*;

fn as_saved(_: &CaseResult, _: &Cell, _: &str) -> Option<Cell> {
    None
}

#[test]
fn each_kind_of_change_is_told_apart() {
    let (good, bad, other) = (&[legal()], &[wrong("c")], &[wrong("b")]);
    let before = report(
        "old",
        &[("1", good), ("2", bad), ("3", bad), ("4", bad), ("5", good)],
    );
    let after = report(
        "new",
        &[
            ("1", bad),
            ("2", good),
            ("3", bad),
            ("4", other),
            ("6", bad),
        ],
    );
    let comparison = Comparison::of_runs(&before, &after, as_saved).unwrap();
    let changes: Vec<Change> = comparison.cases.iter().map(|case| case.change).collect();
    use Change::*;
    assert_eq!(changes, [Broken, Fixed, Unchanged, Changed, Removed, Added]);
    assert_eq!(comparison.level(), Level::Failure);
    assert_eq!(
        Comparison::of_runs(&after, &after, as_saved)
            .unwrap()
            .level(),
        Level::Pass
    );

    let both = merge(vec![before, after]).unwrap();
    assert_eq!(Comparison::of_builds(&both, as_saved).unwrap(), comparison);
}

#[test]
fn runs_with_nothing_in_common_do_not_compare_as_unbroken() {
    let only = |case| report("bun", &[(case, &[legal()])]);
    assert!(Comparison::of_runs(&only("1"), &only("2"), as_saved).is_err());
}

#[test]
fn merging_adds_up_runs_and_keeps_the_worse_outcome() {
    let once = |output| report("bun", &[("1", &[output])]);
    let merged = merge(vec![once(legal()), once(wrong("c")), once(legal())]).unwrap();
    assert_eq!(merged.cases[0].cells[0].runs(), 3);
    assert_eq!(merged.level(), Level::Failure);
}

#[test]
fn different_builds_or_programs_under_one_name_are_not_merged() {
    let first = report("bun", &[("1", &[legal()])]);
    let (mut rebuilt, mut rewritten) = (first.clone(), first.clone());
    rebuilt.runtimes[0].description = "Bun 9".to_owned();
    rewritten.cases[0].source = "other()".to_owned();
    assert!(merge(vec![first.clone(), rebuilt]).is_err());
    assert!(merge(vec![first, rewritten]).is_err());
}

#[test]
fn an_order_is_unlike_node_only_if_node_never_printed_it() {
    let other = || legal_as(order("c b a"));
    let beside = |node: &[_]| {
        let bun = report("bun", &[("1", &[other(), other(), other()])]);
        let merged = merge(vec![bun, report("node", &[("1", node)])]).unwrap();
        assert!(merged.level().passes());
        merged.cases[0].cells[0].outcome()
    };
    assert_eq!(beside(&[legal(), legal(), legal()]), Outcome::UnlikeNode);
    assert_eq!(beside(&[legal(), legal(), other()]), Outcome::Legal);
    assert_eq!(beside(&[legal()]), Outcome::Legal);
}

#[test]
fn two_nodes_differ_in_what_they_can_print() {
    let node = |orders: &[&str]| {
        let mut run = report("node", &[("1", &[legal()])]);
        let cell = &mut run.cases[0].cells[0];
        cell.orders = orders.iter().map(|lines| order(lines)).collect();
        cell.orders_complete = true;
        run
    };
    let (before, after) = (node(&["a b c", "c b a"]), node(&["a b c"]));
    let row = &Comparison::of_runs(&before, &after, as_saved)
        .unwrap()
        .cases[0];
    assert_eq!(row.change, Change::Changed);
    assert_eq!((&row.old[0].lines, row.new.len()), (&words("c b a"), 0));
}
