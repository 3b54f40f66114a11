//! Profiles, and the table of rules.

mod breaks;
mod browser;
mod features;
mod node;
mod profile;
mod release;
mod rules;
mod sockets;
mod system;

pub use breaks::{Break, Breaks};
pub use browser::{BrowserBehaviour, Clauses};
pub use features::FEATURES;
pub use node::{FileJobs, NodeBehaviour};
pub use profile::{NODE_MAJORS, Platform, Profile, ProfileError};
pub use release::{Libuv, Release};
pub use rules::{Grade, Rule};
pub use sockets::SocketBehaviour;
pub use system::{System, SystemBehaviour};
