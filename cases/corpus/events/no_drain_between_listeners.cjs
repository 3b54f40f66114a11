/* litmus
version = 3
title = "A listener's tick waits for the other listeners"
rules = ["emit-is-synchronous"]
source = "Node docs, events: asynchronous vs. synchronous"
needs = ["node"]

[[order]]
lines = ["first", "second", "tick", "promise"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const EventEmitter = require('events');

const emitter = new EventEmitter();
emitter.on('ping', () => {
  console.log('first');
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
});
emitter.on('ping', () => console.log('second'));
setImmediate(() => emitter.emit('ping'));
