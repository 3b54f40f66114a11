//! The corpus against a runtime of your own.
//!
//! In your project, save this as `tests/event_loop.rs`, give that target `harness = false`, and
//! take the path from `env!("CARGO_BIN_EXE_my-runtime")`. To try it here:
//!
//! ```sh
//! MY_RUNTIME=node cargo run --example own_runtime -- timers::
//! ```

fn main() -> std::process::ExitCode {
    let binary = std::env::var("MY_RUNTIME").unwrap_or_else(|_| "node".to_owned());
    loop_litmus::Conformance::new()
        .runtime(format!("mine={binary}"))
        .without("dns")
        .run()
}
