//! Runs the parser, on a stack that is deep enough for it.

use std::path::Path;

use oxc_allocator::Allocator;
use oxc_parser::{ParseOptions, Parser, ParserReturn};
use oxc_span::SourceType;

/// The parser recurses with no limit of its own. Only the pages that it touches are real memory.
const STACK_BYTES: usize = 512 << 20;
const MAX_DEPTH: usize = 20_000;

/// Why a source cannot be taken, and the byte at which that shows.
#[derive(Debug)]
pub(crate) enum Fault {
    Syntax { message: String, offset: u32 },
    Unsupported { what: &'static str, offset: u32 },
}

pub(crate) fn is_typescript(path: &Path) -> bool {
    let extension = path.extension().and_then(|extension| extension.to_str());
    matches!(extension, Some("ts" | "mts" | "cts" | "tsx"))
}

/// Whether a file that declares no module type is an ES module, as Node decides it.
pub(crate) fn is_module(path: &Path, source: &str) -> bool {
    if !["import", "export", "await"]
        .iter()
        .any(|word| source.contains(word))
    {
        return false;
    }
    let as_module = parse_as(true, path, source, |parsed| {
        (
            parsed.module_record.has_module_syntax,
            parsed.errors.is_empty(),
        )
    });
    match as_module {
        Ok((true, _)) => true,
        // An `await` at the top is all that is left to tell them apart.
        Ok((false, true)) if source.contains("await") => {
            parse_as(false, path, source, |parsed| !parsed.errors.is_empty()).unwrap_or(false)
        }
        _ => false,
    }
}

/// Parses a source as a module, or failing that as a script, and hands `read` the result.
pub(super) fn parse<T>(
    path: &Path,
    source: &str,
    read: impl Fn(&ParserReturn<'_>) -> T,
) -> Result<T, Fault> {
    let checked = |parsed: &ParserReturn<'_>| match parsed.errors.first() {
        None => Ok(read(parsed)),
        Some(error) => {
            let label = error.labels.iter().flatten().next();
            Err(Fault::Syntax {
                message: error.message.to_string(),
                offset: label.map_or(0, |label| label.offset() as u32),
            })
        }
    };
    parse_as(true, path, source, checked)?
        .or_else(|fault| parse_as(false, path, source, checked)?.map_err(|_| fault))
}

fn parse_as<T>(
    is_module: bool,
    path: &Path,
    source: &str,
    read: impl FnOnce(&ParserReturn<'_>) -> T,
) -> Result<T, Fault> {
    if nests_too_deeply(source) {
        let what = "code that is nested this deeply";
        return Err(Fault::Unsupported { what, offset: 0 });
    }
    let kind = if is_module {
        SourceType::mjs()
    } else {
        SourceType::cjs()
    };
    let options = ParseOptions {
        allow_return_outside_function: true,
        ..ParseOptions::default()
    };
    Ok(stacker::grow(STACK_BYTES, || {
        let allocator = Allocator::default();
        let parser = Parser::new(
            &allocator,
            source,
            kind.with_typescript(is_typescript(path)),
        );
        read(&parser.with_options(options).parse())
    }))
}

/// A generous estimate: each open bracket is a level, and so is each sign since the last
/// comma or statement inside it.
fn nests_too_deeply(source: &str) -> bool {
    let (mut depth, mut floors) = (0, Vec::new());
    source.bytes().any(|byte| {
        match byte {
            b'(' | b'[' | b'{' => {
                depth += 1;
                floors.push(depth);
            }
            b')' | b']' | b'}' => depth = floors.pop().unwrap_or(0),
            b',' | b';' => depth = floors.last().copied().unwrap_or(0),
            _ => depth += usize::from(byte.is_ascii_punctuation()),
        }
        depth > MAX_DEPTH
    })
}
