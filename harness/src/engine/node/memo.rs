//! The latest runs of generated programs. A fuzzer asks about one text many times: to repeat a
//! violation, to confirm it and to name it, and most programs shrink through the same small ones.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Mutex;

use crate::runtime::threads::lock;

/// Keeps what was last used, in two generations of at most `size`, so that memory stays flat.
#[derive(Debug)]
pub(super) struct Memo<K, V> {
    size: usize,
    young_and_old: Mutex<[HashMap<K, V>; 2]>,
}

impl<K: Clone + Eq + Hash, V: Clone> Memo<K, V> {
    pub fn new(size: usize) -> Self {
        Self {
            size,
            young_and_old: Mutex::default(),
        }
    }

    pub fn get(&self, key: &K) -> Option<V> {
        let found = (lock(&self.young_and_old).iter()).find_map(|it| it.get(key).cloned());
        found.inspect(|value| self.keep(key.clone(), value.clone()))
    }

    pub fn keep(&self, key: K, value: V) {
        let [young, old] = &mut *lock(&self.young_and_old);
        if young.len() >= self.size {
            *old = std::mem::take(young);
        }
        young.insert(key, value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_used_stays_and_the_rest_is_forgotten() {
        let memo = Memo::new(4);
        for number in 0..20 {
            memo.keep(number, number * 2);
            assert_eq!(memo.get(&0), Some(0));
        }
        assert_eq!([memo.get(&1), memo.get(&19)], [None, Some(38)]);
    }
}
