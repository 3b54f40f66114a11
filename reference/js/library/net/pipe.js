// Piping one socket into another, which pauses the source for as long as the target is full.

const { queueTick } = require('../../loop/lifecycle.js');
const { stateOf, states } = require('./state.js');

/** @type {(source: any, target: any, options?: { end?: boolean }) => any} */
function pipe(source, target, options) {
  if (!states.has(target)) host.unsupported('piping a socket into anything but a socket');
  const { incoming, life, pipes } = stateOf(source);
  const detach = () => source.unpipe(target);
  const atEnd = options?.end === false ? detach : () => target.end();
  let [isAttached, awaitsDrains] = [true, false];

  function onDrain() {
    incoming.blockedBy.delete(target);
    if (incoming.blockedBy.size === 0 && incoming.hasDataListener) source.resume();
  }

  function holdBack() {
    if (isAttached) {
      if (pipes.includes(target)) incoming.blockedBy.add(target);
      source.pause();
    }
    if (!awaitsDrains) target.on('drain', onDrain);
    awaitsDrains = true;
  }

  /** @param {unknown} chunk */
  function onData(chunk) {
    if (target.write(chunk) === false) holdBack();
  }

  /** @param {unknown} error */
  function onError(error) {
    detach();
    target.off('error', onError);
    if (target.listenerCount('error') === 0) target.emit('error', error);
  }

  /** @type {(from: unknown, notice?: { hasUnpiped: boolean }) => void} */
  function onUnpipe(from, notice) {
    if (from !== source || notice?.hasUnpiped !== false) return;
    notice.hasUnpiped = true;
    target.off('close', detach).off('finish', detach).off('drain', onDrain);
    target.off('error', onError).off('unpipe', onUnpipe);
    source.off('end', atEnd).off('data', onData);
    isAttached = false;
    const isStuck = stateOf(target).outgoing.owesDrain || host.node.sockets.endsLazily;
    if (awaitsDrains && incoming.blockedBy.size > 0 && isStuck) onDrain();
  }

  pipes.push(target);
  if (life.hasEnded) queueTick(atEnd);
  else source.once('end', atEnd);
  target.on('unpipe', onUnpipe);
  source.on('data', onData);
  target.prependListener('error', onError).once('close', detach).once('finish', detach);
  target.emit('pipe', source);
  if (target.writableNeedDrain) holdBack();
  else if (!incoming.isFlowing) source.resume();
  return target;
}

/** @type {(source: any, target?: any) => void} with no target, from all */
function unpipe(source, target) {
  const { pipes } = stateOf(source);
  const place = pipes.indexOf(target);
  if (target ? place < 0 : pipes.length === 0) return;
  const removed = target ? pipes.splice(place, 1) : pipes.splice(0);
  if (pipes.length === 0) source.pause();
  for (const each of removed) each.emit('unpipe', source, { hasUnpiped: false });
}

module.exports = { pipe, unpipe };
