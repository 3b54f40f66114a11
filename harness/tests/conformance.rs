//! The corpus on the model, on the real Rust loop and on Node.
//!
//! `LOOP_LITMUS_RUNTIMES=node,node24` names more runtimes, all of which must be present.

fn main() -> std::process::ExitCode {
    loop_litmus::Conformance::new()
        .model()
        .runtime("reference")
        .optional_runtime("node")
        .run()
}
