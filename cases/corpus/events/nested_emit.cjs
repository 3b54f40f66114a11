/* litmus
version = 3
title = "An emit inside a listener finishes before the next outer listener"
rules = ["emit-is-synchronous"]
source = "Node docs, events: asynchronous vs. synchronous"
needs = ["node"]

[[order]]
lines = ["inner", "second outer", "returned"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const EventEmitter = require('events');

const emitter = new EventEmitter();
emitter.on('outer', () => emitter.emit('inner'));
emitter.on('outer', () => console.log('second outer'));
emitter.on('inner', () => console.log('inner'));
emitter.emit('outer');
console.log('returned');
