// The loop's pool, pending phase, close phase and ports, as the APIs see them.

/** The kinds that `effect` in `src/js/natives.rs` takes. */
const Effect = {
  startTimer: 0,
  clearTimer: 1,
  refTimer: 2,
  setImmediate: 3,
  clearImmediate: 4,
  refImmediate: 5,
  defer: 6,
  cancelDeferred: 7,
  close: 8,
  openChannel: 9,
  post: 10,
  startPort: 11,
  refPort: 12,
  closePort: 13,
};

const { callbacks } = host;

/** @type {Map<number, PortHandlers>} */
const ports = new Map();
host.onReset(() => ports.clear());

/**
 * @param {string} label
 * @param {(data?: any) => void} callback
 */
function once(label, callback) {
  const id = host.newId(label);
  callbacks.set(id, (data) => {
    callbacks.delete(id);
    callback(data);
  });
  return id;
}

/** @param {PortHandlers} handlers */
function openPort(handlers) {
  const id = once('port', () => {
    ports.delete(id);
    handlers.onClose();
  });
  ports.set(id, handlers);
  return id;
}

host.submit = (label, service, args, done) => host.startJob(once(label, done), service, args);
host.defer = (label, callback) => {
  const id = once(label, callback);
  host.effect(Effect.defer, id);
  return id;
};
host.cancelDeferred = (id) => host.effect(Effect.cancelDeferred, id);
host.close = (label, callback) => host.effect(Effect.close, once(label, callback));
host.openChannel = (first, second) => {
  /** @type {[number, number]} */
  const ids = [openPort(first), openPort(second)];
  host.effect(Effect.openChannel, ...ids);
  return ids;
};
host.post = (port) => host.effect(Effect.post, port);
host.startPort = (port, started) => host.effect(Effect.startPort, port, Boolean(started));
host.refPort = (port, refed) => host.effect(Effect.refPort, port, Boolean(refed));
host.closePort = (port) => host.effect(Effect.closePort, port);

/** @param {number} port */
const message = (port) => ports.get(port)?.onMessage();

module.exports = { Effect, message };
