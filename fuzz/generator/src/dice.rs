//! Draws from a fuzzer's bytes, in a way that is the same on every machine.

use arbitrary::Unstructured;

/// Once the bytes run out, every draw takes its first and plainest choice.
pub(crate) struct Dice<'a, 'data>(pub &'a mut Unstructured<'data>);

impl Dice<'_, '_> {
    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        let last = u32::try_from(bound.saturating_sub(1)).unwrap_or(u32::MAX);
        // One byte alone would favour the low numbers of all but the smallest ranges.
        let wide = if last < 16 { last } else { last.max(0xffff) };
        self.0.int_in_range(0..=wide).unwrap_or(0) as usize % bound.max(1)
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) >= 100 - chance
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// One of the choices, each as likely as its weight says; `None` if there are none.
    pub fn weighted<'c, T>(
        &mut self,
        choices: &'c [T],
        weight: impl Fn(&T) -> usize,
    ) -> Option<&'c T> {
        let mut roll = self.below(choices.iter().map(&weight).sum());
        choices.iter().find(|choice| {
            let hit = roll < weight(choice);
            roll = roll.saturating_sub(weight(choice));
            hit
        })
    }

    pub fn is_spent(&self) -> bool {
        self.0.is_empty()
    }
}
