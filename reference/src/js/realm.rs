//! One QuickJS runtime with the APIs installed.

use std::cell::RefCell;
use std::rc::Rc;

use loop_litmus_data::{ModuleType, Platform, Profile};
use rquickjs::{Context, Ctx, Function, Object, Persistent, Runtime, Value, qjs};

use super::compiler::{self, engine_error, note_stack_top};
use super::host::{Host, State};
use super::microtasks::run_job;
use super::modules::Modules;
use super::{JS_STACK_BYTES, natives};
use crate::ProgramError;
use crate::event_loop::drain::Queues;

pub(super) const MAX_MEMORY_BYTES: usize = 512 << 20;

/// Well below the size at which V8 first collects its whole heap.
const LARGE_HEAP_BYTES: usize = 4 << 20;

/// A realm serves only this many executions. It keeps every ES module that it ran, so those count more.
const MAX_USES: u32 = 5000;
const USES_OF_A_MODULE: u32 = 10;

/// A diagnosis tries a loop for every rule and version, and about half need a realm of their own.
const MAX_SPARES: usize = 64;

thread_local! {
    /// Realms that generated programs have finished with. Making one costs ten executions.
    static SPARES: RefCell<Vec<Realm>> = const { RefCell::new(Vec::new()) };
}

pub(super) struct Realm {
    pub host: Rc<Host>,
    context: Context,
    profile: Rc<Profile>,
    uses: u32,
}

impl Realm {
    pub fn open(state: State, may_reuse: bool) -> Result<Self, ProgramError> {
        let profile = &state.script.profile;
        let suits = |realm: &Self| may_reuse && look_alike_to_scripts(&realm.profile, profile);
        let spare = SPARES
            .with_borrow_mut(|spares| spares.iter().rposition(suits).map(|at| spares.remove(at)));
        let Some(mut realm) = spare else {
            return Self::new(state);
        };
        realm.uses += match state.script.program.module_type {
            ModuleType::EsModule => USES_OF_A_MODULE,
            _ => 1,
        };
        realm.host.queues.replace(Queues::new(profile));
        realm.host.state.replace(state);
        realm.host.halt.take();
        realm
            .enter(|ctx| realm.host.hook::<()>(ctx, "reset", ()))
            .map_err(engine_error)?;
        Ok(realm)
    }

    /// Keeps the realm for another execution of a generated program, if it can be emptied.
    pub fn recycle(self) {
        let is_empty = self.enter(|ctx| (0..1000).any(|_| matches!(run_job(ctx), Ok(false))));
        // An exit inside an async function leaves its error pending, for the next import to find.
        self.enter(|ctx| drop(ctx.catch()));
        // A halt can cut the loading of a built-in short, and leave it half made.
        let is_whole = self.enter(|ctx| self.host.hook(ctx, "isWhole", ()).unwrap_or(false));
        if is_empty && is_whole && self.uses < MAX_USES {
            // A thread that is ending has no use for it.
            let _ = SPARES.try_with(|spares| {
                let mut spares = spares.borrow_mut();
                if spares.len() == MAX_SPARES {
                    spares.remove(0);
                }
                spares.push(self);
            });
        }
    }

    pub fn enter<T>(&self, work: impl FnOnce(&Ctx<'_>) -> T) -> T {
        note_stack_top(&self.context);
        self.context.with(|ctx| work(&ctx))
    }

    fn new(state: State) -> Result<Self, ProgramError> {
        let profile = Rc::clone(&state.script.profile);
        let host = Rc::new(Host::new(state));
        let runtime = Runtime::new().map_err(engine_error)?;
        runtime.set_max_stack_size(JS_STACK_BYTES);
        runtime.set_memory_limit(MAX_MEMORY_BYTES);
        runtime.set_loader(Modules(Rc::clone(&host)), Modules(Rc::clone(&host)));
        let watched = Rc::clone(&host);
        runtime.set_interrupt_handler(Some(Box::new(move || watched.should_interrupt())));
        let tracked = Rc::clone(&host);
        let is_browser = profile.platform == Platform::Browser;
        runtime.set_host_promise_rejection_tracker(Some(Box::new(
            move |ctx, promise, reason, is_handled| {
                if is_browser {
                    let tracking =
                        tracked.hook::<()>(&ctx, "trackRejection", (promise, reason, is_handled));
                    // It fails only once the execution has been halted.
                    return tracking.unwrap_or_else(|_| drop(ctx.catch()));
                }
                let rejections = &mut tracked.queues.borrow_mut().rejections;
                let (key, promise) = (identity(&promise), Persistent::save(&ctx, promise));
                if is_handled {
                    rejections.handled(key, promise)
                } else {
                    rejections.rejected(key, promise)
                }
            },
        )));
        let context = Context::full(&runtime).map_err(engine_error)?;
        let realm = Self {
            host,
            context,
            profile,
            uses: 0,
        };
        let boot = compiler::built_in("boot.js")?;
        realm.enter(|ctx| {
            let booted = realm.boot(ctx, &boot);
            booted.map_err(|error| {
                ProgramError::Engine(rquickjs::CaughtError::from_error(ctx, error).to_string())
            })
        })?;
        Ok(realm)
    }

    fn boot<'js>(&self, ctx: &Ctx<'js>, boot: &compiler::Bytecode) -> rquickjs::Result<()> {
        let host = natives::install(ctx, &self.host, self.profile.platform)?;
        let profile = &self.profile;
        host.set("node", as_plain_value(ctx, &profile.node)?)?;
        host.set("lacks", profile.lacks.clone())?;
        let broken: Vec<_> = profile.breaks.in_javascript().collect();
        host.set("breaks", as_plain_value(ctx, &broken)?)?;
        let platform = match profile.platform {
            Platform::Node => "./node/platform.js",
            Platform::Browser => {
                host.set("browser", as_plain_value(ctx, &profile.browser)?)?;
                "./browser/platform.js"
            }
        };
        host.set("platformFile", platform)?;
        let module = Object::new(ctx.clone())?;
        let nothing = Value::new_undefined(ctx.clone());
        let body: Function<'js> = compiler::evaluate(ctx, boot)?.get()?;
        body.call::<_, ()>((module.clone(), nothing.clone(), nothing, host))?;
        self.host.hooks.replace(Some(Persistent::save(
            ctx,
            module.get::<_, Object>("exports")?,
        )));
        Ok(())
    }
}

/// QuickJS aborts the process if a value outlives its runtime, and the host outlives both.
impl Drop for Realm {
    fn drop(&mut self) {
        self.host.hooks.take();
        self.host.queues.replace(Queues::new(&self.profile));
    }
}

fn look_alike_to_scripts(a: &Profile, b: &Profile) -> bool {
    (a.platform, a.node, a.browser) == (b.platform, b.node, b.browser)
        && a.breaks.in_javascript().eq(b.breaks.in_javascript())
}

fn as_plain_value<'js>(
    ctx: &Ctx<'js>,
    data: &impl serde::Serialize,
) -> rquickjs::Result<Value<'js>> {
    ctx.json_parse(serde_json::to_vec(data).unwrap_or_default())
}

fn identity(object: &Value<'_>) -> usize {
    // SAFETY: the value is an object, so it holds a pointer, which is only compared.
    unsafe { qjs::JS_VALUE_GET_PTR(object.as_raw()) as usize }
}

/// QuickJS sets its next collection by what its last one left, so this costs no walk of the heap.
pub(super) fn has_large_heap(ctx: &Ctx<'_>) -> bool {
    // SAFETY: rquickjs does not wrap this getter. The runtime is this live context's.
    let threshold = unsafe { qjs::JS_GetGCThreshold(qjs::JS_GetRuntime(ctx.as_raw().as_ptr())) };
    threshold as usize > LARGE_HEAP_BYTES
}

/// Whether an exception is the engine's report that it is out of memory. With no room left for
/// an error, it throws `null`.
pub(super) fn is_out_of_memory(thrown: &Value<'_>) -> bool {
    if !thrown.is_null() {
        return thrown.is_error()
            && thrown
                .as_exception()
                .and_then(|e| e.message())
                .is_some_and(|m| m == "out of memory");
    }
    // SAFETY: the runtime is this live context's. The struct is plain numbers, which QuickJS fills in.
    let usage = unsafe {
        let mut usage: qjs::JSMemoryUsage = std::mem::zeroed();
        qjs::JS_ComputeMemoryUsage(
            qjs::JS_GetRuntime(thrown.ctx().as_raw().as_ptr()),
            &mut usage,
        );
        usage
    };
    usage.malloc_size as usize > MAX_MEMORY_BYTES / 2
}
