/* litmus
version = 3
title = "Changes to the listeners during an emit take effect in the next one"
rules = ["emit-is-synchronous"]
source = "Node docs, events: asynchronous vs. synchronous"
needs = ["node"]

[[order]]
lines = ["removed", "between", "added"]
seen = ["node@10", "node@12", "node@18", "node@20", "node@22", "node@24", "node@26"]
*/
const EventEmitter = require('events');

const emitter = new EventEmitter();
const removed = () => console.log('removed');
emitter.once('ping', () => {
  emitter.removeListener('ping', removed);
  emitter.on('ping', () => console.log('added'));
});
emitter.on('ping', removed);
emitter.emit('ping');
console.log('between');
emitter.emit('ping');
