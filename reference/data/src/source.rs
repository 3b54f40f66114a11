//! Source files: how they are read, evaluated and pointed into.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// The largest source file that is read.
pub const MAX_SOURCE_BYTES: u64 = 8 << 20;

/// How a file is evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ModuleType {
    #[serde(rename = "commonjs")]
    CommonJs,
    #[serde(rename = "module")]
    EsModule,
    /// A browser's classic script.
    #[serde(rename = "script")]
    Script,
}

impl fmt::Display for ModuleType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CommonJs => "CommonJS",
            Self::EsModule => "ES module",
            Self::Script => "classic script",
        })
    }
}

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Site {
    pub file: String,
    pub line: u32,
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// Reads a regular file of at most [`MAX_SOURCE_BYTES`], or says why not.
pub fn read_source(path: &Path) -> Result<String, String> {
    let metadata = std::fs::metadata(path).map_err(|e| e.to_string())?;
    if !metadata.is_file() {
        return Err("it is not a regular file".to_owned());
    }
    if metadata.len() > MAX_SOURCE_BYTES {
        return Err(format!(
            "it is larger than the limit of {} MiB",
            MAX_SOURCE_BYTES >> 20
        ));
    }
    let bytes = std::fs::read(path).map_err(|e| e.to_string())?;
    // A BOM chooses the encoding, and a bad byte becomes U+FFFD, as it does in Node.
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
