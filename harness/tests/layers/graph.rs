//! Who imports whom.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Graph(BTreeMap<String, BTreeSet<String>>);

impl Graph {
    pub fn add(&mut self, from: String, to: String) {
        self.0.entry(from).or_default().insert(to);
    }

    pub fn edges(&self) -> impl Iterator<Item = (&str, &str)> {
        let all = self.0.iter();
        all.flat_map(|(from, targets)| targets.iter().map(|to| (from.as_str(), to.as_str())))
    }

    /// At least one cycle of each knot, as `a -> b -> a`.
    pub fn cycles(&self) -> Vec<String> {
        let (mut done, mut cycles) = (BTreeSet::new(), Vec::new());
        for start in self.0.keys() {
            self.visit(start, &mut Vec::new(), &mut done, &mut cycles);
        }
        cycles
    }

    fn visit<'a>(
        &'a self,
        node: &'a str,
        path: &mut Vec<&'a str>,
        done: &mut BTreeSet<&'a str>,
        cycles: &mut Vec<String>,
    ) {
        if let Some(start) = path.iter().position(|other| *other == node) {
            cycles.push(format!("{} -> {node}", path[start..].join(" -> ")));
        } else if done.insert(node) {
            path.push(node);
            for next in self.0.get(node).into_iter().flatten() {
                self.visit(next, path, done, cycles);
            }
            path.pop();
        }
    }
}
