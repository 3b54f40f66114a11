// The `fs/promises` module.

const { promiseOf } = require('./forms.js');
const { names, operationNamed, takesDescriptor } = require('./operations.js');

const unmodelled = () => require('../../host/unmodelled-members.js');

/** @param {string} name */
function make(name) {
  if (name === 'constants') return require('./constants.js').constants;
  if (name === 'open') return require('./file-handle.js').open;
  const operation = takesDescriptor(name) ? undefined : operationNamed(name);
  if (!operation) return unmodelled().standIn('fs.promises', name);
  /** @type {import('../service.js').Callback} */
  return (file, ...args) => {
    if (typeof file === 'number') host.unsupported(`fs.promises.${name} of a descriptor`);
    const isHandle = name.endsWith('File') && typeof file?.readFile === 'function';
    if (isHandle) return file[name](...args);
    return promiseOf(`fs.promises.${name}`, () => operation('promise', file, ...args));
  };
}

module.exports = require('../../host/on-demand.js').onDemand(make, () => [
  ...names(),
  'constants',
  ...unmodelled().namesIn('fs.promises'),
]);
