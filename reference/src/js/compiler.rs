//! Source to bytecode, once, so that an execution only has to load it.

use std::cell::RefCell;
use std::ffi::CString;
use std::path::Path;
use std::rc::Rc;

use include_dir::{Dir, include_dir};
use loop_litmus_data::ModuleType;
use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::module::Declared;
use rquickjs::{Context, Ctx, Module, Runtime, Value, qjs};
use rustc_hash::FxHashMap;

use super::{JS_STACK_BYTES, with_stack};
use crate::ProgramError;

pub(super) type Bytecode = Rc<[u8]>;

static BUILT_INS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/js");

const COMMONJS_HEAD: &str = "(function (exports, require, module, __filename, __dirname) {";

/// A context keeps every module that it compiled, so it is replaced after this many.
const MODULES_IN_ONE_CONTEXT: u32 = 200;

thread_local! {
    static COMPILER: RefCell<Option<(Context, u32)>> = const { RefCell::new(None) };
    static COMPILED_BUILT_INS: RefCell<FxHashMap<String, Bytecode>> = RefCell::default();
}

/// Compiles a classic script, or a CommonJS file to a script whose value is the module's function.
/// Here and below, `source` is as [`for_engine`](crate::syntax::for_engine) gives it.
pub(super) fn script(
    path: &Path,
    source: &str,
    kind: ModuleType,
) -> Result<Bytecode, ProgramError> {
    let (head, tail) = if kind == ModuleType::CommonJs {
        (COMMONJS_HEAD, "\n})")
    } else {
        ("", "")
    };
    let text = format!("{head}{source}{tail}");
    with_compiler(0, |ctx| {
        to_bytecode(ctx, &text, &path.to_string_lossy())
            .map_err(|_| syntax_error(ctx, path, source, head.len()))
    })
}

pub(super) fn check_module(path: &Path, source: &str) -> Result<(), ProgramError> {
    with_compiler(1, |ctx| {
        let module = Module::declare(ctx.clone(), path.to_string_lossy().as_ref(), source);
        module
            .map(drop)
            .map_err(|_| syntax_error(ctx, path, source, 0))
    })
}

/// One of our own files, as a script whose value is `function (module, exports, require, host)`.
pub(super) fn built_in(name: &str) -> Result<Bytecode, ProgramError> {
    if let Some(bytecode) = COMPILED_BUILT_INS.with_borrow(|compiled| compiled.get(name).cloned()) {
        return Ok(bytecode);
    }
    let source = BUILT_INS
        .get_file(name)
        .and_then(|file| file.contents_utf8());
    let source = source.ok_or_else(|| ProgramError::Engine(format!("no built-in file {name}")))?;
    let text = format!("(function (module, exports, require, host) {{'use strict';{source}\n}})");
    let bytecode = with_compiler(0, |ctx| {
        to_bytecode(ctx, &text, &format!("node:{name}"))
            .map_err(|_| syntax_error(ctx, Path::new(name), source, 0))
    })?;
    COMPILED_BUILT_INS
        .with_borrow_mut(|compiled| compiled.insert(name.to_owned(), Rc::clone(&bytecode)));
    Ok(bytecode)
}

/// Runs compiled code in `ctx`, and gives its value.
pub(super) fn evaluate<'js>(ctx: &Ctx<'js>, bytecode: &Bytecode) -> rquickjs::Result<Value<'js>> {
    let raw = ctx.as_raw().as_ptr();
    // SAFETY: rquickjs has no call for a script's bytecode. These bytes came from `to_bytecode`
    // in this process. `JS_EvalFunction` consumes the function, and `Value` owns the result.
    unsafe {
        let function = qjs::JS_ReadObject(
            raw,
            bytecode.as_ptr(),
            bytecode.len() as _,
            qjs::JS_READ_OBJ_BYTECODE as i32,
        );
        let value = if qjs::JS_IsException(function) {
            function
        } else {
            qjs::JS_EvalFunction(raw, function)
        };
        if qjs::JS_IsException(value) {
            Err(rquickjs::Error::Exception)
        } else {
            Ok(Value::from_raw(ctx.clone(), value))
        }
    }
}

fn to_bytecode(ctx: &Ctx<'_>, text: &str, file: &str) -> rquickjs::Result<Bytecode> {
    let (raw, file) = (ctx.as_raw().as_ptr(), CString::new(file)?);
    let terminated = [text.as_bytes(), &[0]].concat();
    let flags = (qjs::JS_EVAL_TYPE_GLOBAL | qjs::JS_EVAL_FLAG_COMPILE_ONLY) as i32;
    // SAFETY: rquickjs cannot compile a script without running it. The source ends in the NUL that
    // QuickJS wants, and both the function and the buffer are freed once.
    unsafe {
        let function = qjs::JS_Eval(
            raw,
            terminated.as_ptr().cast(),
            text.len() as _,
            file.as_ptr(),
            flags,
        );
        if qjs::JS_IsException(function) {
            return Err(rquickjs::Error::Exception);
        }
        let mut size = 0;
        let buffer =
            qjs::JS_WriteObject(raw, &mut size, function, qjs::JS_WRITE_OBJ_BYTECODE as i32);
        qjs::JS_FreeValue(raw, function);
        if buffer.is_null() {
            return Err(rquickjs::Error::Exception);
        }
        let bytecode = Rc::from(std::slice::from_raw_parts(buffer, size as usize));
        qjs::js_free(raw, buffer.cast());
        Ok(bytecode)
    }
}

/// The stack may have moved since the runtime was made, if `with_stack` had to grow it.
pub(super) fn note_stack_top(context: &Context) {
    // SAFETY: the pointer is this live context's runtime, and no JavaScript is running in it.
    unsafe { qjs::JS_UpdateStackTop(context.get_runtime_ptr()) }
}

pub(super) fn engine_error(error: rquickjs::Error) -> ProgramError {
    ProgramError::Engine(error.to_string())
}

fn with_compiler<T>(
    modules: u32,
    work: impl FnOnce(&Ctx<'_>) -> Result<T, ProgramError>,
) -> Result<T, ProgramError> {
    with_stack(|| {
        let (context, used) = match COMPILER.take() {
            Some(compiler) if compiler.1 < MODULES_IN_ONE_CONTEXT => compiler,
            _ => {
                let runtime = Runtime::new().map_err(engine_error)?;
                runtime.set_max_stack_size(JS_STACK_BYTES);
                runtime.set_loader(EmptyModules, EmptyModules);
                (Context::full(&runtime).map_err(engine_error)?, 0)
            }
        };
        note_stack_top(&context);
        let result = context.with(|ctx| work(&ctx));
        COMPILER.set(Some((context, used + modules)));
        result
    })
}

fn syntax_error(ctx: &Ctx<'_>, path: &Path, source: &str, head: usize) -> ProgramError {
    let exception = ctx.catch().into_exception();
    let stack = exception
        .as_ref()
        .and_then(rquickjs::Exception::stack)
        .unwrap_or_default();
    let mut numbers = stack
        .lines()
        .next()
        .unwrap_or_default()
        .rsplit(':')
        .map(|part| part.parse::<u32>().ok());
    let (column, line) = (
        numbers.next().flatten().unwrap_or(1),
        numbers.next().flatten().unwrap_or(1),
    );
    let mut message = exception
        .and_then(|e| e.message())
        .unwrap_or_else(|| "a NUL byte in the source".to_owned());
    let last = source
        .lines()
        .enumerate()
        .last()
        .map_or((1, 0), |(at, text)| (at as u32 + 1, text.len() as u32));
    // An unclosed bracket is only noticed in the wrapper's tail.
    let (line, column) = if line > last.0 {
        message = "unexpected end of input".to_owned();
        (last.0, last.1 + 1)
    } else if line == 1 {
        (1, column.saturating_sub(head as u32).max(1))
    } else {
        (line, column)
    };
    ProgramError::Syntax {
        path: path.to_owned(),
        line,
        column,
        message,
    }
}

/// Compiling a module loads its imports, and for a check of syntax any module will do.
struct EmptyModules;

impl Resolver for EmptyModules {
    fn resolve<'js>(
        &mut self,
        _: &Ctx<'js>,
        _: &str,
        _: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<String> {
        Ok("empty".to_owned())
    }
}

impl Loader for EmptyModules {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<Module<'js, Declared>> {
        Module::declare(ctx.clone(), name, "")
    }
}
