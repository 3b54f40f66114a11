//! Rejected promises that have no handler yet.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;

/// `P` is a promise, and `key` tells promises apart.
pub(crate) struct Rejections<P> {
    unreported: BTreeMap<u64, (usize, P)>,
    serial_of: FxHashMap<usize, u64>,
    handled_late: VecDeque<P>,
    next_serial: u64,
    /// Rejections before this belong to the round that is being reported.
    round_end: u64,
    round_is_fixed: bool,
}

impl<P> Rejections<P> {
    pub fn new(round_is_fixed: bool) -> Self {
        Self {
            unreported: BTreeMap::new(),
            serial_of: FxHashMap::default(),
            handled_late: VecDeque::new(),
            next_serial: 0,
            round_end: 0,
            round_is_fixed,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.unreported.is_empty() && self.handled_late.is_empty()
    }

    pub fn rejected(&mut self, key: usize, promise: P) {
        self.serial_of.insert(key, self.next_serial);
        self.unreported.insert(self.next_serial, (key, promise));
        self.next_serial += 1;
    }

    pub fn handled(&mut self, key: usize, promise: P) {
        match self.serial_of.remove(&key) {
            Some(serial) if self.round_is_fixed && serial < self.round_end => {}
            Some(serial) => drop(self.unreported.remove(&serial)),
            None => self.handled_late.push_back(promise),
        }
    }

    pub(super) fn next_handled_late(&mut self) -> Option<P> {
        self.handled_late.pop_front()
    }

    pub(super) fn start_round(&mut self) {
        self.round_end = self.next_serial;
    }

    pub(super) fn next_of_round(&mut self, oldest_first: bool) -> Option<P> {
        let mut round = self.unreported.range(..self.round_end);
        let serial = *if oldest_first {
            round.next()
        } else {
            round.next_back()
        }?
        .0;
        let (key, promise) = self.unreported.remove(&serial)?;
        self.serial_of.remove(&key);
        Some(promise)
    }

    /// A listener threw. Where the round was taken out as a whole, its rest is lost with it.
    pub(super) fn abandon_round(&mut self) {
        if self.round_is_fixed {
            self.unreported = self.unreported.split_off(&self.round_end);
        }
    }
}
