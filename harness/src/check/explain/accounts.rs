//! Accounts of a program's orders, a callback at a time.

use std::time::Instant;

use loop_litmus_data::{Exploration, Limits, Order};
use loop_litmus_reports::text::counted;
use loop_litmus_reports::{Account, Explanation, Run};

use super::Request;
use crate::check::Judge;
use crate::check::explore::numbered;
use crate::check::platforms::Platforms;
use crate::engine::NODE_PHASES;
use crate::error::{Error, Result};

/// The page's picker offers this many other orders, or as many as have this many steps in all.
const MOST_OTHER_ORDERS: usize = 100;
const MOST_OTHER_STEPS: usize = 20_000;

const WHAT_NODE_SHOWS: &str = "Node's own ticks are left out unless they print, and a queue shows \
                               only callbacks that go on to run.";

/// With `for_page`, it has the other orders too. Also gives whether some of those are left out.
pub fn explain(
    judge: &mut Judge,
    file: String,
    request: &Request,
    for_page: bool,
) -> Result<(Explanation, bool)> {
    let mut exploration = list_orders(request, judge, for_page);
    if !judge.is_by_model() && exploration.orders.is_empty() {
        // The search had no time for a run, but the first order needs no search.
        exploration.orders.push(judge.survey()?.calmest?);
    }
    let accounts = chosen_accounts(request, judge, &exploration)?;
    let (others, is_cut) = if for_page {
        other_accounts(judge, &exploration, &accounts)?
    } else {
        (Vec::new(), false)
    };
    let explanation = Explanation {
        others,
        notes: notes(judge, &exploration),
        ..of_accounts(judge, file, accounts)
    };
    Ok((explanation, is_cut))
}

/// For each system, its calmest order that the other lacks, or else its calmest.
pub fn explain_platforms(mut platforms: Platforms, file: String) -> Result<Explanation> {
    let numbers = (platforms.pairs()).map(|(own, other)| own.lacked_by(other).next().unwrap_or(1));
    let note = match platforms.incomplete() {
        _ if platforms.differ() => "Its orders differ between Linux and Windows.".to_owned(),
        Some(why) => format!("Its orders may differ between Linux and Windows ({why})."),
        None => "It has the same orders on Linux and on Windows.".to_owned(),
    };
    let mut accounts = Vec::new();
    for (side, number) in platforms.0.iter_mut().zip(numbers) {
        let name = format!("order {number} on {}", side.system());
        let order = numbered(&side.listed, number as u32, side.judge.profile())?;
        accounts.push(legal(&mut side.judge, name, order, &side.listed)?);
    }
    Ok(Explanation {
        notes: vec![note],
        ..of_accounts(&platforms.0[0].judge, file, accounts)
    })
}

fn of_accounts(judge: &Judge, file: String, accounts: Vec<Account>) -> Explanation {
    let (program, profile) = (judge.program(), judge.profile());
    Explanation {
        file,
        entry: program.path.display().to_string(),
        source: program.source.clone(),
        phases: match judge.is_by_model() {
            true => profile.phases().to_vec(),
            false => NODE_PHASES.to_vec(),
        },
        engine: judge.engine_name(),
        profile: profile.name.clone(),
        module_type: program.module_type,
        accounts,
        others: Vec::new(),
        notes: Vec::new(),
    }
}

/// Numbers must be those of `explore`. An output needs no list, so it gets only a short search. So
/// does the Node engine's first order, which is always that of the empty schedule.
fn list_orders(request: &Request, judge: &mut Judge, for_page: bool) -> Exploration {
    let numbers = request.order_numbers();
    if numbers.is_empty() || !(judge.is_by_model() || for_page) && numbers == [1] {
        return judge.some_orders();
    }
    let highest = request.orders.iter().max().map_or(0, |k| *k as usize);
    let limits = judge.terms().limits.clone();
    judge.orders_within(&Limits {
        max_orders: limits.max_orders.max(highest),
        // The other half is for tracing what it finds.
        timeout: limits.timeout / 2,
        ..limits
    })
}

fn chosen_accounts(
    request: &Request,
    judge: &mut Judge,
    listed: &Exploration,
) -> Result<Vec<Account>> {
    let (topics, mut accounts) = (request.topics(judge, listed)?, Vec::new());
    let numbered = request.order_numbers().len();
    for topic in topics {
        accounts.push(match (topic.order, topic.refused) {
            (Some(order), None) if accounts.len() < numbered => {
                legal(judge, topic.name, &order, listed)?
            }
            (Some(order), None) => {
                let mut account = legal(judge, topic.name, &order, listed)?;
                account.name = with_number(&account, listed);
                account
            }
            (nearest, refused) => Account {
                name: topic.name,
                // The violation stands even if the nearest order cannot be traced.
                run: nearest.and_then(|order| traced(judge, &order, listed).ok()),
                refused,
            },
        });
    }
    Ok(accounts)
}

/// Adds the order's number to a name, if the list is whole and so numbered as `explore` has it.
fn with_number(account: &Account, listed: &Exploration) -> String {
    let name = account.name.clone();
    let is_it = |o: &Order| account.run.iter().any(|run| o.prints_as(&run.order));
    match listed.orders.iter().position(is_it) {
        Some(index) if listed.incomplete.is_none() => format!("{name} (order {})", index + 1),
        _ => name,
    }
}

/// The rest of the list, and whether it was cut short.
fn other_accounts(
    judge: &mut Judge,
    listed: &Exploration,
    chosen: &[Account],
) -> Result<(Vec<Account>, bool)> {
    let is_chosen = |order: &Order| {
        let mut legal = chosen
            .iter()
            .filter(|a| a.refused.is_none())
            .flat_map(|a| &a.run);
        legal.any(|run| run.order.prints_as(order))
    };
    let (mut others, mut steps) = (Vec::new(), 0);
    let (started, time) = (Instant::now(), judge.terms().limits.timeout / 2);
    for (number, order) in (1..).zip(&listed.orders).filter(|(_, o)| !is_chosen(o)) {
        if others.len() == MOST_OTHER_ORDERS || steps > MOST_OTHER_STEPS || started.elapsed() > time
        {
            return Ok((others, true));
        }
        let account = match legal(judge, format!("order {number}"), order, listed) {
            // The time is up, and the page does without the rest.
            Err(Error::NoVerdict(_)) => return Ok((others, true)),
            account => account?,
        };
        steps += account.run.as_ref().map_or(0, |run| run.trace.steps.len());
        others.push(account);
    }
    Ok((others, false))
}

fn legal(judge: &mut Judge, name: String, order: &Order, listed: &Exploration) -> Result<Account> {
    Ok(Account {
        name,
        run: Some(traced(judge, order, listed)?),
        refused: None,
    })
}

fn traced(judge: &mut Judge, order: &Order, listed: &Exploration) -> Result<Run> {
    if !judge.is_by_model() {
        let timeout = judge.terms().limits.timeout;
        return judge.node_engine()?.trace(order, &listed.orders, timeout);
    }
    Ok(Run {
        order: order.clone(),
        trace: judge.model()?.trace(order)?,
    })
}

fn notes(judge: &Judge, listed: &Exploration) -> Vec<String> {
    let count = counted(listed.orders.len(), "legal order");
    let extent = match listed.incomplete {
        Some(_) if listed.orders.is_empty() => None,
        Some(_) => Some(format!("It has at least {count}.")),
        None => Some(format!("It has {count}.")),
    };
    let of_engine = match judge.is_by_model() {
        true => listed.notes.clone(),
        false => vec![WHAT_NODE_SHOWS.to_owned()],
    };
    extent.into_iter().chain(of_engine).collect()
}
