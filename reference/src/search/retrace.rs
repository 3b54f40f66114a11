//! From the answers along a path to an [`Order`].

use loop_litmus_data::{NoVerdict, Order};

use super::budget::Budget;
use super::lines::{fatal_error, order_lines};
use super::path::{Halt, Path, Trails};
use super::simulator::Simulator;
use super::witness::{Ended, Witness};
use crate::js::CallEnd;
use crate::world::{Answer, SymbolicWorld};

/// Walks a witness again. `visit` sees the path before each answer and after each call.
pub(super) fn retrace(
    sim: &mut Simulator,
    witness: &Witness,
    mut visit: impl FnMut(&Simulator, &Path, Visit<'_>),
) -> Result<Path, NoVerdict> {
    let mut budget = Budget::to_finish(sim.deadline);
    let mut path = sim.start_path(SymbolicWorld::new(sim.pool(witness.folded)).recording());
    path.world.run_took_ms = witness.run_took_ms;
    let (mut answers, mut trails) = (witness.answers.iter(), Trails::default());
    loop {
        budget.check()?;
        match path.advance(&mut budget) {
            Halt::Fork { options, .. } => {
                let answer = answers
                    .next()
                    .filter(|answer| options.iter().any(|(_, option)| option == *answer));
                let answer = *answer.ok_or_else(|| {
                    NoVerdict::inconclusive("the order is not one of this program's")
                })?;
                visit(
                    sim,
                    &path,
                    Visit::Fork {
                        answer,
                        options: &options,
                    },
                );
                path.decide(answer, &mut trails);
            }
            Halt::Call(call) => {
                let position = path.event_loop.position();
                let outcome = path.call(call, &mut sim.memo, &mut budget).clone();
                visit(sim, &path, Visit::Called { position });
                match outcome {
                    CallEnd::Returned(_) => {}
                    CallEnd::Exited(_) => return Ok(path),
                    CallEnd::Stopped(why) => return Err(why),
                }
            }
            Halt::Stopped(why) => return Err(why),
        }
    }
}

/// `calm_stall` is what the program's calmest order needs.
pub(super) fn order_of(
    sim: &mut Simulator,
    ended: Ended,
    calm_stall: u64,
) -> Result<Order, NoVerdict> {
    let (schedule, stall) = retrace(sim, &ended.witness, |_, _, _| {})?.world.schedule();
    let lines = order_lines(&sim.memo, ended.node, &sim.comparison);
    let order = Order {
        error: fatal_error(&sim.memo, ended.node),
        left_out: ended.left_out,
        stall_ms: stall.saturating_sub(calm_stall),
        ..Order::new(lines, ended.exit_code, schedule)
    };
    sim.witnesses.add(&order, ended.witness);
    Ok(order)
}

pub(super) enum Visit<'a> {
    Fork {
        answer: Answer,
        options: &'a [(u64, Answer)],
    },
    /// The iteration and phase in which the call was made.
    Called { position: (u32, &'static str) },
}
