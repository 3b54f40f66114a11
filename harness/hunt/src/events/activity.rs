//! What `preload/sites` writes down. Each `id` is that of a call in the same thread, or 0 for none.

use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "what", rename_all = "snake_case")]
pub enum Activity {
    /// A call of the user's has begun to do something that can race.
    Call {
        id: u32,
        frames: Vec<Frame>,
        /// The call that its code was running for, such as an `import`.
        within: Option<u32>,
    },
    /// Something was done for it. `kind` is a type of Node's resources, or a word of ours.
    Request {
        id: u32,
        kind: String,
        detail: Option<String>,
    },
    /// The loop called back. If that brings input, it reads these calls' `writes`.
    Callback {
        id: u32,
        kind: String,
        #[serde(default)]
        writes: Vec<u32>,
    },
    /// The listener that this call added was called.
    Heard {
        id: u32,
    },
    /// Its event had come before, at this time and from these frames.
    Missed {
        id: u32,
        emitted: i64,
        frames: Vec<Frame>,
    },
    /// It started this child or worker.
    Starts {
        id: u32,
        process: Option<u32>,
        thread: Option<u32>,
    },
    /// An `await` or a `then` of the user's, with an id of its own.
    Wait {
        id: u64,
        frame: Frame,
    },
    Resume {
        id: u64,
    },
    /// An error was not caught.
    Throws,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub struct Frame {
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// What is called there.
    pub call: String,
}

impl Frame {
    pub fn is_on_line_of(&self, other: &Self) -> bool {
        (&self.file, self.line) == (&other.file, other.line)
    }
}
