//! A stopped system call, and what `/proc` tells of its arguments while the caller waits.

use std::fs;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub thread: u32,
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

    /// The process that the calling thread belongs to.
    pub fn process(&self) -> Option<u32> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.thread)).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("Tgid:"))?;
        line.trim().parse().ok()
    }

    /// The path that an argument points to. `None` where the caller's memory may not be read.
    #[cfg(target_os = "linux")]
    pub fn path(&self, argument: usize) -> Option<PathBuf> {
        use std::os::unix::ffi::OsStrExt;
        use std::os::unix::fs::FileExt;

        let memory = fs::File::open(format!("/proc/{}/mem", self.thread)).ok()?;
        let mut bytes = [0; libc::PATH_MAX as usize];
        let length = memory.read_at(&mut bytes, self.arguments[argument]).ok()?;
        let text = std::ffi::CStr::from_bytes_until_nul(&bytes[..length]).ok()?;
        Some(std::ffi::OsStr::from_bytes(text.to_bytes()).into())
    }

    #[cfg(not(target_os = "linux"))]
    pub fn path(&self, _argument: usize) -> Option<PathBuf> {
        None
    }
}
