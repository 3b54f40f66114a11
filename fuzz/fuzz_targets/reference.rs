//! The Rust loop, in the real world and under drawn schedules, against the judge.
#![no_main]

use loop_litmus::fuzz::targets::{WithProfile, reference};

libfuzzer_sys::fuzz_target!(|program: WithProfile| reference(program));
