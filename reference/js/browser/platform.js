// The window's globals, and the entries by which the browser's loop calls JavaScript.

const { unmodelled, unmodelledFunction, unmodelledValues } = require('../host/unmodelled.js');
const { PRINTING_METHODS, formatLine } = require('./format.js');
const { enqueue, hooks, invoke, report, reportWith, runNow } = require('./script.js');

reportWith(() => require('./events.js'));

/** Each file that is loaded on first use, and the globals that it exports. */
const LAZY_GLOBALS = {
  './abort.js': 'AbortController AbortSignal',
  './document.js': 'Element HTMLElement Node Text document',
  './events.js': 'CustomEvent ErrorEvent Event EventTarget PromiseRejectionEvent',
  './messages.js': 'MessageChannel MessageEvent MessagePort postMessage',
  './observers.js': 'MutationObserver MutationRecord',
  './timers.js':
    'cancelAnimationFrame clearInterval clearTimeout requestAnimationFrame setInterval setTimeout',
  '../values/structured-clone.js': 'structuredClone',
  '../values/clock.js': 'performance',
};

const HANDLED_EVENTS = 'click error message messageerror rejectionhandled unhandledrejection';

const console = unmodelled(
  /** @type {Record<string, Function>} */ ({}),
  'console',
  'assert clear count countReset dir dirxml group groupCollapsed groupEnd table time timeEnd timeLog trace'.split(
    ' ',
  ),
);
for (const method of PRINTING_METHODS) {
  console[method] = (/** @type {unknown[]} */ ...values) => {
    const { text, loose } = formatLine(values);
    host.write(1, `${text}\n`, loose);
  };
}

/** @param {() => void} callback */
function queueMicrotask(callback) {
  if (typeof callback !== 'function') throw new TypeError('A microtask must be a function.');
  const add = () => enqueue('queueMicrotask callback', () => runNow(invoke(callback)));
  if (host.broken.queueMicrotaskIsLate) enqueue('queueMicrotask callback', add);
  else add();
}

/** @param {unknown} error */
const reportError = (error) => runNow(report(error));

Object.assign(globalThis, {
  console,
  queueMicrotask,
  reportError,
  self: globalThis,
  window: globalThis,
});
Object.defineProperty(globalThis, Symbol.toStringTag, { value: 'Window' });
// A page has this only if it is cross-origin isolated, and its main thread may not block.
Reflect.deleteProperty(globalThis, 'SharedArrayBuffer');
Atomics.wait = unmodelledFunction('Atomics.wait');

for (const [file, names] of Object.entries(LAZY_GLOBALS)) {
  for (const name of names.split(' ')) host.defineGlobal(name, () => require(file)[name]);
}
for (const method of ['addEventListener', 'dispatchEvent', 'removeEventListener']) {
  host.defineGlobal(method, () =>
    Reflect.get(require('./events.js').EventTarget.prototype, method),
  );
}
for (const type of HANDLED_EVENTS.split(' ')) {
  Object.defineProperty(globalThis, `on${type}`, {
    configurable: true,
    get: () => require('./events.js').handlerOf(globalThis, type),
    set(handler) {
      require('./events.js').setHandler(globalThis, type, handler);
    },
  });
}

/** A window has over a thousand members, so only those that the program names get a stand-in. */
function refuseUnmodelledGlobals() {
  const names = host.webNames().filter((name) => !(name in globalThis));
  unmodelledValues(globalThis, '', names);
  for (const name of names.filter((it) => it.startsWith('on'))) {
    Object.defineProperty(globalThis, name, {
      set() {
        host.unsupported(name);
      },
    });
  }
}

let hasRejections = false;

module.exports = {
  ...hooks,
  main() {
    if (!host.setting.isGenerated) refuseUnmodelledGlobals();
    hooks.main();
  },
  /** @type {(promise: object, reason: unknown, isHandled: boolean) => void} */
  trackRejection(promise, reason, isHandled) {
    hasRejections = true;
    require('./rejections.js').trackRejection(promise, reason, isHandled);
  },
  endCheckpoint() {
    if (hasRejections) require('./rejections.js').notifyAboutRejections();
  },
};
