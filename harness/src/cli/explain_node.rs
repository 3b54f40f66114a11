//! How `explain` prints the Node engine's accounts.

use loop_litmus_reports::terminal::{self, STRONG, indent, paint};
use loop_litmus_reports::text::{self, harmless};
use loop_litmus_reports::{Section, TimelinePage};

use crate::check::explain::NodeAccount;

pub fn as_text(heading: &str, accounts: &[NodeAccount]) -> String {
    let mut out = format!("{heading}\n");
    for account in accounts {
        out += &format!("\n{}\n", paint(STRONG, harmless(&account.name)));
        if let Some(refused) = &account.refused {
            out += &indent(&terminal::output(refused, 1), 2);
        }
        if let (Some(order), Some(timeline)) = (&account.order, &account.timeline) {
            let whose = if account.refused.is_some() {
                "the nearest legal order "
            } else {
                ""
            };
            let (stall, schedule) = (text::stall(order), text::schedule(order));
            out += &format!("  {whose}needs {stall}; schedule {schedule}\n");
            out += &(timeline.for_terminal() + &indent(&terminal::ending_of(order), 11));
        }
    }
    out
}

pub fn as_page(heading: &str, accounts: &[NodeAccount]) -> TimelinePage {
    let section = |account: &NodeAccount| {
        let refused = account.refused.as_ref();
        let mut facts = Vec::from_iter(refused.map(|output| {
            let text = anstream::adapter::strip_str(&terminal::output(output, 1)).to_string();
            ("Verdict", text)
        }));
        if let Some(order) = &account.order {
            facts.push(("Schedule", text::schedule(order)));
            facts.push(("Needs", text::stall(order)));
            facts.push(("Exit code", order.exit_code.to_string()));
            facts.extend(
                order
                    .error
                    .as_deref()
                    .map(|error| ("Error", harmless(error))),
            );
        }
        Section {
            badge: refused.map_or(("legal".to_owned(), "good"), |o| {
                (o.status().to_string(), "bad")
            }),
            heading: harmless(&account.name),
            facts,
            timelines: account.timeline.iter().cloned().collect(),
        }
    };
    TimelinePage {
        title: heading.to_owned(),
        intro: vec![
            "Times are those of the loop's clock, which only waits and stalls move.".to_owned(),
        ],
        sections: accounts.iter().map(section).collect(),
    }
}
