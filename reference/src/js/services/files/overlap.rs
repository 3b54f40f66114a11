//! Finds file operations that are under way together and could affect each other.
//!
//! The simulated world does a job's work when it is submitted. That is right only if its result
//! is the same whenever it runs.

use std::fmt;
use std::path::PathBuf;

use super::system::Descriptor;

/// Something that an operation depended on or changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Touch {
    Read(PathBuf),
    Listed(PathBuf),
    Changed(PathBuf),
    Used(Descriptor),
    /// Closed it, or moved its position.
    Moved(Descriptor),
}

impl Touch {
    fn disturbs(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Changed(changed), Self::Read(path) | Self::Changed(path)) => {
                path.starts_with(changed)
            }
            (Self::Changed(changed), Self::Listed(folder)) => {
                folder.starts_with(changed) || changed.parent() == Some(folder)
            }
            (Self::Moved(moved), Self::Used(file) | Self::Moved(file)) => moved == file,
            _ => false,
        }
    }

    fn is_change(&self) -> bool {
        matches!(self, Self::Changed(_) | Self::Moved(_))
    }
}

impl fmt::Display for Touch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Read(path) | Self::Listed(path) | Self::Changed(path) => path.display().fmt(f),
            Self::Used(_) | Self::Moved(_) => f.write_str("one file descriptor"),
        }
    }
}

/// What the jobs that have not yet called back have touched.
#[derive(Default)]
pub(super) struct UnderWay {
    reads: Vec<(u32, Touch)>,
    changes: Vec<(u32, Touch)>,
}

impl UnderWay {
    /// Checks an operation against the others; if it is a job, it joins them.
    pub fn admit(&mut self, job: Option<u32>, touches: Vec<Touch>) -> Result<(), String> {
        for touch in &touches {
            let reads = if touch.is_change() {
                &self.reads[..]
            } else {
                &[]
            };
            let mut others = self.changes.iter().chain(reads);
            if others.any(|(_, other)| touch.disturbs(other) || other.disturbs(touch)) {
                return Err(format!(
                    "overlapping operations on {touch}, one of which changes it"
                ));
            }
        }
        if let Some(job) = job {
            for touch in touches {
                match touch.is_change() {
                    true => self.changes.push((job, touch)),
                    false => self.reads.push((job, touch)),
                }
            }
        }
        Ok(())
    }

    pub fn finish(&mut self, job: u32) {
        self.reads.retain(|(owner, _)| *owner != job);
        self.changes.retain(|(owner, _)| *owner != job);
    }
}
