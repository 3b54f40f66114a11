// Node's globals, and the entries by which its loop calls JavaScript.

const { message } = require('../loop/handles.js');
const lifecycle = require('../loop/lifecycle.js');
const { addBuiltIn } = require('./builtins.js');

const engineQueueMicrotask = queueMicrotask;

/** @param {() => void} callback */
function nodeQueueMicrotask(callback) {
  if (typeof callback !== 'function')
    require('../values/errors.js').validateFunction(callback, 'callback');
  const site = isTracing ? host.site() : undefined;
  const job = () => {
    if (isTracing) host.named('queueMicrotask callback', site);
    try {
      callback();
    } catch (error) {
      // V8 reports it and goes on with the next microtask.
      lifecycle.uncaught(error);
    }
  };
  if (host.broken.queueMicrotaskIsLate) engineQueueMicrotask(() => engineQueueMicrotask(job));
  else engineQueueMicrotask(job);
}

let isTracing = false;

if (host.has('queue-microtask')) globalThis.queueMicrotask = nodeQueueMicrotask;
else Reflect.deleteProperty(globalThis, 'queueMicrotask');
Object.assign(globalThis, { global: globalThis });
require('./globals.js');
addBuiltIn('module', () => require('./commonjs.js').Module);
addBuiltIn('process', () => require('./process.js'));

module.exports = {
  ...lifecycle.hooks,
  message,
  main() {
    isTracing = host.setting.isTracing;
    if (host.setting.isModule) require('./esm.js').runEntry();
    else require('./commonjs.js').runEntry();
  },
  /** @type {(specifier: string, importer: string) => string} */
  resolveImport: (specifier, importer) => require('./esm.js').resolveImport(specifier, importer),
  /** @type {(name: string) => string} */
  importedSource: (name) => require('./esm.js').importedSource(name),
  /** @type {(name: string, meta: object) => void} */
  fillMeta: (name, meta) => require('./esm.js').fillMeta(name, meta),
};
