// The `fs/promises` module.

const { promiseOf } = require('./forms.js');
const { names, operationNamed, takesDescriptor } = require('./operations.js');
const { expectArguments } = require('./signatures.js');
const { fits } = require('../../host/signatures.js');

const unmodelled = () => require('../../host/unmodelled-members.js');

/**
 * Some operations check a path only in the async functions that they go through.
 * @type {(name: string, path: unknown) => number}
 */
function hopsOfWrongPath(name, path) {
  const { fileJobs } = host.node;
  const fusesWrites = fileJobs.startsWith('Fused') && fileJobs !== 'FusedReads';
  if (name === 'appendFile') return 2;
  if (name === 'truncate') return 1;
  if (name === 'writeFile') return Number(!fusesWrites && !fits([path], 'path'));
  return Number(name === 'readFile' && !fileJobs.startsWith('Fused'));
}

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
    const label = `fs.promises.${name}`;
    expectArguments(label, name, [file, ...args]);
    return promiseOf(label, () => operation('promise', file, ...args), hopsOfWrongPath(name, file));
  };
}

module.exports = require('../../host/on-demand.js').onDemand(make, () => [
  ...names(),
  'constants',
  ...unmodelled().namesIn('fs.promises'),
]);
