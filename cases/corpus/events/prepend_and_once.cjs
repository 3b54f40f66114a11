/* litmus
version = 3
title = "A prepended listener runs first, and a once listener only once"
rules = ["emit-is-synchronous"]
source = "Node docs, events: asynchronous vs. synchronous"
needs = ["node"]

[[order]]
lines = ["prepended", "once", "between", "prepended"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const EventEmitter = require('events');

const emitter = new EventEmitter();
emitter.once('ping', () => console.log('once'));
emitter.prependListener('ping', () => console.log('prepended'));
emitter.emit('ping');
console.log('between');
emitter.emit('ping');
