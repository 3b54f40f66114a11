//! The close phase: `uv__run_closing_handles`, or on Windows `uv__process_endgames`.

use std::collections::VecDeque;

use loop_litmus_data::semantics::Break;

use super::plan::Plan;
use crate::event_loop::Id;

#[derive(Clone, Default, Hash)]
pub(super) struct Closing {
    /// Oldest first.
    handles: Vec<Id>,
    /// A handle of Node's own calls no script, but keeps the loop alive until it is closed.
    has_silent_handle: bool,
    /// What the running phase has taken.
    batch: Option<VecDeque<Id>>,
}

impl Closing {
    pub fn is_empty(&self) -> bool {
        self.handles.is_empty() && !self.has_silent_handle
    }

    pub fn waiting(&self) -> Vec<Id> {
        let taken = self.batch.iter().flatten();
        taken.chain(self.handles.iter().rev()).copied().collect()
    }

    pub fn add(&mut self, id: Id) {
        self.handles.push(id);
    }

    pub fn add_silent(&mut self) {
        self.has_silent_handle = true;
    }

    /// The next handle of this phase, which starts with the newest. On Unix it takes the list once.
    pub fn next(&mut self, plan: &Plan) -> Option<Id> {
        let breaks = plan.breaks;
        if plan.has_completion_port && !breaks.has(Break::CloseTakesListOnce) {
            self.has_silent_handle = false;
            return self.handles.pop();
        }
        let batch = self.batch.get_or_insert_with(|| {
            self.has_silent_handle = false;
            if !breaks.has(Break::OldestCloseFirst) {
                self.handles.reverse();
            }
            self.handles.drain(..).collect()
        });
        let next = batch.pop_front();
        self.batch.take_if(|_| next.is_none());
        next
    }
}
