//! A hunt's results in words and in JUnit.

use loop_litmus_reports::hunt::{self, Excerpt, Explanation, Flake, Hunt, Part, Site, TestTime};

fn hunt_of(tests: &[&str]) -> Hunt {
    let ran = |test: &&str| TestTime {
        file: Some("a.js".to_owned()),
        test: (*test).to_owned(),
        seconds: 1.25,
        is_skipped: false,
    };
    Hunt {
        runs: 9,
        tests: tests.len(),
        processes: 1,
        points: 40,
        points_tried: 31,
        ran: tests.iter().map(ran).collect(),
        ..Hunt::new("npm test".to_owned(), 7, 1000)
    }
}

fn flake(test: &str) -> Flake {
    let site = Site {
        file: "a.js".to_owned(),
        line: 12,
        column: 12,
        role: Part::Delayed,
        note: "it comes late".to_owned(),
        source: Some(Excerpt {
            first_line: 11,
            lines: vec!["{".to_owned(), "  await fs.writeFile(a);".to_owned()],
        }),
        ..Site::default()
    };
    Flake {
        test: test.to_owned(),
        file: Some("a.js".to_owned()),
        explanation: Explanation {
            sites: vec![site],
            ..Explanation::default()
        },
        ..Flake::default()
    }
}

fn plain(hunt: &Hunt) -> String {
    anstream::adapter::strip_str(&hunt::for_terminal(hunt)).to_string()
}

fn junit(hunt: &Hunt) -> String {
    let folder = tempfile::tempdir().unwrap();
    hunt::write_all(hunt, folder.path()).unwrap();
    std::fs::read_to_string(folder.path().join("junit.xml")).unwrap()
}

#[test]
fn no_failure_says_how_much_was_tried() {
    assert_eq!(
        plain(&hunt_of(&["a", "b"])),
        "2 tests: no failure in 9 runs (not a proof); 31 of 40 points tried; seed 7\n"
    );
}

#[test]
fn a_line_is_shown_as_a_compiler_would() {
    let mut found = hunt_of(&["a", "b"]);
    found.failures.push(flake("a"));
    let text = plain(&found);
    let quoted =
        "    --> a.js:12\n  12 | await fs.writeFile(a);\n     |          ^^^^^^^^^ it comes late\n";
    assert!(text.contains(quoted), "{text}");
    assert!(
        text.contains("1 flaky test; 1 other test: no failure"),
        "{text}"
    );
}

#[test]
fn junit_has_each_test_once_with_its_time() {
    let mut found = hunt_of(&["steady", "racy", "known"]);
    found.failures.push(flake("racy"));
    found.known.push(flake("known"));
    let xml = junit(&found);
    assert!(
        xml.contains(r#"tests="3" failures="1" errors="0" time="3.750" skipped="1""#),
        "{xml}"
    );
    assert!(
        xml.contains(r#"<testcase name="steady" classname="a.js" time="1.250"/>"#),
        "{xml}"
    );
    assert!(
        xml.contains(r#"<testcase name="racy" classname="a.js" time="1.250">"#),
        "{xml}"
    );
}

#[test]
fn junit_passes_no_test_that_was_not_hunted() {
    let xml = junit(&Hunt {
        processes: 0,
        ..hunt_of(&["a"])
    });
    assert!(
        xml.contains(r#"errors="1""#) && xml.contains(r#"skipped="1""#),
        "{xml}"
    );
}
