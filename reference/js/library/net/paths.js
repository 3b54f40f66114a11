// The files of Unix sockets. In a simulation an empty file stands for each.

const { call } = require('../service.js');

/** Past this, systems differ in whether a socket's path is cut or refused. */
const MAX_PATH_BYTES = 103;
/** Past this, no system has room for it. */
const MOST_ROOM = 108;

/** @param {string} path */
const isTooLong = (path) => path.length > MOST_ROOM && host.node.sockets.refusesLongPath;

/** @type {Map<string, string>} the simulated kernel's name for the socket at each path */
const names = new Map();
host.onReset(() => names.clear());

/** @param {string} path */
const absolute = (path) => require('../path.js').resolve(path);

/** What answers alike for a socket and for the file that stands for it. */
const BLIND_TO_SOCKETS = ['fs.access', 'fs.rm', 'fs.unlink'];

/** @type {(service: string, path: string, args: unknown[]) => void} */
function noteUseOfFile(service, path, args) {
  if (names.size === 0 || BLIND_TO_SOCKETS.includes(service)) return;
  const listsTypes = service === 'fs.readdir' && args[0];
  if (listsTypes || names.has(absolute(path))) host.uses('the file of a Unix socket');
}

/** Whether the system alone knows this name: Linux's abstract sockets have no file. */
function needsNoFile(/** @type {string} */ path) {
  if (host.node.system.platform === 'win32') host.unsupported('a named pipe');
  // Three bytes at most stand for one unit of a string.
  const bytes = path.replace(/[^\0-\x7f]/g, '...').length;
  const isAbstract = path.startsWith('\0') && host.node.system.platform === 'linux';
  if (bytes > MAX_PATH_BYTES || path.includes('\0', Number(isAbstract))) {
    host.unsupported('a socket at this path');
  }
  return isAbstract || host.setting.isReal;
}

/** @type {(id: number, path: string, backlog: number) => string | undefined} */
function listenAt(id, path, backlog) {
  if (isTooLong(path)) return 'EINVAL';
  let [name, code] = [path, /** @type {string | undefined} */ (undefined)];
  if (!needsNoFile(path)) {
    if (names.has(absolute(path)) && call('fs.stat', path).errno === undefined) return 'EADDRINUSE';
    require('../fs/forms.js').watchers.onPath = noteUseOfFile;
    try {
      require('../fs/index.js').writeFileSync(path, '', { flag: 'wx' });
      // The program may remove the file and listen there again, which makes another socket.
      name = String(id);
      names.set(absolute(path), name);
    } catch (error) {
      ({ code } = /** @type {{ code: string }} */ (error));
    }
  }
  code ??= host.sockets.listen(id, name, undefined, backlog);
  // libuv reports a missing folder as Windows would.
  return code && ({ EEXIST: 'EADDRINUSE', ENOENT: 'EACCES' }[code] ?? code);
}

/** @type {(id: number, path: string) => string | undefined} */
function connectAt(id, path) {
  if (needsNoFile(path)) return host.sockets.connect(id, path);
  const found = call('fs.stat', path);
  if (found.errno !== undefined) return found.code;
  const name = names.get(absolute(path)) ?? host.unsupported('net.connect to a path that exists');
  return host.sockets.connect(id, name);
}

/** @param {string} path */
function release(path) {
  if (path.startsWith('\0')) return;
  names.delete(absolute(path));
  call('fs.unlink', path);
}

module.exports = { connectAt, isTooLong, listenAt, release };
