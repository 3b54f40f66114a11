//! The sorts of thing that a call can do, and which of them can race with which.

/// What sort of thing a call does. A call that does several is of the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    /// It has only made a promise.
    #[default]
    Unknown,
    Digits,
    LocalTime,
    Calendar,
    /// A reading of `hrtime` or `performance.now`.
    Clock,
    Date,
    Timer,
    Draw,
    Listener,
    Other,
    /// A server's `listen`.
    Serve,
    Port,
    /// It may read a file or change it.
    File,
    FileRead,
    FileChange,
    /// A write to a connection that a server accepted.
    Reply,
    /// A write to any other.
    Query,
    /// It connected, and nothing listened there.
    Refused,
    Close,
    Message,
    /// The start of a child or a worker.
    Start,
}

impl Family {
    pub fn of(kind: &str) -> Self {
        match kind {
            "digits" => Self::Digits,
            "local_time" => Self::LocalTime,
            "calendar" => Self::Calendar,
            "clock" => Self::Clock,
            "date" => Self::Date,
            "Timeout" | "Immediate" => Self::Timer,
            "draw" => Self::Draw,
            "listener" => Self::Listener,
            "MESSAGEPORT" => Self::Port,
            "file" => Self::File,
            "file_read" => Self::FileRead,
            "file_change" => Self::FileChange,
            "reply" => Self::Reply,
            "query" => Self::Query,
            "refused" => Self::Refused,
            "TCPSERVERWRAP" | "PIPESERVERWRAP" => Self::Serve,
            "close" => Self::Close,
            "message" => Self::Message,
            "PROCESSWRAP" | "WORKER" => Self::Start,
            _ if kind.starts_with("FS") || kind.starts_with("FILEHANDLE") => Self::File,
            _ => Self::Other,
        }
    }

    /// Whether it only computes, and so neither waits nor makes anything wait.
    pub fn is_instant(self) -> bool {
        self <= Self::Date || self == Self::Draw
    }

    pub fn is_of_files(self) -> bool {
        (Self::File..=Self::FileChange).contains(&self)
    }

    /// Whether it matters if a call of this family goes ahead of a late one.
    pub fn disturbs(self, late: Self) -> bool {
        match self {
            Self::FileRead => matches!(late, Self::File | Self::FileChange),
            Self::File | Self::FileChange => late.is_of_files(),
            Self::Query | Self::Reply => late == self,
            Self::Message => matches!(late, Self::Port | Self::Message),
            Self::Close => matches!(late, Self::Query | Self::Reply | Self::Start),
            _ => false,
        }
    }
}
