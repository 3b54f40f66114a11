//! Tests of the command that need no real runtime. Those that do are in `tests/live`.

#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod browser;
mod causes;
mod check_output;
#[cfg(target_os = "linux")]
mod children;
mod docs;
mod explain;
mod explore;
mod fuzz;
#[cfg(unix)]
mod gate;
#[cfg(target_os = "linux")]
mod long_runs;
mod platforms;
mod released_files;
mod run;
mod saved_files;
mod sharp;
#[cfg(unix)]
mod stored_orders;
mod test;
#[cfg(unix)]
mod tight;
mod users_files;
mod wrong_runtimes;
