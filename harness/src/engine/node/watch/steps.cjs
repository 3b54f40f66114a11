// For `explain`: says when each callback begins, what it is, and which line is behind it.
'use strict';

const { createHook, executionAsyncResource } = require('async_hooks');
const { EventEmitter } = require('events');
const { performance } = require('perf_hooks');
const { Writable } = require('stream');
const { fileURLToPath } = require('url');
const { isMainThread } = require('worker_threads');
const { framesOf, tell } = require('./notes.cjs');

/** @typedef {{ file: string, line: number }} Site */
/**
 * @typedef {object} Callback
 * @property {string} label
 * @property {string} queue
 * @property {Site | null} site The nearest line of the program that led to it.
 * @property {string} call The function of Node's that this line called.
 * @property {boolean} isOwn Whether the program itself queued it, and not Node on its behalf.
 * @property {number} madeIn How many steps had begun by then.
 * @property {number} number Among those that look alike.
 */

const MOST_STEPS = 20_000;
const MOST_FRAMES = 60;
/** What lies between a call such as `setTimeout` and the hook that hears of it. */
const PLUMBING = /^node:(internal\/)?(async_hooks|promise_hooks|process\/task_queues|timers)/;

/** @type {Record<string, [label: string, queue: string]>} */
const KINDS = {
  Immediate: ['immediate', 'immediates'],
  TickObject: ['tick', 'ticks'],
  PROMISE: ['promise job', 'microtasks'],
  Microtask: ['microtask', 'microtasks'],
  TCPSERVERWRAP: ['server event', 'I/O'],
  PIPESERVERWRAP: ['server event', 'I/O'],
  TCPCONNECTWRAP: ['connect', 'I/O'],
  PIPECONNECTWRAP: ['connect', 'I/O'],
  TCPWRAP: ['socket event', 'I/O'],
  TLSWRAP: ['socket event', 'I/O'],
  UDPWRAP: ['socket event', 'I/O'],
  PIPEWRAP: ['pipe event', 'I/O'],
  WRITEWRAP: ['finished write', 'I/O'],
  SHUTDOWNWRAP: ['finished shutdown', 'I/O'],
  HTTPINCOMINGMESSAGE: ['HTTP request', 'I/O'],
  HTTPCLIENTREQUEST: ['HTTP response', 'I/O'],
  GETADDRINFOREQWRAP: ['dns.lookup', 'I/O'],
  PROCESSWRAP: ["child's exit", 'I/O'],
  MESSAGEPORT: ['port event', 'I/O'],
  WORKER: ["worker's exit", 'I/O'],
  SIGNALWRAP: ['signal', 'I/O'],
};

/** @type {WeakMap<object, Callback>} */
const callbacks = new WeakMap();
/** @type {Map<string, number>} */
const alike = new Map();
/** @type {string[]} The events that are being emitted, the innermost last. */
const events = [];
let steps = 0;
let depth = 0;
let hasPrinted = false;

/** @param {NodeJS.CallSite} frame */
const fileOf = (frame) => frame.getFileName() || '';

/** @param {NodeJS.CallSite} frame */
const isPrograms = (frame) => !/^(node:|$)|[/\\]node_modules[/\\]/.test(fileOf(frame));

/** @type {(frame: NodeJS.CallSite, line: number | null) => Site} */
function siteOf(frame, line) {
  const file = fileOf(frame);
  return { file: file.startsWith('file:') ? fileURLToPath(file) : file, line: line ?? 1 };
}

/** @param {Function} callee */
function framesOutside(callee) {
  const frames = framesOf(callee, MOST_FRAMES);
  return frames.filter((it) => fileOf(it) && !fileOf(it).startsWith(__dirname) && !it.isAsync());
}

/** @type {(type: string, resource: any, call: string) => [string, string]} */
function kindOf(type, resource, call) {
  if (type !== 'Timeout') return KINDS[type] ?? [call || type.toLowerCase(), 'I/O'];
  return [`${resource._idleTimeout} ms ${resource._repeat ? 'interval' : 'timer'}`, 'timers'];
}

/** @type {(id: number, type: string, trigger: number, resource: object) => void} */
function init(_, type, __, resource) {
  const frames = framesOutside(init);
  const at = frames.findIndex(isPrograms);
  const parent = callbacks.get(executionAsyncResource());
  let [site, call] = [parent?.site ?? null, parent?.call ?? ''];
  if (at >= 0) site = siteOf(frames[at], frames[at].getLineNumber());
  if (at > 0) {
    const module = /^node:(?:internal\/)?(\w+)/.exec(fileOf(frames[at - 1]))?.[1];
    const name = frames[at - 1].getFunctionName()?.split('.').pop();
    call = module && name ? `${module}.${name}` : '';
  }
  const [label, queue] = kindOf(type, resource, call);
  const look = JSON.stringify([label, site]);
  const number = (alike.get(look) ?? 0) + 1;
  alike.set(look, number);
  const isOwn = at >= 0 && frames.slice(0, at).every((frame) => PLUMBING.test(fileOf(frame)));
  callbacks.set(resource, { label, queue, site, call, isOwn, madeIn: steps, number });
}

/** @param {Partial<Callback>} callback */
function begin(callback) {
  const iteration = performance.nodeTiming.uvMetricsInfo?.loopCount;
  tell(`step ${JSON.stringify({ ...callback, iteration })}`);
  [steps, hasPrinted] = [steps + 1, false];
}

function before() {
  if (depth++ > 0) return;
  if (steps < MOST_STEPS) return begin(callbacks.get(executionAsyncResource()) ?? {});
  begin({ label: 'rest of the run' });
  hook.disable();
  hasPrinted = true;
}

const hook = createHook({ init, before, after: () => void (depth = Math.max(0, depth - 1)) });

/** A step of Node's own is better known by the program's listener that printed in it. */
function tellPrinter() {
  const frame = framesOutside(tellPrinter).filter(isPrograms).pop();
  if (!frame) return;
  const site = siteOf(frame, frame.getEnclosingLineNumber());
  const isBody = site.line === 1 && frame.getEnclosingColumnNumber() === 1;
  const event = events.at(-1);
  const label = event === undefined ? (isBody ? 'module body' : null) : `'${event}' listener`;
  tell(`printer ${JSON.stringify({ label, site })}`);
}

function watchSteps() {
  // A child or a worker has no steps.
  if (!isMainThread || process.env.LOOP_LITMUS_ACTOR) return;
  const { emit } = EventEmitter.prototype;
  EventEmitter.prototype.emit = function (event, ...values) {
    // What the process emits between callbacks has no resource of its own.
    if (
      this === process &&
      depth === 0 &&
      /exit$|Rejection|^rejection|^uncaught/i.test(String(event))
    )
      begin({ label: `${String(event)} event`, queue: 'process' });
    events.push(String(event).slice(0, 60));
    try {
      return emit.call(this, event, ...values);
    } finally {
      events.pop();
    }
  };
  const { write } = Writable.prototype;
  /** @type {(this: any, ...values: any[]) => boolean} */
  Writable.prototype.write = function (...values) {
    if (this._isStdio && !hasPrinted) {
      hasPrinted = true;
      tellPrinter();
    }
    return Reflect.apply(write, this, values);
  };
  hook.enable();
}

module.exports = { watchSteps };
