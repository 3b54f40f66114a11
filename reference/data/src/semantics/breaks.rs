//! Deliberate faults. No real runtime has a profile with one: they make the wrong loops that
//! diagnosis names and that the tests must catch.

use serde::Serialize;

/// What a loop does in place of keeping a rule. The table of rules says which rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Break {
    // The drain
    MicrotasksBeforeTicks,
    MicrotasksBetweenTicks,
    TicksBetweenMicrotasks,
    DrainRunsOnce,
    QueueMicrotaskIsLate,
    FinallyIsQuick,
    EmitIsDeferred,
    EmitSkipsRemovedListener,
    WriteCallbackAtOnce,
    // Timers
    DelayIsIgnored,
    LeastDelayIsZero,
    DelayIsRoundedUp,
    NewestTimerFirst,
    AnyDueListFirst,
    ListIsLeftAfterOneTimer,
    ClockIsReadBetweenTimers,
    ClearMissesDueTimer,
    IntervalRearmsFirst,
    RefreshKeepsPlace,
    RefreshSkipsSpentTimer,
    RefreshPostponesChosenTimer,
    UnrefTimerKeepsLoopAlive,
    UnrefTimerIsDropped,
    TimerPromiseAddsHop,
    // Immediates
    NewestImmediateFirst,
    NestedImmediateRunsAtOnce,
    ClearMissesRunningBatch,
    UnrefImmediateKeepsLoopAlive,
    ThrowEndsCheck,
    // Phases
    NoOpeningTimers,
    DeadLoopRuns,
    TimersBeforeCheck,
    PendingOnlyAfterPoll,
    CloseBeforeCheck,
    OldestCloseFirst,
    // The pool
    NoDrainAfterJob,
    PollTakesNewJobs,
    UnlimitedThreads,
    ChainIsOneJob,
    NoSlowLane,
    // Ports
    PortsInPostingOrder,
    PortsAfterCheck,
    NoDrainAfterMessage,
    PortLeavesLateMessages,
    // Sockets
    NoDrainAfterSocket,
    ReadsUntilEmpty,
    WriteWaitsForLoop,
    ShutdownIsImmediate,
    SocketCloseIsTick,
    ListeningIsTimer,
    ListenSkipsLookup,
    ServerCloseIsTimer,
    // Windows alone
    CloseSkipsRequests,
    CloseTakesListOnce,
    EveryRequestIsPolled,
    // Errors, modules and the end of life
    UncaughtExceptionIsSurvived,
    DrainAfterThrow,
    RejectionsBeforeMicrotasks,
    RejectionsAtEndOfPhase,
    NewestRejectionFirst,
    LateHandlerIsSilent,
    BeforeExitCannotRevive,
    ExitDropsMicrotasks,
    ExitRunsTicks,
    ExplicitExitWaitsForTicks,
    ModuleBodyIsScript,
    UnsettledAwaitPasses,
    // The browser alone
    NoCheckpointAfterTask,
    CheckpointLeavesNewMicrotasks,
    NoCheckpointBetweenListeners,
    CheckpointInDispatch,
    AnyDueTimerFirst,
    NoNestingClamp,
    MessageIsMicrotask,
    NewestMessageFirst,
    PortStartsItself,
    ObserverIsTask,
    ObserverCallForEachRecord,
    ObserverQueuedAtLast,
    TasksWithinFrame,
    NewestFrameCallbackFirst,
    NoCheckpointWithinFrame,
    CancelMissesRunningFrame,
    HandledRejectionIsReported,
    RejectionHandledAtOnce,
}

impl Break {
    /// Those that the APIs' JavaScript carries out. It reads them as `host.broken`.
    const IN_JAVASCRIPT: &[Self] = &[
        Self::QueueMicrotaskIsLate,
        Self::FinallyIsQuick,
        Self::EmitIsDeferred,
        Self::EmitSkipsRemovedListener,
        Self::WriteCallbackAtOnce,
        Self::DelayIsIgnored,
        Self::LeastDelayIsZero,
        Self::DelayIsRoundedUp,
        Self::ClearMissesDueTimer,
        Self::RefreshSkipsSpentTimer,
        Self::TimerPromiseAddsHop,
        Self::ClearMissesRunningBatch,
        Self::WriteWaitsForLoop,
        Self::ShutdownIsImmediate,
        Self::SocketCloseIsTick,
        Self::ListeningIsTimer,
        Self::ListenSkipsLookup,
        Self::ServerCloseIsTimer,
        Self::UncaughtExceptionIsSurvived,
        Self::NewestRejectionFirst,
        Self::LateHandlerIsSilent,
        Self::ExitRunsTicks,
        Self::ExplicitExitWaitsForTicks,
        Self::UnsettledAwaitPasses,
        Self::CheckpointInDispatch,
        Self::MessageIsMicrotask,
        Self::PortStartsItself,
        Self::ObserverIsTask,
        Self::ObserverCallForEachRecord,
        Self::ObserverQueuedAtLast,
        Self::CancelMissesRunningFrame,
        Self::HandledRejectionIsReported,
        Self::RejectionHandledAtOnce,
    ];
}

/// A set of breaks, which is empty for every real runtime.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Breaks(u128);

impl Breaks {
    pub fn has(self, fault: Break) -> bool {
        self.0 & 1 << fault as u32 != 0
    }

    pub fn add(&mut self, fault: Break) {
        self.0 |= 1 << fault as u32;
    }

    pub fn in_javascript(self) -> impl Iterator<Item = Break> {
        let all = Break::IN_JAVASCRIPT.iter().copied();
        all.filter(move |fault| self.has(*fault))
    }
}
