//! `--shake`, which `check` and `test` share.

use loop_litmus_steer::shake::{Pauses, Shaking};

use super::output;
use crate::check::Shake;
use crate::error::{Error, Result};
use crate::runtime::Runtime;

#[derive(clap::Args, Clone, Debug)]
pub struct ShakeArgs {
    /// After one plain run, pause the runtime at its system calls, to bring out rare orders
    #[arg(long)]
    pub shake: bool,
    /// The seed of the pauses [default: a random one]
    #[arg(long, value_name = "S", requires = "shake")]
    seed: Option<u64>,
    /// Give every run these pauses, which a shaken run printed
    #[arg(long, value_name = "SCHEDULE", conflicts_with = "shake")]
    pauses: Option<Pauses>,
}

impl ShakeArgs {
    pub fn open(&self, runtimes: &[Runtime]) -> Result<Option<Shake>> {
        let shake = match (&self.pauses, self.seed) {
            (Some(pauses), _) => Shake::At(pauses.clone()),
            (None, _) if !self.shake => return Ok(None),
            (None, Some(seed)) => Shake::Seed(seed),
            (None, None) => {
                let seed = getrandom::u32().map_err(Error::message)?;
                output::note(format!("shaking with --seed {seed}"));
                Shake::Seed(seed.into())
            }
        };
        Shaking::check_system()?;
        let plain = runtimes.iter().filter(|runtime| !runtime.can_be_shaken());
        let names: Vec<_> = plain.map(|runtime| runtime.name.as_str()).collect();
        let why = format!(
            "only a runtime that starts a process for each run can be shaken, and not {}",
            names.join(" or ")
        );
        match names.len() {
            0 => {}
            count if count == runtimes.len() => return Err(Error::Message(why)),
            _ => output::note(why),
        }
        Ok(Some(shake))
    }
}
