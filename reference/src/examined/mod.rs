//! The features on which the loop may convict: those that a test compares with a real runtime.
//!
//! The lists are the text files beside this one, and `tests/examined` keeps any feature off them
//! that no such test touches. `syntax/features` says how features are named; those that no source
//! shows, such as an unusual use of a member, are named by `host.uses` in the APIs.

use std::sync::LazyLock;

use loop_litmus_data::{Excuse, Platform, Profile};
use rustc_hash::FxHashMap;

const LANGUAGE: &str = include_str!("language.txt");

static ON_NODE: LazyLock<List> = LazyLock::new(|| List::of(include_str!("node.txt")));
static IN_A_BROWSER: LazyLock<List> = LazyLock::new(|| List::of(include_str!("browser.txt")));

/// How far the loop can be trusted with a run that touches a feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Examined,
    /// It was examined only on Nodes that are newer than the profile's.
    Newer,
    Unexamined,
}

/// Each feature, with the oldest major version of Node that it holds for.
struct List(FxHashMap<&'static str, u32>);

impl List {
    /// A line is features parted by commas, and then perhaps `| since MAJOR`.
    fn of(platform: &'static str) -> Self {
        let lines = LANGUAGE.lines().chain(platform.lines());
        let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
        let entries = lines.flat_map(|line| {
            let (features, since) = line.split_once(" | since ").unwrap_or((line, "0"));
            let since = since.parse().unwrap_or(u32::MAX);
            features.split(", ").map(move |feature| (feature, since))
        });
        Self(entries.collect())
    }

    fn on(platform: Platform) -> &'static Self {
        match platform {
            Platform::Node => &ON_NODE,
            Platform::Browser => &IN_A_BROWSER,
        }
    }
}

/// Every feature on which the loop convicts alone.
pub fn examined_features(platform: Platform) -> impl Iterator<Item = &'static str> {
    List::on(platform).0.keys().copied()
}

/// Whether a feature is the language's own, or queues nothing but the callback that it is given.
pub fn is_plain_feature(feature: &str) -> bool {
    const STARTS: &str = "setTimeout,setInterval,setImmediate,clear,queueMicrotask,process.nextTick,\
                          requestAnimationFrame,console.,fs.,require,import declaration,__";
    static OF_THE_LANGUAGE: LazyLock<List> = LazyLock::new(|| List::of(""));
    let is_listed = STARTS.split(',').any(|start| feature.starts_with(start));
    OF_THE_LANGUAGE.0.contains_key(feature)
        || feature.ends_with(" specifier")
        || is_listed && !feature.starts_with("fs.promises")
}

impl Standing {
    pub fn of(feature: &str, profile: &Profile) -> Self {
        let List(list) = List::on(profile.platform);
        // To set a member that no built-in is known by makes it the program's own.
        let set_member = feature.strip_suffix(" =").filter(|it| it.starts_with('.'));
        match list.get(feature) {
            Some(since) if profile.node_major().is_some_and(|it| it < *since) => Self::Newer,
            Some(_) => Self::Examined,
            None if set_member.is_some_and(|member| !list.contains_key(member)) => Self::Examined,
            None => Self::Unexamined,
        }
    }

    /// The kind of doubt that the feature raises, if any, and that doubt in words.
    pub fn doubt(self, feature: &str) -> Option<(Excuse, String)> {
        let (excuse, remark) = match self {
            Self::Examined => return None,
            Self::Newer if feature == "await" => {
                (Excuse::AwaitOnNode10, "takes three microtasks on Node 10")
            }
            Self::Newer => (Excuse::NewerMember, "this version of Node may lack"),
            Self::Unexamined => (Excuse::Unexamined, "no test compares with a real runtime"),
        };
        Some((excuse, format!("{feature}, which {remark}")))
    }
}
