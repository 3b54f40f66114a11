//! A schedule string.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| loop_litmus::fuzz::targets::parsers::schedule(text));
