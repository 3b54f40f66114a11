//! Lets a page hold each repeated value once.

use std::collections::HashMap;
use std::hash::Hash;

use serde::{Serialize, Serializer};

/// Distinct values, which a page refers to by their place. It is written as an array.
pub(super) struct Table<T> {
    places: HashMap<T, usize>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        let places = HashMap::new();
        Self { places }
    }
}

impl<T: Eq + Hash> Table<T> {
    pub fn place_of(&mut self, value: T) -> usize {
        let next = self.places.len();
        *self.places.entry(value).or_insert(next)
    }
}

impl<T: Serialize> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut rows: Vec<(&T, &usize)> = self.places.iter().collect();
        rows.sort_by_key(|(_, place)| **place);
        serializer.collect_seq(rows.into_iter().map(|(value, _)| value))
    }
}
