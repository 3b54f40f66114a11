//! The user's wishes about engines, and the Nodes that they name.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use loop_litmus_data::Profile;

use super::{Place, SteeredNode};
use crate::error::{Error, Result};
use crate::runtime::threads::lock;
use crate::runtime::{Kind, Runtime};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum EngineChoice {
    /// An event loop in Rust: fast, names rules, and runs nothing
    #[default]
    Model,
    /// Real Node under steering: any program, which it runs for real many times
    Node,
    /// The model, or Node where the model says "unsupported"
    Auto,
}

type Opened = Result<Arc<SteeredNode>, String>;

#[derive(Clone, Debug)]
pub struct Engines {
    pub choice: EngineChoice,
    /// `--node`.
    pub node_path: Option<String>,
    pub place: Place,
    /// Each Node is looked for once, when it is first needed.
    opened: Arc<Mutex<HashMap<String, Opened>>>,
}

impl Default for Engines {
    fn default() -> Self {
        Self::new(EngineChoice::Model, None, Place::AsGiven { jobs: 1 })
    }
}

impl Engines {
    pub fn new(choice: EngineChoice, node_path: Option<String>, place: Place) -> Self {
        Self {
            choice,
            node_path,
            place,
            opened: Arc::default(),
        }
    }

    /// The Node engine, on the runtime's own binary.
    pub fn steering(runtime: &Runtime, place: Place) -> Self {
        let path = match &runtime.kind {
            Kind::External(external) => external.executable.display().to_string(),
            _ => runtime.name.clone(),
        };
        Self::new(EngineChoice::Node, Some(path), place)
    }

    /// Unless the user named a Node, a runtime that is Node is its own measure.
    pub fn for_runtime(&self, runtime: &Runtime) -> Self {
        let own = match &runtime.kind {
            Kind::External(node) if runtime.identity.is_node_itself => node.executable.to_str(),
            _ => None,
        };
        Self {
            node_path: self.node_path.clone().or(own.map(str::to_owned)),
            ..self.clone()
        }
    }

    pub fn node(&self) -> Result<Arc<SteeredNode>> {
        self.open(self.node_path.as_deref().unwrap_or("node"))
    }

    /// That Node if it has the profile, or else `node24` for `node@24`.
    pub fn node_of(&self, profile: &Profile) -> Option<Arc<SteeredNode>> {
        let numbered = format!("node{}", profile.node_major()?);
        let fitting =
            |node: Result<Arc<SteeredNode>>| node.ok().filter(|it| it.profile == *profile);
        fitting(self.node()).or_else(|| fitting(self.open(&numbered)))
    }

    fn open(&self, name: &str) -> Result<Arc<SteeredNode>> {
        let open = || {
            SteeredNode::open(name).map(Arc::new).map_err(|why| {
                format!(
                    "the Node engine has no Node to steer: {why}. Name one with --node; \
                     --engine model needs none"
                )
            })
        };
        let mut opened = lock(&self.opened);
        let node = opened.entry(name.to_owned()).or_insert_with(open);
        node.clone().map_err(Error::Message)
    }
}
