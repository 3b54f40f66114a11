//! `record`: stores in each case the orders that real Node prints, or checks those that are stored.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use loop_litmus_cases::Case;
use loop_litmus_process as process;
use loop_litmus_reports::text::{counted, harmless};
use loop_litmus_reports::{Shard, check_amendable};

use super::args::seconds;
use super::exit::Exit;
use super::output;
use crate::engine::SteeredNode;
use crate::error::{Error, Result};
use crate::runtime::threads;
use crate::suite;
use crate::suite::record;

#[derive(clap::Args)]
pub struct Args {
    /// Take only cases whose name contains this, such as `workers::`
    filter: Option<String>,
    /// The folder of cases; with --check, the built-in corpus by default
    #[arg(long, value_name = "DIR", required_unless_present = "check")]
    cases: Option<PathBuf>,
    /// A Node to steer; give one for each version
    #[arg(long = "node", value_name = "PATH", default_value = "node")]
    nodes: Vec<String>,
    /// Write nothing, and exit with 1 if a search refutes a stored list
    #[arg(long)]
    check: bool,
    /// Stop each search after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "30")]
    timeout: Duration,
    /// Take only the I-th of N parts of the cases
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Search this many cases at once [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=512))]
    jobs: Option<u16>,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut cases = suite::load(args.cases.as_deref(), output::note)?;
    let filter = args.filter.as_deref().unwrap_or_default();
    cases.retain(|case| case.witnessed.is_some() && case.name.contains(filter));
    args.shard.unwrap_or(Shard::WHOLE).keep_own(&mut cases);
    if cases.is_empty() {
        return Err(Error::message(
            "none of these cases has `engine = \"node\"` in its front matter",
        ));
    }
    for case in cases.iter().filter(|_| !args.check) {
        check_amendable(&case.path, &case.source)?;
    }
    let nodes = args
        .nodes
        .iter()
        .map(|name| SteeredNode::open(name).map(Arc::new));
    let nodes = nodes.collect::<Result<Vec<_>>>()?;
    let jobs = args.jobs.map_or(threads::cores(), usize::from);
    let exits = threads::map(&cases, jobs, |case| {
        one_case(case, &nodes, &args).unwrap_or_else(|error| {
            if !process::interrupted() {
                output::warning(format!("{}: {error}", case.name));
            }
            Exit::from(&error)
        })
    });
    if process::interrupted() {
        return Err(Error::Interrupted);
    }
    let failed = exits.iter().filter(|exit| **exit != Exit::Success).count();
    let (all, done) = (
        counted(cases.len(), "case"),
        if args.check { "checked" } else { "recorded" },
    );
    output::print(format_args!("{all} {done}, {failed} failed\n"))?;
    Ok(exits.into_iter().max().unwrap_or_default())
}

fn one_case(case: &Case, nodes: &[Arc<SteeredNode>], args: &Args) -> Result<Exit> {
    let (mut exit, mut text, mut able) = (Exit::Success, String::new(), Vec::new());
    for node in nodes {
        match case.unmet_need(&node.profile) {
            Some(why) => text += &(harmless(&format!("{} is skipped: {why}", case.name)) + "\n"),
            None => able.push(node.clone()),
        }
    }
    let searches = record::search(case, &able, args.timeout)?;
    for found in &searches {
        text += &(harmless(&format!("{} on {found}", case.name)) + "\n");
        for fault in found.faults_of(case).iter().filter(|_| args.check) {
            text += &format!("  {}\n", harmless(fault));
            exit = Exit::Violation;
        }
    }
    // Each case is saved as soon as it is done, so a run that is cut short keeps what it found.
    if !args.check {
        record::store(case, &searches)?;
    }
    output::print(text)?;
    Ok(exit)
}
