//! A stopped system call, and what `/proc` tells of its arguments while the caller waits.

use std::ffi::CStr;
use std::fs;
use std::io::{Read, Seek, SeekFrom};
use std::path::PathBuf;

use crate::codes::MARK;

const LONGEST_PATH: usize = 4096;

#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub thread: u32,
    pub process: u32,
    /// In µs of the monotonic clock.
    pub time: i64,
    pub name: &'static str,
    pub arguments: [u64; 6],
}

/// What a descriptor stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// With " (deleted)" at its end if it has no name any more.
    File(PathBuf),
    Socket,
    Pipe,
    /// Such as an eventfd or an epoll instance.
    Anonymous,
    Closed,
}

impl Call {
    /// The first argument, for a call that takes a descriptor there.
    pub fn descriptor(&self) -> i32 {
        self.arguments[0] as i32
    }

    /// The library says something by asking for the priority of no known kind of thing.
    pub fn mark(&self) -> Option<(u8, u32)> {
        let [kind, mark, number, ..] = self.arguments;
        let is_mark = self.name == "getpriority" && kind == u64::from(MARK);
        is_mark.then_some((mark as u8, number as u32))
    }

    pub fn target(&self) -> Target {
        let Ok(link) = fs::read_link(self.link_of(self.descriptor())) else {
            return Target::Closed;
        };
        match link.to_string_lossy().split(':').next() {
            Some("socket") => Target::Socket,
            Some("pipe") => Target::Pipe,
            Some("anon_inode") => Target::Anonymous,
            _ => Target::File(link),
        }
    }

    /// A path that leads to what one of the caller's descriptors stands for.
    pub fn link_of(&self, descriptor: i32) -> PathBuf {
        format!("/proc/{}/fd/{descriptor}", self.thread).into()
    }

    /// Up to `most` bytes at which an argument points. `None` where that memory may not be read.
    pub fn bytes(&self, argument: usize, most: usize) -> Option<Vec<u8>> {
        let mut memory = fs::File::open(format!("/proc/{}/mem", self.thread)).ok()?;
        let start = SeekFrom::Start(self.arguments[argument]);
        let mut bytes = vec![0; most];
        let length = memory.seek(start).and_then(|_| memory.read(&mut bytes));
        bytes.truncate(length.ok()?);
        Some(bytes)
    }

    pub fn path(&self, argument: usize) -> Option<PathBuf> {
        let bytes = self.bytes(argument, LONGEST_PATH)?;
        let text = CStr::from_bytes_until_nul(&bytes).ok()?;
        Some(text.to_string_lossy().into_owned().into())
    }
}
