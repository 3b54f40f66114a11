//! The gate and the baseline, on results made by hand. The harness's tests use real processes.

mod baseline;
mod compare;
mod explanation;
mod gate;
mod hunt;
mod samples;
mod terminal;
