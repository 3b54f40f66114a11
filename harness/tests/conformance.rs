//! The corpus on the model, on the real Rust loop, on Node and on Chromium.
//!
//! `LOOP_LITMUS_RUNTIMES=node,node24` names more runtimes, all of which must be present.

fn main() -> std::process::ExitCode {
    loop_litmus::Conformance::new()
        .model()
        .runtime("reference")
        .optional_runtime("node")
        .optional_runtime("chromium")
        .run()
}
