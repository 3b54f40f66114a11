//! A numbered list of orders, as `explore` prints it.

use loop_litmus_data::Order;
use loop_litmus_reports::terminal::{self, STRONG, indent, paint};
use loop_litmus_reports::text;
use serde_json::{Value, json};

pub fn as_json(orders: &[Order]) -> Vec<Value> {
    let order = |(number, order): (usize, &Order)| {
        json!({
            "number": number,
            "lines": order.lines,
            "exit_code": order.exit_code,
            "error": order.error,
            "stall_ms": order.stall_ms,
            "schedule": order.schedule,
        })
    };
    (1..).zip(orders).map(order).collect()
}

/// `remark` gives what follows an order's number.
pub fn as_text<'a>(orders: &[Order], remark: impl Fn(&Order) -> &'a str) -> String {
    let order = |(number, order): (usize, &Order)| {
        let lines = terminal::departing_lines(&order.lines, &orders[0].lines);
        format!(
            "{}{}: needs {}; schedule {}\n{}\n",
            paint(STRONG, format_args!("order {number}")),
            remark(order),
            text::stall(order),
            text::schedule(order),
            indent(&(lines + &terminal::ending_of(order)), 4)
        )
    };
    (1..).zip(orders).map(order).collect()
}
