// In place of `resources.cjs` on Bun and Deno, which have no `async_hooks` to speak of: follows the
// usual asynchronous functions to their callbacks and promises.
'use strict';

const childProcess = require('child_process');
const dgram = require('dgram');
const EventEmitter = require('events');
const fs = require('fs');
const { Socket } = require('net');
const timerPromises = require('timers/promises');
const { around, before } = require('../intercept.cjs');
const { JOBS } = require('../shaken/jobs.cjs');
const { noteRefusal } = require('./acts.cjs');
const { act, context, idOf, note } = require('./calls.cjs');

const { Bun, Deno } = /** @type {any} */ (globalThis);
const { apply } = Reflect;
const blobs = Bun && Object.getPrototypeOf(Bun.file(''));

const OF_NODES_FILES =
  'access appendFile copyFile lstat mkdir open readFile readdir rename rm rmdir stat unlink writeFile';

/** An owner, the kind of its operations as `explain/family.rs` knows it, and their names. */
const OPERATIONS = /** @type {[any, string, string][]} */ ([
  [globalThis, 'Timeout', 'setTimeout setInterval'],
  [globalThis, 'Immediate', 'setImmediate'],
  [timerPromises, 'Timeout', 'setTimeout'],
  [Bun, 'Timeout', 'sleep'],
  [fs, 'FSREQ', OF_NODES_FILES],
  [fs.promises, 'FSREQ', OF_NODES_FILES],
  [Bun, 'file_change', 'write'],
  [blobs, 'file_read', 'arrayBuffer bytes exists json stat text'],
  [blobs, 'file_change', 'delete unlink write'],
  [Deno, 'file', 'create open openSync'],
  [Deno, 'file_read', withSync('lstat readFile readTextFile stat')],
  [
    Deno,
    'file_change',
    withSync('copyFile makeTempDir mkdir remove rename writeFile writeTextFile'),
  ],
  [globalThis, 'query', 'fetch'],
  [Socket.prototype, 'query', 'connect write'],
  [dgram.Socket.prototype, 'query', 'send'],
  [WebSocket.prototype, 'query', 'send'],
  [Bun, 'PROCESSWRAP', 'spawn'],
  [Deno?.Command.prototype, 'PROCESSWRAP', 'output spawn'],
  [childProcess, 'PROCESSWRAP', 'exec execFile fork spawn'],
  ...JOBS.map(([owner, names]) => [owner, 'job', names]),
]);

/** @param {string} names */
function withSync(names) {
  return `${names} ${names.replaceAll(' ', 'Sync ')}Sync`;
}

/** @type {(kind: string, receiver: any, parameters: any[]) => string | undefined} */
function pathOf(kind, receiver, [first]) {
  const path =
    receiver instanceof Blob ? /** @type {any} */ (receiver).name : (first?.name ?? first);
  return kind.startsWith('file') && typeof path === 'string' ? path : undefined;
}

/** @type {(call: import('./calls.cjs').Call | undefined, kind: string) => void} */
function atCallbackOf(call, kind) {
  Object.assign(context, { inherited: call, latest: undefined });
  note('callback', { id: idOf(call), kind });
}

/** The call that the next event of a socket or a child answers. @type {WeakMap<object, any>} */
const awaited = new WeakMap();
let isStarting = false;

/** @param {() => any} start */
function alone(start) {
  isStarting = true;
  try {
    return start();
  } finally {
    isStarting = false;
  }
}

/** @type {(owner: any, kind: string, name: string) => void} */
function follow(owner, kind, name) {
  around(owner, name, (start, receiver, parameters) => {
    // One of these may be built on another.
    if (isStarting) return start();
    const call = act(kind, name, { detail: pathOf(kind, receiver, parameters), inherits: true });
    const atCallback = () => atCallbackOf(call, kind === 'query' ? 'TCP' : kind);
    const place = parameters.findIndex((given) => typeof given === 'function');
    const callback = parameters[place];
    if (callback) {
      parameters[place] = function (/** @type {unknown[]} */ ...given) {
        atCallback();
        return apply(callback, this, given);
      };
    }
    const result = alone(start);
    if (call && result?.pid) note('starts', { id: idOf(call), process: result.pid });
    if (call && kind === 'query' && receiver instanceof Socket) awaited.set(receiver, call);
    if (call && result instanceof childProcess.ChildProcess) {
      for (const part of [result, result.stdout, result.stderr]) if (part) awaited.set(part, call);
    }
    if (!(result instanceof Promise)) return result;
    return result.finally(atCallback).catch((error) => {
      if (kind === 'query') noteRefusal(error);
      throw error;
    });
  });
}

function listen() {
  for (const [owner, kind, names] of OPERATIONS) {
    for (const name of names.split(' ')) follow(owner, kind, name);
  }
  before(EventEmitter.prototype, 'emit', (emitter, [event, value]) => {
    const isInput = ['data', 'error', 'exit', 'message'].includes(event) && awaited.has(emitter);
    if (isInput) atCallbackOf(awaited.get(emitter), 'TCP');
    if (isInput && event === 'error') noteRefusal(value);
  });
  globalThis.Worker = new Proxy(Worker, {
    construct(target, parameters, kind) {
      const call = act('job', 'new Worker');
      const worker = Reflect.construct(target, parameters, kind);
      worker.addEventListener('message', () => atCallbackOf(call, 'MESSAGEPORT'));
      return worker;
    },
  });
}

module.exports = { listen };
