// The first file to run in a realm: our own `require`, lazy globals, and the hooks that Rust calls.

/** @type {Map<string, { exports: any }>} */
const loaded = new Map();
/** Stays above zero if an execution was halted while it loaded a file. */
let loadsUnderWay = 0;

/** @type {(folder: string, relative: string) => string} */
function resolve(folder, relative) {
  if (!relative.startsWith('../')) return folder + relative.replace('./', '');
  const parent = folder.slice(0, folder.lastIndexOf('/', folder.length - 2) + 1);
  return resolve(parent, relative.slice(3));
}

/**
 * @param {string} folder empty, or ending in a slash
 * @returns {(relative: string) => any}
 */
function requireIn(folder) {
  /** @type {Map<string, { exports: any }>} */
  const known = new Map();
  return (relative) => {
    const found = known.get(relative);
    if (found) return found.exports;
    const file = resolve(folder, relative);
    let own = loaded.get(file);
    if (!own) {
      own = { exports: {} };
      loaded.set(file, own);
      const require = requireIn(file.slice(0, file.lastIndexOf('/') + 1));
      loadsUnderWay++;
      host.builtIn(file)(own, own.exports, require, host);
      loadsUnderWay--;
    }
    known.set(relative, own);
    return own.exports;
  };
}

/** @type {any} */
const errors = Error;
const { defineProperty } = Object;

host.has = (feature) => !host.lacks.includes(feature);
host.setting = /** @type {any} */ (
  new Proxy({}, { get: (_, name) => host.readSetting(String(name)) })
);
host.callbacks = new Map();
host.emitterKind = Symbol('emitterKind');
host.promiseThen = Promise.prototype.then;
host.broken = Object.create(null);
for (const name of host.breaks) host.broken[name] = true;

/** @type {(() => void)[]} */
const resets = [() => host.callbacks.clear()];
host.onReset = (forget) => void resets.push(forget);

const isGenerated = host.setting.isGenerated;
host.defineGlobal = (name, load) => {
  /** @param {unknown} value */
  const set = (value) => {
    defineProperty(globalThis, name, { value, configurable: true, writable: true });
    return value;
  };
  // A realm that is used again must load each execution's own value.
  const get = isGenerated ? load : () => set(load());
  defineProperty(globalThis, name, { configurable: true, get, set });
};

/** @type {(error: unknown, frames: any[]) => Site | undefined} */
function firstOwnFrame(_, frames) {
  for (const frame of frames) {
    const file = frame.getFileName();
    if (file && !file.startsWith('node:')) return { file, line: frame.getLineNumber() };
  }
  return undefined;
}

host.site = () => {
  const { prepareStackTrace, stackTraceLimit } = errors;
  errors.prepareStackTrace = firstOwnFrame;
  errors.stackTraceLimit = 16;
  const site = new errors().stack;
  errors.prepareStackTrace = prepareStackTrace;
  errors.stackTraceLimit = stackTraceLimit;
  return site;
};

const load = requireIn('');
load('./host/stacks.js');
load('./values/language.js');
const platform = load(host.platformFile);

module.exports = {
  ...platform,
  site: host.site,
  defineMarks: () => void load('./host/marks.js'),
  watchAsyncGenerators: () => void load('./host/async-corners.js'),
  isWhole: () => loadsUnderWay === 0,
  reset() {
    for (const forget of resets) forget();
  },
  main() {
    if (host.setting.isTracing) load('./host/tracing.js');
    platform.main();
  },
  /** @type {(id: number, data: unknown, detail: unknown) => void} */
  run(id, data, detail) {
    host.callbacks.get(id)?.(data, detail);
  },
};
