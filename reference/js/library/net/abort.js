// The option `signal` of a socket.

const { errors } = require('./failures.js');
const { queueTick } = require('../../loop/lifecycle.js');
const { stateOf } = require('./state.js');
const { unstoppable } = require('../../loop/event-target.js');

/**
 * As for any stream, an abort destroys the socket until it has failed, closed, or both ended and
 * finished. The listener that hears a failure stays, so no `error` is ever uncaught.
 * @type {(socket: any, signal: any) => void}
 */
function destroyOnAbort(socket, signal) {
  const abort = () =>
    socket.destroy(new (errors().AbortError)(undefined, { cause: signal.reason }));
  if (signal.aborted) return abort();
  const isProtected = host.node.sockets.abortEndsAttempts;
  signal.addEventListener('abort', abort, isProtected ? { once: true, [unstoppable]: true } : {});
  const letGo = () => signal.removeEventListener('abort', abort);
  const letGoIfOver = () => socket.readableEnded && socket.writableFinished && letGo();
  socket.on('end', letGoIfOver).on('finish', letGoIfOver).on('error', letGo).on('close', letGo);
}

/**
 * A tick later, `net` starts to listen as well, so that it tries no further address.
 * @type {(socket: any, signal: any) => void}
 */
function endAttemptsOnAbort(socket, signal) {
  const end = () => void (stateOf(socket).isAborted = true);
  const listen = () => require('../../loop/events-async.js').addAbortListener(signal, end);
  queueTick(signal.aborted ? end : listen);
}

/** @type {(socket: any, signal: any) => void} */
function obey(socket, signal) {
  if (!(signal instanceof require('../../loop/abort.js').AbortSignal)) {
    host.unsupported('a signal that is no AbortSignal');
  }
  destroyOnAbort(socket, signal);
  if (host.node.sockets.abortEndsAttempts) endAttemptsOnAbort(socket, signal);
}

module.exports = { obey };
