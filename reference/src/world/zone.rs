//! What is known of the clock: a bound on the difference of every two live readings.
//!
//! This is a closed difference-bound matrix. Reading 0 is the start of the program, and the
//! last is the latest.

use std::rc::Rc;

use super::Anchor;

pub(super) const UNBOUNDED: i64 = i64::MAX / 4;

/// `reading - readings[other] <= most`, for a `reading` that the caller names.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cap {
    pub other: usize,
    pub most: i64,
}

#[derive(Clone, Debug)]
pub(super) struct Zone {
    anchors: Vec<Anchor>,
    /// Laid out in shells, so that a new reading only appends.
    bounds: Vec<i64>,
    /// How much of the gap before each reading a blocking poll or a busy-wait explains.
    explained: Vec<i64>,
}

fn cell(row: usize, column: usize) -> usize {
    if row > column {
        row * row + column
    } else {
        column * column + column + row
    }
}

fn add(a: i64, b: i64) -> i64 {
    if a >= UNBOUNDED || b >= UNBOUNDED {
        UNBOUNDED
    } else {
        a + b
    }
}

impl Zone {
    pub fn new() -> Self {
        Self {
            anchors: vec![Anchor(0)],
            bounds: vec![0],
            explained: vec![0],
        }
    }

    pub fn len(&self) -> usize {
        self.anchors.len()
    }

    pub fn latest(&self) -> usize {
        self.len() - 1
    }

    pub fn anchor(&self, reading: usize) -> Anchor {
        self.anchors[reading]
    }

    pub fn index_of(&self, anchor: Anchor) -> usize {
        self.anchors.partition_point(|other| *other < anchor)
    }

    /// The most that `row - column` can be.
    fn bound(&self, row: usize, column: usize) -> i64 {
        self.bounds[cell(row, column)]
    }

    /// The least that a reading can be.
    pub fn earliest(&self, reading: usize) -> i64 {
        -self.bound(0, reading)
    }

    fn gap(&self, reading: usize) -> i64 {
        self.earliest(reading) - self.earliest(reading - 1)
    }

    /// Adds a reading that is no earlier than the latest, nor than each `(reading, ms)` floor.
    pub fn push(&mut self, anchor: Anchor, floors: &[(usize, i64)], explained: i64) {
        let (count, latest) = (self.len(), self.latest());
        self.bounds.extend(std::iter::repeat_n(UNBOUNDED, count));
        for row in 0..count {
            let through = floors
                .iter()
                .map(|(floor, ms)| add(self.bound(row, *floor), -ms));
            let bound = through.fold(self.bound(row, latest), i64::min);
            self.bounds.push(bound);
        }
        self.bounds.push(0);
        self.anchors.push(anchor);
        self.explained.push(explained);
    }

    /// If the caps can all hold, how much stall they would add, roughly. Since they share one
    /// reading, they are consistent together if each is alone.
    pub fn cost_of(&self, reading: usize, caps: &[Cap]) -> Option<i64> {
        let mut cost = 0;
        for cap in caps {
            if add(self.bound(cap.other, reading), cap.most) < 0 {
                return None;
            }
            let raise = self.earliest(reading) - cap.most - self.earliest(cap.other);
            if raise > 0 && cap.other > 0 {
                cost = cost.max(raise - (self.explained[cap.other] - self.gap(cap.other)).max(0));
            }
        }
        Some(cost)
    }

    /// Adds caps that [`Zone::cost_of`] accepted.
    pub fn tighten(self: &mut Rc<Self>, reading: usize, caps: &[Cap]) {
        let news: Vec<&Cap> = caps
            .iter()
            .filter(|cap| cap.most < self.bound(reading, cap.other))
            .collect();
        if news.is_empty() {
            return;
        }
        let zone = Rc::make_mut(self);
        for column in 0..zone.len() {
            let through = news
                .iter()
                .map(|cap| add(cap.most, zone.bound(cap.other, column)));
            let tighter = through.min().unwrap_or(UNBOUNDED);
            if tighter < zone.bound(reading, column) {
                for row in 0..zone.len() {
                    let bound = add(zone.bound(row, reading), tighter);
                    let old = &mut zone.bounds[cell(row, column)];
                    *old = bound.min(*old);
                }
            }
        }
    }

    /// The wait before the latest reading is over: any more time there than `overrun` is a stall.
    /// Returns how long it can have been.
    pub fn end_sleep(&mut self, overrun: i64) -> i64 {
        let latest = self.latest();
        self.explained[latest] = self.gap(latest).min(self.explained[latest]);
        if self.explained[latest] > 0 {
            self.explained[latest] += overrun;
        }
        self.explained[latest]
    }

    /// The time that nothing explains, when every reading is as early as it can be.
    pub fn stall(&self) -> i64 {
        (1..self.len())
            .map(|reading| (self.gap(reading) - self.explained[reading]).max(0))
            .sum()
    }

    /// Forgets all readings but the first, the latest and `live`. What they implied remains.
    pub fn retain(self: &mut Rc<Self>, live: &[Anchor]) {
        let is_kept = |reading: &usize| {
            *reading == 0
                || *reading == self.latest()
                || live.binary_search(&self.anchors[*reading]).is_ok()
        };
        let kept: Vec<usize> = (0..self.len()).filter(is_kept).collect();
        if kept.len() == self.len() {
            return;
        }
        let mut bounds = Vec::with_capacity((kept.len() + 2).pow(2));
        let mut explained = Vec::with_capacity(kept.len() + 2);
        for (shell, &reading) in kept.iter().enumerate() {
            bounds.extend(
                kept[..shell]
                    .iter()
                    .map(|column| self.bound(reading, *column)),
            );
            bounds.extend(kept[..=shell].iter().map(|row| self.bound(*row, reading)));
            let dropped = if shell == 0 {
                0..0
            } else {
                kept[shell - 1] + 1..reading
            };
            let inherited: i64 = dropped
                .map(|old| self.explained[old].min(self.gap(old)))
                .sum();
            explained.push(add(inherited, self.explained[reading]));
        }
        let anchors = kept.iter().map(|reading| self.anchors[*reading]).collect();
        *self = Rc::new(Self {
            anchors,
            bounds,
            explained,
        });
    }

    /// Whether all that `other` allows between its readings, this allows too. Both have the same
    /// readings. The distance from the start counts only if `from_start`.
    pub fn includes(&self, other: &Self, from_start: bool) -> bool {
        if from_start {
            return self
                .bounds
                .iter()
                .zip(&other.bounds)
                .all(|(wide, narrow)| wide >= narrow);
        }
        (1..self.len()).all(|a| {
            (1..a).all(|b| {
                self.bound(a, b) >= other.bound(a, b) && self.bound(b, a) >= other.bound(b, a)
            })
        })
    }

    /// The most that one of these readings must be delayed to be as late as in `other`.
    pub fn lag_behind(&self, other: &Self) -> i64 {
        (0..self.len())
            .map(|reading| other.earliest(reading) - self.earliest(reading))
            .max()
            .unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use rand_core::{Rng, SeedableRng};

    use super::*;

    /// Every non-decreasing assignment of 0..=12 to three readings.
    fn assignments() -> Vec<[i64; 4]> {
        let mut all = Vec::new();
        for a in 0..=12 {
            for b in a..=12 {
                all.extend((b..=12).map(|c| [0, a, b, c]));
            }
        }
        all
    }

    #[test]
    fn a_zone_agrees_with_brute_force() {
        let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
        let mut refused = 0;
        for _ in 0..300 {
            let mut zone = Zone::new();
            (1..=3).for_each(|n| zone.push(Anchor(n), &[], 0));
            let mut zone = Rc::new(zone);
            let mut possible = assignments();
            for _ in 0..4 {
                let mut below = |n: u32| rng.next_u32() % n;
                let reading = 1 + below(3) as usize;
                let caps = [(); 2].map(|()| Cap {
                    other: 1 + below(3) as usize,
                    most: i64::from(below(6)) - 3,
                });
                let holds =
                    |t: &[i64; 4]| caps.iter().all(|cap| t[reading] - t[cap.other] <= cap.most);
                let is_possible = possible.iter().any(holds);
                assert_eq!(zone.cost_of(reading, &caps).is_some(), is_possible);
                if is_possible {
                    zone.tighten(reading, &caps);
                    possible.retain(holds);
                    assert_eq!(Some(zone.earliest(3)), possible.iter().map(|t| t[3]).min());
                } else {
                    refused += 1;
                }
            }
        }
        assert!(refused > 100);
    }

    #[test]
    fn forgetting_a_reading_keeps_what_it_implied() {
        let mut zone = Zone::new();
        zone.push(Anchor(1), &[], 0);
        zone.push(Anchor(2), &[(1, 5)], 5);
        zone.push(Anchor(3), &[(2, 5)], 0);
        let mut zone = Rc::new(zone);
        zone.retain(&[Anchor(1)]);
        assert_eq!(zone.len(), 3);
        assert_eq!(zone.cost_of(2, &[Cap { other: 1, most: 9 }]), None);
        assert_eq!(zone.stall(), 5);
    }
}
