//! Has real Node print an order that its schedule cannot force.
//!
//! The player follows a schedule's clock and pool, but not its choices among sockets. The Node
//! engine steers those too, so it is asked to find the order's output.

use std::sync::Arc;

use loop_litmus_data::{Comparison, Ending, Limits, Observation, Order, Streams, Verdict};
use loop_litmus_reference::Program;

use crate::engine::{Engine, NodeEngine, Place, SteeredNode};
use crate::error::{Error, Result};
use crate::runtime::{Kind, Runtime};

pub struct Witness(Arc<SteeredNode>);

impl Witness {
    pub fn open(runtime: &Runtime) -> Result<Self> {
        let Kind::External(external) = &runtime.kind else {
            return Err(Error::message(format!("`{}` is not Node", runtime.name)));
        };
        let path = external.executable.to_string_lossy();
        Ok(Self(Arc::new(SteeredNode::open(&path)?)))
    }

    pub fn engine(&self, program: &Program, place: Place) -> NodeEngine {
        NodeEngine::new(Arc::clone(&self.0), program, &Comparison::default(), place)
    }
}

/// Legal, with the engine's own schedule, only if a run of Node printed the order.
pub fn ask_for(
    engine: &mut NodeEngine,
    order: &Order,
    streams: Streams,
    limits: &Limits,
) -> Verdict {
    engine.verdict(&as_seen(order, streams), limits)
}

pub fn as_seen(order: &Order, streams: Streams) -> Observation {
    Observation::from_text(
        &order.lines.join("\n"),
        Ending::Exited(order.exit_code),
        streams,
    )
}
