// Node's globals. Each is loaded when a program first reads it.

/** @type {[file: string, names: string, feature?: string][]} */
const MEMBERS = [
  ['./timers.js', 'setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate'],
  ['./buffer.js', 'Buffer'],
  ['./url.js', 'URL URLSearchParams'],
  ['./text-codec.js', 'TextEncoder TextDecoder'],
  ['./clock.js', 'performance', 'performance'],
  ['./event-target.js', 'Event EventTarget CustomEvent', 'event-target'],
  ['./abort.js', 'AbortController AbortSignal', 'abort-signal'],
  ['./message-channel.js', 'MessageChannel MessagePort MessageEvent', 'event-target'],
  ['./structured-clone.js', 'structuredClone', 'event-target'],
];

const UNMODELLED =
  'Blob BroadcastChannel FinalizationRegistry FormData Headers Intl PerformanceObserver ' +
  'ReadableStream Request Response TransformStream WeakRef WebAssembly WebSocket WritableStream ' +
  'crypto fetch navigator';

host.defineGlobal('console', () => require('./console.js'));
host.defineGlobal('process', () => require('./process.js'));
for (const [file, names, feature] of MEMBERS) {
  for (const name of names.split(' ')) {
    if (!feature || host.has(feature)) host.defineGlobal(name, () => require(file)[name]);
    else Reflect.deleteProperty(globalThis, name);
  }
}
for (const name of UNMODELLED.split(' ')) {
  host.defineGlobal(name, () => require('./unmodelled.js').unmodelledFunction(name));
}
