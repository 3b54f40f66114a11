//! A real runtime against the judge. `LOOP_LITMUS_RUNTIME` chooses it; the default is `node`.
#![no_main]

use loop_litmus::fuzz::targets::{ForRuntime, differential};

libfuzzer_sys::fuzz_target!(|program: ForRuntime| differential(program));
