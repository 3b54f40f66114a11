/* litmus
version = 2
title = "A listener has the store of emit(), unless it is bound"
source = "Node docs, async_context: AsyncLocalStorage"
needs = ["node", "async-context"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["plain: emitter", "bound: listener"] },
]
*/
const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
const { EventEmitter } = require('node:events');
const storage = new AsyncLocalStorage();
const say = (name) => () => console.log(`${name}:`, storage.getStore());
const emitter = new EventEmitter();
storage.run('listener', () => emitter.on('x', say('plain')).on('x', AsyncResource.bind(say('bound'))));
storage.run('emitter', () => emitter.emit('x'));
