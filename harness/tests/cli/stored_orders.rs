//! A case that stores what Node printed judges a runtime with no Node at hand.

use crate::support::{Project, Ran};

fn judged(complete: bool, argument: &str, printed: &str) -> Ran {
    let project = Project::new();
    let case = format!(
        "/* litmus\nversion = 2\ntitle = 't'\nengine = 'node'\n{argument}\n\
         [[witnessed]]\nnode = ['24.16.0']\ncomplete = {complete}\n\
         orders = [{{ lines = ['res end', 'req close'] }}]\n*/\nrequire('http');"
    );
    project.write("cases/a.cjs", case);
    let runtime = project.fake_runtime("other", &format!("printf '{printed}'"));
    let options = format!("--runtime {runtime} --runtime reference --profile node@24");
    project.run(&format!("test --cases cases --node ./absent {options}"))
}

const SWAPPED: &str = r"req close\nres end\n";

#[test]
fn a_stored_order_is_legal_and_the_rust_loop_skips_its_case() {
    let ran = judged(false, "", r"res end\nreq close\n").exits(0);
    ran.says("1 legal").says("node@24): 1 skipped");
}

#[test]
fn a_complete_list_convicts_and_names_the_callback() {
    (judged(true, "", SWAPPED).exits(1))
        .says("every schedule of Node 24.16.0")
        .says("misplaced: req close, before res end");
}

#[test]
fn an_incomplete_list_convicts_only_by_an_argument_that_is_shown() {
    judged(false, "", SWAPPED).exits(3).says("not complete");
    let argued = judged(false, "no_other_order = 'One follows the other.'", SWAPPED);
    argued.exits(1).says("One follows the other.");
}
