//! The variables that a child starts with.

use std::collections::BTreeMap;

/// The environment that the loop and every runtime see: ours, less what changes how Node starts.
pub fn environment() -> BTreeMap<String, String> {
    let mut variables: BTreeMap<_, _> = std::env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
        .collect();
    // The first more than doubles start-up; the second can load code that the loop never sees.
    variables.remove("NODE_EXTRA_CA_CERTS");
    variables.remove("NODE_OPTIONS");
    // io_uring takes file operations away from the pool.
    variables.insert("UV_USE_IO_URING".to_owned(), "0".to_owned());
    variables
}
