//! Prints the ratios of `docs/measurements.md`, all from one run.
//!
//! `cargo bench --bench speed [-- SECTION...]`. `LOOP_LITMUS_RUNTIME` names the Node to use.

mod finding;
mod fuzzing;
mod size;
mod steering;
mod verdicts;

use loop_litmus::error::Result;
use loop_litmus::runtime::{Runtime, threads};
use loop_litmus_process as process;

const SEED: u64 = 1;

type Section = fn(&Runtime) -> Result<()>;

const SECTIONS: [(&str, Section); 9] = [
    ("throughput", fuzzing::throughput),
    ("buggy", fuzzing::buggy_runtimes),
    ("sockets", fuzzing::sockets),
    ("verdicts", verdicts::cost),
    ("memory", fuzzing::memory),
    ("size", size::growth),
    ("steering", steering::cost),
    ("breaks", finding::breaks),
    ("causes", finding::causes),
];

fn main() -> Result<()> {
    let (flags, chosen): (Vec<_>, Vec<_>) = std::env::args()
        .skip(1)
        .partition(|arg| arg.starts_with('-'));
    // `cargo test --all-targets` runs this too, without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return Ok(());
    }
    process::handle_interrupts();
    let spec = std::env::var("LOOP_LITMUS_RUNTIME").unwrap_or_else(|_| "node".to_owned());
    let node = Runtime::named(&spec, None)?;
    println!("{}, {} cores", node.identity, threads::cores());
    for (name, section) in SECTIONS {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            println!("\n{name}");
            threads::with_large_stack(|| section(&node))?;
        }
    }
    Ok(())
}

fn row(what: &str, figure: impl std::fmt::Display) {
    println!("  {what:<52} {figure}");
}

fn median<T: Copy + Ord>(mut values: Vec<T>) -> T {
    values.sort();
    values[values.len() / 2]
}

/// A field of `/proc/PROCESS/status`, such as `VmRSS`. Only Linux has one.
fn mebibytes(process: impl std::fmt::Display, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find(|line| line.starts_with(field))?;
    Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? / 1024.0)
}
