//! The task queues of messages and of DOM manipulation.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::Serial;
use crate::event_loop::Id;
use crate::event_loop::web_protocol::Source;

#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Task {
    pub id: Id,
    pub serial: Serial,
    pub source: Source,
}

impl Task {
    pub fn is_for_a_port(&self) -> bool {
        matches!(self.source, Source::Port(_))
    }
}

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Tasks {
    /// No queue is empty.
    queues: BTreeMap<Source, VecDeque<Task>>,
    started: BTreeSet<Id>,
    closed: BTreeSet<Id>,
    heard: BTreeSet<Source>,
}

impl Tasks {
    pub fn add(&mut self, task: Task, at_back: bool) {
        let queue = self.queues.entry(task.source).or_default();
        if at_back {
            queue.push_back(task)
        } else {
            queue.push_front(task)
        }
    }

    pub fn remove(&mut self, source: Source, id: Id) {
        let Some(queue) = self.queues.get_mut(&source) else {
            return;
        };
        if let Some(position) = queue.iter().position(|task| task.id == id) {
            queue.remove(position);
        }
        if queue.is_empty() {
            self.queues.remove(&source);
        }
    }

    pub fn start(&mut self, port: Id) {
        self.started.insert(port);
    }

    pub fn close(&mut self, port: Id) {
        self.closed.insert(port);
    }

    pub fn set_heard(&mut self, source: Source, is_heard: bool) {
        if is_heard {
            self.heard.insert(source);
        } else {
            self.heard.remove(&source);
        }
    }

    pub fn is_heard(&self, source: Source) -> bool {
        self.heard.contains(&source)
    }

    pub fn is_closed(&self, task: &Task) -> bool {
        matches!(task.source, Source::Port(port) if self.closed.contains(&port))
    }

    /// The first task of each queue, but for ports that have not been started.
    pub fn heads(&self) -> impl Iterator<Item = Task> {
        let is_enabled = |task: &Task| !matches!(task.source, Source::Port(port) if !self.started.contains(&port));
        self.queues
            .values()
            .map(|queue| queue[0])
            .filter(is_enabled)
    }

    pub fn all(&self) -> impl Iterator<Item = &Task> {
        self.queues.values().flatten()
    }
}
