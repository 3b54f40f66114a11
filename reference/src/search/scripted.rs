//! Runs a program under one schedule.

use super::budget::Budget;
use super::lines::order_lines;
use super::memo::ROOT;
use super::path::take_in;
use super::{Limits, Model};
use crate::event_loop::{AnyLoop, Step};
use crate::js::CallEnd;
use crate::world::ScriptedWorld;
use crate::{NoVerdict, Order};

impl Model {
    pub(super) fn run_scripted(&mut self, mut world: ScriptedWorld) -> Result<Order, NoVerdict> {
        if let Some(refusal) = self.script.refusal() {
            return Err(refusal);
        }
        let mut event_loop = AnyLoop::new(self.profile(), self.program().module_type);
        let (mut node, mut budget) = (ROOT, Budget::new(&Limits::default()));
        let exit_code = loop {
            budget.spend(1);
            budget.check()?;
            match event_loop.step(&mut world) {
                Ok(Step::Internal) => {}
                Ok(Step::Call(call)) => {
                    node = self.memo.child(node, call, &mut budget);
                    match take_in(&mut event_loop, &mut world, &self.memo, node) {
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
        let lines = order_lines(&self.memo, node, &self.comparison);
        Ok(Order {
            stall_ms,
            ..Order::new(lines, exit_code, schedule)
        })
    }
}
