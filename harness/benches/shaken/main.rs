//! Shaken Node examines the Node engine: whatever it prints must be in each complete list.
//!
//! `cargo test --bench shaken -- --examine --node node --stored 1/10 --programs 50 --effects 50`

mod actors;
mod effects;

use std::collections::BTreeSet;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::Parser;
use loop_litmus::check::{Sampler, Shake};
use loop_litmus::cli::args::seconds;
use loop_litmus::engine::{Engine, NodeEngine, Place, SteeredNode, points_of};
use loop_litmus::error::{Error, Result};
use loop_litmus::fuzz::{Generated, mix_for};
use loop_litmus::runtime::{DEFAULT_TIMEOUT, Runtime, RuntimeOptions, Staging, threads};
use loop_litmus::suite;
use loop_litmus_cases::{Case, WITNESSED_STALL_MS};
use loop_litmus_data::{Comparison, Ending, Limits, ModuleType, Order, Streams};
use loop_litmus_generator::Module;
use loop_litmus_process::{self as process, Scratch};
use loop_litmus_reference::Program;
use loop_litmus_reports::Shard;

#[derive(Parser)]
struct Args {
    /// Without this nothing is done, since `cargo test --all-targets` starts every benchmark
    #[arg(long, alias = "bench")]
    examine: bool,
    #[arg(long, default_value = "node")]
    node: String,
    /// The part of the corpus whose stored lists are examined, where they convict
    #[arg(long)]
    stored: Option<Shard>,
    /// The part of the other cases, which are searched first
    #[arg(long)]
    cases: Option<Shard>,
    /// Only the cases whose name contains this
    #[arg(long, default_value = "")]
    named: String,
    /// So many of the fuzzer's programs
    #[arg(long, default_value_t = 0)]
    programs: u64,
    /// So many programs whose jobs have effects
    #[arg(long, default_value_t = 0)]
    effects: u64,
    /// So many programs with a child or a worker
    #[arg(long, default_value_t = 0)]
    actors: u64,
    /// Runs of each, all but the first shaken
    #[arg(long, default_value_t = 10)]
    runs: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// For each search
    #[arg(long, default_value = "3", value_parser = seconds)]
    timeout: Duration,
    #[arg(long, short, default_value_t = threads::cores())]
    jobs: usize,
}

/// Of one program, or of many.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    complete: usize,
    /// Not examined, since there is no complete list.
    incomplete: usize,
    runs: usize,
    /// Runs that took longer than a stored list holds for, or never ended.
    too_slow: usize,
    listed_orders: usize,
    /// Of those listed.
    seen_orders: usize,
    outside: usize,
}

impl Tally {
    fn incomplete() -> Self {
        Self {
            incomplete: 1,
            ..Self::default()
        }
    }

    fn add(&mut self, other: Self) {
        self.complete += other.complete;
        self.incomplete += other.incomplete;
        self.runs += other.runs;
        self.too_slow += other.too_slow;
        self.listed_orders += other.listed_orders;
        self.seen_orders += other.seen_orders;
        self.outside += other.outside;
    }
}

struct Examiner {
    args: Args,
    steered: Arc<SteeredNode>,
    shaken: Runtime,
}

fn main() -> Result<ExitCode> {
    let Some(args) = Args::try_parse().ok().filter(|args| args.examine) else {
        return Ok(ExitCode::SUCCESS);
    };
    process::handle_interrupts();
    let spec = args.node.parse().map_err(Error::Message)?;
    let examiner = Examiner {
        steered: Arc::new(SteeredNode::open(&args.node)?),
        shaken: Runtime::open(&spec, &RuntimeOptions::default())?,
        args,
    };
    let (args, profile) = (&examiner.args, &examiner.shaken.profile);
    let mut mix = mix_for(profile);
    mix.callbacks = 2..=4;
    let positions = |count| Vec::from_iter(0..count);
    let outside = [
        examiner.all("stored cases", &examiner.cases(true)?, |case| {
            examiner.stored(case)
        })?,
        examiner.all("other cases", &examiner.cases(false)?, |case| {
            let (folder, program) = suite::staged(case, profile)?;
            examiner.searched(&case.name, &folder, &program)
        })?,
        examiner.all("generated programs", &positions(args.programs), |at| {
            let script = Generated::at(*at, args.seed, &mix).script;
            let module_type = if script.module() == Module::EsModule {
                ModuleType::EsModule
            } else {
                ModuleType::CommonJs
            };
            examiner.source(&script.to_string(), module_type)
        })?,
        examiner.all("programs with effects", &positions(args.effects), |at| {
            let source = effects::program(args.seed << 32 | at);
            examiner.source(&source, ModuleType::CommonJs)
        })?,
        examiner.all("programs with actors", &positions(args.actors), |at| {
            let source = actors::program(args.seed << 32 | at);
            examiner.source(&source, ModuleType::CommonJs)
        })?,
    ];
    Ok(ExitCode::from(u8::from(outside != [0; 5])))
}

impl Examiner {
    fn cases(&self, are_stored: bool) -> Result<Vec<Case>> {
        let args = &self.args;
        let part = if are_stored { args.stored } else { args.cases };
        let is_wanted = |(place, case): &(u64, Case)| {
            part.is_some_and(|part| part.holds(*place))
                && case.witnessed.is_some() == are_stored
                && case.name.contains(&args.named)
                && case.skip_reason(&self.shaken.profile).is_none()
        };
        let numbered = (0..).zip(suite::load(None, drop)?);
        Ok(numbered.filter(is_wanted).map(|(_, case)| case).collect())
    }

    /// Gives how many orders were outside their lists.
    fn all<T: Sync>(
        &self,
        what: &str,
        items: &[T],
        examine: impl Fn(&T) -> Result<Tally> + Sync,
    ) -> Result<usize> {
        let mut total = Tally::default();
        for tally in threads::map(items, self.args.jobs, examine) {
            total.add(tally?);
        }
        if !items.is_empty() {
            println!("{what} on {}: {total:?}", self.shaken.identity);
        }
        Ok(total.outside)
    }

    fn stored(&self, case: &Case) -> Result<Tally> {
        let profile = &self.shaken.profile;
        let closed = case.witnessed.as_ref().and_then(|witnessed| {
            let list = witnessed.under(profile)?;
            witnessed.is_closed(&list).then_some(list)
        });
        let Some(list) = closed else {
            return Ok(Tally::incomplete());
        };
        let (folder, program) = suite::staged(case, profile)?;
        let orders = list.as_orders();
        self.shake(&case.name, &folder, &program, &orders)
    }

    fn source(&self, source: &str, module_type: ModuleType) -> Result<Tally> {
        let folder = Scratch::new()?;
        let program = folder.program("program", source, module_type)?;
        self.searched(source, &folder, &program)
    }

    fn searched(&self, name: &str, folder: &Scratch, program: &Program) -> Result<Tally> {
        let (comparison, place) = (Comparison::default(), Place::Fresh { jobs: 1 });
        let mut engine = NodeEngine::new(self.steered.clone(), program, &comparison, place);
        let limits = Limits {
            timeout: self.args.timeout,
            ..Limits::default()
        };
        let found = engine.orders(&limits);
        if found.incomplete.is_some() {
            return Ok(Tally::incomplete());
        }
        let mut orders = Vec::new();
        for order in &found.orders {
            let points = points_of(&order.schedule)?;
            let run = engine.follow(points, limits.timeout)?;
            orders.push(run.order(Streams::Stdout, &comparison));
        }
        self.shake(name, folder, program, &orders)
    }

    fn shake(
        &self,
        name: &str,
        folder: &Scratch,
        program: &Program,
        orders: &[Order],
    ) -> Result<Tally> {
        let shake = Shake::Seed(self.args.seed);
        let sampler = Sampler {
            folder: Some(folder),
            shake: Some(&shake),
            ..Sampler::new(&self.shaken, program, DEFAULT_TIMEOUT)
        };
        let mut runs = 0;
        let (mut seen, mut outside, mut too_slow) = (BTreeSet::new(), BTreeSet::new(), 0);
        for run in sampler.repeat(Some(self.args.runs)) {
            let run = run?;
            runs += 1;
            let printed = run.observation;
            let lines = printed.compared_lines(false, &Comparison::default());
            let is_it = |order: &Order| {
                order.lines == lines && printed.ending == Ending::Exited(order.exit_code)
            };
            if let Some(place) = orders.iter().position(is_it) {
                seen.insert(place);
            } else if printed.elapsed_ms > Some(WITNESSED_STALL_MS) {
                println!("{name}\n  too slow under {}", run.pauses);
                too_slow += 1;
            } else if outside.insert(lines.clone()) {
                let (pauses, ending) = (run.pauses, printed.ending);
                println!("{name}\n  outside its list: {lines:?}, {ending:?}, under {pauses}");
            }
        }
        Ok(Tally {
            complete: 1,
            incomplete: 0,
            runs,
            too_slow,
            listed_orders: orders.len(),
            seen_orders: seen.len(),
            outside: outside.len(),
        })
    }
}
