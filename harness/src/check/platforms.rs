//! One program's orders on Linux and on Windows, side by side.

use loop_litmus_data::{Exploration, NoVerdict, Order, Platform, System};
use loop_litmus_reference::Program;

use super::{Judge, Terms};
use crate::engine::EngineChoice;
use crate::error::{Error, Result};

/// The orders on one system.
pub struct Side {
    pub judge: Judge,
    pub listed: Exploration,
}

/// Linux's side, and Windows's.
pub struct Platforms(pub [Side; 2]);

impl Platforms {
    /// The two searches share the time that one would have.
    pub fn explore(program: &Program, terms: &Terms) -> Result<Self> {
        if terms.profile.platform != Platform::Node || terms.engines.choice == EngineChoice::Node {
            return Err(Error::message(
                "--platforms needs the model and a profile of Node",
            ));
        }
        let side = |system| {
            let mut terms = terms.by(EngineChoice::Model);
            terms.profile = terms.profile.on(system);
            let mut judge = Judge::new(program.clone(), &terms)?;
            terms.limits.timeout /= 2;
            let listed = judge.orders_within(&terms.limits);
            Ok::<_, Error>(Side { judge, listed })
        };
        Ok(Self([side(System::Linux)?, side(System::Windows)?]))
    }

    /// Each side, with the other.
    pub fn pairs(&self) -> [(&Side, &Side); 2] {
        let [linux, windows] = &self.0;
        [(linux, windows), (windows, linux)]
    }

    pub fn differ(&self) -> bool {
        let pairs = self.pairs();
        (pairs.iter()).any(|(own, other)| own.lacked_by(other).next().is_some())
    }

    pub fn incomplete(&self) -> Option<&NoVerdict> {
        (self.0.iter()).find_map(|side| side.listed.incomplete.as_ref())
    }
}

impl Side {
    pub fn system(&self) -> System {
        self.judge.profile().system()
    }

    /// Only a complete list can lack an order.
    pub fn lacks(&self, order: &Order) -> bool {
        let is_listed = self.listed.orders.iter().any(|own| own.prints_as(order));
        self.listed.incomplete.is_none() && !is_listed
    }

    /// The numbers of its orders that the other side lacks.
    pub fn lacked_by(&self, other: &Self) -> impl Iterator<Item = usize> {
        let numbered = (1..).zip(&self.listed.orders);
        numbered.filter_map(|(number, order)| other.lacks(order).then_some(number))
    }
}
