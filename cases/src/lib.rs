//! The corpus. Internal to `loop-litmus`.
