const { inspect } = require('util');
const withoutFrames = (text) => text.replace(/\n +at .*?( \{)?$/gm, '$1');
class Named extends Error {
  constructor(message) { super(message); this.name = 'Named'; }
}
class Captured extends Error {
  constructor(message) { super(message); Error.captureStackTrace(this, Captured); this.name = 'CapturedError'; }
}
class Unnamed extends Error {}
const read = new Error('before');
read.stack;
read.message = 'after';
const errors = [
  new Named('a'), new Captured('b'), new Unnamed('c'), read, new AggregateError([1], 'many'),
  new Error('outer', { cause: new TypeError('inner') }),
];
for (const run of [() => null.x, () => { undefined.y = 1; }, () => missing, () => setTimeout('text')]) {
  try {
    run();
  } catch (error) {
    errors.push(error);
  }
}
for (const error of errors) console.log(withoutFrames(error.stack), '|', withoutFrames(inspect(error).replace(/\n +\.\.\. \d+ lines.*/, '')));
require('timers/promises').setImmediate(1, { signal: AbortSignal.abort() }).catch((error) => {
  console.log(withoutFrames(inspect(error).replace(/\n +\.\.\. \d+ lines.*/, '')));
});
