//! Accounts from the model, with every callback and queue.

use loop_litmus_data::{Exploration, Limits, Order};
use loop_litmus_reference::Model;
use loop_litmus_reports::text::counted;
use loop_litmus_reports::{Account, Explanation, Run};

use super::Request;
use crate::check::Judge;
use crate::check::explore::numbered;
use crate::check::platforms::Platforms;
use crate::error::{Error, Result};

/// The page's picker offers this many other orders, or as many as have this many steps in all.
const MOST_OTHER_ORDERS: usize = 100;
const MOST_OTHER_STEPS: usize = 20_000;

/// With `for_page`, it has the other orders too. Also gives whether some of those are left out.
pub fn explain_by_model(
    judge: &mut Judge,
    file: String,
    request: &Request,
    for_page: bool,
) -> Result<(Explanation, bool)> {
    let exploration = list_orders(request, judge);
    let accounts = chosen_accounts(request, judge, &exploration)?;
    let model = judge.model()?;
    let (others, is_cut) = if for_page {
        other_accounts(model, &exploration, &accounts)?
    } else {
        (Vec::new(), false)
    };
    let explanation = Explanation {
        others,
        notes: notes(&exploration),
        ..of_accounts(model, file, accounts)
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
        accounts.push(legal(side.judge.model()?, name, order)?);
    }
    Ok(Explanation {
        notes: vec![note],
        ..of_accounts(platforms.0[0].judge.model()?, file, accounts)
    })
}

fn of_accounts(model: &Model, file: String, accounts: Vec<Account>) -> Explanation {
    let (program, profile) = (model.program(), model.profile());
    Explanation {
        file,
        entry: program.path.display().to_string(),
        source: program.source.clone(),
        phases: profile.phases().to_vec(),
        profile: profile.name.clone(),
        module_type: program.module_type,
        accounts,
        others: Vec::new(),
        notes: Vec::new(),
    }
}

/// Numbers must be those of `explore`. An output needs no list, so it gets only a short search.
fn list_orders(request: &Request, judge: &mut Judge) -> Exploration {
    if request.order_numbers().is_empty() {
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
    let (model, numbered) = (judge.model()?, request.order_numbers().len());
    for topic in topics {
        accounts.push(match (topic.order, topic.refused) {
            (Some(order), None) if accounts.len() < numbered => legal(model, topic.name, &order)?,
            (Some(order), None) => legal(model, with_number(topic.name, &order, listed), &order)?,
            (nearest, refused) => Account {
                name: topic.name,
                // The violation stands even if the nearest order cannot be traced.
                run: nearest.and_then(|order| traced(model, &order).ok()),
                refused,
            },
        });
    }
    Ok(accounts)
}

/// Adds the order's number to a name, if the list is whole and so numbered as `explore` has it.
fn with_number(name: String, order: &Order, listed: &Exploration) -> String {
    let is_it = |o: &Order| o.prints_as(order);
    match listed.orders.iter().position(is_it) {
        Some(index) if listed.incomplete.is_none() => format!("{name} (order {})", index + 1),
        _ => name,
    }
}

/// The rest of the list, and whether it was cut short.
fn other_accounts(
    model: &mut Model,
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
    for (number, order) in (1..).zip(&listed.orders).filter(|(_, o)| !is_chosen(o)) {
        if others.len() == MOST_OTHER_ORDERS || steps > MOST_OTHER_STEPS {
            return Ok((others, true));
        }
        let account = match legal(model, format!("order {number}"), order) {
            // The time is up, and the page does without the rest.
            Err(Error::NoVerdict(_)) => return Ok((others, true)),
            account => account?,
        };
        steps += account.run.as_ref().map_or(0, |run| run.trace.steps.len());
        others.push(account);
    }
    Ok((others, false))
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
