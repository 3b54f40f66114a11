// unhandledrejection and rejectionhandled.

const { enqueue, queueDomTask, runNow } = require('./script.js');

/**
 * The rejections that one checkpoint found, with their reasons.
 * @typedef {{ id?: number, rejections: Map<object, unknown> }} Batch
 */

/** @type {Batch} */
let aboutToBeNotified = { rejections: new Map() };
/** Each rejected promise that has no handler, and has not been reported yet. @type {WeakMap<object, Batch>} */
const batches = new WeakMap();
/** Those that have been reported. @type {WeakSet<object>} */
const outstanding = new WeakSet();
host.onReset(() => (aboutToBeNotified = { rejections: new Map() }));

/**
 * @param {string} type
 * @param {object} promise
 * @param {unknown} reason
 * @returns {Task}
 */
function fireAtWindow(type, promise, reason) {
  const { PromiseRejectionEvent, fire } = require('./events.js');
  const cancelable = type === 'unhandledrejection';
  return fire(globalThis, new PromiseRejectionEvent(type, { promise, reason, cancelable }));
}

/**
 * HostPromiseRejectionTracker.
 * @param {object} promise
 * @param {unknown} reason
 * @param {boolean} isHandled
 */
function trackRejection(promise, reason, isHandled) {
  if (!isHandled) {
    if (aboutToBeNotified.rejections.size === 0) host.page.rejected();
    aboutToBeNotified.rejections.set(promise, reason);
    batches.set(promise, aboutToBeNotified);
  } else if (outstanding.delete(promise)) {
    const notify = () => fireAtWindow('rejectionhandled', promise, reason);
    if (host.broken.rejectionHandledAtOnce)
      enqueue('rejectionhandled event', () => runNow(notify()));
    else queueDomTask('rejectionhandled event', notify);
  } else {
    const batch = batches.get(promise);
    if (!batch || (batch.id && host.broken.handledRejectionIsReported)) return;
    batch.rejections.delete(promise);
    // A task with nothing to do could run anywhere, which would only widen the search.
    if (batch.id && batch.rejections.size === 0) host.page.withdrawDomTask(batch.id);
  }
}

/**
 * @param {Batch} batch
 * @returns {Task}
 */
function* notifyAbout({ rejections }) {
  const all = [...rejections];
  for (const [promise, reason] of host.broken.newestRejectionFirst ? all.toReversed() : all) {
    if (!rejections.has(promise)) continue;
    yield* fireAtWindow('unhandledrejection', promise, reason);
    if (rejections.has(promise)) outstanding.add(promise);
  }
}

/** The last step of a microtask checkpoint. */
function notifyAboutRejections() {
  const batch = aboutToBeNotified;
  if (batch.rejections.size === 0) return;
  aboutToBeNotified = { rejections: new Map() };
  batch.id = queueDomTask('unhandledrejection event', () => notifyAbout(batch));
}

module.exports = { notifyAboutRejections, trackRejection };
