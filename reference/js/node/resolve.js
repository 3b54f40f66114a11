// Which file a specifier means: a relative path, or a package in `node_modules`.

const SEPARATOR = host.setting.separator;

/** @param {string} file */
const folderOf = (file) => file.slice(0, Math.max(file.lastIndexOf(SEPARATOR), 1));

/** @type {(folder: string, relative: string) => string} */
function join(folder, relative) {
  const isAbsolute = /^([A-Za-z]:)?[\\/]/.test(relative);
  const parts = isAbsolute ? [] : folder.split(SEPARATOR);
  for (const part of relative.split(SEPARATOR === '/' ? '/' : /[\\/]/)) {
    if (part === '..' && parts.length > 1) parts.pop();
    else if (part !== '.' && part !== '..' && (part !== '' || parts.length === 0)) parts.push(part);
  }
  return parts.join(SEPARATOR).replace('//', '/');
}

/** @param {string} folder */
function manifestIn(folder) {
  const text = host.readSource(join(folder, 'package.json'));
  return text === undefined ? undefined : JSON.parse(text.replace(/^\uFEFF/, ''));
}

/** @param {string} path */
const asFile = (path) => ['', '.js', '.json', '.node'].map((end) => path + end).find(host.isFile);

/** @param {string} path */
function asFileOrFolder(path) {
  const withIndex = (/** @type {string} */ base) => asFile(base) ?? asFile(join(base, 'index'));
  const main = asFile(path) ? undefined : manifestIn(path)?.main;
  return (typeof main === 'string' ? withIndex(join(path, main)) : undefined) ?? withIndex(path);
}

/** @type {(target: any, condition: string) => string | undefined} */
function chooseTarget(target, condition) {
  if (typeof target !== 'object' || target === null) return target ?? undefined;
  const applies = (/** @type {string} */ key) =>
    Array.isArray(target) || ['node', 'default', condition].includes(key);
  return Object.keys(target)
    .filter(applies)
    .map((key) => chooseTarget(target[key], condition))
    .find(Boolean);
}

/** @type {(exported: any, subpath: string, condition: string) => string | undefined} */
function exportedFile(exported, subpath, condition) {
  const hasSubpaths = typeof exported === 'object' && Object.keys(exported)[0]?.startsWith('.');
  const map = hasSubpaths ? exported : { '.': exported };
  if (subpath in map) return chooseTarget(map[subpath], condition);
  for (const key of Object.keys(map).sort((a, b) => b.indexOf('*') - a.indexOf('*'))) {
    const [head, tail] = key.split('*');
    if (tail !== undefined && subpath.startsWith(head) && subpath.endsWith(tail)) {
      const middle = subpath.slice(head.length, subpath.length - tail.length);
      return chooseTarget(map[key], condition)?.replaceAll('*', middle);
    }
  }
  return undefined;
}

/** @type {(specifier: string, start: string, condition: string) => string | undefined} */
function inPackages(specifier, start, condition) {
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  for (let folder = start, last = ''; folder !== last; last = folder, folder = folderOf(folder)) {
    const root = join(folder, `node_modules/${name}`);
    const exported = host.has('esm') ? manifestIn(root)?.exports : undefined;
    if (exported) {
      const target = exportedFile(exported, `.${specifier.slice(name.length)}`, condition);
      return target && [join(root, target)].find(host.isFile);
    }
    const found = asFileOrFolder(join(folder, `node_modules/${specifier}`));
    if (found) return found;
  }
  return undefined;
}

/**
 * @param {string} specifier
 * @param {string} importer
 * @param {'require' | 'import'} condition
 * @returns {string}
 */
function resolveFile(specifier, importer, condition) {
  if (specifier.startsWith('#') || /^[a-z]{2,}:/.test(specifier))
    host.unsupported(`the specifier "${specifier}"`);
  let file;
  if (!/^(\.\.?($|[\\/])|([A-Za-z]:)?[\\/])/.test(specifier)) {
    file = inPackages(specifier, folderOf(importer), condition);
    if (!file && host.setting.env.NODE_PATH) host.unsupported('NODE_PATH');
  } else if (condition === 'require') {
    file = asFileOrFolder(join(folderOf(importer), specifier));
  } else {
    file = [join(folderOf(importer), specifier)].find(host.isFile);
  }
  if (!file) {
    const code = condition === 'require' ? 'MODULE_NOT_FOUND' : 'ERR_MODULE_NOT_FOUND';
    // Another runtime may have it built in, or install it.
    host.doubt('missing-module', `the module "${specifier}", which was not found`);
    throw Object.assign(new Error(`Cannot find module '${specifier}'`), { code });
  }
  // Node strips no types under `node_modules`.
  if (/\.(node|wasm)$|node_modules.*\.[cm]?ts$/.test(file)) host.unsupported(`loading ${file}`);
  return host.realPath(file) ?? file;
}

module.exports = { folderOf, resolveFile };
