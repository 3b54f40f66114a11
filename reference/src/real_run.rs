//! Runs a program in the real world.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use loop_litmus_data::{NoVerdict, Profile, Stream};

use crate::event_loop::{AnyLoop, Step};
use crate::js::{self, CallEnd, Event, Execution, Script};
use crate::world::{PoolModel, RealWorld};
use crate::{Program, ProgramError};

/// Runs a program on the Rust loop with a real clock, pool and files, and gives its exit code.
pub fn run(
    program: &Program,
    profile: &Profile,
    timeout: Option<Duration>,
    mut write: impl FnMut(Stream, &str) + 'static,
) -> Result<Result<i32, NoVerdict>, ProgramError> {
    js::with_stack(|| {
        let script = Script::new(program.clone(), profile.clone())?;
        if let Some(refusal) = script.refusal() {
            return Ok(Err(refusal));
        }
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let world = RealWorld::new(PoolModel::new(profile.breaks, &program.env), deadline)
            .map_err(|error| ProgramError::Engine(format!("cannot make a poller: {error}")))?;
        let state = Rc::new(RefCell::new((
            AnyLoop::new(profile, program.module_type),
            world,
        )));
        let sink_state = Rc::clone(&state);
        let sink = move |event| match event {
            Event::Loop(effect) => {
                let (event_loop, world) = &mut *sink_state.borrow_mut();
                event_loop.apply(&effect, world);
            }
            Event::Print(print) => write(print.stream, &print.text),
            _ => {}
        };
        let mut execution = Execution::real(&script, Box::new(sink), deadline)?;
        Ok(drive(&state, &mut execution, deadline))
    })
}

fn drive(
    state: &RefCell<(AnyLoop, RealWorld)>,
    execution: &mut Execution,
    deadline: Option<Instant>,
) -> Result<i32, NoVerdict> {
    while deadline.is_none_or(|deadline| Instant::now() < deadline) {
        let step = {
            let (event_loop, world) = &mut *state.borrow_mut();
            event_loop.step(world)
        };
        match step {
            Ok(Step::Call(call)) => match execution.call(call) {
                CallEnd::Returned(returned) => {
                    let (event_loop, world) = &mut *state.borrow_mut();
                    event_loop.returned(returned, world);
                }
                CallEnd::Exited(code) => return Ok(code),
                CallEnd::Stopped(why) => return Err(why),
            },
            Ok(Step::Internal) => {}
            Ok(Step::Unsupported(what)) => return Err(NoVerdict::unsupported(what)),
            Ok(Step::Blocked) | Err(_) => return Err(NoVerdict::blocked()),
        }
    }
    let culprit = execution.describe_last_callback();
    Err(NoVerdict::inconclusive(format!(
        "the program had not ended at the time-out; {culprit}"
    )))
}
