//! The kinds of statement. A new kind needs a variant here, a row in `grow/table.rs` and an arm
//! in `print/statement.rs`; scoping and shrinking work from the answers that this file gives.

pub(crate) mod api;
pub(crate) mod promise;
pub(crate) mod socket;
pub(crate) mod web;

use self::api::{Event, Imported, Method, Resource};
use self::promise::Promise;
use self::socket::{Connection, SocketAction};
use self::web::{Web, WebAction};

/// Numbers a statement, and so its label and its variable.
pub(crate) type Id = usize;

/// What a statement does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Log,
    BusyWait {
        ms: u8,
    },
    Timeout {
        delay: Delay,
        unref: bool,
    },
    Interval {
        delay: Delay,
        runs: u8,
        unref: bool,
    },
    Immediate {
        unref: bool,
    },
    Tick,
    Microtask,
    Then(Promise),
    Finally(Promise),
    /// An async function, called at once.
    Async,
    /// Makes the function around it async.
    Await(Promise),
    /// A rejected promise, with no handler yet.
    Reject,
    Throw,
    Job(Job),
    /// A connection that fails. The callback is its `close` listener, or else its `error` listener.
    Connect {
        on_close: bool,
    },
    Connection(Connection),
    /// A channel with one message in it. The callback is its `message` listener.
    Channel {
        closer: Closer,
        logs_close: bool,
    },
    Emitter,
    EventTarget,
    AbortController,
    SignalTimeout(Delay),
    Write,
    On(ProcessEvent),
    Exit {
        code: u8,
    },
    SetExitCode {
        code: u8,
    },
    Web(Web),
    Make(Resource),
    Import(Imported),
    /// Acts on the handle that another statement makes.
    Use(Action, Id),
}

/// A timer's delay, as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Delay(pub &'static str);

impl Delay {
    pub const PLAINEST: Self = Self("1");

    pub fn needs(self) -> Option<&'static str> {
        self.0.contains('.').then_some("fractional-delay")
    }
}

/// A call that uses the thread pool, or looks as if it would.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Job {
    Fs(FsCall),
    Pbkdf2,
    RandomBytes,
    NoRandomBytes,
    Deflate,
    LookupName,
    LookupAddress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FsCall {
    Stat,
    Access,
    ReadDirectory,
    ReadFile,
    ReadMissingFile,
    ReadDirectoryAsFile,
    WriteFile,
}

/// What closes a channel, without which its listener would keep the loop alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Closer {
    Receiver,
    SenderAtOnce,
    SenderInImmediate,
    SenderInTimeout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProcessEvent {
    UncaughtException,
    UnhandledRejection,
    RejectionHandled,
    BeforeExit,
    Exit,
}

/// What can be done with a handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Clear,
    Ref,
    Unref,
    Refresh,
    Catch,
    Destroy,
    Post,
    Emit,
    /// `events.once()`.
    Once,
    RemoveListeners,
    Abort,
    /// A sleep of `timers/promises` that the controller's signal can end.
    Sleep(Delay),
    Socket(SocketAction),
    Web(WebAction),
    /// The callback is a listener for an event of a resource.
    Listen(Event),
    Call(Method),
}

impl Action {
    pub fn applies_to(self, op: &Op) -> bool {
        let is_timer = matches!(op, Op::Timeout { .. } | Op::Interval { .. });
        match self {
            Self::Web(action) => action.applies_to(op),
            Self::Socket(action) => action.applies_to(op),
            Self::Listen(event) => matches!(op, Op::Make(it) if it.events().contains(&event)),
            Self::Call(method) => matches!(op, Op::Make(it) if it.methods().contains(&method)),
            Self::Clear if matches!(op, Op::Web(Web::Frame | Web::Observer { .. })) => true,
            Self::Clear | Self::Ref | Self::Unref => is_timer || matches!(op, Op::Immediate { .. }),
            Self::Refresh => is_timer,
            Self::Catch => *op == Op::Reject,
            Self::Destroy => matches!(op, Op::Connect { .. }),
            Self::Post => matches!(op, Op::Channel { .. } | Op::Web(Web::Port(_))),
            Self::Emit => matches!(op, Op::Emitter | Op::EventTarget),
            Self::Once | Self::RemoveListeners => *op == Op::Emitter,
            Self::Abort | Self::Sleep(_) => *op == Op::AbortController,
        }
    }
}

impl Op {
    pub fn target(&self) -> Option<Id> {
        match self {
            Self::Use(_, target) => Some(*target),
            _ => None,
        }
    }

    pub fn event(&self) -> Option<Event> {
        match self {
            Self::Use(Action::Listen(event), _) => Some(event),
            _ => None,
        }
    }

    pub fn promise(&self) -> Option<&Promise> {
        match self {
            Self::Then(promise) | Self::Finally(promise) | Self::Await(promise) => Some(promise),
            _ => None,
        }
    }

    /// Whether it takes a callback, and so can have a body.
    pub fn has_callback(&self) -> bool {
        match self {
            Self::Log | Self::BusyWait { .. } | Self::Await(_) | Self::Reject => false,
            Self::Throw | Self::Exit { .. } | Self::SetExitCode { .. } => false,
            Self::Make(_) => false,
            Self::Use(Action::Listen(_), _) => true,
            Self::Web(web) => *web != Web::Post,
            Self::Use(Action::Web(action), _) => *action == WebAction::Listen,
            Self::Use(Action::Socket(action), _) => action.has_callback(),
            Self::Use(action, _) => {
                matches!(action, Action::Catch | Action::Once | Action::Sleep(_))
            }
            _ => true,
        }
    }

    /// Whether nothing after it in its block can run.
    pub fn ends_block(&self) -> bool {
        matches!(self, Self::Throw | Self::Exit { .. })
    }

    /// Whether other statements of the program can run before the one that follows it.
    pub fn yields(&self) -> bool {
        matches!(
            self,
            Self::Async
                | Self::Await(_)
                | Self::Job(Job::NoRandomBytes)
                | Self::Use(Action::Emit | Action::Abort | Action::Call(_), _)
        )
    }

    /// What a runtime must have for it, in the words of a profile.
    pub fn needs(&self) -> Vec<&'static str> {
        let needs: &[&str] = match self {
            Self::Log | Self::Reject | Self::Throw | Self::Then(_) | Self::Finally(_) => &[],
            Self::Timeout { unref: false, .. } | Self::Interval { unref: false, .. } => &[],
            Self::Timeout { .. } | Self::Interval { .. } | Self::Immediate { unref: true } => {
                &["node", "unref"]
            }
            Self::Immediate { .. } | Self::Tick | Self::Emitter | Self::Write => &["node"],
            Self::Exit { .. } | Self::SetExitCode { .. } => &["node"],
            Self::BusyWait { .. } => &["busy-wait"],
            Self::Microtask => &["queue-microtask"],
            Self::Async | Self::Await(_) => &["await"],
            Self::Job(Job::Fs(_)) => &["fs"],
            Self::Job(Job::Pbkdf2 | Job::RandomBytes | Job::NoRandomBytes) => &["crypto"],
            Self::Job(Job::Deflate) => &["zlib"],
            Self::Job(Job::LookupName | Job::LookupAddress) => &["dns"],
            Self::Connect { .. } => &["net", "unix"],
            Self::Connection(connection) if connection.is_tcp => &["sockets"],
            Self::Connection(_) => &["sockets", "unix"],
            Self::Channel { .. } => &["node", "message-channel"],
            Self::EventTarget => &["event-target"],
            Self::AbortController | Self::SignalTimeout(_) => &["abort-signal"],
            Self::On(ProcessEvent::UncaughtException) => &["process-events", "survive-throw"],
            Self::On(_) => &["process-events"],
            Self::Use(Action::Ref | Action::Unref, _) => &["node", "unref"],
            Self::Use(Action::Refresh, _) => &["refresh"],
            Self::Use(Action::Once, _) => &["await"],
            Self::Use(Action::Sleep(_), _) => &["timers-promises"],
            Self::Web(_) | Self::Use(Action::Web(_), _) => &["dom"],
            Self::Make(resource) => resource.needs(),
            Self::Import(_) => &["node", "import", "top-level-await"],
            Self::Use(..) => &[],
        };
        let mut needs = needs.to_vec();
        if let Self::Timeout { delay, .. } | Self::Interval { delay, .. } = self {
            needs.extend(delay.needs());
        }
        let parts = self.promise().into_iter().flat_map(Promise::parts);
        needs.extend(parts.flat_map(Promise::needs));
        needs
    }

    /// Plainer statements to try in its place. Every chain of them ends.
    pub fn simpler(&self) -> Vec<Self> {
        let delay = Delay::PLAINEST;
        let timeout = |delay, unref| Self::Timeout { delay, unref };
        let each = |promise: &Promise, wrap: fn(Promise) -> Self| {
            promise.simpler().into_iter().map(wrap).collect::<Vec<_>>()
        };
        let mut simpler = match self {
            Self::Timeout { delay: own, unref } => {
                vec![timeout(*own, false), timeout(delay, *unref)]
            }
            Self::Interval { delay, unref, .. } => vec![timeout(*delay, *unref)],
            Self::Immediate { .. } => vec![Self::Immediate { unref: false }],
            Self::Microtask => vec![Self::Then(Promise::Resolved)],
            Self::Then(promise) => [
                Vec::from_iter(promise.as_callback()),
                each(promise, Self::Then),
            ]
            .concat(),
            Self::Finally(promise) | Self::Await(promise) if *promise == Promise::Resolved => {
                vec![Self::Then(Promise::Resolved)]
            }
            Self::Finally(promise) => vec![Self::Then(promise.clone())],
            Self::Await(promise) => [
                vec![Self::Then(promise.clone())],
                each(promise, Self::Await),
            ]
            .concat(),
            Self::Job(_) => vec![Self::Job(Job::Fs(FsCall::Stat))],
            Self::Channel { closer, logs_close } => {
                let channel = |closer, logs_close| Self::Channel { closer, logs_close };
                vec![
                    channel(*closer, false),
                    channel(Closer::SenderAtOnce, *logs_close),
                ]
            }
            Self::SignalTimeout(delay) => vec![timeout(*delay, true)],
            Self::Use(Action::Sleep(delay), _) => vec![timeout(*delay, false)],
            Self::Write => vec![Self::Tick],
            Self::Connection(connection) => connection.simpler(),
            Self::Web(web) => web.simpler(),
            Self::Make(Resource::Writable { .. }) => {
                vec![Self::Make(Resource::Writable { is_slow: false })]
            }
            Self::Import(_) => vec![Self::Import(Imported::Plain)],
            _ => Vec::new(),
        };
        simpler.retain(|op| op != self);
        simpler
    }
}
