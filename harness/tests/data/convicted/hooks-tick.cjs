const log = (line) => require('node:fs').writeSync(1, `${line}\n`);
let watched;
const of = (name) => (id) => id === watched && log(name);
const init = (id, type) => type === 'TickObject' && (watched ??= id);
require('node:async_hooks').createHook({ init, before: of('before'), after: of('after') }).enable();
process.nextTick(log, 'tick');
