//! The generator. Internal to `loop-litmus`.
