//! Reports. Internal to `loop-litmus`.
