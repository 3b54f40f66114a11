//! A cheaper way to have our children die with us, for a command that starts thousands.
//!
//! To ask the kernel for that takes code between `fork` and `exec`. A `fork` copies our page tables,
//! and then every page that we write to, which in a large process costs more than the child does.
//! So a shell is told of the children instead, and kills them once its standard input closes.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::Child;
use std::sync::Mutex;

use super::{janitor, lock};

/// Each line lists all the groups that there are. A comma shows that a number was not cut short.
const SCRIPT: &str = r#"
    for group in $(tail -n 1); do
        case $group in *,) kill -KILL "-${group%,}" ;; esac
    done"#;

static SHELL: Mutex<Option<Child>> = Mutex::new(None);

/// From now on, children start without a `fork` where they can. If we are killed in the instant in
/// which one starts, it runs to its own end, so this is for children that have one.
pub fn expect_many_children() {
    let mut shell = lock(&SHELL);
    if shell.is_none() && cfg!(target_os = "linux") {
        *shell = janitor::shell(SCRIPT, "/".as_ref());
    }
}

#[cfg(target_os = "linux")]
pub(super) fn is_on_duty() -> bool {
    lock(&SHELL).is_some()
}

pub(super) fn tell(groups: &BTreeSet<u32>) {
    let mut shell = lock(&SHELL);
    let Some(input) = shell.as_mut().and_then(|it| it.stdin.as_mut()) else {
        return;
    };
    let line: String = groups.iter().map(|group| format!("{group}, ")).collect();
    if input.write_all((line + "\n").as_bytes()).is_err() {
        *shell = None;
    }
}
