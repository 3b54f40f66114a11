//! Every reason for which a disagreement between a runtime and the loop is let pass.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Each rests on something that the run did. A fuzzing run counts them, and fails on too many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Excuse {
    // The program read something that differs from run to run.
    Clock,
    Chance,
    VaryingValue,
    /// It asked which runtime it is on, and printed a line that the loop never does.
    RuntimeTest,

    // The loop's engine or APIs may differ from the real ones in what it did.
    /// It touched a feature that no test compares with a real runtime.
    Unexamined,
    AsyncIteration,
    AwaitOnNode10,
    NewerMember,
    MissingFunction,
    MissingModule,
    Formatting,
    ResultAmongLeftovers,
    TimerFields,
    CommonJsImport,
    /// It sent more through a socket than every system is sure to take at once.
    SocketBuffer,
    /// It reset a connection in which a small write may still have been waiting to leave.
    HeldWrite,
    /// On Windows, it wrote or connected to a socket that had been destroyed.
    CutConnection,
    /// On Windows, it did not find a file. That error has another number, and the whole path.
    WindowsFileError,
    FixedPort,
    /// Sockets were not checked on macOS, and elsewhere only on the releases that have lists of orders.
    UncheckedSockets,

    // The run says too little.
    /// A saved output is long enough to have filled a pipe, which makes Node's writes wait.
    FullPipe,
    /// A warm process gave no output or no verdict, so a new one was asked.
    ColdRerun,
    /// Only a delayed task of V8's explains it, which a warm process is old enough to have.
    OldProcess,
    HungNode,
    /// It crashed where it was due to exit, as an old Node can while a crypto job runs.
    CrashUnderCrypto,
    /// It passed a bound on time, and reruns did not.
    StalledOnce,

    // Steering could not bring an order about.
    NeedsLuck,
    SeveralLookups,
    UnpromisedOrder,
    OffSchedule,
    /// A warm process missed a schedule that has unref'd work, so a new one was asked.
    WarmUnrefMiss,
}

impl Excuse {
    /// The most programs in a thousand that it may excuse in a fuzzing run that passes.
    pub fn most_per_thousand(self) -> u64 {
        match self {
            // These doubt only the steering, or lead to a verdict from a new process.
            Self::NeedsLuck | Self::SeveralLookups | Self::UnpromisedOrder | Self::ColdRerun => 50,
            _ => 10,
        }
    }
}

impl fmt::Display for Excuse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
