//! What a descriptor can be ready for.

/// What a poll is asked about a descriptor, or what it reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Events {
    pub readable: bool,
    pub writable: bool,
    /// Both directions are shut, or the connection failed. Reported whether asked for or not.
    pub hung_up: bool,
}

impl Events {
    pub const READABLE: Self = Self {
        readable: true,
        writable: false,
        hung_up: false,
    };

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            readable: self.readable || other.readable,
            writable: self.writable || other.writable,
            hung_up: self.hung_up || other.hung_up,
        }
    }

    /// Those that a watcher with this interest is told of. One with no interest hears nothing.
    pub fn within(self, interest: Self) -> Self {
        Self {
            readable: interest.readable && (self.readable || self.hung_up),
            writable: interest.writable && (self.writable || self.hung_up),
            hung_up: self.hung_up && !interest.is_empty(),
        }
    }
}
