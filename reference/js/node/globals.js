// Node's globals. Each is loaded when a program first reads it.

/** @type {[since: number, file: string, names: string][]} */
const MODELLED = [
  [
    0,
    '../library/timers.js',
    'setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate',
  ],
  [0, '../library/buffer.js', 'Buffer'],
  [0, '../library/url.js', 'URL URLSearchParams'],
  [11, '../library/text-codec.js', 'TextEncoder TextDecoder'],
  [15, '../loop/event-target.js', 'Event EventTarget'],
  [15, '../loop/abort.js', 'AbortController AbortSignal'],
  [15, '../loop/message-channel.js', 'MessageChannel MessagePort MessageEvent'],
  [16, '../values/clock.js', 'performance'],
  [17, '../values/structured-clone.js', 'structuredClone'],
  [19, '../loop/event-target.js', 'CustomEvent'],
];

/** @type {[since: number, names: string][]} */
const UNMODELLED = [
  [0, 'Intl WebAssembly'],
  [14, 'FinalizationRegistry WeakRef'],
  [
    18,
    'Blob BroadcastChannel ByteLengthQueuingStrategy CompressionStream CountQueuingStrategy ' +
      'DecompressionStream FormData Headers Performance ReadableByteStreamController ' +
      'ReadableStream ReadableStreamBYOBReader ReadableStreamBYOBRequest ' +
      'ReadableStreamDefaultController ReadableStreamDefaultReader Request Response ' +
      'TextDecoderStream TextEncoderStream TransformStream TransformStreamDefaultController ' +
      'WritableStream WritableStreamDefaultController WritableStreamDefaultWriter fetch',
  ],
  [
    19,
    'Crypto CryptoKey File PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver ' +
      'PerformanceObserverEntryList PerformanceResourceTiming SubtleCrypto',
  ],
  [21, 'Navigator WebSocket navigator'],
  [23, 'CloseEvent URLPattern'],
  [25, 'ErrorEvent QuotaExceededError Storage localStorage sessionStorage'],
  [26, 'Temporal'],
];

/** @param {string} name */
const standIn = (name) => require('./unmodelled-globals.js').unmodelledGlobal(name);

/**
 * @param {number} since the first Node that has these globals
 * @param {string} names
 * @param {(name: string) => unknown} load
 */
function provide(since, names, load) {
  const exists = host.node.major >= since;
  for (const name of names.split(' ')) {
    if (exists) host.defineGlobal(name, () => load(name));
    else Reflect.deleteProperty(globalThis, name);
  }
}

/** @type {(name: string, load: () => unknown) => void} for those that stay accessors in Node */
function provideAsAccessor(name, load) {
  /** @type {{ value: unknown } | undefined} */
  let held;
  Object.defineProperty(globalThis, name, {
    configurable: true,
    get: () => (held ??= { value: load() }).value,
    set(value) {
      held = { value };
    },
  });
}

for (const name of ['atob', 'btoa']) {
  const members = { [name]: Reflect.get(globalThis, name) };
  const load = () =>
    require('../host/signatures.js').signed({ ...members }, '', { [name]: 'string|number' });
  provide(16, name, () => load()[name]);
}
host.defineGlobal('console', () => require('../library/console.js'));
host.defineGlobal('process', () => require('./process.js'));
for (const [since, file, names] of MODELLED) provide(since, names, (name) => require(file)[name]);
if (host.node.major >= 12 && !host.setting.isGenerated) {
  provideAsAccessor('process', () => require('./process.js'));
  provideAsAccessor('Buffer', () => require('../library/buffer.js').Buffer);
}
for (const [since, names] of UNMODELLED) provide(since, names, standIn);
provide(19, 'crypto', () => require('../library/crypto.js').webcrypto);
// Their first releases lack members that the loop's have, and take other numbers of microtasks.
if (!host.has('abort-signal')) provide(15, 'AbortController AbortSignal', standIn);
