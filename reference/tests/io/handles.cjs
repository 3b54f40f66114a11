// Sockets that fail to connect, and message ports. handles.txt is what Node printed.
const net = require('net');
const { MessageChannel } = require('worker_threads');

const { log } = console;
const turns = async (count) => {
  for (let turn = 1; turn <= count; turn++) {
    await new Promise(setImmediate);
    log(`  check ${turn}`);
  }
};
const watched = (socket) =>
  socket
    .on('error', (error) => log('error', error.message, error.code, socket.destroyed))
    .on('close', (...args) => log('close', ...args));

const scenes = {
  'a connection fails': () => log(watched(net.connect('no-such.sock')).connecting),
  'destroyed first': () => watched(net.connect({ path: 'no-such.sock' })).destroy(),
  'destroyed with an error': () => watched(net.connect('no-such.sock')).destroy(new Error('mine')),
  'never connected': () => watched(new net.Socket()).destroy(),
  'messages are copies': ({ port1, port2 }) => {
    const sent = { list: [1] };
    port1.postMessage(sent);
    sent.list.push(2);
    port1.postMessage(undefined);
    port2.on('message', log).unref();
  },
  'once stops the port': ({ port1, port2 }) => {
    port2.once('message', log);
    for (const text of ['first', 'kept']) port1.postMessage(text);
    setImmediate(() => port2.once('message', log));
  },
  'a started port drops what nobody hears': ({ port1, port2 }) => {
    port2.start();
    port1.postMessage('lost');
    setImmediate(() => port2.on('message', log).unref());
  },
  'onmessage can be cleared': ({ port1, port2 }) => {
    port2.onmessage = (event) => {
      log(event.data, event.target === port2);
      port2.onmessage = null;
    };
    for (const text of ['first', 'never']) port1.postMessage(text);
  },
  'a closing port cannot send': ({ port1, port2 }) => {
    port2.on('message', log).on('close', () => log('peer closed'));
    port1.close(() => log('closed'));
    port1.postMessage('late');
  },
  'a port that closes while it is emptied goes on': ({ port1, port2 }) => {
    port2.on('message', (text) => {
      log(text);
      port2.close();
    });
    for (const text of ['first', 'second']) port1.postMessage(text);
  },
  'a closed port hears nothing': ({ port1, port2 }) => {
    port2.on('message', log);
    port1.postMessage('never');
    port2.close();
  },
  'unread messages hold back the close': ({ port1, port2 }) => {
    port2.on('close', () => log('peer closed'));
    port1.postMessage('waiting');
    port1.close();
    setImmediate(() => setImmediate(() => port2.on('message', log)));
  },
  'off stops the port': ({ port1, port2 }) => {
    port2.on('message', log).off('message', log);
    port1.postMessage('kept');
    setImmediate(() => port2.once('message', log));
  },
};

(async () => {
  for (const [title, play] of Object.entries(scenes)) {
    await new Promise(setImmediate);
    log(`# ${title}`);
    play(new MessageChannel());
    await turns(4);
  }
})();
