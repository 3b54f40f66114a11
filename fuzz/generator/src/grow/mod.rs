//! Grows a program from a fuzzer's bytes, or from a seed, one statement at a time.

mod api;
mod motifs;
mod socket;
mod table;
mod web;

use arbitrary::Unstructured;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::dice::Dice;
use crate::mix::{Feature, Mix};
use crate::op::promise::Promise;
use crate::op::web::Web;
use crate::op::{Action, Delay, Id, Op, ProcessEvent};
use crate::tree::{Module, Node, Script};
use table::{ROWS, Row};

/// The main script, as a place for statements.
const MAIN: Id = 0;
const MAX_DEPTH: usize = 5;

/// The share of statements that use the APIs of a mix that has any.
const API_PERCENT: usize = 65;

impl Script {
    /// The program that a fuzzer's bytes stand for. Any bytes will do.
    pub fn from_unstructured(bytes: &mut Unstructured<'_>, mix: &Mix) -> Self {
        Grower::new(Dice(bytes), mix).grow()
    }

    /// The program of a seed, which is the same on every machine.
    pub fn from_seed(seed: u64, mix: &Mix) -> Self {
        Self::from_unstructured(&mut Unstructured::new(&mix.bytes_of_seed(seed)), mix)
    }
}

impl Mix {
    /// The fuzzer's input that stands for the same program as this seed.
    pub fn bytes_of_seed(&self, seed: u64) -> Vec<u8> {
        let mut bytes = vec![0; 256 + 48 * self.callbacks.end()];
        Pcg64::seed_from_u64(seed).fill_bytes(&mut bytes);
        bytes
    }
}

/// A statement in a tree that is still growing.
struct Slot {
    op: Op,
    parent: Id,
    children: Vec<Id>,
}

struct Grower<'a, 'data> {
    dice: Dice<'a, 'data>,
    mix: &'a Mix,
    /// This program's own part of the mix.
    features: Vec<Feature>,
    /// A few delays, so that timers often share a list.
    delays: Vec<Delay>,
    module: Module,
    slots: Vec<Slot>,
    /// The block that the next statement joins.
    place: Id,
}

impl<'a, 'data> Grower<'a, 'data> {
    fn new(mut dice: Dice<'a, 'data>, mix: &'a Mix) -> Self {
        // Whoever narrows the mix to a few features wants to see them in most programs.
        let least_percent = 400 / mix.features.len().max(5);
        let is_narrow = mix.features.len() < Mix::lacking(&mix.lacks).features.len() / 2;
        let mut features = mix.features.clone();
        features.retain(|feature| {
            let usual = feature.percent_of_programs();
            dice.percent(if is_narrow {
                usual.max(least_percent)
            } else {
                usual
            })
        });
        let is_module = features.contains(&Feature::Esm) && mix.has("esm");
        let main = Slot {
            op: Op::Async,
            parent: MAIN,
            children: Vec::new(),
        };
        Self {
            delays: table::delays(&mut dice, features.contains(&Feature::OddDelays)),
            module: if is_module {
                Module::EsModule
            } else if mix.is_for_a_browser() {
                Module::Classic
            } else {
                Module::CommonJs
            },
            slots: vec![main],
            place: MAIN,
            features,
            dice,
            mix,
        }
    }

    fn grow(mut self) -> Script {
        let (least, most) = (*self.mix.callbacks.start(), *self.mix.callbacks.end());
        let mut size = least + self.dice.below(most.saturating_sub(least) + 1);
        self.add_opening_listeners(size);
        if self.mix.apis.is_empty() {
            self.add_first_connection();
            size = self.add_motif(size);
        } else if let Some(op) = self.new_api_object().filter(|op| self.allows(op)) {
            self.add(op);
        }
        self.add_statements(size);
        if self.count(Op::has_callback) < size {
            // Its own features have nothing more to give, as when they are only clears and throws.
            self.features.clone_from(&self.mix.features);
            self.add_statements(size);
        }
        let script = Script {
            module: self.module,
            node_prefix: self.mix.has("node-prefix"),
            body: self.block(MAIN),
        };
        script.repaired()
    }

    fn add_opening_listeners(&mut self, size: usize) {
        let listeners = if self.mix.is_for_a_browser() {
            web::LISTENERS
                .map(|(feature, event, percent)| (feature, Op::Web(Web::On(event)), percent))
                .to_vec()
        } else {
            table::LISTENERS
                .map(|(feature, event, percent)| (feature, Op::On(event), percent))
                .to_vec()
        };
        for (feature, op, percent) in listeners {
            let has_room = self.count(Op::has_callback) + 1 < size;
            if has_room && self.uses(feature) && self.dice.percent(percent) && self.allows(&op) {
                self.add(op);
            }
        }
    }

    fn add_statements(&mut self, size: usize) {
        let web_rows = if self.mix.is_for_a_browser() {
            web::ROWS
        } else {
            &[]
        };
        let rows: Vec<&Row> = ROWS
            .iter()
            .chain(web_rows)
            .chain(socket::ROWS)
            .filter(|row| self.uses(row.feature))
            .collect();
        let mut callbacks = self.count(Op::has_callback);
        for _ in 0..2 * size + 8 {
            if callbacks >= size || self.dice.is_spent() {
                break;
            }
            self.place = self.choose_place();
            let op = if !self.mix.apis.is_empty() && self.dice.percent(API_PERCENT) {
                self.api_statement()
            } else {
                let row = self.dice.weighted(&rows, |row| row.weight);
                row.and_then(|row| (row.make)(self))
            };
            if let Some(op) = op.filter(|op| self.allows(op)) {
                callbacks += usize::from(op.has_callback());
                self.add(op);
            }
        }
    }

    /// Favours the block of the last statement and its callback: rules show in such clusters.
    fn choose_place(&mut self) -> Id {
        let last = self.slots.len() - 1;
        let place = match self.dice.below(10) {
            0..=1 => MAIN,
            2..=4 => self.slots[last].parent,
            5..=6 => last,
            _ => self.dice.below(self.slots.len()),
        };
        if self.slots[place].op.has_callback() && self.enclosing(place).count() <= MAX_DEPTH {
            place
        } else {
            self.slots[place].parent
        }
    }

    /// A block and the blocks around it, out to the main script.
    fn enclosing(&self, block: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(block), |&id| {
            (id != MAIN).then(|| self.slots[id].parent)
        })
    }

    fn allows(&self, op: &Op) -> bool {
        let here = &self.slots[self.place];
        let is_ended = here
            .children
            .iter()
            .any(|&id| self.slots[id].op.ends_block());
        let in_exit_listener = self
            .enclosing(self.place)
            .any(|id| self.slots[id].op == Op::On(ProcessEvent::Exit));
        let fits_here = match op {
            Op::Throw | Op::Exit { .. } if is_ended || in_exit_listener => false,
            Op::Throw => here.op != Op::On(ProcessEvent::UncaughtException),
            Op::Await(_) if self.place == MAIN => {
                self.module == Module::EsModule && self.mix.has("top-level-await")
            }
            Op::Use(action @ (Action::Refresh | Action::Unref), timer) => {
                self.mix.has("refresh-after-unref") || !self.would_refresh_unrefd(*action, *timer)
            }
            _ => true,
        };
        fits_here && op.needs().iter().all(|need| self.mix.has(need))
    }

    fn would_refresh_unrefd(&self, new: Action, timer: Id) -> bool {
        let has = |action| new == action || self.count(|op| *op == Op::Use(action, timer)) > 0;
        let starts_unrefd = matches!(
            self.slots[timer].op,
            Op::Timeout { unref: true, .. } | Op::Interval { unref: true, .. }
        );
        has(Action::Refresh) && (starts_unrefd || has(Action::Unref))
    }

    fn add(&mut self, op: Op) {
        let id = self.slots.len();
        let siblings = &self.slots[self.place].children;
        let end = siblings
            .iter()
            .position(|&id| self.slots[id].op.ends_block());
        let position = end.unwrap_or(siblings.len());
        self.slots[self.place].children.insert(position, id);
        self.slots.push(Slot {
            op,
            parent: self.place,
            children: Vec::new(),
        });
    }

    fn block(&self, id: Id) -> Vec<Node> {
        let node = |&id: &Id| Node {
            id,
            op: self.slots[id].op.clone(),
            body: self.block(id),
        };
        self.slots[id].children.iter().map(node).collect()
    }

    fn uses(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    fn count(&self, wanted: impl Fn(&Op) -> bool) -> usize {
        self.slots[1..]
            .iter()
            .filter(|slot| wanted(&slot.op))
            .count()
    }

    /// Whether the program may have another of the statements that cost time or widen the search.
    fn has_fewer_than(&self, per_30_callbacks: usize, costly: impl Fn(&Op) -> bool) -> bool {
        self.count(costly) < per_30_callbacks * self.mix.callbacks.end().div_ceil(30)
    }

    fn has_room_for_a_job(&self) -> bool {
        self.has_fewer_than(7, |op| {
            let mut parts = op.promise().into_iter().flat_map(Promise::parts);
            matches!(op, Op::Job(_)) || parts.any(|part| matches!(part, Promise::Fs(_)))
        })
    }

    fn delay(&mut self) -> Delay {
        self.dice.pick(&self.delays)
    }

    fn unref(&mut self) -> bool {
        self.uses(Feature::Unref) && self.dice.percent(25)
    }

    /// The action, on one of the handles in scope that it applies to.
    fn act(&mut self, action: Action) -> Option<Op> {
        let handles: Vec<Id> = self
            .enclosing(self.place)
            .flat_map(|block| self.slots[block].children.iter().copied())
            .filter(|&id| action.applies_to(&self.slots[id].op))
            .collect();
        (!handles.is_empty()).then(|| Op::Use(action, self.dice.pick(&handles)))
    }
}
