//! The `loop-litmus` command.

fn main() -> std::process::ExitCode {
    loop_litmus::cli::main()
}
