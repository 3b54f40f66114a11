//! What the text of a program says. This is the only place where JavaScript is parsed, besides
//! the engine's own compiler.

mod clock;
mod features;
mod imports;
mod parser;
mod types;
mod uses;

use std::path::Path;

pub(crate) use features::marked;
pub(crate) use imports::names_taken;
pub(crate) use parser::{Fault, is_module, is_typescript};
pub(crate) use uses::Uses;

/// The source as the engine must be given it, with every token on its own line still: no types,
/// no BOM, a shebang turned into a comment, and plain spaces between tokens.
pub(crate) fn for_engine(path: &Path, source: &str) -> Result<String, Fault> {
    let source = source.strip_prefix('\u{feff}').unwrap_or(source);
    let mut text = if is_typescript(path) {
        types::stripped(path, source)?
    } else {
        source.to_owned()
    };
    if text.starts_with("#!") {
        text.replace_range(..2, "//");
    }
    // QuickJS takes a no-break space for white space, except when it looks ahead, as for `=>`.
    let is_wide_space = |c: char| !c.is_ascii() && (c.is_whitespace() || c == '\u{feff}');
    if text.contains(is_wide_space) {
        let spaces = parser::parse(path, &text, |parsed| parsed.irregular_whitespaces.to_vec());
        let mut spaces = spaces.unwrap_or_default();
        spaces.sort_by_key(|span| std::cmp::Reverse(span.start));
        spaces.dedup();
        for span in spaces {
            let range = span.start as usize..span.end as usize;
            if !text[range.clone()].contains(['\u{2028}', '\u{2029}']) {
                text.replace_range(range, " ");
            }
        }
    }
    Ok(text)
}
