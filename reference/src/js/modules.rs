//! ES modules. The engine links and evaluates them; `js/node/esm.js` says what a specifier means.

use std::rc::Rc;

use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::module::Declared;
use rquickjs::{Ctx, Exception, Module, Result, Value};

use super::Source;
use super::host::Host;

pub(super) struct Modules(pub Rc<Host>);

impl Resolver for Modules {
    fn resolve<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        base: &str,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<String> {
        if !self.0.state.borrow().is_linking {
            return Err(self
                .0
                .unsupported(ctx, format!("import({name:?}) in {base}")));
        }
        self.0.hook(ctx, "resolveImport", (name, base))
    }
}

impl Loader for Modules {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<Module<'js, Declared>> {
        let source: String = self.0.hook(ctx, "importedSource", (name,))?;
        if name.starts_with("node:") {
            return declare(&self.0, ctx, name, &source);
        }
        let source = self.0.load(ctx, name, &source)?;
        declare(&self.0, ctx, name, text_of(&source, ctx)?)
    }
}

fn text_of<'a>(source: &'a Source, ctx: &Ctx<'_>) -> Result<&'a str> {
    source
        .text()
        .map_err(|error| Exception::throw_syntax(ctx, &error.to_string()))
}

fn declare<'js>(
    host: &Host,
    ctx: &Ctx<'js>,
    name: &str,
    source: &str,
) -> Result<Module<'js, Declared>> {
    let module = Module::declare(ctx.clone(), name, source)?;
    host.hook::<()>(ctx, "fillMeta", (name, module.meta()?))?;
    Ok(module)
}

/// Loads and runs an entry that is an ES module, and gives the promise of its end.
pub(super) fn evaluate_entry<'js>(host: &Host, ctx: &Ctx<'js>) -> Result<Value<'js>> {
    let script = host.script();
    host.state.borrow_mut().is_linking = true;
    let module = declare(
        host,
        ctx,
        &script.program.path.to_string_lossy(),
        text_of(&script.entry, ctx)?,
    );
    host.state.borrow_mut().is_linking = false;
    Ok(module?.eval()?.1.into_value())
}
