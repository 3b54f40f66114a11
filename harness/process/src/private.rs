//! Where to keep code that other processes are told to load. A process may keep its path after it
//! has been removed, so it must be in a folder in which nobody else could make it anew.

use std::path::{Path, PathBuf};

use crate::{Error, Result};

pub(super) fn folder_for_code(temporary: &Path) -> Result<PathBuf> {
    let named = |name| std::env::var_os(name).map(PathBuf::from);
    let cache = named("XDG_CACHE_HOME").or_else(|| Some(named("HOME")?.join(".cache")));
    let others = [named("XDG_RUNTIME_DIR"), cache].into_iter().flatten();
    choose(temporary, others)
}

fn choose(temporary: &Path, others: impl Iterator<Item = PathBuf>) -> Result<PathBuf> {
    let temporary = (temporary.canonicalize()).map_err(Error::io(format!(
        "make a temporary folder in {}",
        temporary.display()
    )))?;
    let others = others
        .filter(|folder| folder.is_absolute())
        .filter_map(|folder| {
            let _ = system::private_builder().create(&folder);
            folder.canonicalize().ok()
        });
    let mut candidates = std::iter::once(temporary.clone()).chain(others);
    match candidates.find(|folder| objection(folder).is_none() && system::is_ours_alone(folder)) {
        Some(folder) => Ok(folder),
        // With no home there is only the shared one, and all that knows the path is killed first.
        None => objection(&temporary).map_or(Ok(temporary.clone()), |objection| {
            Err(Error::message(format!(
                "a library cannot be loaded from {}, since {objection}; set TMPDIR to another folder",
                temporary.display()
            )))
        }),
    }
}

fn objection(folder: &Path) -> Option<&'static str> {
    let is_plain = |path: &str| !path.contains([' ', ':', '"', '\\']);
    if !folder.to_str().is_some_and(is_plain) {
        Some("LD_PRELOAD cannot name a path with a space, a colon or a quote")
    } else if system::forbids_code(folder) {
        Some("it is mounted noexec")
    } else {
        None
    }
}

pub(super) use system::private_builder;

#[cfg(unix)]
mod system {
    use std::ffi::CString;
    use std::fs::DirBuilder;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::{DirBuilderExt, MetadataExt};
    use std::path::Path;

    const OTHERS_WRITE: u32 = 0o022;
    const STICKY: u32 = 0o1000;

    pub fn private_builder() -> DirBuilder {
        let mut builder = DirBuilder::new();
        builder.mode(0o700);
        builder
    }

    /// Whether we can make an entry in it, and nobody else can, or can put another in its place.
    pub fn is_ours_alone(folder: &Path) -> bool {
        // SAFETY: `geteuid` touches no memory.
        let user = unsafe { libc::geteuid() };
        let is_safe = |path: &Path| {
            path.metadata().is_ok_and(|it| {
                let keeps_entries = path != folder && it.mode() & STICKY != 0;
                [0, user].contains(&it.uid()) && (it.mode() & OTHERS_WRITE == 0 || keeps_entries)
            })
        };
        // SAFETY: the path is a C string that outlives the call.
        let is_writable = |path: CString| unsafe { libc::access(path.as_ptr(), libc::W_OK) } == 0;
        folder.ancestors().all(is_safe) && c_path(folder).is_some_and(is_writable)
    }

    pub fn forbids_code(folder: &Path) -> bool {
        #[cfg(target_os = "linux")]
        if let Some(path) = c_path(folder) {
            // SAFETY: all zeros is a valid `statvfs`, and the call only fills it in.
            return unsafe {
                let mut status: libc::statvfs = std::mem::zeroed();
                libc::statvfs(path.as_ptr(), &mut status) == 0
                    && status.f_flag & libc::ST_NOEXEC != 0
            };
        }
        c_path(folder).is_none()
    }

    fn c_path(path: &Path) -> Option<CString> {
        CString::new(path.as_os_str().as_bytes()).ok()
    }
}

#[cfg(not(unix))]
mod system {
    pub fn private_builder() -> std::fs::DirBuilder {
        std::fs::DirBuilder::new()
    }

    pub fn is_ours_alone(_: &std::path::Path) -> bool {
        true
    }

    pub fn forbids_code(_: &std::path::Path) -> bool {
        false
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    fn new_root() -> (tempfile::TempDir, PathBuf) {
        let root = tempfile::Builder::new()
            .permissions(Permissions::from_mode(0o700))
            .tempdir()
            .unwrap();
        let path = root.path().canonicalize().unwrap();
        (root, path)
    }

    fn folder(root: &Path, name: &str, mode: u32) -> PathBuf {
        let path = root.join(name);
        fs::create_dir(&path).unwrap();
        fs::set_permissions(&path, Permissions::from_mode(mode)).unwrap();
        path
    }

    #[test]
    fn a_folder_that_others_can_write_is_the_last_resort() {
        let (_kept, root) = new_root();
        let (shared, own) = (folder(&root, "shared", 0o1777), folder(&root, "own", 0o755));
        let below_open = folder(&root, "open", 0o777).join("cache");
        let others = [below_open.clone(), own.clone()];
        assert_eq!(choose(&shared, others.into_iter()).unwrap(), own);
        assert_eq!(choose(&own, [shared.clone()].into_iter()).unwrap(), own);
        assert_eq!(choose(&shared, [below_open].into_iter()).unwrap(), shared);
    }

    #[test]
    fn a_path_that_cannot_be_preloaded_is_avoided_or_named() {
        let (_kept, root) = new_root();
        let (spaced, cache) = (folder(&root, "a b", 0o700), root.join("cache"));
        assert_eq!(choose(&spaced, [cache.clone()].into_iter()).unwrap(), cache);
        let refusal = choose(&spaced, std::iter::empty()).unwrap_err().to_string();
        assert!(refusal.contains("a space"), "{refusal}");
    }
}
