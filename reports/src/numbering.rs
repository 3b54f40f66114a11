//! Tells apart callbacks that one line scheduled, such as those of a loop.

use std::collections::HashMap;

use loop_litmus_data::{Step, Trace};

/// A callback's label, file and line.
type Look<'a> = (&'a str, &'a str, u32);

/// Numbers the callbacks that look alike, in the order in which some traces first run them.
pub(crate) struct Numbering<'a> {
    numbers: HashMap<Look<'a>, HashMap<u64, usize>>,
}

impl<'a> Numbering<'a> {
    pub fn of(traces: impl IntoIterator<Item = &'a Trace>) -> Self {
        let mut numbers: HashMap<Look, HashMap<u64, usize>> = HashMap::new();
        for trace in traces {
            let mut alike: HashMap<Look, Vec<u64>> = HashMap::new();
            for (step, look) in trace.steps.iter().filter_map(|s| Some((s, look(s)?))) {
                alike.entry(look).or_default().push(step.id);
            }
            for (look, ids) in alike.into_iter().filter(|(_, ids)| ids.len() > 1) {
                let known = numbers.entry(look).or_default();
                for id in ids {
                    let next = known.len() + 1;
                    known.entry(id).or_insert(next);
                }
            }
        }
        Self { numbers }
    }

    /// "fs.stat", or "fs.stat #2" if its line schedules several.
    pub fn label(&self, step: &Step) -> String {
        match look(step).and_then(|look| self.numbers.get(&look)?.get(&step.id).copied()) {
            Some(number) => format!("{} #{number}", step.label),
            None => step.label.clone(),
        }
    }
}

fn look(step: &Step) -> Option<Look<'_>> {
    let site = step.site.as_ref()?;
    Some((&step.label, &site.file, site.line))
}
