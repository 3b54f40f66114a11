//! `explore --platforms`: which orders only Linux has, and which only Windows.

use loop_litmus_reports::terminal::{BAD, DOUBTFUL, GOOD, STRONG, paint};
use loop_litmus_reports::text::{counted, harmless};
use serde_json::{Value, json};

use super::args::JsonArgs;
use super::exit::Exit;
use super::{order_list, output};
use crate::check::platforms::{Platforms, Side};
use crate::error::Result;

pub fn print(platforms: &Platforms, file: &str, format: JsonArgs) -> Result<Exit> {
    if format.json {
        output::json(&json!({
            "differ": platforms.differ(),
            "complete": platforms.incomplete().is_none(),
            "platforms": platforms.pairs().map(|(own, other)| side_as_json(own, other)),
        }))?;
    } else {
        let sides = (platforms.pairs()).map(|(own, other)| side_as_text(file, own, other));
        output::print(sides.concat() + &conclusion(platforms) + "\n")?;
    }
    Ok(match platforms.incomplete() {
        _ if platforms.differ() => Exit::Violation,
        Some(_) => Exit::NoVerdict,
        None => Exit::Success,
    })
}

fn side_as_json(own: &Side, other: &Side) -> Value {
    json!({
        "system": own.system().word(),
        "profile": own.judge.profile().name,
        "incomplete": own.listed.incomplete,
        "orders": order_list::as_json(&own.listed.orders),
        "only_here": own.lacked_by(other).collect::<Vec<_>>(),
    })
}

fn side_as_text(file: &str, own: &Side, other: &Side) -> String {
    let (system, profile) = (own.system(), &own.judge.profile().name);
    let only_here = paint(BAD, format!(" (not on {})", other.system()));
    let orders = order_list::as_text(&own.listed.orders, |order| match other.lacks(order) {
        true => &only_here,
        false => "",
    });
    let file = paint(STRONG, harmless(file));
    format!("{file} on {system} ({profile})\n\n{orders}")
}

fn conclusion(platforms: &Platforms) -> String {
    let count = |(own, other): (&Side, &Side)| {
        let orders = counted(own.lacked_by(other).count(), "order");
        format!("{orders} only on {}", own.system())
    };
    let counts = platforms.pairs().map(count).join(", ");
    let differ = format!("{}: {counts}", paint(BAD.bold(), "the platforms differ"));
    let Some(why) = platforms.incomplete() else {
        return match platforms.differ() {
            true => differ,
            false => paint(GOOD.bold(), "complete") + ": Linux and Windows have the same orders",
        };
    };
    let (label, why) = (paint(DOUBTFUL.bold(), "incomplete"), why.to_string());
    let so_far = platforms.differ().then(|| format!("\n{differ} so far"));
    format!("{label}: {}{}", harmless(&why), so_far.unwrap_or_default())
}
