//! The commands on a real browser.

use crate::support::Project;
use crate::{Live, needing};

pub fn tests() -> Vec<Live> {
    vec![
        needing("chromium", a_script_is_judged_under_the_browser_profile),
        needing("chromium", a_departure_is_a_violation_only_of_the_letter),
        needing("chromium", a_late_line_gets_the_longer_wait),
        needing("chromium", a_browser_refuses_a_node_profile),
        needing("chromium", generated_programs_are_legal),
        #[cfg(unix)]
        needing("chromium", a_browser_that_dies_gives_way_to_the_next),
    ]
}

fn a_script_is_judged_under_the_browser_profile() {
    let project = Project::with_script(
        "\u{feff}onmessage = ({ data }) => console.warn('</script> é %s', data.text, [1, { a: 'b' }]);\r
        postMessage({ text: 'arrived' }, '*');\r
        Promise.resolve().then(() => console.log('promise'));",
    );
    let ran = project.run("check main.js --runtime chromium --runs 2");
    let ran = ran
        .exits(0)
        .says("Chromium")
        .says("browser")
        .says("classic script");
    ran.says("</script> é arrived [ 1, { a: 'b' } ]");
    assert_eq!(project.leftovers().len(), 0);
}

fn a_departure_is_a_violation_only_of_the_letter() {
    let project = Project::with_script(
        "addEventListener('error', () => console.log('error'));
        setTimeout(() => { queueMicrotask(() => console.log('microtask')); throw 0; });",
    );
    let check = "check main.js --runtime chromium --runs 1";
    project.run(check).exits(0);
    let strict = project.run(&format!("{check} --profile browser+standard"));
    strict.exits(1).says("error-event-after-microtasks");
}

/// The calmest run takes the short branch, so the model's deadline is too early for this one.
fn a_late_line_gets_the_longer_wait() {
    let project = Project::with_script(
        "let delay = 0;
        setTimeout(() => setTimeout(() => console.log('done'), delay), 1);
        for (const end = Date.now() + 10; Date.now() < end;);
        setTimeout(() => (delay = 400), 0);",
    );
    project
        .run("check main.js --runtime chromium --runs 2")
        .exits(0)
        .says("done");
}

fn a_browser_refuses_a_node_profile() {
    let project = Project::with_script("console.log(1);");
    let ran = project.run("check main.js --runtime chromium --profile node@20");
    ran.exits(2).says("is a browser");
}

fn generated_programs_are_legal() {
    let project = Project::new();
    let ran = project.run("fuzz --runtime chromium --seed 1 --programs 200 --json");
    let json = ran.exits(0).json();
    assert_eq!(json["violations"], 0);
    assert!(json["judged"].as_u64().unwrap() >= 195, "{json}");
}

#[cfg(unix)]
fn a_browser_that_dies_gives_way_to_the_next() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let project = Project::with_script("console.log('ran');");
    let dying = project.write(
        "bin/chromium",
        "#!/bin/sh\n[ \"$1\" = --version ] && exec echo Chromium 130.0.0.0\n\
         echo '[1:1:FATAL:zygote_host_impl_linux.cc] No usable sandbox!' >&2; exit 133\n",
    );
    std::fs::set_permissions(dying, PermissionsExt::from_mode(0o755)).unwrap();
    let names = ["chromium", "chromium-browser", "google-chrome", "chrome"];
    let real = names.into_iter().flat_map(which::which).next().unwrap();
    symlink(
        real.canonicalize().unwrap(),
        project.path("bin/google-chrome"),
    )
    .unwrap();
    let path = std::env::var("PATH").unwrap();
    let mut check = project.command("check main.js --runtime chromium --runs 1");
    check.env("PATH", format!("{}:{path}", project.path("bin").display()));
    let ran = crate::support::Ran::of(&mut check).exits(0);
    ran.says("No usable sandbox").says("ran");
}
