//! Files: on disk in the real world, and in an overlay in the simulated one.

mod calls;
mod chains;
mod disk;
mod failure;
mod overlap;
mod overlay;
mod system;
mod tree;

use std::path::Path;
use std::rc::Rc;

use loop_litmus_data::semantics::FileJobs;

use self::disk::Disk;
use self::overlap::UnderWay;
use self::overlay::Overlay;
use super::{Arguments, Data, Mode, Reply, Task};
use crate::Program;

pub(super) struct Files {
    program: Rc<Program>,
    rules: FileJobs,
    store: Store,
}

enum Store {
    Real(Disk),
    Simulated(Box<Overlay>, UnderWay),
}

impl Files {
    pub fn new(program: Rc<Program>, rules: FileJobs, mode: Mode) -> Self {
        let store = match mode {
            Mode::Real => Store::Real(Disk::default()),
            Mode::Simulated { twin } => {
                let overlay = Overlay::new(program.clone(), twin);
                Store::Simulated(Box::new(overlay), UnderWay::default())
            }
        };
        Self {
            program,
            rules,
            store,
        }
    }

    pub fn task(&mut self, job: Option<u32>, name: &str, args: Vec<Data>) -> Result<Task, String> {
        let (rules, cwd) = (self.rules, &self.program.cwd);
        match &mut self.store {
            Store::Real(disk) => {
                let (mut disk, cwd, name) = (disk.clone(), cwd.clone(), name.to_owned());
                Ok(Task::new(move || {
                    calls::perform(&mut disk, rules, &cwd, Arguments::new(&name, args))
                        .unwrap_or_else(Reply::unsupported)
                }))
            }
            Store::Simulated(overlay, under_way) => {
                let reply = calls::perform(&mut **overlay, rules, cwd, Arguments::new(name, args))?;
                under_way.admit(job, overlay.take_touches())?;
                Ok(Task::new(|| reply))
            }
        }
    }

    pub fn delivered(&mut self, job: u32) {
        if let Store::Simulated(_, under_way) = &mut self.store {
            under_way.finish(job);
        }
    }

    pub fn first_write(&self) -> Option<String> {
        match &self.store {
            Store::Real(_) => None,
            Store::Simulated(overlay, _) => Some(overlay.first_write()?.display().to_string()),
        }
    }

    pub fn read_source(&self, path: &Path) -> Option<String> {
        match &self.store {
            Store::Real(_) if path == self.program.path => Some(self.program.source.clone()),
            Store::Real(_) => loop_litmus_data::read_source(path).ok(),
            Store::Simulated(overlay, _) => {
                let inode = overlay.peek(path)?;
                let mut inode = inode.borrow_mut();
                Some(String::from_utf8_lossy(inode.contents().ok()?).into_owned())
            }
        }
    }

    pub fn is_file(&self, path: &Path) -> bool {
        match &self.store {
            Store::Real(_) => path == self.program.path || path.is_file(),
            Store::Simulated(overlay, _) => overlay.peek(path).is_some(),
        }
    }
}
