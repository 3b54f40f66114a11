//! Remembers costly pure results, since the search runs a program thousands of times.

use std::cell::RefCell;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Data, Reply};

/// Past either of these, everything is forgotten.
const MAX_ENTRIES: usize = 256;
const MAX_HELD_BYTES: usize = 2 * super::MAX_BYTES;

/// The replies to one kind of call. Each thread keeps its own.
pub(super) struct Memo<K>(RefCell<(FxHashMap<K, Reply>, usize)>);

impl<K: Eq + Hash> Memo<K> {
    pub fn new() -> Self {
        Self(RefCell::default())
    }

    pub fn get_or(&self, key: K, key_bytes: usize, compute: impl FnOnce(&K) -> Reply) -> Reply {
        let (replies, held_bytes) = &mut *self.0.borrow_mut();
        if let Some(reply) = replies.get(&key) {
            return reply.clone();
        }
        if replies.len() >= MAX_ENTRIES || *held_bytes > MAX_HELD_BYTES {
            replies.clear();
            *held_bytes = 0;
        }
        let reply = compute(&key);
        *held_bytes += key_bytes;
        if let Data::Bytes(bytes) = &reply.data {
            *held_bytes += bytes.len();
        }
        replies.insert(key, reply.clone());
        reply
    }
}
