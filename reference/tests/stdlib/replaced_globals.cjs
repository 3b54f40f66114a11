// Built-ins go on working under fake timers and another Promise.
console.log(crypto === require('crypto').webcrypto, ReadableStream === require('stream/web').ReadableStream);
const { get } = Object.getOwnPropertyDescriptor(globalThis, 'Buffer');
globalThis.Buffer = 'replaced';
console.log(Buffer, get === Object.getOwnPropertyDescriptor(globalThis, 'Buffer').get);
const broken = () => { throw new Error('a built-in used a replaced global'); };
const NativePromise = Promise;
globalThis.setTimeout = globalThis.setImmediate = globalThis.queueMicrotask = globalThis.Promise = broken;
const timers = require('timers/promises');
const { once, EventEmitter } = require('events');
(async () => {
  console.log(await timers.setTimeout(1, 'timeout'), await timers.setImmediate('immediate'));
  const emitter = new EventEmitter();
  const next = once(emitter, 'a');
  emitter.emit('a', 1);
  console.log(next instanceof NativePromise, await next);
  console.log(await require('util').promisify((callback) => callback(null, 'promisified'))());
})();
