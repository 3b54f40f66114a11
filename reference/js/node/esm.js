// ES modules: what each import is, and how the entry ends.

const { isBuiltIn, loadBuiltIn } = require('./builtins.js');
const { NativePromise } = require('../host/intrinsics.js');
const { state, uncaught } = require('../loop/lifecycle.js');
const { folderOf, resolveFile } = require('./resolve.js');

const { then } = NativePromise.prototype;

/**
 * A built-in or CommonJS module is imported through a small ES module made for the importer.
 * Its name holds all that decides its source, since a realm keeps modules by name.
 * @type {Map<string, { load: () => any, names: string[] }>}
 */
const facades = new Map();

/** @param {string} file */
function loadCommonJs(file) {
  try {
    return require('./commonjs.js').loadFile(file);
  } catch (error) {
    if (host.node.commonJsFailureRejectsTwice) NativePromise.reject(error);
    throw error;
  }
}

/** @type {(specifier: string, importer: string) => string} */
function resolveImport(specifier, importer) {
  let load = () => loadBuiltIn(specifier);
  let target = specifier;
  if (!isBuiltIn(specifier)) {
    const path = specifier.startsWith('file:')
      ? require('../library/url.js').fileURLToPath(specifier)
      : decodeURIComponent(specifier);
    const file = resolveFile(path, importer, 'import');
    host.uses('importing a file');
    if (!file.endsWith('.json') && host.isModule(file, host.readSource(file) ?? '')) return file;
    if (host.node.major < 20) {
      host.doubt(
        'common-js-import',
        "importing CommonJS before Node 20, which moves the entry's place in the loop",
      );
    }
    load = () => loadCommonJs(file);
    target = file;
  }
  // To read every export would load all of a built-in's lazy members, modelled or not.
  const names =
    host.namesTaken(importer, host.readSource(importer) ?? '', specifier) ??
    host.unsupported(`taking every name of "${specifier}"`);
  const name = `node:facade/${target}?${names}`;
  facades.set(name, { load, names });
  return name;
}

/** @param {string} name */
function importedSource(name) {
  const facade = facades.get(name);
  if (!facade)
    return host.readSource(name) ?? host.unsupported(`loading ${name}, which is not text`);
  const lines = facade.names.map(
    (key, at) => `const v${at} = all.${key}; export { v${at} as ${key} };`,
  );
  return `const all = import.meta.load(); export default all;\n${lines.join('\n')}`;
}

/** @type {(name: string, meta: any) => void} */
function fillMeta(name, meta) {
  const facade = facades.get(name);
  if (facade) {
    meta.load = facade.load;
    return;
  }
  const urlOf = (/** @type {string} */ file) =>
    require('../library/url.js').pathToFileURL(file).href;
  Object.defineProperty(meta, 'url', {
    configurable: true,
    enumerable: true,
    get: () => urlOf(name),
  });
  if (host.node.major < 20) return;
  meta.filename = name;
  meta.dirname = folderOf(name);
  meta.resolve = (/** @type {string} */ specifier) =>
    isBuiltIn(specifier)
      ? specifier.replace(/^(node:)?/, 'node:')
      : urlOf(resolveFile(specifier, name, 'import'));
  if (host.node.major >= 22) meta.main = name === host.setting.entry;
}

/** @param {unknown} error */
function fail(error) {
  state.awaitsAtTopLevel = false;
  uncaught(error, 'unhandledRejection');
}

function runEntry() {
  state.awaitsAtTopLevel = true;
  let ended;
  try {
    ended = host.evaluateEntry();
  } catch (error) {
    ended = NativePromise.reject(error);
  }
  const [outcome, reason] = host.promiseState(ended);
  if (outcome === 'rejected' && !host.setting.bodyIsMicrotask) {
    state.awaitsAtTopLevel = false;
    then.call(ended, undefined, () => {});
    throw reason;
  }
  // The failure climbs through the async functions of Node's loader, a microtask each.
  /** @type {(hops: number, error: unknown) => unknown} */
  const climb = (hops, error) =>
    hops > 1 ? then.call(NativePromise.resolve(), () => void climb(hops - 1, error)) : fail(error);
  then.call(
    ended,
    () => void (state.awaitsAtTopLevel = false),
    (error) => void climb(host.node.moduleFailureHops, error),
  );
}

module.exports = { fillMeta, importedSource, resolveImport, runEntry };
