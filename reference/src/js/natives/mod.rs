//! The native members of `host`. `js/host/host.d.ts` says what each is for.

mod doubts;
mod effects;
mod jobs;
mod sockets;
mod varying;
mod web;

use std::path::Path;
use std::rc::Rc;
use std::time::SystemTime;

use loop_litmus_data::lines::{Leeway, Thrown};
use loop_litmus_data::{ModuleType, NoVerdict, Platform, Stream};
use rquickjs::function::Rest;
use rquickjs::promise::PromiseState;
use rquickjs::{
    Ctx, Exception, FromJs, Function, IntoJs, Object, Persistent, Promise, Result, Value,
};

use super::compiler::{self, evaluate};
use super::convert::text;
use super::host::{Host, Mode, site_from};
use super::microtasks::has_job;
use super::{CallEnd, Event, Label, Print, Source, TraceEvent, modules};
use crate::program::real_path;

/// The most that one simulated run prints.
const MAX_OUTPUT_BYTES: usize = 16 << 20;

/// One call of a native function.
struct Native<'a, 'js> {
    pub host: &'a Host,
    pub ctx: Ctx<'js>,
    args: Vec<Value<'js>>,
}

type Reply<'js> = Result<Value<'js>>;
type Body = for<'a, 'js> fn(&Native<'a, 'js>) -> Reply<'js>;

const NATIVES: &[(&str, Body)] = &[
    ("builtIn", built_in),
    ("call", jobs::call),
    ("chance", varying::chance),
    ("clock", varying::clock),
    ("compile", compile),
    ("consoleTickWaits", |n| {
        n.give(n.host.queues.borrow().console_tick_waits(n.arg(0)?))
    }),
    ("doubt", doubts::doubt),
    ("dying", dying),
    ("evaluateEntry", |n| modules::evaluate_entry(n.host, &n.ctx)),
    ("exit", |n| {
        n.check_output()?;
        Err(n.host.stop(&n.ctx, CallEnd::Exited(n.arg(0)?)))
    }),
    ("fingerprint", jobs::fingerprint),
    ("hasLeftovers", |n| {
        n.give(has_job(&n.ctx) || !n.host.queues.borrow().ticks.is_empty())
    }),
    ("isFile", |n| {
        n.give(
            n.host
                .state
                .borrow()
                .services
                .is_file(Path::new(&n.text(0)?)),
        )
    }),
    ("isModule", |n| {
        n.give(n.source()?.module_type() == ModuleType::EsModule)
    }),
    ("isProxy", |n| n.give(n.arg::<Value>(0)?.is_proxy())),
    ("named", named),
    ("namesTaken", |n| {
        n.give(n.source()?.names_taken(&n.text(2)?))
    }),
    ("newId", new_id),
    ("nextTick", next_tick),
    ("promiseState", promise_state),
    ("queueConsoleTick", |n| {
        n.host.queues.borrow_mut().queue_console_tick(n.arg(0)?);
        n.give(())
    }),
    ("random", varying::random),
    ("readSetting", read_setting),
    ("readSource", |n| {
        n.give(
            n.host
                .state
                .borrow()
                .services
                .read_source(Path::new(&n.text(0)?)),
        )
    }),
    ("realPath", |n| {
        n.give(
            real_path(Path::new(&n.text(0)?))
                .ok()
                .map(|path| path.to_string_lossy().into_owned()),
        )
    }),
    ("replyOf", jobs::reply_of),
    ("runMicrotasks", web::run_microtasks),
    ("runScript", web::run_script),
    ("sleep", varying::sleep),
    ("startJob", jobs::start_job),
    ("twin", varying::twin),
    ("unsupported", |n| Err(n.unsupported(n.text(0)?))),
    ("uses", doubts::uses),
    ("webNames", web::names),
    ("write", write),
];

pub(super) fn install<'js>(
    ctx: &Ctx<'js>,
    host: &Rc<Host>,
    platform: Platform,
) -> Result<Object<'js>> {
    let object = object_of(NATIVES, ctx, host)?;
    match platform {
        Platform::Node => {
            object.set("loop", object_of(effects::NODE, ctx, host)?)?;
            object.set("sockets", object_of(sockets::SOCKETS, ctx, host)?)?;
        }
        Platform::Browser => object.set("page", object_of(effects::BROWSER, ctx, host)?)?,
    }
    Ok(object)
}

fn object_of<'js>(
    natives: &[(&str, Body)],
    ctx: &Ctx<'js>,
    host: &Rc<Host>,
) -> Result<Object<'js>> {
    let object = Object::new(ctx.clone())?;
    for &(name, body) in natives {
        let host = Rc::clone(host);
        let native = move |ctx: Ctx<'js>, Rest(args): Rest<Value<'js>>| {
            if host.is_halted() {
                return Err(Host::unwind(&ctx));
            }
            body(&Native {
                host: &host,
                ctx,
                args,
            })
        };
        object.set(name, Function::new(ctx.clone(), native)?)?;
    }
    Ok(object)
}

impl<'js> Native<'_, 'js> {
    pub fn arg<T: FromJs<'js>>(&self, index: usize) -> Result<T> {
        let value = self.args.get(index).cloned();
        T::from_js(
            &self.ctx,
            value.unwrap_or_else(|| Value::new_undefined(self.ctx.clone())),
        )
    }

    fn flag(&self, index: usize) -> bool {
        self.args
            .get(index)
            .and_then(Value::as_bool)
            .unwrap_or(false)
    }

    pub fn text(&self, index: usize) -> Result<String> {
        text(&self.arg(index)?)
    }

    pub fn give(&self, value: impl IntoJs<'js>) -> Reply<'js> {
        value.into_js(&self.ctx)
    }

    pub fn emit(&self, event: Event) -> Reply<'js> {
        self.host.emit(event);
        self.give(())
    }

    pub fn label(&self, text: String) -> Label {
        Label {
            text,
            site: self.host.site(&self.ctx),
        }
    }

    /// The file that the first two arguments give the path and the text of.
    fn source(&self) -> Result<Rc<Source>> {
        Ok(self
            .host
            .script()
            .source(Path::new(&self.text(0)?), &self.text(1)?))
    }

    fn check_output(&self) -> Result<()> {
        let checked = self.host.state.borrow().services.check_output();
        checked.map_err(|what| self.unsupported(what))
    }

    pub fn unsupported(&self, what: String) -> rquickjs::Error {
        self.host.unsupported(&self.ctx, what)
    }
}

fn built_in<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let bytecode =
        compiler::built_in(&n.text(0)?).map_err(|error| n.unsupported(error.to_string()))?;
    evaluate(&n.ctx, &bytecode)
}

/// With no arguments, the entry. The value of a CommonJS file is its function.
fn compile<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let script = n.host.script();
    let compiled = match n.args.len() {
        0 => script.compile_entry(),
        _ => n
            .host
            .load(&n.ctx, &n.text(0)?, &n.text(1)?)?
            .compile(ModuleType::CommonJs),
    };
    evaluate(
        &n.ctx,
        &compiled.map_err(|error| Exception::throw_syntax(&n.ctx, &error.to_string()))?,
    )
}

fn read_setting<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let script = n.host.script();
    let program = &script.program;
    let (is_real, epoch) = match &n.host.state.borrow().mode {
        Mode::Real { started, .. } => {
            let now = SystemTime::now()
                .duration_since(SystemTime::UNIX_EPOCH)
                .unwrap_or_default();
            (
                true,
                now.saturating_sub(started.elapsed()).as_millis() as f64,
            )
        }
        Mode::Simulated { clock, .. } => (false, clock.epoch()),
    };
    let rename = |name, renames: &[(&str, &'static str)]| {
        renames
            .iter()
            .find(|pair| pair.0 == name)
            .map_or(name, |pair| pair.1)
    };
    match n.text(0)?.as_str() {
        "arch" => n.give(rename(
            std::env::consts::ARCH,
            &[("x86_64", "x64"), ("aarch64", "arm64")],
        )),
        "args" => n.give(program.args.clone()),
        "cwd" => n.give(&*program.cwd.to_string_lossy()),
        "entry" => n.give(&*program.path.to_string_lossy()),
        "env" => n.give(program.env.clone()),
        "epoch" => n.give(epoch),
        "isModule" => n.give(program.module_type == ModuleType::EsModule),
        "isReal" => n.give(is_real),
        "bodyIsMicrotask" => n.give(script.body_is_microtask()),
        "isGenerated" => n.give(!script.care.needs_own_engine),
        "isTracing" => n.give(n.host.is_tracing.get()),
        "options" => n.give(script.runtime_options().collect::<Vec<_>>()),
        "pid" => n.give(std::process::id()),
        "separator" => n.give(std::path::MAIN_SEPARATOR_STR),
        _ => n.give(()),
    }
}

fn write<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    n.check_output()?;
    let stream = if n.arg::<i32>(0)? == 1 {
        Stream::Stdout
    } else {
        Stream::Stderr
    };
    let text = n.text(1)?;
    let is_too_much = {
        let mut state = n.host.state.borrow_mut();
        // Short lines cost more than their bytes.
        state.printed_bytes += text.len().max(32);
        state.printed_bytes > MAX_OUTPUT_BYTES && state.clock().is_some()
    };
    if is_too_much {
        let limit = format!(
            "{} MiB or {} lines",
            MAX_OUTPUT_BYTES >> 20,
            MAX_OUTPUT_BYTES / 32
        );
        let reason = format!(
            "runaway output: {} passed the limit of {limit}",
            n.label("write".to_owned())
        );
        return Err(n
            .host
            .stop(&n.ctx, CallEnd::Stopped(NoVerdict::inconclusive(reason))));
    }
    note_line(n);
    n.emit(Event::Print(Print {
        stream,
        text,
        leeway: match n.args.get(2) {
            Some(value) if value.is_string() => Leeway::Layout,
            _ if n.flag(2) => Leeway::Wording,
            _ => Leeway::None,
        },
    }))
}

fn note_line(n: &Native<'_, '_>) {
    if n.host.is_tracing.get()
        && let Some(site) = n.host.site(&n.ctx)
    {
        n.host.trace(TraceEvent::At(site));
    }
}

fn named<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let site = n.arg::<Option<Object>>(1)?.as_ref().and_then(site_from);
    n.host.trace(TraceEvent::Named(Label {
        text: n.text(0)?,
        site,
    }));
    n.give(())
}

fn new_id<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let is_labelled =
        n.host.wants_sites.get() || n.flag(1) && n.host.script().care.distrusts_source;
    let label = if is_labelled {
        Some(n.label(n.text(0)?))
    } else {
        None
    };
    note_line(n);
    let mut state = n.host.state.borrow_mut();
    state.last_id = if state.clock().is_some() {
        state.ids.make()
    } else {
        state.last_id % 0x3fff_ffff + 1
    };
    let id = state.last_id;
    state.labels.extend(label.map(|label| (id, label)));
    n.give(id)
}

fn next_tick<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    if n.host.wants_sites.get() {
        let site = n.host.site(&n.ctx);
        n.host.last_tick.replace(site.clone());
        note_line(n);
        n.host.trace(TraceEvent::TickQueued(site));
    }
    let tick = Persistent::save(&n.ctx, n.arg::<Value>(0)?);
    n.host.queues.borrow_mut().ticks.push_back(tick);
    n.give(())
}

fn promise_state<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let promise: Promise = n.arg(0)?;
    let name = match promise.state() {
        PromiseState::Pending => "pending",
        PromiseState::Resolved => "fulfilled",
        PromiseState::Rejected => "rejected",
    };
    // SAFETY: rquickjs's own accessor throws a rejection's reason. This one returns an owned value.
    let result = unsafe {
        Value::from_raw(
            n.ctx.clone(),
            rquickjs::qjs::JS_PromiseResult(n.ctx.as_raw().as_ptr(), promise.as_raw()),
        )
    };
    n.give(vec![n.give(name)?, result])
}

fn dying<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    n.emit(Event::Dying(Box::new(Thrown {
        name: n.text(0)?,
        message: n.text(1)?,
        is_other_object: n.flag(2),
    })))
}
