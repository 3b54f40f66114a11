//! Node's loop and the drain, driven with no JavaScript.

use std::cell::RefCell;
use std::collections::VecDeque;

use loop_litmus_data::{ModuleType, Profile};

use super::drain::{Drain, Queues, Runner};
use super::{AnyLoop, Call, Effect, Id, Returned, Step};
use crate::world::{Job, PoolModel, ScriptedWorld, Work};

fn timer(id: Id, ms: u32) -> Effect {
    Effect::StartTimer {
        id,
        ms,
        repeats: false,
        refed: true,
    }
}

fn job(id: Id, jobs: u32) -> Effect {
    Effect::Submit(Job {
        id,
        slow: false,
        work: Work::Done { jobs },
    })
}

/// The callbacks and drains that run, when each callback has the given effects and queues a tick.
fn calls(profile: &str, schedule: &str, effects: &[(Call, Vec<Effect>)]) -> Vec<Call> {
    let profile: Profile = profile.parse().unwrap();
    let pool = PoolModel::new(profile.breaks, &Default::default());
    let mut world = ScriptedWorld::following(schedule.parse().unwrap(), pool);
    let mut event_loop = AnyLoop::new(&profile, ModuleType::CommonJs);
    let mut made = Vec::new();
    loop {
        match event_loop.step(&mut world).unwrap() {
            Step::Call(Call::BeforeExit) => return made.split_off(2),
            Step::Call(call) => {
                made.push(call);
                for effect in effects
                    .iter()
                    .filter(|(of, _)| *of == call)
                    .flat_map(|(_, effects)| effects)
                {
                    event_loop.apply(effect, &mut world);
                }
                event_loop.returned(
                    Returned {
                        threw: false,
                        queued: call != Call::Drain,
                    },
                    &mut world,
                );
            }
            step => assert_eq!(step, Step::Internal),
        }
    }
}

fn callbacks(profile: &str, schedule: &str, effects: &[(Call, Vec<Effect>)]) -> Vec<Call> {
    calls(profile, schedule, effects)
        .into_iter()
        .filter(|call| *call != Call::Drain)
        .collect()
}

#[test]
fn phases_run_in_libuv_order() {
    let main = vec![
        Effect::Close(5),
        Effect::SetImmediate(4),
        job(3, 1),
        Effect::Defer(2),
        timer(1, 1),
    ];
    assert_eq!(
        callbacks("node@20", "s1-p1+1", &[(Call::Main, main)]),
        [
            Call::Timer(1),
            Call::Pending(2),
            Call::Job(3),
            Call::Immediate(4),
            Call::Closed(5)
        ]
    );
}

#[test]
fn the_clock_may_tick_between_two_timers_of_one_list() {
    let main = [(
        Call::Main,
        vec![timer(1, 1), timer(2, 1), Effect::SetImmediate(3)],
    )];
    assert_eq!(
        callbacks("node@20", "s1-t2+1", &main),
        [Call::Timer(1), Call::Immediate(3), Call::Timer(2)]
    );
}

#[test]
fn a_list_is_emptied_before_an_earlier_deadline_of_another() {
    let main = [(
        Call::Main,
        vec![timer(1, 100), timer(2, 130), timer(3, 100)],
    )];
    assert_eq!(
        callbacks("node@20", "s1-t3+60-p1+120", &main),
        [1, 3, 2].map(Call::Timer)
    );
}

#[test]
fn node_10_drains_only_after_a_whole_list() {
    let main = [(Call::Main, vec![timer(1, 1), timer(2, 1)])];
    assert_eq!(
        calls("node@10", "s1-p1+1", &main),
        [Call::Timer(1), Call::Timer(2), Call::Drain]
    );
    assert_eq!(
        calls("node@20", "s1-p1+1", &main),
        [Call::Timer(1), Call::Drain, Call::Timer(2), Call::Drain]
    );
}

#[test]
fn libuv_1_45_tests_for_life_after_the_timers() {
    let unrefed = vec![Effect::SetImmediate(2), Effect::RefImmediate(2, false)];
    let effects = [(Call::Main, vec![timer(1, 50)]), (Call::Timer(1), unrefed)];
    assert_eq!(
        callbacks("node@18", "s1", &effects),
        [Call::Timer(1), Call::Immediate(2)]
    );
    assert_eq!(callbacks("node@20", "s1", &effects), [Call::Timer(1)]);
}

#[test]
fn each_job_of_a_chain_takes_a_turn() {
    let effects = [
        (Call::Main, vec![job(1, 2), Effect::SetImmediate(2)]),
        (Call::Immediate(2), vec![Effect::SetImmediate(3)]),
    ];
    assert_eq!(
        callbacks("node@20", "s1", &effects),
        [Call::Immediate(2), Call::Job(1), Call::Immediate(3)]
    );
}

#[test]
fn a_fifth_job_cannot_finish_first() {
    let main = [(Call::Main, (1..=5).map(|id| job(id, 1)).collect())];
    assert_eq!(
        callbacks("node@20", "s1-j1=5.4.3.2.1", &main),
        [4, 5, 3, 2, 1].map(Call::Job)
    );
}

/// A microtask named `spawner` queues a tick, and the tick of that name a microtask.
struct Names<'a> {
    queues: &'a RefCell<Queues<&'static str>>,
    microtasks: VecDeque<&'static str>,
    ran: Vec<String>,
}

impl Runner<&'static str> for Names<'_> {
    type Abort = ();

    fn run_tick(&mut self, tick: &'static str) -> Result<(), ()> {
        self.microtasks
            .extend((tick == "spawner").then_some("from tick"));
        self.ran.push(format!("tick {tick}"));
        Ok(())
    }

    fn run_microtask(&mut self) -> Result<bool, ()> {
        let Some(name) = self.microtasks.pop_front() else {
            return Ok(false);
        };
        self.queues
            .borrow_mut()
            .ticks
            .extend((name == "spawner").then_some("from microtask"));
        self.ran.push(format!("microtask {name}"));
        Ok(true)
    }

    fn report_unhandled(&mut self, promise: &'static str) -> Result<(), ()> {
        self.ran.push(format!("unhandled {promise}"));
        Ok(())
    }

    fn report_handled_late(&mut self, promise: &'static str) -> Result<(), ()> {
        self.ran.push(format!("handled {promise}"));
        Ok(())
    }
}

#[test]
fn a_drain_empties_each_queue_in_turn_and_then_reports_rejections() {
    let profile = Profile::newest();
    let queues = RefCell::new(Queues::new(&profile));
    queues.borrow_mut().ticks.extend(["spawner", "second"]);
    queues.borrow_mut().rejections.rejected(1, "lost");
    queues.borrow_mut().rejections.rejected(2, "caught in time");
    queues.borrow_mut().rejections.handled(2, "caught in time");
    queues.borrow_mut().rejections.handled(3, "old");
    let mut runner = Names {
        queues: &queues,
        microtasks: ["spawner"].into(),
        ran: Vec::new(),
    };
    Drain {
        profile: &profile,
        queues: &queues,
        runner: &mut runner,
    }
    .run(true)
    .unwrap();
    assert_eq!(
        runner.ran,
        [
            "tick spawner",
            "tick second",
            "microtask spawner",
            "microtask from tick",
            "tick from microtask",
            "handled old",
            "unhandled lost"
        ]
    );
}
