// Runs the program as one request, which lasts until it has nothing left to run.

import { format } from 'node:util';
import program from 'program.cjs';

// loop-litmus skips the cases that need any of these.
globalThis.loopLitmusLacks = [
  // A worker has no process of its own to start, signal or outlive.
  ['children', 'cluster', 'workers', 'signals', 'stdin', 'unix', 'process-events', 'unref'],
  // It cannot listen, and this one may not connect.
  ['tcp', 'sockets', 'net', 'dgram', 'dns', 'tls', 'http2', 'websocket'],
  // These are stubs, and its ports have none of Node's methods.
  ['fs-watch', 'async-hooks', 'message-channel'],
  // The body of a module runs outside any request, and must be in the bundle.
  ['esm', 'import'],
].flat();

// workerd's own log would drown standard error, so its lines go to standard output with a mark.
const { log } = console;
console.error = console.warn = (...values) => log(format(...values).replace(/^/gm, '\u{1}'));

// workerd hands what is written to process.stdout to the console, behind the stream's name.
console.log = (...values) => {
  const [, stream, text] = /^(stdout|stderr): (.*)/s.exec(format(...values)) ?? [];
  if (!stream || new Error().stack?.split('\n')[2]?.includes('program.cjs')) log(format(...values));
  else (stream === 'stdout' ? log : console.error)(text);
};

export default {
  test(_, { version }) {
    // It would otherwise pass for the Node that it claims to be.
    Object.assign(process.versions, { workerd: version });
    // The only folder that can be written.
    process.chdir('/tmp');
    program();
    return new Promise(() => {});
  },
};
