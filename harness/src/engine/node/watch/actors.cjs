// Tells the library of what passes between threads, so that they can take turns.
'use strict';

const { onceLoaded } = require('./loads.cjs');
const { callersOf, tell, tellOnce } = require('./notes.cjs');

const { apply } = Reflect;

/** By the file that first posts on it: the port that Node keeps for a worker, or the program's. */
const KINDS = new Map([
  ['node:internal/main/worker_thread', 'n'],
  ['node:internal/worker', 'p'],
]);

/**
 * Stands in front of a method, which `owner` may inherit.
 * @param {any} owner
 * @param {string | symbol} name
 * @param {(call: () => unknown, receiver: any, parameters: any[], trap: Function) => unknown} around
 */
function wrap(owner, name, around) {
  const own = Object.getOwnPropertyDescriptor(owner, name)?.value;
  /** @type {(target: Function, receiver: unknown, parameters: unknown[]) => unknown} */
  const trap = (_, receiver, parameters) => {
    const call = () => apply(own || Object.getPrototypeOf(owner)[name], receiver, parameters);
    return around(call, receiver, parameters, trap);
  };
  const value = new Proxy(owner[name], { apply: trap });
  Object.defineProperty(owner, name, { value, configurable: true, writable: true });
}

let watchesEnd = false;

/** No JavaScript of the program's need follow its listeners for 'exit'. */
function watchEnd() {
  if (watchesEnd) return;
  watchesEnd = true;
  wrap(Object.getPrototypeOf(process), 'emit', (call, receiver, [name]) => {
    try {
      return call();
    } finally {
      if (name === 'exit' && receiver._exiting) tell('ends');
    }
  });
}

/**
 * Whether it hands over more than plain memory, and than the ports that Node gives each worker.
 * @param {any[]} parameters
 * @param {boolean} isScript
 */
function transfersPorts([message, options], isScript) {
  const list = Array.isArray(options) ? options : (options?.transfer ?? options ?? []);
  const own = isScript ? [message.publicPort, message.mainThreadPort] : [];
  return (
    !Array.isArray(list) || list.some((it) => !(it instanceof ArrayBuffer || own.includes(it)))
  );
}

function watchPorts() {
  const threads = require('worker_threads');
  const { prototype } = threads.MessagePort;
  /** @type {WeakMap<object, string>} */
  const names = new WeakMap();
  let count = 0;
  wrap(prototype, 'postMessage', (call, port, parameters, trap) => {
    if (!(port instanceof threads.MessagePort)) return call();
    let isScript = false;
    if (!names.has(port)) {
      const kind = port === threads.parentPort ? 'p' : KINDS.get(callersOf(trap, 1)[0]);
      isScript = kind === 'p' && parameters[0]?.publicPort instanceof threads.MessagePort;
      names.set(port, `${++count} ${isScript ? 'n' : (kind ?? 'o')}`);
    }
    if (transfersPorts(parameters, isScript)) tellOnce('shares');
    tell(`posts ${names.get(port)}`);
    try {
      return call();
    } finally {
      tell(isScript ? 'posted script' : 'posted');
    }
  });
  wrap(prototype, Symbol.for('nodejs.internal.kHybridDispatch'), (call, _, [, type]) => {
    if (type === 'message' || type === 'messageerror') tell('delivers');
    return call();
  });
  wrap(prototype, 'close', (call, port, _, trap) => {
    const isOwn = port !== threads.parentPort && !callersOf(trap, 1)[0]?.startsWith('node:');
    if (isOwn) tellOnce('has-ports');
    return call();
  });
  wrap(threads.Worker.prototype, 'emit', (call, worker, [name]) => {
    if (name === 'online' && worker.listenerCount(name) > 0) tell('hears-online');
    return call();
  });
  wrap(threads.Worker.prototype, 'terminate', (call) => (tell('terminates'), call()));
}

/** @param {unknown} settings What a worker's copy of this script is to be given. */
function watchActors(settings) {
  onceLoaded('child_process', watchEnd);
  onceLoaded('worker_threads', () => {
    require('worker_threads').setEnvironmentData(__dirname, /** @type {any} */ (settings));
    watchEnd();
    watchPorts();
  });
}

module.exports = { watchActors };
