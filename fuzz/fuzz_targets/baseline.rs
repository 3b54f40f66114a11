//! A baseline file.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| loop_litmus::fuzz::targets::parsers::baseline(text));
