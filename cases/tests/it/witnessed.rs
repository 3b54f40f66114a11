use loop_litmus_cases::{Case, embedded};
use loop_litmus_data::Profile;

const STORED: &str = r#"/* litmus
version = 2
title = "t"
engine = "node"

[[witnessed]]
node = ["20.1.0", "24.2.0"]
complete = true
orders = [
  { lines = ["a"] },
]

[[witnessed]]
node = ["24.3.0"]
complete = false
orders = [
  { lines = ["b"], exit_code = 1 },
]
*/
code();
"#;

fn parse(text: &str) -> Result<Case, String> {
    Case::parse("a.cjs".as_ref(), text).map_err(|error| error.to_string())
}

fn profile(name: &str) -> Profile {
    name.parse().unwrap()
}

#[test]
fn a_profile_has_the_orders_of_all_its_releases() {
    let case = parse(STORED).unwrap();
    assert_eq!(case.to_text(), STORED);
    let stored = case.witnessed.as_ref().unwrap();
    let of = |name| (stored.under(&profile(name))).map(|list| (list.orders.len(), list.complete));
    assert_eq!(of("node@20"), Some((1, true)));
    assert_eq!(of("node@24"), Some((2, false)));
    assert_eq!(of("node@26"), None);
    assert!(case.skip_reason(&profile("node@26")).is_some());
}

#[test]
fn a_release_that_is_recorded_again_joins_those_that_agree() {
    let mut stored = parse(STORED).unwrap().witnessed.unwrap();
    stored.set("24.3.0", true, vec![(vec!["a".to_owned()], 0)]);
    let releases: Vec<_> = stored.lists.iter().map(|l| l.releases.join(" ")).collect();
    assert_eq!(releases, ["20.1.0 24.2.0 24.3.0"]);
}

#[test]
fn each_fault_is_named_with_its_line() {
    for (good, bad, message) in [
        ("version = 2", "version = 1", "4: `engine` needs"),
        ("engine = \"node\"", "", "6: this needs `engine"),
        ("\"node\"\n", "\"bun\"\n", "4: unknown variant `bun`"),
        ("20.1.0", "20", "7: `20` is not a release"),
        ("24.3.0", "24.2.0", "14: Node 24.2.0 has a list already"),
        ("  { lines = [\"a\"] },\n", "", "6: this list needs"),
    ] {
        let error = parse(&STORED.replace(good, bad)).unwrap_err();
        assert!(error.starts_with(&format!("a.cjs:{message}")), "{error}");
    }
}

#[test]
fn every_stored_case_of_the_corpus_can_convict_under_each_recent_node() {
    let cases = embedded();
    let stored: Vec<_> = (cases
        .iter()
        .filter_map(|c| Some((c, c.witnessed.as_ref()?))))
    .collect();
    assert!(stored.len() >= 200);
    for (case, witnessed) in stored {
        for name in ["node@20", "node@22", "node@24", "node@26"] {
            let list = witnessed.under(&profile(name));
            let is_closed = list.is_some_and(|list| witnessed.is_closed(&list));
            let lacks_a_need = case.needs.iter().any(|need| !profile(name).has(need));
            assert!(is_closed || lacks_a_need, "{} under {name}", case.name);
        }
    }
}

#[test]
fn storing_a_list_changes_nothing_else_in_the_file() {
    let written = STORED
        .replace("title = \"t\"", "# Why it is here.\ntitle   = 't' # short")
        .replace("code();", "\n  code();");
    let with_remark = written.replacen("[[witnessed]]", "# Seen in CI.\n[[witnessed]]", 1);
    let wanted = written
        .replace("\"node\"\n", "\"node\"\n# Seen in CI.\n")
        .replace("[\"b\"], exit_code = 1", "[\"c\"]");
    for line_end in ["\n", "\r\n"] {
        let mut case = parse(&with_remark.replace('\n', line_end)).unwrap();
        let orders = vec![(vec!["c".to_owned()], 0)];
        case.witnessed
            .as_mut()
            .unwrap()
            .set("24.3.0", false, orders);
        assert_eq!(case.with_stored_orders(), wanted.replace('\n', line_end));
    }
}
