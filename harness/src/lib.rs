//! loop-litmus.
