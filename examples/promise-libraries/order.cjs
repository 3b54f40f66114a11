// Bluebird schedules its reactions with setImmediate, and Q with process.nextTick.
const Bluebird = require('bluebird');
const Q = require('q');

setImmediate(() => console.log('earlier immediate'));
Bluebird.resolve().then(() => console.log('Bluebird'));
setImmediate(() => console.log('later immediate'));
Promise.resolve().then(() => console.log('native promise'));
Q().then(() => console.log('Q'));
process.nextTick(() => console.log('tick'));
