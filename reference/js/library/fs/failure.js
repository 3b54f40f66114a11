// Node's error for a system call that failed.

/**
 * @param {{ code: string, errno: number, message: string, syscall?: string, path?: string }} data
 * @param {import('./forms.js').Request} request
 * @param {import('./forms.js').Form} form
 */
function systemError(data, request, form) {
  const { code, errno } = data;
  if (host.node.system.platform === 'win32') {
    if (code !== 'ENOENT') host.uses(`${code} from a file on Windows`);
    else host.doubt('windows-file-error', "the words and the number of a file's error on Windows");
  }
  const syscall = data.syscall ?? request.syscall;
  // Only a one-job read or write still knows the path of the file that it opened.
  const knowsPath = form !== 'sync' && host.node.fileJobs.startsWith('Fused');
  const isOnDescriptor = ['read', 'write', 'fstat'].includes(syscall) && !knowsPath;
  const path = isOnDescriptor ? undefined : (data.path ?? request.path);
  const { dest } = request;
  let message = `${code}: ${data.message}, ${syscall}`;
  if (path !== undefined) message += ` '${path}'`;
  if (dest !== undefined) message += ` -> '${dest}'`;

  const error = new Error(message);
  // An error made in a pool job's callback has no JavaScript frames under it.
  if (form === 'callback') {
    const stack = { value: `Error: ${message}`, configurable: true, writable: true };
    Object.defineProperty(error, 'stack', stack);
  }
  Object.assign(error, { errno, code, syscall });
  if (path !== undefined) Object.assign(error, { path });
  if (dest !== undefined) Object.assign(error, { dest });
  return error;
}

module.exports = { systemError };
