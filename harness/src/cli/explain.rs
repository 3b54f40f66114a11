//! `explain`: how an order arises, step by step, or where an output becomes impossible.

use std::path::{Path, PathBuf};

use loop_litmus_reference::{Ending, Exploration, Limits, Model, Order, Schedule, Verdict};
use loop_litmus_reports::text::counted;
use loop_litmus_reports::{Account, Explanation, Parting, Run, html, terminal, write_atomically};
use serde::Serialize;

use super::args::{ComparisonArgs, JsonArgs, LimitArgs, ProfileArgs, ProgramArgs};
use super::{output, saved_output};
use crate::error::{Error, Result};
use crate::exit::Exit;
use crate::judging::Judge;

/// The page's picker offers this many other orders, or as many as have this many steps in all.
const MOST_OTHER_ORDERS: usize = 100;
const MOST_OTHER_STEPS: usize = 20_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    /// Explain the K-th order that `explore` lists; with two, also where they part [default: 1]
    #[arg(long = "order", value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    orders: Vec<u32>,
    /// Explain the order that a schedule gives
    #[arg(long = "schedule", value_name = "SCHEDULE")]
    schedules: Vec<Schedule>,
    /// Explain the output saved in this file; - is standard input
    #[arg(long = "output", value_name = "TEXT")]
    outputs: Vec<PathBuf>,
    /// The exit code that came with the output [default: any]
    #[arg(
        long,
        value_name = "N",
        requires = "outputs",
        allow_negative_numbers = true
    )]
    exit_code: Option<i32>,
    /// Also write a page to step through in a browser
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    #[command(flatten)]
    profile: ProfileArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    comparison: ComparisonArgs,
    #[command(flatten)]
    json: JsonArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    check_paths(&args)?;
    let profile = args.profile.or_default();
    let program = args.program.load(&profile)?;
    let limits = args.limits.search().shared();
    let mut judge = Judge::new(&program, &profile, &args.comparison.comparison(), &limits)?;
    let exploration = list_orders(&args, &mut judge, limits);
    let accounts = chosen_accounts(&args, &mut judge, &exploration)?;
    let others = match args.html {
        Some(_) => other_accounts(judge.model(), &exploration, &accounts)?,
        None => Vec::new(),
    };
    let explanation = Explanation {
        file: args.program.file.display().to_string(),
        entry: program.path.display().to_string(),
        source: program.source,
        phases: profile.phases().to_vec(),
        profile: profile.name,
        module_type: program.module_type,
        accounts,
        others,
        notes: notes(&exploration),
    };
    if let Some(path) = &args.html {
        write_atomically(path, &html::explain_page(&explanation))?;
    }
    print(&explanation, args.json)?;
    let refused = explanation.accounts.iter().flat_map(|a| &a.refused);
    Ok(refused
        .map(|o| Exit::from(o.status()))
        .max()
        .unwrap_or_default())
}

fn check_paths(args: &Args) -> Result<()> {
    if args
        .outputs
        .iter()
        .filter(|path| *path == Path::new("-"))
        .count()
        > 1
    {
        return Err(Error::message("only one --output can be standard input"));
    }
    if let Some(page) = &args.html {
        loop_litmus_reports::check_writable(page)?;
    }
    let page = args.html.as_ref().and_then(|path| path.canonicalize().ok());
    let mut inputs = args.outputs.iter().chain([&args.program.file]);
    match inputs.find(|input| page.is_some() && input.canonicalize().ok() == page) {
        Some(input) => Err(Error::message(format!(
            "--html would overwrite {}",
            input.display()
        ))),
        None => Ok(()),
    }
}

/// Numbers must be those of `explore`. An output needs no list, so it gets only a short search.
fn list_orders(args: &Args, judge: &mut Judge, limits: Limits) -> Exploration {
    if args.orders.is_empty() && !(args.outputs.is_empty() && args.schedules.is_empty()) {
        return judge.some_orders();
    }
    let highest = args.orders.iter().max().map_or(0, |k| *k as usize);
    judge.model().explore(&Limits {
        max_orders: limits.max_orders.max(highest),
        // The other half is for tracing what it finds.
        timeout: limits.timeout / 2,
        ..limits
    })
}

fn chosen_accounts(args: &Args, judge: &mut Judge, listed: &Exploration) -> Result<Vec<Account>> {
    let is_default = args.orders.is_empty() && args.outputs.is_empty() && args.schedules.is_empty();
    let mut accounts = Vec::new();
    for number in is_default.then_some(1).iter().chain(&args.orders) {
        let order = numbered(listed, *number)?;
        accounts.push(legal(judge.model(), format!("order {number}"), order)?);
    }
    for schedule in &args.schedules {
        let order = judge.model().follow(schedule)?;
        let name = with_number(format!("schedule {schedule}"), &order, listed);
        accounts.push(legal(judge.model(), name, &order)?);
    }
    for path in &args.outputs {
        let ending = args.exit_code.map_or(Ending::Unknown, Ending::Exited);
        let observation = saved_output::read(path, ending)?;
        let name = saved_output::name(path);
        let verdict = judge.verdict(&observation);
        let nearest = match &verdict {
            Verdict::Legal(order) => {
                accounts.push(legal(
                    judge.model(),
                    with_number(name, order, listed),
                    order,
                )?);
                continue;
            }
            Verdict::Violation(violation) => violation.nearest.as_ref(),
            Verdict::None(_) => None,
        };
        accounts.push(Account {
            name,
            // The violation stands even if the nearest order cannot be traced.
            run: nearest.and_then(|order| traced(judge.model(), order).ok()),
            refused: Some(judge.output(&observation, 1, &verdict)),
        });
    }
    Ok(accounts)
}

fn numbered(listed: &Exploration, number: u32) -> Result<&Order> {
    let missing = || match &listed.incomplete {
        Some(why) => Error::NoVerdict(why.clone()),
        None => Error::message(format!(
            "there is no order {number}: the program has {}",
            counted(listed.orders.len(), "legal order")
        )),
    };
    listed.orders.get(number as usize - 1).ok_or_else(missing)
}

/// Adds the order's number to a name, if the list is whole and so numbered as `explore` has it.
fn with_number(name: String, order: &Order, listed: &Exploration) -> String {
    let is_it = |o: &Order| o.prints_as(order);
    match listed.orders.iter().position(is_it) {
        Some(index) if listed.incomplete.is_none() => format!("{name} (order {})", index + 1),
        _ => name,
    }
}

fn other_accounts(
    model: &mut Model,
    listed: &Exploration,
    chosen: &[Account],
) -> Result<Vec<Account>> {
    let is_chosen = |order: &Order| {
        let mut legal = chosen
            .iter()
            .filter(|a| a.refused.is_none())
            .flat_map(|a| &a.run);
        legal.any(|run| run.order.prints_as(order))
    };
    let (mut others, mut steps) = (Vec::new(), 0);
    for (number, order) in (1..).zip(&listed.orders).filter(|(_, o)| !is_chosen(o)) {
        if others.len() == MOST_OTHER_ORDERS || steps > MOST_OTHER_STEPS {
            let shown = counted(others.len(), "other order");
            output::note(format!(
                "the page offers only {shown}; --order K adds any other"
            ));
            break;
        }
        let account = legal(model, format!("order {number}"), order)?;
        steps += account.run.as_ref().map_or(0, |run| run.trace.steps.len());
        others.push(account);
    }
    Ok(others)
}

fn legal(model: &mut Model, name: String, order: &Order) -> Result<Account> {
    Ok(Account {
        name,
        run: Some(traced(model, order)?),
        refused: None,
    })
}

fn traced(model: &mut Model, order: &Order) -> Result<Run> {
    Ok(Run {
        order: order.clone(),
        trace: model.trace(order)?,
    })
}

fn notes(listed: &Exploration) -> Vec<String> {
    let count = counted(listed.orders.len(), "legal order");
    let extent = match listed.incomplete {
        Some(_) if listed.orders.is_empty() => None,
        Some(_) => Some(format!("It has at least {count}.")),
        None => Some(format!("It has {count}.")),
    };
    extent
        .into_iter()
        .chain(listed.notes.iter().cloned())
        .collect()
}

fn print(explanation: &Explanation, format: JsonArgs) -> Result<()> {
    #[derive(Serialize)]
    struct WithPartings<'a> {
        #[serde(flatten)]
        explanation: &'a Explanation,
        partings: Vec<Parting>,
    }
    if format.json {
        let partings = explanation.partings();
        output::json(&WithPartings {
            explanation,
            partings,
        })
    } else {
        output::print(terminal::explanation(explanation))
    }
}
