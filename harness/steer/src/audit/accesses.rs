//! Who touched what, and when. A job may do its work at any time from its submission to its report.

use std::collections::{BTreeSet, HashMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Use {
    Reads,
    Changes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Access {
    /// All files and the working folder count as one, since a link or a rename can join any two.
    pub files: Option<Use>,
    /// To move a descriptor's position, or to close it, is to change it.
    pub descriptor: Option<(i32, Use)>,
}

impl Access {
    fn collides_with(&self, other: &Self) -> bool {
        let clash = |a: Use, b: Use| a.max(b) == Use::Changes;
        let descriptors = self.descriptor.zip(other.descriptor);
        self.files
            .zip(other.files)
            .is_some_and(|(a, b)| clash(a, b))
            || descriptors.is_some_and(|(a, b)| a.0 == b.0 && clash(a.1, b.1))
    }
}

/// A stretch of the run, in which one actor made these accesses.
#[derive(Debug, Default)]
struct Span {
    from: u32,
    to: u32,
    accesses: BTreeSet<Access>,
}

/// Time moves on with each submission and each report.
#[derive(Debug, Default)]
pub(super) struct Accesses {
    now: u32,
    in_flight: u32,
    /// In the order of their starts.
    spans: Vec<Span>,
    of_job: HashMap<u32, usize>,
    /// The one in which the accesses of no job are kept until time moves on.
    of_others: Option<usize>,
}

impl Accesses {
    fn open(&mut self, to: u32) -> usize {
        self.spans.push(Span {
            from: self.now,
            to,
            accesses: BTreeSet::new(),
        });
        self.spans.len() - 1
    }

    pub fn begin(&mut self, job: u32) {
        (self.now, self.of_others) = (self.now + 1, None);
        self.in_flight += 1;
        let span = self.open(u32::MAX);
        self.of_job.insert(job, span);
    }

    pub fn end(&mut self, job: u32) {
        if let Some(span) = self.of_job.get(&job) {
            self.spans[*span].to = self.now;
            self.in_flight = self.in_flight.saturating_sub(1);
        }
        (self.now, self.of_others) = (self.now + 1, None);
    }

    pub fn add(&mut self, job: Option<u32>, access: Access) {
        let span = match (job.and_then(|job| self.of_job.get(&job)), self.of_others) {
            (Some(span), _) => *span,
            (None, _) if self.in_flight == 0 => return,
            (None, Some(span)) => span,
            (None, None) => {
                let span = self.open(self.now);
                *self.of_others.insert(span)
            }
        };
        self.spans[span].accesses.insert(access);
    }

    /// As if all files were read at every moment from now on.
    pub fn watch_files(&mut self) {
        let span = self.open(u32::MAX);
        self.spans[span].accesses.insert(Access {
            files: Some(Use::Reads),
            descriptor: None,
        });
    }

    pub fn collides(&self, job: u32) -> bool {
        let Some(&place) = self.of_job.get(&job) else {
            return false;
        };
        let own = &self.spans[place];
        let clashes = |access: &Access| own.accesses.iter().any(|a| a.collides_with(access));
        let begun = self.spans.iter().take_while(|span| span.from <= own.to);
        let mut others = begun.enumerate().filter(|(at, _)| *at != place);
        others.any(|(_, span)| span.to >= own.from && span.accesses.iter().any(clashes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_files(how: Use) -> Access {
        Access {
            files: Some(how),
            descriptor: None,
        }
    }

    fn on_descriptor(number: i32, how: Use) -> Access {
        Access {
            files: None,
            descriptor: Some((number, how)),
        }
    }

    /// The main thread's access comes while the job is under way, and before the job's own.
    fn collide(of_main: Access, of_job: Access) -> bool {
        let mut accesses = Accesses::default();
        accesses.begin(1);
        accesses.add(None, of_main);
        accesses.add(Some(1), of_job);
        accesses.end(1);
        accesses.collides(1)
    }

    #[test]
    fn a_collision_takes_one_thing_and_a_change() {
        use Use::{Changes, Reads};
        assert!(collide(on_files(Reads), on_files(Changes)));
        assert!(collide(on_descriptor(7, Changes), on_descriptor(7, Reads)));
        assert!(!collide(on_files(Reads), on_files(Reads)));
        assert!(!collide(on_descriptor(1, Changes), on_files(Changes)));
        assert!(!collide(
            on_descriptor(7, Changes),
            on_descriptor(8, Changes)
        ));
    }

    #[test]
    fn only_jobs_that_overlap_collide() {
        let mut accesses = Accesses::default();
        for job in [1, 2, 3] {
            accesses.begin(job);
            accesses.add(Some(job), on_files(Use::Changes));
            if job == 1 {
                accesses.end(job);
                accesses.add(None, on_files(Use::Reads));
            }
        }
        assert_eq!(
            [1, 2, 3].map(|job| accesses.collides(job)),
            [false, true, true]
        );
    }
}
