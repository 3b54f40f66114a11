//! The `TEXT` of `--output`: what a program printed somewhere else.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use loop_litmus_data::{Ending, Observation, Streams};
use loop_litmus_process::MAX_OUTPUT_BYTES;

use crate::error::{Error, Result};

/// What messages call it.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path, ending: Ending) -> Result<Observation> {
    let text = read_text(path).map_err(Error::io(format!("read the output in {}", name(path))))?;
    Ok(Observation::from_text(&text, ending, Streams::Either))
}

fn read_text(path: &Path) -> io::Result<String> {
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    let mut bytes = Vec::new();
    source.take(MAX_OUTPUT_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_OUTPUT_BYTES {
        let limit = MAX_OUTPUT_BYTES >> 20;
        let message = format!("it is larger than the limit of {limit} MiB");
        return Err(io::Error::other(message));
    }
    // A BOM chooses the encoding, as in a log from PowerShell, and a bad byte becomes U+FFFD.
    let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
    // A program may print a carriage return of its own, so one is never taken for a line's end.
    if !text.contains('\n') && text.trim_end().contains('\r') {
        return Err(io::Error::other(
            "it has carriage returns but no newline; end each line with LF or CRLF",
        ));
    }
    Ok(text)
}
