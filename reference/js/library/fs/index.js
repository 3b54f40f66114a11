// The `fs` module.

/** @typedef {import('../service.js').Callback} Callback */

const extras = () => require('./extras.js');

/** @param {string} name */
function make(name) {
  const isSync = name.endsWith('Sync');
  const stem = isSync ? name.slice(0, -4) : name;
  const operation = require('./operations.js').operationNamed(stem);
  if (!operation) return extras().extra(name);
  const { callbackForm, perform } = require('./forms.js');
  /** @type {Callback} */
  const member = isSync
    ? (...args) => {
        require('./signatures.js').expectArguments(`fs.${name}`, stem, args);
        return perform(operation('sync', ...args));
      }
    : callbackForm(name, operation);
  const hasProperties = name === 'read' || name === 'write' || stem === 'realpath';
  return hasProperties ? extras().decorated(name, member) : member;
}

/**
 * Programs trace with this because it queues no tick, so printing plain text loads nothing more.
 * @type {Callback}
 */
function writeSync(...args) {
  const [file, text] = args;
  const isPlain = args.length === 2 && typeof text === 'string' && !/[^\0-\x7f]/.test(text);
  if (!isPlain || (file !== 1 && file !== 2)) return make('writeSync')(...args);
  host.write(file, text, false);
  return text.length;
}

module.exports = require('../../host/on-demand.js').onDemand(
  (/** @type {string} */ name) => {
    if (name === 'promises') return require('./promises.js');
    return name === 'writeSync' ? writeSync : make(name);
  },
  () => extras().names(),
);
