use serde_json::json;

use crate::support::{Project, QUEUES, RACE};

const FAR_APART: &str = "\
setTimeout(() => console.log('slow'), 200);
setTimeout(() => console.log('quick'), 100);
";

#[test]
fn a_race_has_two_numbered_orders() {
    let project = Project::with_script(RACE);
    let ran = project.run("explore main.js --profile node@20").exits(0);
    ran.says("order 1")
        .says("order 2")
        .says("node@20")
        .says("CommonJS");

    let json = project.run("explore main.js --json").exits(0).json();
    assert_eq!(json["complete"], true);
    let orders = json["orders"].as_array().unwrap();
    let mut lines: Vec<_> = orders.iter().map(|o| o["lines"].to_string()).collect();
    lines.sort();
    assert_eq!(
        lines,
        [r#"["immediate","timeout"]"#, r#"["timeout","immediate"]"#]
    );
}

#[test]
fn the_calmest_order_comes_first_and_max_stall_drops_the_other() {
    let project = Project::with_script(FAR_APART);
    let json = project.run("explore main.js --json").exits(0).json();
    assert_eq!(json["orders"][0]["lines"], json!(["quick", "slow"]));
    assert_eq!(json["orders"][0]["stall_ms"], 0);
    assert!(json["orders"][1]["stall_ms"].as_u64().unwrap() >= 98);

    let json = project.run("explore main.js --json --max-stall 50").json();
    assert_eq!(json["orders"].as_array().unwrap().len(), 1);
}

#[test]
fn an_incomplete_list_is_no_verdict() {
    let ran = Project::with_script(RACE).run("explore main.js --json --max-orders 1");
    assert_eq!(ran.exits(3).json()["complete"], false);
}

#[test]
fn expect_one_names_the_racing_lines() {
    let ran = Project::with_script(RACE).run("explore main.js --expect-one");
    ran.exits(1)
        .says("of line 1")
        .says("of line 2")
        .says("races with");
}

#[test]
fn expect_one_passes_within_its_stated_stall() {
    for source in [QUEUES, FAR_APART] {
        let ran = Project::with_script(source).run("explore main.js --expect-one");
        ran.exits(0).says("1 legal order within a stall of 20 ms");
    }
    let ran = Project::with_script(FAR_APART).run("explore main.js --expect-one --max-stall 500");
    ran.exits(1);
}

#[test]
fn an_unknown_version_takes_the_nearest_profile_and_says_so() {
    let ran = Project::with_script(QUEUES).run("explore main.js --profile node@11 --json");
    let ran = ran.exits(0).says("Node 11 has no profile");
    assert_eq!(ran.json()["profile"], "node@12");
}
