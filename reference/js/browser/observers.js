// MutationObserver.

const { askForObserverOrder, enqueue, invoke, queueDomTask, runNow } = require('./script.js');

/**
 * @typedef {object} Registration
 * @property {MutationObserver} observer
 * @property {any} options
 * @property {Registration} [source] set if it is transient: it followed a node out of a subtree
 */

/** @typedef {{ parentNode: Observed | null }} Observed */

/**
 * @typedef {object} ObserverState
 * @property {Function} callback
 * @property {number} serial
 * @property {Set<Observed>} nodes
 * @property {MutationRecord[]} records
 */

/** @type {WeakMap<Observed, Registration[]>} */
const registrations = new WeakMap();
/** @type {Set<MutationObserver>} */
const pending = new Set();
/** The microtask that is to notify them, if one is queued. @type {(() => void) | undefined} */
let queued;
let observersMade = 0;
host.onReset(() => {
  pending.clear();
  queued = undefined;
});

/** @type {(observer: MutationObserver) => ObserverState} */
let stateOf;

/** @param {Observed} node */
const registeredAt = (node) => registrations.get(node) ?? [];

/**
 * @param {Observed} node
 * @param {Registration} registration
 */
function register(node, registration) {
  registrations.set(node, [...registeredAt(node), registration]);
  stateOf(registration.observer).nodes.add(node);
}

/**
 * @param {MutationObserver} observer
 * @param {(registration: Registration) => unknown} isOver
 */
function unregister(observer, isOver) {
  for (const node of stateOf(observer).nodes) {
    registrations.set(
      node,
      registeredAt(node).filter((it) => it.observer !== observer || !isOver(it)),
    );
  }
}

/** @param {any} init */
function optionsFrom(init) {
  const { childList, subtree, attributeOldValue, characterDataOldValue, attributeFilter } =
    Object(init);
  const {
    attributes = attributeOldValue !== undefined || attributeFilter !== undefined,
    characterData = characterDataOldValue !== undefined,
  } = Object(init);
  const isContradictory =
    (!attributes && (attributeOldValue || attributeFilter)) ||
    (!characterData && characterDataOldValue);
  if (isContradictory || !(childList || attributes || characterData)) {
    throw new TypeError('The options must ask for childList, attributes or characterData.');
  }
  const oldValues = { attributes: attributeOldValue, characterData: characterDataOldValue };
  const names = attributeFilter && Array.from(attributeFilter, String);
  return { childList, attributes, characterData, subtree, oldValues, names };
}

class MutationRecord {
  /** @param {object} fields */
  constructor(fields) {
    const nodes = { addedNodes: [], removedNodes: [], previousSibling: null, nextSibling: null };
    Object.assign(this, { attributeName: null, attributeNamespace: null }, nodes, fields);
  }

  get [Symbol.toStringTag]() {
    return 'MutationRecord';
  }
}

class MutationObserver {
  /** @type {ObserverState} */
  #state;

  static {
    stateOf = (observer) => observer.#state;
  }

  /** @param {Function} callback */
  constructor(callback) {
    if (typeof callback !== 'function') throw new TypeError('An observer needs a function.');
    this.#state = { callback, serial: observersMade++, nodes: new Set(), records: [] };
  }

  /**
   * @param {Observed} target
   * @param {object} [init]
   */
  observe(target, init) {
    if (Object(target).parentNode === undefined)
      throw new TypeError('Only a Node can be observed.');
    const options = optionsFrom(init);
    const known = registeredAt(target).find((it) => it.observer === this && !it.source);
    if (!known) return register(target, { observer: this, options });
    unregister(this, (it) => it.source === known);
    known.options = options;
  }

  disconnect() {
    unregister(this, () => true);
    this.#state.records = [];
  }

  takeRecords() {
    return this.#state.records.splice(0);
  }

  get [Symbol.toStringTag]() {
    return 'MutationObserver';
  }
}

/** @param {MutationObserver[]} observers */
function callEach(observers) {
  for (const observer of observers) {
    const { callback, records } = stateOf(observer);
    const taken = records.splice(0);
    unregister(observer, (it) => it.source);
    for (const batch of host.broken.observerCallForEachRecord
      ? taken.map((record) => [record])
      : [taken]) {
      if (batch.length > 0) runNow(invoke(() => callback.call(observer, batch, observer)));
    }
  }
}

function notify() {
  queued = undefined;
  const byMutation = [...pending];
  pending.clear();
  const byCreation = byMutation.toSorted((a, b) => stateOf(a).serial - stateOf(b).serial);
  if (byMutation.every((observer, index) => observer === byCreation[index])) callEach(byMutation);
  else
    askForObserverOrder((inMutationOrder) => callEach(inMutationOrder ? byMutation : byCreation));
}

function queueNotification() {
  if (queued && !host.broken.observerQueuedAtLast) return;
  const microtask = () => queued === microtask && notify();
  queued = microtask;
  if (host.broken.observerIsTask) queueDomTask('mutation observers', () => invoke(microtask));
  else enqueue('mutation observers', microtask);
}

/**
 * Queues a mutation record.
 * @param {'attributes' | 'characterData' | 'childList'} type
 * @param {Observed} target
 * @param {{ attributeName?: string, oldValue?: string | null } & Record<string, unknown>} fields
 */
function mutated(type, target, fields) {
  /** Whether each interested observer wants the old value. @type {Map<MutationObserver, boolean>} */
  const interested = new Map();
  for (let node = /** @type {Observed | null} */ (target); node; node = node.parentNode) {
    for (const { observer, options } of registeredAt(node)) {
      const isFilteredOut =
        type === 'attributes' && options.names?.includes(fields.attributeName) === false;
      if (!options[type] || isFilteredOut || (node !== target && !options.subtree)) continue;
      interested.set(observer, interested.get(observer) || options.oldValues[type]);
    }
  }
  for (const [observer, wantsOldValue] of interested) {
    const oldValue = wantsOldValue ? fields.oldValue : null;
    stateOf(observer).records.push(new MutationRecord({ type, target, ...fields, oldValue }));
    pending.add(observer);
  }
  if (interested.size > 0 || host.browser.standard.anyMutationQueuesObservers) queueNotification();
}

/**
 * Lets the observers of a subtree follow a node that leaves it, until they are next called.
 * @param {Observed} node
 * @param {Observed} parent
 */
function followRemoved(node, parent) {
  for (let above = /** @type {Observed | null} */ (parent); above; above = above.parentNode) {
    for (const source of registeredAt(above).filter((it) => it.options.subtree)) {
      register(node, { ...source, source });
      pending.add(source.observer);
      queueNotification();
    }
  }
}

module.exports = { MutationObserver, MutationRecord, followRemoved, mutated };
