// Stand-ins for Node's other globals. Each is of the type that a feature test expects.

const { unmodelled, unmodelledFunction, unmodelledObject } = require('../host/unmodelled.js');

/** Fake timers copy these, whether or not the program uses them. */
const INTL =
  'Collator DateTimeFormat DisplayNames ListFormat Locale NumberFormat PluralRules ' +
  'RelativeTimeFormat Segmenter getCanonicalLocales supportedValuesOf';

/** @type {Record<string, () => object>} */
const OBJECTS = {
  Intl() {
    const intl = unmodelled(/** @type {any} */ ({}), 'Intl', INTL.split(' '));
    unmodelled(intl.DateTimeFormat, 'Intl.DateTimeFormat', ['supportedLocalesOf']);
    return intl;
  },
  Temporal: () => unmodelled({}, 'Temporal', ['Duration', 'Instant', 'Now']),
  WebAssembly: () => ({}),
  localStorage: () => ({}),
  navigator: () => ({ userAgent: `Node.js/${host.node.major}` }),
  sessionStorage: () => ({}),
};

/** @param {string} name */
function unmodelledGlobal(name) {
  return name in OBJECTS ? unmodelledObject(name, OBJECTS[name]()) : unmodelledFunction(name);
}

module.exports = { unmodelledGlobal };
