//! What the APIs need from outside the engine: files, hashes, compression and names.
//!
//! In the simulated world every answer is a pure function of the calls made so far.

mod crypto;
mod data;
mod dns;
mod files;
mod memo;
mod zlib;

use std::path::Path;
use std::rc::Rc;

use loop_litmus_data::Profile;

use self::crypto::Crypto;
use self::data::Arguments;
pub(crate) use self::data::Data;
use self::files::Files;
use crate::Program;

/// The most bytes that one call reads, writes or makes.
const MAX_BYTES: usize = 64 << 20;

/// Which world the services work in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Real,
    /// Values that differ between real runs differ between a run and its twin.
    Simulated {
        twin: bool,
    },
}

/// Work for the thread pool.
pub(crate) struct Task {
    /// Whether it goes through libuv's lane for slow jobs.
    pub slow: bool,
    pub work: Box<dyn FnOnce() -> Reply + Send>,
}

/// The result of a task.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reply {
    pub data: Data,
    /// How many pool jobs Node uses for this call, each submitted when the last one is delivered.
    pub jobs: u32,
}

impl Task {
    fn new(work: impl FnOnce() -> Reply + Send + 'static) -> Self {
        Self {
            slow: false,
            work: Box::new(work),
        }
    }
}

impl Reply {
    fn one_job(data: Data) -> Self {
        Self { data, jobs: 1 }
    }

    /// For work that finds out only on a pool thread that it is not modelled.
    fn unsupported(what: String) -> Self {
        Self::one_job(Data::Record(vec![("unsupported", Data::Text(what))]))
    }
}

/// The services of one execution. An `Err` names something that is not modelled.
pub(crate) struct Services {
    mode: Mode,
    files: Files,
    crypto: Crypto,
    zlib_finishes_at_once: bool,
    /// The jobs under way that write to standard output or error.
    printing: Vec<u32>,
}

impl Services {
    pub fn new(program: Rc<Program>, profile: Rc<Profile>, mode: Mode) -> Self {
        Self {
            mode,
            files: Files::new(program, profile.node.file_jobs, mode),
            crypto: Crypto::new(mode),
            zlib_finishes_at_once: profile.node.zlib_finishes_at_once,
            printing: Vec::new(),
        }
    }

    /// Makes a call on the main thread.
    pub fn call(&mut self, name: &str, args: Vec<Data>) -> Result<Data, String> {
        let task = self.task(None, name, args)?;
        Ok((task.work)().data)
    }

    /// Turns a call into work for the pool. It is under way until [`Services::delivered`].
    pub fn prepare(&mut self, job: u32, name: &str, args: Vec<Data>) -> Result<Task, String> {
        self.task(Some(job), name, args)
    }

    /// Notes that a job's callback is about to run.
    pub fn delivered(&mut self, job: u32) {
        self.files.delivered(job);
        self.printing.retain(|other| *other != job);
    }

    /// Refuses to print, or to exit, while a pool thread may be printing: the simulated world
    /// prints a job's text only when it calls back.
    pub fn check_output(&self) -> Result<(), String> {
        if self.printing.is_empty() || self.mode == Mode::Real {
            return Ok(());
        }
        Err("printing or exiting while fs.write to standard output is under way".to_owned())
    }

    /// The first path that the program changed in the simulated world.
    pub fn first_write(&self) -> Option<String> {
        self.files.first_write()
    }

    /// Reads a module's source as the program would see it.
    pub fn read_source(&self, path: &Path) -> Option<String> {
        self.files.read_source(path)
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.files.is_file(path)
    }

    fn task(&mut self, job: Option<u32>, name: &str, args: Vec<Data>) -> Result<Task, String> {
        match name.split_once('.') {
            Some(("fs", _)) => self.files.task(job, name, args),
            Some(("crypto", _)) => self.crypto.task(Arguments::new(name, args)),
            Some(("zlib", _)) => {
                let task = zlib::task(Arguments::new(name, args), self.mode, job.is_some())?;
                Ok(match job.is_some() && self.zlib_finishes_at_once {
                    true => Task::new(move || zlib::finished_at_once((task.work)())),
                    false => task,
                })
            }
            Some(("dns", _)) => Ok(dns::localhost()),
            Some(("output", _)) => {
                let length = Arguments::new(name, args).bytes()?.len();
                self.printing.extend(job);
                Ok(Task::new(move || Reply::one_job(Data::count(length))))
            }
            _ => Err(name.to_owned()),
        }
    }
}

fn check_size(bytes: u64) -> Result<(), String> {
    if bytes > MAX_BYTES as u64 {
        return Err(format!("more than {} MiB of data", MAX_BYTES >> 20));
    }
    Ok(())
}
