// The program's `require`.

const { isBuiltIn, loadBuiltIn } = require('./builtins.js');
const { folderOf, resolveFile } = require('./resolve.js');

/** @typedef {{ id: string, filename: string, path: string, exports: any, loaded: boolean, parent?: Loaded }} Loaded */

/** @type {Record<string, Loaded>} */
let cache = Object.create(null);
/** @type {Loaded | undefined} */
let main;
host.onReset(() => {
  cache = Object.create(null);
  main = undefined;
});

/** What every `module` object inherits. */
const moduleMembers = {
  get children() {
    return host.unsupported('module.children');
  },
  get paths() {
    return host.unsupported('module.paths');
  },
};

/** @type {(filename: string, parent?: Loaded) => Loaded} */
function register(filename, parent) {
  const path = folderOf(filename);
  const own = { id: filename, filename, path, exports: {}, loaded: false, parent };
  return (cache[filename] = Object.setPrototypeOf(own, moduleMembers));
}

/** @type {(own: Loaded, body: Function) => void} */
function evaluate(own, body) {
  const ownRequire = requireFrom(own.filename, own);
  Object.defineProperty(own, 'require', { value: ownRequire, writable: true });
  body.call(own.exports, own.exports, ownRequire, own, own.filename, own.path);
  own.loaded = true;
}

/** @type {(file: string, parent?: Loaded) => any} */
function loadFile(file, parent) {
  if (cache[file]) return cache[file].exports;
  const source = host.readSource(file) ?? host.unsupported(`loading ${file}, which is not text`);
  const isJson = file.endsWith('.json');
  if (!isJson && host.isModule(file, source))
    host.unsupported(`require() of the ES module ${file}`);
  const own = register(file, parent);
  try {
    if (isJson) own.exports = JSON.parse(source.replace(/^\uFEFF/, ''));
    else evaluate(own, host.compile(file, source));
  } catch (error) {
    delete cache[file];
    throw error;
  }
  return own.exports;
}

/** @param {string} specifier */
const checked = (specifier) =>
  typeof specifier === 'string' && specifier ? specifier : host.unsupported('require() of no name');

/** @type {(file: string, own?: Loaded) => Function} */
function requireFrom(file, own) {
  /** @param {string} specifier */
  const resolve = (specifier) =>
    isBuiltIn(checked(specifier)) ? specifier : resolveFile(specifier, file, 'require');
  /** @param {string} specifier */
  const ownRequire = (specifier) =>
    isBuiltIn(checked(specifier)) ? loadBuiltIn(specifier) : loadFile(resolve(specifier), own);
  ownRequire.resolve = resolve;
  ownRequire.cache = cache;
  ownRequire.main = main;
  return ownRequire;
}

function runEntry() {
  main = register(host.setting.entry);
  main.id = '.';
  evaluate(main, host.compile());
}

/** @param {string | object} from a path or a file URL */
function createRequire(from) {
  const text = String(from);
  if (!(typeof from === 'string' ? /^(file:|\/|[A-Z]:)/ : /^file:/).test(text))
    host.unsupported(`module.createRequire of ${text}`);
  return requireFrom(
    text.startsWith('file:') ? require('../library/url.js').fileURLToPath(text) : text,
  );
}

module.exports = {
  loadFile,
  mainModule: () => main,
  runEntry,
  get Module() {
    return require('../host/unmodelled.js').unmodelledObject('module', {
      createRequire,
      isBuiltin: (/** @type {unknown} */ name) => typeof name === 'string' && isBuiltIn(name),
    });
  },
};
