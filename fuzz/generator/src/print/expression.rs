//! The text of promises, and of the calls that use the thread pool.

use super::{Name, Printer};
use crate::op::promise::{Combinator, Promise, Sleep, Wrapper};
use crate::op::{Delay, FsCall, Job};

pub(super) const TIMERS: Name = Name::From("timers", "timers/promises");

impl Printer<'_> {
    /// `file` is a name that no other expression writes to; it is extended for each operand.
    pub(super) fn promise(&mut self, promise: &Promise, file: &str) -> String {
        if promise.needs() == Some("timers-promises") {
            self.names.insert(TIMERS);
        }
        match promise {
            Promise::Resolved => "Promise.resolve()".into(),
            Promise::Recovered => "Promise.reject().catch(() => {})".into(),
            Promise::Thenable => "Promise.resolve({ then: (resolve) => resolve() })".into(),
            Promise::Pending => "new Promise(() => {})".into(),
            Promise::GeneratorStep => "(async function* () { yield; })().next()".into(),
            Promise::ForAwait => "(async () => { for await (const _ of [1]); })()".into(),
            Promise::Timeout(Delay(ms)) => {
                format!("new Promise((resolve) => setTimeout(resolve, {ms}))")
            }
            Promise::Tick => "new Promise((resolve) => process.nextTick(resolve))".into(),
            Promise::Sleep(sleep, delay) => self.sleep(*sleep, *delay),
            Promise::Immediate => "timers.setImmediate()".into(),
            Promise::SchedulerYield => "timers.scheduler.yield()".into(),
            Promise::Fs(call) => {
                let (function, arguments) = self.fs_call(*call, file);
                let fails = matches!(call, FsCall::ReadMissingFile | FsCall::ReadDirectoryAsFile);
                let recovery = if fails { ".catch(() => {})" } else { "" };
                format!("fs.promises.{function}({arguments}){recovery}")
            }
            Promise::Wrapped(wrapper, inner) => wrap(*wrapper, &self.promise(inner, file)),
            Promise::Combined(combinator, operands) => {
                let function = match combinator {
                    Combinator::All => "all",
                    Combinator::Race => "race",
                    Combinator::Any => "any",
                    Combinator::AllSettled => "allSettled",
                };
                let operands: Vec<String> = (operands.iter().zip('a'..))
                    .map(|(operand, letter)| self.promise(operand, &format!("{file}{letter}")))
                    .collect();
                format!("Promise.{function}([{}])", operands.join(", "))
            }
        }
    }

    fn sleep(&mut self, sleep: Sleep, Delay(ms): Delay) -> String {
        match sleep {
            Sleep::Plain => format!("timers.setTimeout({ms})"),
            Sleep::Unref => format!("timers.setTimeout({ms}, null, {{ ref: false }})"),
            Sleep::Scheduler => format!("timers.scheduler.wait({ms})"),
            Sleep::Promisified => {
                self.names.insert(Name::Module("util"));
                format!("util.promisify(setTimeout)({ms})")
            }
        }
    }

    /// The function's name, and its arguments.
    fn fs_call(&mut self, call: FsCall, file: &str) -> (&'static str, String) {
        self.names.insert(Name::Module("fs"));
        let (function, arguments) = match call {
            FsCall::Stat => ("stat", "'.'"),
            FsCall::Access => ("access", "'.'"),
            FsCall::ReadDirectory => ("readdir", "'/'"),
            FsCall::ReadFile => {
                self.names.insert(Name::Filename);
                ("readFile", "__filename")
            }
            FsCall::ReadMissingFile => ("readFile", "'absent.txt'"),
            FsCall::ReadDirectoryAsFile => ("readFile", "'.'"),
            FsCall::WriteFile => return ("writeFile", format!("'{file}.txt', 'x'")),
        };
        (function, arguments.to_owned())
    }

    /// The word for its label, and the call up to its callback.
    pub(super) fn job(&mut self, job: Job, file: &str) -> (&'static str, String) {
        let (module, function, arguments) = match job {
            Job::Fs(call) => {
                let (function, arguments) = self.fs_call(call, file);
                return (function, format!("fs.{function}({arguments}, "));
            }
            Job::Pbkdf2 => ("crypto", "pbkdf2", "'secret', 'salt', 1, 8, 'sha256'"),
            Job::RandomBytes => ("crypto", "randomBytes", "8"),
            Job::NoRandomBytes => ("crypto", "randomBytes", "0"),
            Job::Deflate => ("zlib", "deflate", "'x'"),
            Job::LookupName => ("dns", "lookup", "'localhost'"),
            Job::LookupAddress => ("dns", "lookup", "'127.0.0.1'"),
        };
        self.names.insert(Name::Module(module));
        (function, format!("{module}.{function}({arguments}, "))
    }
}

fn wrap(wrapper: Wrapper, inner: &str) -> String {
    match wrapper {
        Wrapper::Then => format!("{inner}.then(() => {{}})"),
        Wrapper::ThenReturningPromise => format!("{inner}.then(() => Promise.resolve())"),
        Wrapper::Catch => format!("{inner}.catch(() => {{}})"),
        Wrapper::Finally => format!("{inner}.finally(() => {{}})"),
        Wrapper::ResolveWith => format!("new Promise((resolve) => resolve({inner}))"),
        Wrapper::AsyncReturn => format!("(async () => {inner})()"),
        Wrapper::AsyncAwait => format!("(async () => await {inner})()"),
    }
}
