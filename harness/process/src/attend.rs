//! Runs a command in front of the user: its output is its own, and it has no time limit.

use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use loop_litmus_data::Ending;

use super::{Child, ending_of, interrupted};
use crate::error::{Error, Result};

const NAP: Duration = Duration::from_millis(5);

pub fn attend(mut command: Command) -> Result<Ending> {
    // It is in a process group of its own, where reading the terminal would stop it.
    command.stdin(Stdio::null());
    let mut child = Child::spawn(command)?;
    loop {
        match child.try_wait()? {
            _ if interrupted() => return Err(Error::Interrupted),
            Some(status) => return Ok(ending_of(status)),
            None => thread::sleep(NAP),
        }
    }
}
