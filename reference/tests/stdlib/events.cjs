const EventEmitter = require('events');
const emitter = new EventEmitter();
const say = (name) => (...args) => console.log(name, ...args);
emitter.on('newListener', (type) => console.log('adding', type));
emitter.on('removeListener', (type) => console.log('removed', type));
const second = say('second');
emitter.on('a', () => emitter.off('a', second)).on('a', second).once('a', say('once')).prependListener('a', say('first'));
console.log(emitter.emit('a', 1), emitter.emit('a', 2), emitter.emit('b'));
console.log(emitter.listenerCount('a'), emitter.eventNames());
emitter.removeAllListeners();
emitter.on(EventEmitter.errorMonitor, say('monitor'));
for (const misuse of [() => emitter.emit('error', 'text'), () => emitter.on('a', 5)]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
function Old() { EventEmitter.call(this); }
require('util').inherits(Old, EventEmitter);
new Old().on('x', say('old')).emit('x');

const capturing = new EventEmitter({ captureRejections: true });
capturing.on('a', async () => { throw 'captured'; }).on('error', say('error')).emit('a');
Promise.resolve().then(say('microtask')).then(() => process.nextTick(say('later tick')));
process.on('warning', (warning) => console.log(warning.name, warning.count));
process.removeAllListeners('warning').on('warning', (warning) => console.log(warning.name, warning.count));
for (let i = 0; i < 12; i++) emitter.on('many', () => {});
