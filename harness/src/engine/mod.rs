//! What knows a program's legal orders: the model, real Node under steering, or a case's record
//! of what that Node printed.

mod choice;
mod departure;
mod model;
mod node;
pub(crate) mod progress;
mod stored;

pub use choice::{EngineChoice, Engines};
pub use node::{NODE_PHASES, NodeEngine, NodeRun, Place, SteeredNode, points_of};
pub use stored::StoredOrders;

use loop_litmus_data::{EngineName, Exploration, Limits, Observation, Verdict};
use loop_litmus_reports::Violation;

/// One program, and a way to search its schedules.
pub trait Engine {
    fn name(&self) -> EngineName;

    /// The legal orders, calmest first.
    fn orders(&mut self, limits: &Limits) -> Exploration;

    fn verdict(&mut self, observation: &Observation, limits: &Limits) -> Verdict;

    /// Adds what else the engine can say of a violation, such as the rule that it breaks.
    fn annotate(&self, violation: &mut Violation, observation: &Observation, limits: &Limits);
}
