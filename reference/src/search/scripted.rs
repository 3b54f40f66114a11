//! Runs a program under one schedule.

use loop_litmus_data::{Limits, NoVerdict, Order};

use super::budget::Budget;
use super::lines::{fatal_error, order_lines};
use super::memo::ROOT;
use super::path::take_in;
use super::simulator::Simulator;
use crate::event_loop::{AnyLoop, Step};
use crate::js::CallEnd;
use crate::world::ScriptedWorld;

pub(super) fn run_scripted(
    sim: &mut Simulator,
    mut world: ScriptedWorld,
) -> Result<Order, NoVerdict> {
    if let Some(refusal) = sim.script.refusal() {
        return Err(refusal);
    }
    let mut event_loop = AnyLoop::new(sim.profile(), sim.program().module_type);
    let (mut node, mut budget) = (
        ROOT,
        Budget::new(&Limits {
            deadline: sim.deadline,
            ..Limits::default()
        }),
    );
    let exit_code = loop {
        budget.spend(1);
        budget.check()?;
        match event_loop.step(&mut world) {
            Ok(Step::Internal) => {}
            Ok(Step::Call(call)) => {
                node = sim.memo.child(node, call, &mut budget);
                match take_in(&mut event_loop, &mut world, &sim.memo, node) {
                    CallEnd::Returned(_) => {}
                    CallEnd::Exited(code) => break *code,
                    CallEnd::Stopped(why) => return Err(why.clone()),
                }
            }
            Ok(Step::Unsupported(what)) => return Err(NoVerdict::unsupported(what)),
            Ok(Step::Blocked) | Err(_) => return Err(NoVerdict::blocked()),
        }
    };
    let (schedule, stall_ms) = world.schedule();
    let lines = order_lines(&sim.memo, node, &sim.comparison);
    Ok(Order {
        error: fatal_error(&sim.memo, node),
        stall_ms,
        ..Order::new(lines, exit_code, schedule)
    })
}
