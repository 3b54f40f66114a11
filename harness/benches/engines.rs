//! The two engines check each other: where both searches end, they must list the same orders.
//!
//! `cargo test --bench engines -- --compare --cases 1/10 --programs 100 --node node`

use std::collections::{BTreeMap, BTreeSet};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::Parser;
use loop_litmus::cli::args::seconds;
use loop_litmus::engine::{Engine, NodeEngine, Place, SteeredNode};
use loop_litmus::error::Result;
use loop_litmus::fuzz::{Generated, Stage, mix_for};
use loop_litmus::runtime::threads;
use loop_litmus::suite;
use loop_litmus_data::{Comparison, Ending, Limits, Observation, Order, Streams, Verdict};
use loop_litmus_generator::Feature;
use loop_litmus_process as process;
use loop_litmus_reference::{Model, Program};
use loop_litmus_reports::Shard;

/// The model counts a stall from its first order, and the Node engine from none. So each lists the
/// orders within the first bound, and the other must allow them within the second.
const LISTED_STALL_MS: u64 = 30;
const ALLOWED_STALL_MS: u64 = 1000;

#[derive(Parser)]
struct Args {
    /// Without this nothing is done, since `cargo test --all-targets` starts every benchmark
    #[arg(long, alias = "bench")]
    compare: bool,
    #[arg(long, default_value = "node")]
    node: String,
    /// The part of the corpus
    #[arg(long)]
    cases: Option<Shard>,
    /// Only the cases whose name contains this
    #[arg(long, default_value = "")]
    named: String,
    #[arg(long, default_value_t = 0)]
    programs: u64,
    /// Features that generated programs have only when asked to: sockets
    #[arg(long, value_delimiter = ',')]
    with: Vec<Feature>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// For each search
    #[arg(long, default_value = "10", value_parser = seconds)]
    timeout: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Agreement {
    Equal,
    /// A search was cut, and what was found is allowed by the other engine.
    Compatible,
    Undecided,
    Different,
}

fn main() -> Result<ExitCode> {
    let Some(args) = Args::try_parse().ok().filter(|args| args.compare) else {
        return Ok(ExitCode::SUCCESS);
    };
    process::handle_interrupts();
    let node = Arc::new(SteeredNode::open(&args.node)?);
    let mut cases = suite::load(None, drop)?;
    let mut place = 0..;
    cases.retain(|case| {
        let is_wanted = args
            .cases
            .zip(place.next())
            .is_some_and(|(part, at)| part.holds(at));
        is_wanted
            && case.witnessed.is_none()
            && case.name.contains(&args.named)
            && case.skip_reason(&node.profile).is_none()
    });
    let of_cases = threads::map(&cases, threads::cores(), |case| {
        let (_folder, program) = suite::staged(case, &node.profile)?;
        compare(&case.name, &program, &node, args.timeout)
    });
    let mut mix = mix_for(&node.profile);
    mix.features.extend(&args.with);
    mix.callbacks = 2..=6;
    let stage = Stage::new()?;
    let positions: Vec<u64> = (0..args.programs).collect();
    let of_programs = threads::map(&positions, threads::cores(), |position| {
        let program = stage.program(&Generated::at(*position, args.seed, &mix).script);
        compare(&program.source, &program, &node, args.timeout)
    });
    let mut all_agree = true;
    for (what, results) in [("cases", of_cases), ("generated programs", of_programs)] {
        let mut tally: BTreeMap<Agreement, usize> = BTreeMap::new();
        for result in results {
            *tally.entry(result?).or_default() += 1;
        }
        all_agree &= !tally.contains_key(&Agreement::Different);
        println!("{what} on {}: {tally:?}", node.identity);
    }
    Ok(ExitCode::from(u8::from(!all_agree)))
}

fn compare(
    name: &str,
    program: &Program,
    node: &Arc<SteeredNode>,
    timeout: Duration,
) -> Result<Agreement> {
    let comparison = Comparison::default();
    let mut model = Model::new(program.clone(), node.profile.clone(), comparison.clone())?;
    let mut real = NodeEngine::new(node.clone(), program, &comparison, Place::Fresh { jobs: 1 });
    let limits = |stall| Limits {
        max_stall_ms: Some(stall),
        timeout,
        ..Limits::default()
    };
    let (listing, allowing) = (limits(LISTED_STALL_MS), limits(ALLOWED_STALL_MS));
    let of_model = model.orders(&listing);
    if of_model.orders.is_empty() {
        return Ok(Agreement::Undecided);
    }
    let of_node = real.orders(&listing);
    let are_whole = of_model.incomplete.is_none() && of_node.incomplete.is_none();
    let mut findings = BTreeSet::from([if are_whole {
        Agreement::Equal
    } else {
        Agreement::Compatible
    }]);
    let mut ask =
        |other: &mut dyn Engine, order: &Order| match other.verdict(&as_seen(order), &allowing) {
            Verdict::Legal(_) => {}
            Verdict::None(_) => findings.extend([Agreement::Undecided]),
            Verdict::Violation(_) => {
                println!(
                    "{name}\n  {} refuses {} {:?}",
                    other.name(),
                    order.schedule,
                    order.lines
                );
                findings.insert(Agreement::Different);
            }
        };
    let lacks = |list: &[Order], order: &Order| !list.iter().any(|other| other.prints_as(order));
    for order in of_node
        .orders
        .iter()
        .filter(|order| lacks(&of_model.orders, order))
    {
        ask(&mut model, order);
    }
    for order in of_model
        .orders
        .iter()
        .filter(|order| are_whole && lacks(&of_node.orders, order))
    {
        ask(&mut real, order);
    }
    Ok(findings.pop_last().unwrap_or(Agreement::Undecided))
}

fn as_seen(order: &Order) -> Observation {
    Observation {
        lines: order.lines.clone(),
        ending: Ending::Exited(order.exit_code),
        streams: Streams::Merged,
        elapsed_ms: None,
    }
}
