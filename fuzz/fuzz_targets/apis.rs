//! Programs over HTTP, children, workers, streams and `import()`, against the Node engine.
#![no_main]

use loop_litmus::fuzz::targets::{OverApis, apis};

libfuzzer_sys::fuzz_target!(|program: OverApis| apis(program));
