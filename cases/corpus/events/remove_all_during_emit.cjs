/* litmus
version = 3
title = "removeAllListeners() does not cut the running emit short"
rules = ["emit-outlasts-removal"]
source = "Node docs, events: emitter.removeListener()"
needs = ["node"]

[[order]]
lines = ["first", "second", "between", "end"]
seen = ["node@20"]
*/
const EventEmitter = require('events');

const emitter = new EventEmitter();
emitter.on('ping', () => {
  console.log('first');
  emitter.removeAllListeners('ping');
});
emitter.on('ping', () => console.log('second'));
emitter.emit('ping');
console.log('between');
emitter.emit('ping');
console.log('end');
