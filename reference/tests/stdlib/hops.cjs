// How many microtasks and ticks each promise takes to settle, counted from its trigger.
const events = require('events');
const timers = require('timers/promises');
const util = require('util');
const assert = require('assert');

let hop = 0;
function count() {
  hop = 0;
  const step = () => { if (++hop < 20) queueMicrotask(step); };
  queueMicrotask(step);
}
async function measure(name, start) {
  await timers.setImmediate();
  await new Promise((done) => {
    const report = (how) => (value) => done(console.log(name, how, hop, value?.code ?? value));
    start().then(report('fulfilled'), report('rejected'));
  });
}
// The listener is removed inside the chain, which is the one hook on the way.
function countingSignal() {
  return { aborted: false, addEventListener() {}, removeEventListener: count };
}
function aborting(start) {
  const controller = new AbortController();
  const promise = start({ signal: controller.signal });
  count();
  controller.abort();
  return promise;
}
function emitting(type, start) {
  const emitter = new events();
  const promise = start(emitter);
  count();
  emitter.emit(type, 'value');
  return promise;
}
const counted = (start) => () => (count(), start());

(async () => {
  await measure('timeout with signal', () => timers.setTimeout(1, 'v', { signal: countingSignal() }));
  await measure('immediate with signal', () => timers.setImmediate('v', { signal: countingSignal() }));
  await measure('aborted timeout', () => aborting((options) => timers.setTimeout(1000, 1, options)));
  await measure('aborted wait', () => aborting((options) => timers.scheduler.wait(1000, options)));
  await measure('aborted interval', () => aborting((options) => timers.setInterval(1000, 1, options).next()));
  await measure('aborted before', counted(() => timers.setImmediate(1, { signal: AbortSignal.abort() })));
  await measure('bad options', counted(() => timers.setTimeout(1, 1, { ref: 1 })));
  await measure('once', () => emitting('a', (emitter) => events.once(emitter, 'a')));
  await measure('once error', () => emitting('error', (emitter) => events.once(emitter, 'a')));
  await measure('once aborted', () => aborting((options) => events.once(new events(), 'a', options)));
  await measure('on', () => emitting('a', (emitter) => events.on(emitter, 'a').next().then(({ value }) => value)));
  await measure('on aborted', () => aborting((options) => events.on(new events(), 'a', options).next()));
  await measure('util.aborted', () => aborting(({ signal }) => util.aborted(signal, events).then(() => {})));
  await measure('promisify', counted(util.promisify((callback) => callback(null, 1))));
  await measure('callbackify', counted(util.promisify(util.callbackify(async () => 1))));
  await measure('rejects', counted(() => assert.rejects(Promise.reject(1))));
  await measure('doesNotReject', counted(() => assert.doesNotReject(async () => {})));
  let turns = 0;
  for await (const value of timers.setInterval(1, 'turn')) {
    console.log(value);
    if (++turns === 2) break;
  }
  console.log(await util.promisify(setTimeout)(1, 'promisified'));
})();
