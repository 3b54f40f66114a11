/* litmus
version = 3
title = "emit calls its listeners before it returns"
rules = ["emit-is-synchronous"]
source = "Node docs, events: asynchronous vs. synchronous"
needs = ["node"]

[[order]]
lines = ["first", "second", "returned", "tick"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const EventEmitter = require('events');

const emitter = new EventEmitter();
emitter.on('ping', () => console.log('first'));
emitter.on('ping', () => console.log('second'));
process.nextTick(() => console.log('tick'));
emitter.emit('ping');
console.log('returned');
