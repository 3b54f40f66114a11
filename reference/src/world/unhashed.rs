//! Keeps a field out of a state's fingerprint.

use std::hash::{Hash, Hasher};

/// A field that does not tell two states apart: a constant, or a count kept for people.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Unhashed<T>(pub T);

impl<T> Hash for Unhashed<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<T> std::ops::Deref for Unhashed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
