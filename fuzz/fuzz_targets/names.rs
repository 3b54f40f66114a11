//! The names of profiles, selectors, runtimes, causes and shards.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| loop_litmus::fuzz::targets::parsers::names(text));
