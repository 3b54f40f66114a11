//! Reads a case's front matter.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use loop_litmus_data::{FEATURES, Rule};
use regex::Regex;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::witnessed::{List, Witnessed, numbers};
use crate::{Argument, Case, DEFAULT_STALL_MS, Expected};

/// The newest version of the front matter that is understood.
pub const FORMAT_VERSION: u32 = 3;

pub(crate) const OPENER: &str = "/* litmus";
pub(crate) const CLOSER: &str = "*/";

/// Why a file is not a case.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct CaseError {
    pub path: PathBuf,
    pub line: Option<u32>,
    pub message: String,
}

impl fmt::Display for CaseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", self.message)
    }
}

/// Read alone first, since a newer version may have fields that this one would refuse.
#[derive(Deserialize)]
struct Versioned {
    version: Spanned<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FrontMatter {
    version: u32,
    title: String,
    #[serde(default)]
    rules: Vec<Spanned<String>>,
    source: Option<String>,
    #[serde(default)]
    needs: Vec<Spanned<String>>,
    #[serde(default)]
    env: BTreeMap<String, String>,
    stall_ms: Option<u64>,
    live_stall_ms: Option<u64>,
    note: Option<String>,
    #[serde(default)]
    order: Vec<Spanned<OrderTable>>,
    engine: Option<Spanned<Engine>>,
    no_other_order: Option<Spanned<String>>,
    #[serde(default)]
    witnessed: Vec<Spanned<ListTable>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Engine {
    Node,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ListTable {
    node: Vec<Spanned<String>>,
    complete: bool,
    orders: Vec<OutputTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OutputTable {
    lines: Vec<String>,
    #[serde(default)]
    exit_code: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OrderTable {
    #[serde(default)]
    on: Vec<Spanned<String>>,
    lines: Vec<String>,
    #[serde(default)]
    exit_code: i32,
    #[serde(default)]
    seen: Vec<String>,
    argued: Option<ArgumentTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ArgumentTable {
    rule: Spanned<String>,
    why: String,
}

/// A fault in a file, at a byte offset.
pub(crate) struct Fault {
    offset: usize,
    message: String,
}

impl Fault {
    fn new(offset: usize, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { offset, message }
    }
}

/// Where the front matter is in a file.
pub(crate) struct Comment {
    /// From the opener to the end of the closer.
    pub whole: Range<usize>,
    pub toml: Range<usize>,
}

impl Case {
    /// Parses a file. `relative` is its path inside the folder of cases, and gives the name.
    pub fn parse(relative: &Path, source: &str) -> Result<Self, CaseError> {
        let mut case = Self::new(relative, source.to_owned());
        read_front_matter(source, &mut case).map_err(|fault| CaseError {
            path: relative.to_owned(),
            line: Some(line_at(source, fault.offset)),
            message: fault.message,
        })?;
        Ok(case)
    }
}

fn read_front_matter(source: &str, case: &mut Case) -> Result<(), Fault> {
    let Some(comment) = find_comment(source)? else {
        return near_miss(source).map_or(Ok(()), Err);
    };
    case.line = line_at(source, comment.whole.start);
    read_toml(&source[comment.toml.clone()], case).map_err(|fault| Fault {
        offset: comment.toml.start + fault.offset,
        ..fault
    })
}

/// A comment that was meant as front matter. Taken for any other, it would let a case pass unchecked.
fn near_miss(source: &str) -> Option<Fault> {
    const PATTERN: &str = r#"(?imsRx) ^ [\x20\t\u{feff}]* (?<opener>
        # The word alone on its line, or before a key.
        /[*/] [\s*/!@]* (loop-)? litmus [\x20\t:*]* ( $ | \w+ \s* = )
        # Whatever opens it, a comment with a table of orders, or with both required keys.
        | /\* ([^*] | \*[^/])*? ^ [\x20\t*]* (
            \[\[order\]\] | version \s* = \s* \d+ [\s*]+ title \s* = \s* ["']
        ))"#;
    static NEAR_MISS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(PATTERN).expect("the pattern is valid"));
    let start = NEAR_MISS.captures(source)?.name("opener")?.start();
    let opener = source[start..].split(['\r', '\n']).next()?.trim_end();
    let message = if opener == OPENER {
        format!("`{OPENER}` must be a line of its own, and lines must end in LF or CRLF, not CR")
    } else {
        format!("front matter opens with the line `{OPENER}`, not with `{opener:.60}`")
    };
    Some(Fault::new(start, message))
}

/// The offset after a BOM and a shebang line, which must stay first in a file.
pub(crate) fn preamble_end(source: &str) -> usize {
    let text = source.strip_prefix('\u{feff}').unwrap_or(source);
    let mut lines = text.split_inclusive('\n');
    let shebang = lines.next().filter(|line| line.starts_with("#!"));
    source.len() - text.len() + shebang.map_or(0, str::len)
}

pub(crate) fn find_comment(source: &str) -> Result<Option<Comment>, Fault> {
    let preamble = preamble_end(source);
    let mut start = preamble;
    for line in source[preamble..].split_inclusive('\n') {
        if line.trim() == OPENER {
            if !source[preamble..start].trim().is_empty() {
                return Err(Fault::new(start, "the front matter must come first"));
            }
            return comment_at(source, start, start + line.trim_end().len()).map(Some);
        }
        start += line.len();
    }
    Ok(None)
}

fn comment_at(source: &str, start: usize, toml_start: usize) -> Result<Comment, Fault> {
    let length = source[toml_start..]
        .find(CLOSER)
        .ok_or_else(|| Fault::new(start, "the front matter has no closing `*/`"))?;
    let toml = toml_start..toml_start + length;
    Ok(Comment {
        whole: start..toml.end + CLOSER.len(),
        toml,
    })
}

fn read_toml(text: &str, case: &mut Case) -> Result<(), Fault> {
    check_version(&deserialize::<Versioned>(text)?.version)?;
    let matter: FrontMatter = deserialize(text)?;
    case.witnessed = witnessed(&matter)?;
    case.lists_windows = matter.version >= 3;
    case.title = matter.title;
    case.rules = matter.rules.iter().map(rule).collect::<Result<_, _>>()?;
    case.origin = matter.source;
    case.needs = matter.needs.iter().map(feature).collect::<Result<_, _>>()?;
    case.env = matter.env;
    case.stall_ms = matter.stall_ms.unwrap_or(DEFAULT_STALL_MS);
    case.live_stall_ms = matter.live_stall_ms;
    case.note = matter.note;
    let orders = (matter.order.into_iter()).map(|order| expected(order, matter.version));
    case.expected = orders.collect::<Result<_, _>>()?;
    Ok(())
}

fn deserialize<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    toml::from_str(text).map_err(|e| Fault::new(e.span().map_or(0, |at| at.start), e.message()))
}

fn check_version(version: &Spanned<u32>) -> Result<(), Fault> {
    let message = match *version.get_ref() {
        1..=FORMAT_VERSION => return Ok(()),
        0 => "there is no version 0 of the front matter".to_owned(),
        newer => format!(
            "this case has version {newer}, and the newest that is understood is \
             {FORMAT_VERSION}; update loop-litmus"
        ),
    };
    Err(Fault::new(version.span().start, message))
}

fn rule(name: &Spanned<String>) -> Result<&'static Rule, Fault> {
    Rule::named(name.get_ref()).ok_or_else(|| {
        let message = format!("there is no rule `{name}`; `loop-litmus rules` lists them");
        Fault::new(name.span().start, message)
    })
}

fn feature(name: &Spanned<String>) -> Result<&'static str, Fault> {
    let known = || FEATURES.iter().map(|(feature, _)| *feature);
    known().find(|it| it == name.get_ref()).ok_or_else(|| {
        let known = known().collect::<Vec<_>>().join(", ");
        let message = format!("there is no feature `{name}`; the features are {known}");
        Fault::new(name.span().start, message)
    })
}

fn expected(order: Spanned<OrderTable>, version: u32) -> Result<Expected, Fault> {
    let start = order.span().start;
    let order = order.into_inner();
    if order.seen.is_empty() && order.argued.is_none() {
        return Err(Fault::new(start, "this order needs `seen` or `argued`"));
    }
    let selectors = order.on.iter().map(|on| {
        let message = match on.get_ref().parse::<crate::Selector>() {
            Ok(selector) if version >= 3 || !selector.names_a_system() => return Ok(selector),
            Ok(_) => format!("`{on}` needs `version = 3`"),
            Err(error) => error.to_string(),
        };
        Err(Fault::new(on.span().start, message))
    });
    let argument = order.argued.map(|argued| {
        rule(&argued.rule).map(|rule| Argument {
            rule: rule.name,
            why: argued.why,
        })
    });
    Ok(Expected {
        on: selectors.collect::<Result<_, _>>()?,
        lines: order.lines,
        exit_code: order.exit_code,
        seen: order.seen,
        argued: argument.transpose()?,
    })
}

fn witnessed(matter: &FrontMatter) -> Result<Option<Witnessed>, Fault> {
    let Some(engine) = &matter.engine else {
        let lists = matter.witnessed.iter().map(Spanned::span);
        let stray = matter
            .no_other_order
            .iter()
            .map(Spanned::span)
            .chain(lists)
            .next();
        let fault =
            |span: Range<usize>| Err(Fault::new(span.start, "this needs `engine = \"node\"`"));
        return stray.map_or(Ok(None), fault);
    };
    if matter.version < 2 {
        return Err(Fault::new(
            engine.span().start,
            "`engine` needs `version = 2`",
        ));
    }
    if let Some(order) = matter.order.first() {
        let message = "a case of the Node engine has `[[witnessed]]` in place of `[[order]]`";
        return Err(Fault::new(order.span().start, message));
    }
    let mut stored = Witnessed {
        no_other_order: (matter.no_other_order.as_ref()).map(|why| why.get_ref().clone()),
        lists: Vec::new(),
    };
    for list in &matter.witnessed {
        let list = witnessed_list(list, &stored)?;
        stored.lists.push(list);
    }
    Ok(Some(stored))
}

fn witnessed_list(table: &Spanned<ListTable>, earlier: &Witnessed) -> Result<List, Fault> {
    let ListTable {
        node,
        complete,
        orders,
    } = table.get_ref();
    if node.is_empty() || orders.is_empty() {
        let message = "this list needs a release in `node`, and an order in `orders`";
        return Err(Fault::new(table.span().start, message));
    }
    let release = |release: &Spanned<String>| {
        let message = match numbers(release.get_ref()) {
            None => format!("`{release}` is not a release of Node, such as `24.16.0`"),
            Some(_) if earlier.of_release(release.get_ref()).is_some() => {
                format!("Node {release} has a list already")
            }
            Some(_) => return Ok(release.get_ref().clone()),
        };
        Err(Fault::new(release.span().start, message))
    };
    Ok(List {
        releases: node.iter().map(release).collect::<Result<_, _>>()?,
        complete: *complete,
        orders: (orders.iter().map(|o| (o.lines.clone(), o.exit_code))).collect(),
    })
}

fn line_at(source: &str, offset: usize) -> u32 {
    let breaks = source.bytes().take(offset).filter(|&byte| byte == b'\n');
    u32::try_from(breaks.count() + 1).unwrap_or(u32::MAX)
}
