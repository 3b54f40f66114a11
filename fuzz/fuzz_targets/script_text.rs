//! The scanner behind `shrink`.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| loop_litmus::fuzz::targets::parsers::script_text(text));
