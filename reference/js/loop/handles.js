// The loop's pool, phases and ports, as the APIs see them.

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

/** @type {(label: string, service: string, args: unknown[], done: (data: any) => void, isIndirect: boolean) => number} */
function inPool(label, service, args, done, isIndirect) {
  const id = once(label, done);
  host.startJob(id, service, args, isIndirect);
  return id;
}

/** @type {(label: string, callback: () => void) => number} gives an id for `cancelDeferred` */
function inPendingPhase(label, callback) {
  const id = once(label, callback);
  host.loop.defer(id);
  return id;
}

/** @type {(label: string, callback: () => void) => void} */
const inCheckPhase = (label, callback) => host.loop.setImmediate(once(label, callback));

/** @type {(label: string, callback: () => void) => void} */
const inClosePhase = (label, callback) => host.loop.close(once(label, callback));

/** @type {(first: PortHandlers, second: PortHandlers) => [number, number]} */
function openChannel(first, second) {
  /** @type {[number, number]} */
  const ids = [openPort(first), openPort(second)];
  host.loop.openChannel(...ids);
  return ids;
}

/** @param {number} port */
const message = (port) => ports.get(port)?.onMessage();

module.exports = { inCheckPhase, inClosePhase, inPendingPhase, inPool, message, openChannel };
