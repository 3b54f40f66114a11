//! The process that runs `driver.cjs`, and the lines of JSON that pass to and from it.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use loop_litmus_data::ModuleType;
use loop_litmus_process::{Child, MAX_OUTPUT_BYTES, Scratch};
use loop_litmus_steer::Library;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::fuzz::deadline::Deadline;
use crate::runtime::{External, Family, Staging, Style};

const SCRIPT: &str = include_str!("driver.cjs");

/// The memory reducer's timer outlives a program, and would fire where no new process has one:
/// before its first poll. A large young generation makes V8's other tasks rare.
const NODE_OPTIONS: [&str; 2] = ["--no-memory-reducer", "--min-semi-space-size=16"];

/// A late answer convicts nobody: its programs only run again.
const TIME_TO_START: Duration = Duration::from_secs(10);
const TIME_FOR_A_BATCH: Duration = Duration::from_secs(2);
const TIME_FOR_A_PROGRAM: Duration = Duration::from_millis(150);

/// One run of a program. `driver.cjs` says what each field means.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    #[serde(skip)]
    pub body: Arc<str>,
    pub entry: Entry,
    pub keep_alive: bool,
    pub unrefs: bool,
    pub throws: bool,
    pub steps: Vec<u32>,
}

impl Request {
    pub fn is_of_same_program(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.body, &other.body)
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Script,
    Microtask,
    Poll,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Reply {
    pub text: String,
    pub ms: u64,
}

pub struct Driver {
    requests: Sender<String>,
    replies: Receiver<String>,
    has_answered: bool,
    _child: Child,
    _folder: Scratch,
}

impl Driver {
    pub fn start(runtime: &External, library: Option<&Library>) -> Result<Self> {
        let folder = Scratch::new()?;
        let mut program = folder.program("driver", SCRIPT, ModuleType::CommonJs)?;
        if let Some(library) = library {
            library.preload_into(&mut program.env);
            program.args.push(library.path().display().to_string());
        }
        if matches!(runtime.style, Style::Binary(Family::Node)) {
            program.runtime_args.extend(NODE_OPTIONS.map(str::to_owned));
        }
        let mut command = runtime.command(&program);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = Child::spawn(command)?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (stdin, stdout) = pipes.expect("both pipes were asked for");
        let (requests, to_send) = mpsc::channel();
        let (received, replies) = mpsc::channel();
        // A pipe has no time-out, so a thread waits on it. It ends when the child does.
        thread::spawn(move || relay(stdin, stdout, &to_send, &received));
        Ok(Self {
            requests,
            replies,
            has_answered: false,
            _child: child,
            _folder: folder,
        })
    }

    /// A reply for each request. `None` means that the process is lost.
    pub fn exchange(
        &mut self,
        requests: &[Request],
        deadline: Deadline,
    ) -> Result<Option<Vec<Option<Reply>>>> {
        let programs = requests.chunk_by(Request::is_of_same_program);
        let programs: Vec<_> = programs.map(|runs| (&*runs[0].body, runs)).collect();
        let line = serde_json::to_string(&programs).map_err(Error::message)? + "\n";
        let least = if self.has_answered {
            TIME_FOR_A_BATCH
        } else {
            TIME_TO_START
        };
        let timeout = least + TIME_FOR_A_PROGRAM * programs.len() as u32;
        let answer = deadline.limit(timeout, |timeout| {
            let sent = self.requests.send(line).ok();
            Ok(sent.and_then(|()| self.replies.recv_timeout(timeout).ok()))
        })?;
        self.has_answered = true;
        let replies: Option<Vec<_>> = answer.and_then(|line| serde_json::from_str(&line).ok());
        Ok(replies.filter(|replies| replies.len() == requests.len()))
    }
}

fn relay(
    mut stdin: impl Write,
    stdout: impl Read,
    requests: &Receiver<String>,
    replies: &Sender<String>,
) -> Option<()> {
    let mut stdout = BufReader::with_capacity(64 << 10, stdout);
    loop {
        stdin.write_all(requests.recv().ok()?.as_bytes()).ok()?;
        let mut reply = String::new();
        (&mut stdout)
            .take(MAX_OUTPUT_BYTES)
            .read_line(&mut reply)
            .ok()?;
        replies.send(reply).ok()?;
    }
}
