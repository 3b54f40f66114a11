// Everyday uses of Node: whatever `src/examined/node.txt` lists and no other test uses.
const log = console.log;
const EventEmitter = require('events');
const fs = require('fs');
const net = require('net');
const timers = require('timers');
const zlib = require('zlib');

module.exports = exports = {};
log(require.main === module, module.exports === exports, typeof Bun, typeof Deno, typeof window);
log(typeof process, typeof queueMicrotask, typeof setImmediate, process.versions.bun, process.versions.deno);
log(globalThis.Bun, globalThis.Deno, process.platform.length > 0, process.exitCode);
require('assert').strictEqual(1, 1);
require('assert').deepStrictEqual([1], [1]);
log(require('os').EOL.length, typeof require('os').tmpdir(), require('perf_hooks').performance.now() >= 0);
console.debug('debug');
console.info('info');
console.warn('warn');
console.error('error');
process.stderr.write('written\n');
const unheard = () => log('unheard');
process.on('exit', unheard).on('beforeExit', unheard);
process.off('exit', unheard);
process.removeListener('beforeExit', unheard);

class Plain extends EventEmitter {}
class Named extends EventEmitter.EventEmitter {}
for (const emitter of [new Plain(), new Named()]) log(emitter.addListener('a', log).emit('a', 'heard'));
const [target, controller] = [new EventTarget(), new AbortController()];
target.addEventListener('a', unheard);
target.removeEventListener('a', unheard);
target.dispatchEvent(new Event('a'));
controller.signal.onabort = (event) => log(event.type, controller.signal.aborted, typeof controller.signal.onabort);
controller.abort();
const { port1 } = new MessageChannel();
log(port1.onmessage);
port1.close();

/** Logs a callback's arguments, and whether a tick that was queued beside the call came first. */
const called = (name, start) =>
  new Promise((done) => {
    let when = 'at once';
    process.nextTick(() => (when = 'later'));
    start((...args) => done(log(name, when, args.map((it) => it?.code ?? typeof it).join())));
  });

async function timing() {
  timers.clearTimeout(timers.setTimeout(unheard, 1));
  timers.clearInterval(timers.setInterval(unheard, 1));
  timers.clearImmediate(timers.setImmediate(unheard));
  await called('timeout', (done) => timers.setTimeout(done, 2, 'a'));
}

async function files() {
  await fs.promises.mkdir('folder');
  fs.appendFileSync('folder/a', 'one');
  await called('appendFile', (done) => fs.appendFile('folder/a', 'two', done));
  await called('rename', (done) => fs.rename('folder/a', 'folder/b', done));
  await fs.promises.rename('folder/b', 'folder/c');
  log((await fs.promises.readdir('folder')).join(), fs.readFileSync('folder/c', { encoding: 'utf8' }));
  await fs.promises.unlink('folder/c');
  await called('unlink', (done) => fs.unlink('folder/c', done));
  await called('scrypt', (done) => require('crypto').scrypt('a', 'b', 4, { N: 2 }, done));
  await called('gzip', (done) => zlib.gzip('a', done));
}

async function sockets() {
  const server = net.createServer({ allowHalfOpen: true }, (socket) => socket.setNoDelay().pipe(socket));
  await called('listen', (done) => server.listen({ port: 0, host: '127.0.0.1' }, done));
  const client = net.createConnection({ port: server.address().port, host: '127.0.0.1' });
  await called('connect', (done) => client.once('connect', done));
  await called('timeout', (done) => client.pause().setTimeout(2, done));
  client.setTimeout(0).end('echo');
  await called('readable', (done) => client.once('readable', done));
  log(`${client.read()}`);
  await called('close', (done) => client.resume().once('close', done));
  await called('server close', (done) => server.close(done));
}

timing().then(files).then(sockets);
