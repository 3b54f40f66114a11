//! No command deletes or replaces a file that it did not write.

use std::fs;

use crate::support::{Project, QUEUES, data};

const REPORT: [&str; 5] = [
    "index.html",
    "junit.xml",
    "report.json",
    "report.schema.json",
    "summary.md",
];
const TEST: &str = "test --cases cases --runtime reference --runs 1";
const FUZZ: &str = "fuzz --runtime mine=reference:break=ticks-before-microtasks --profile node@24 \
                    --features ticks,microtasks --seed 1 --programs 20 --jobs 1 --fail-fast";

fn project() -> Project {
    let project = Project::new();
    project.write("cases/one.cjs", QUEUES);
    project
}

#[test]
fn a_users_file_stops_every_report_before_anything_is_touched() {
    let project = project();
    project.run(&format!("{TEST} --report site")).exits(0);
    project.run(&format!("{TEST} --report saved")).exits(0);
    let ours = REPORT.map(|name| project.read(&format!("site/{name}")));
    let likenesses = [
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<title>loop-litmus</title>",
        "<?xml version=\"1.0\"?>\n<testsuites name=\"mine\"><testsuite name=\"loop-litmus\"/>",
        "{\"version\":1,\"tool_version\":\"2\",\"cases\":[]}",
        "{\"title\": \"loop-litmus report\"}",
        "# loop-litmus\n\n**My notes**\n",
    ];
    for (index, mine) in likenesses.into_iter().enumerate() {
        let name = format!("site/{}", REPORT[index]);
        project.write(&name, mine);
        for command in [
            "test --report site --runtime nosuch",
            "fuzz --report site --runtime nosuch",
            "report saved --report site",
            #[cfg(target_os = "linux")]
            "hunt --report site -- nosuch",
        ] {
            let ran = project.run(command).exits(2);
            ran.says(&format!("{} is in the way", REPORT[index]));
        }
        assert_eq!(project.read(&name), mine);
        project.write(&name, &ours[index]);
        assert_eq!(REPORT.map(|it| project.read(&format!("site/{it}"))), ours);
    }
    project.run(&format!("{TEST} --report site")).exits(0);
}

#[test]
fn a_comparison_and_a_page_replace_only_their_like() {
    let project = project();
    let compare = format!("{TEST} --runtime new=reference --compare --report out");
    let explain = "explain cases/one.cjs --html page.html";
    for (command, file) in [(&*compare, "out/comparison.md"), (explain, "page.html")] {
        project.write(file, "mine");
        project.run(command).exits(2).says("is in the way");
        assert_eq!(project.read(file), "mine");
        project.write(file, "");
        project.run(command).exits(0);
        project.run(command).exits(0);
    }
}

#[test]
fn the_reports_of_earlier_releases_are_replaced() {
    for folder in ["0.1.0", "2561336/report", "2561336/hunt"] {
        let project = project();
        for name in REPORT.into_iter().chain(["comparison.md"]) {
            if let Ok(old) = fs::read(data("released").join(folder).join(name)) {
                project.write(&format!("out/{name}"), old);
            }
        }
        assert!(project.path("out/report.json").exists());
        let compare = "--runtime new=reference --compare --report out";
        project.run(&format!("{TEST} {compare}")).exits(0);
    }
}

#[cfg(unix)]
#[test]
fn a_link_stays_and_what_it_points_to_is_judged() {
    let project = project();
    let notes = project.write("notes.md", "mine");
    project.write("out/other", "");
    std::os::unix::fs::symlink("../notes.md", project.path("out/summary.md")).unwrap();
    project.run(&format!("{TEST} --report out")).exits(2);
    assert_eq!(project.read("notes.md"), "mine");
    fs::remove_file(notes).unwrap();
    for _ in 0..2 {
        project.run(&format!("{TEST} --report out")).exits(0);
        assert!(project.path("out/summary.md").is_symlink());
        assert!(project.read("notes.md").contains("Passed"));
    }
}

#[test]
fn a_finding_replaces_neither_a_users_file_nor_their_notes_on_an_earlier_one() {
    let project = project();
    let saved = || {
        let json = project.run(&format!("{FUZZ} --json")).exits(1).json();
        let finding = &json["findings"][0];
        ["file", "markdown"].map(|field| finding[field].as_str().unwrap().to_owned())
    };
    let [case, notes] = saved();
    let (seed, source) = ("findings/mine/unshrunk_1.cjs", project.read(&case));
    project.write(seed, "mine");
    project.write(&notes, "my notes");
    assert_eq!(saved(), [case.clone(), notes.clone()]);
    assert_eq!(project.read(&case), source);
    project.write(&case, "mine");
    assert_ne!(saved()[0], case);
    let kept = [seed, &case, &notes].map(|name| project.read(name));
    assert_eq!(kept, ["mine", "mine", "my notes"]);
}

#[test]
fn a_file_where_findings_would_go_stops_a_run_that_would_find_none() {
    let project = project();
    project.write("findings/reference", "mine");
    let ran = project.run("fuzz --runtime reference --programs 1");
    ran.exits(2).says("reference is in the way");
}

#[test]
fn a_file_that_is_no_baseline_is_not_updated() {
    let project = project();
    for mine in ["[package]\nname = 'mine'\n", "# Only a remark.\n", "mine"] {
        project.write("known.toml", mine);
        let update = format!("{TEST} --baseline known.toml --update-baseline");
        project.run(&update).exits(2);
        assert_eq!(project.read("known.toml"), mine);
    }
}

#[test]
fn record_refuses_a_case_that_it_could_not_write_back_whole() {
    let project = Project::new();
    let case = b"/* litmus\nversion = 2\ntitle = 't'\nengine = 'node'\n*/\n// caf\xe9\n";
    let path = project.write("cases/a.cjs", case);
    let ran = project.run("record --cases cases --node ./absent");
    ran.exits(2).says("not UTF-8");
    assert_eq!(fs::read(path).unwrap(), case);
}
