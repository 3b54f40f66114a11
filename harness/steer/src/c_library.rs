//! Which C library a Node on this system is linked against. Ours must be linked against the same.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// A program names its loader right behind its table of segments.
const HEAD_BYTES: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CLibrary {
    Glibc,
    Musl,
}

impl CLibrary {
    /// That of the `node` on PATH. If that is missing, static or a script, the shell's, or our own.
    pub fn of_node() -> Self {
        let folders = std::env::var_os("PATH").unwrap_or_default();
        let node = std::env::split_paths(&folders)
            .map(|folder| folder.join("node"))
            .find(|path| path.is_file());
        let mut programs = node.into_iter().chain([PathBuf::from("/bin/sh")]);
        let own = match cfg!(target_env = "musl") {
            true => Self::Musl,
            false => Self::Glibc,
        };
        programs
            .find_map(|path| Self::of_program(&path))
            .unwrap_or(own)
    }

    fn of_program(path: &Path) -> Option<Self> {
        let mut head = Vec::new();
        let file = File::open(path).ok()?;
        file.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
        Self::named_in(&head)
    }

    fn named_in(head: &[u8]) -> Option<Self> {
        let head = head.strip_prefix(b"\x7fELF")?;
        let names = |loader: &[u8]| head.windows(loader.len()).any(|part| part == loader);
        let loaders = [(Self::Musl, &b"/ld-musl-"[..]), (Self::Glibc, b"/ld-linux")];
        let found = loaders.into_iter().find(|(_, loader)| names(loader));
        found.map(|(library, _)| library)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Glibc => "glibc",
            Self::Musl => "musl",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_programs_loader_tells() {
        for (head, library) in [
            (
                &b"\x7fELF\0/lib/ld-musl-aarch64.so.1\0"[..],
                Some(CLibrary::Musl),
            ),
            (
                b"\x7fELF\0/lib64/ld-linux-x86-64.so.2\0",
                Some(CLibrary::Glibc),
            ),
            (b"\x7fELF\0", None),
            (b"#!/bin/sh\nexec /lib/ld-musl-x86_64.so.1 node", None),
        ] {
            assert_eq!(CLibrary::named_in(head), library);
        }
    }
}
