// Prints how many poll phases each operation takes when every job ends before the next poll.
// Arguments choose the operations. turns.txt has the least that each Node printed.
const fs = require('fs');
const crypto = require('crypto');
const dns = require('dns');
const zlib = require('zlib');

const { promises } = fs;
const home = fs.mkdtempSync('turns-');
const at = (name) => `${home}/${name}`;
const file = (size) => {
  fs.writeFileSync(at('file'), Buffer.alloc(size));
  return at('file');
};
const folder = (...files) => {
  fs.mkdirSync(at('folder/inner'), { recursive: true });
  for (const name of files) fs.writeFileSync(at(`folder/${name}`), '');
  return at('folder');
};
const packed = (size) => zlib.deflateSync(Buffer.alloc(size));
const KIB = 1024;

// Each makes what it needs, and returns the call to count.
const callback = (target, name, ...args) => (done) => target[name](...args, done);
const promise = (target, name, ...args) => (done) => target[name](...args).then(done, done);
const both = (label, name, make) => ({
  [label]: () => callback(fs, name, ...make()),
  [`${label}.promise`]: () => promise(promises, name, ...make()),
});
const withHandle = (size, name, ...args) => async () => {
  global.kept = await promises.open(file(size), 'r+');
  return promise(global.kept, name, ...args);
};

const operations = {
  ...both('stat', 'stat', () => [file(1)]),
  ...both('readdir', 'readdir', () => [folder('a'), { withFileTypes: true }]),
  ...both('copyFile', 'copyFile', () => [file(1), at('copy')]),
  ...both('truncate', 'truncate', () => [file(1), 0]),
  ...both('read.missing', 'readFile', () => [at('missing')]),
  ...both('read.folder', 'readFile', () => [folder()]),
  ...both('read.empty', 'readFile', () => [file(0)]),
  ...both('read.byte', 'readFile', () => [file(1)]),
  ...both('read.16k', 'readFile', () => [file(16 * KIB), 'utf8']),
  ...both('read.20k', 'readFile', () => [file(20 * KIB)]),
  ...both('read.512k', 'readFile', () => [file(512 * KIB)]),
  ...both('read.513k', 'readFile', () => [file(513 * KIB), 'utf8']),
  ...both('write.missing', 'writeFile', () => [at('missing/file'), 'x']),
  ...both('write.empty', 'writeFile', () => [at('file'), '']),
  ...both('write.20k', 'appendFile', () => [at('file'), Buffer.alloc(20 * KIB)]),
  ...both('write.513k', 'writeFile', () => [at('file'), Buffer.alloc(513 * KIB)]),
  ...both('mkdir.one', 'mkdir', () => [at('folder'), { recursive: true }]),
  ...both('mkdir.three', 'mkdir', () => [at('folder/a/b'), { recursive: true }]),
  ...both('mkdir.existing', 'mkdir', () => [folder(), { recursive: true }]),
  ...both('mkdir.file', 'mkdir', () => [file(1), { recursive: true }]),
  ...both('mkdir.under-file', 'mkdir', () => [`${file(1)}/a`, { recursive: true }]),
  ...both('rm.file', 'rm', () => [file(1)]),
  ...both('rm.missing', 'rm', () => [at('missing')]),
  ...both('rm.forced', 'rm', () => [at('missing'), { force: true }]),
  ...both('rm.refused', 'rm', () => [folder()]),
  ...both('rm.empty', 'rm', () => [`${folder()}/inner`, { recursive: true }]),
  ...both('rm.tree', 'rm', () => [folder('a', 'inner/b'), { recursive: true }]),
  ...both('realpath', 'realpath', () => ['/no-such-folder/file']),
  exists: () => callback(fs, 'exists', file(1)),
  'descriptor.readFile': () => callback(fs, 'readFile', fs.openSync(file(1), 'r')),
  'descriptor.writeFile': () => callback(fs, 'writeFile', fs.openSync(file(1), 'w'), 'x'),
  'descriptor.read': () => callback(fs, 'read', fs.openSync(file(1), 'r'), Buffer.alloc(1), 0, 1, 0),
  'descriptor.read.none': () => callback(fs, 'read', fs.openSync(file(1), 'r'), Buffer.alloc(1), 0, 0, 0),
  'descriptor.write.none': () => callback(fs, 'write', fs.openSync(file(1), 'w'), ''),
  'handle.readFile': withHandle(1, 'readFile'),
  'handle.writeFile': withHandle(1, 'writeFile', 'x'),
  'handle.close': withHandle(1, 'close'),
  pbkdf2: () => callback(crypto, 'pbkdf2', 'a', 'b', 1, 8, 'sha256'),
  scrypt: () => callback(crypto, 'scrypt', 'a', 'b', 8, { N: 2 }),
  randomBytes: () => (done) => crypto.randomBytes(8, () => done()),
  'randomBytes.none': () => callback(crypto, 'randomBytes', 0),
  lookup: () => callback(dns, 'lookup', 'localhost', 4),
  'lookup.promise': () => promise(dns.promises, 'lookup', 'localhost', 4),
  'lookup.literal': () => callback(dns, 'lookup', '::1'),
  deflate: () => callback(zlib, 'deflate', 'x'),
  'deflate.empty': () => callback(zlib, 'deflate', ''),
  'gzip.100k': () => callback(zlib, 'gzip', Buffer.alloc(100 * KIB)),
  inflate: () => callback(zlib, 'inflate', packed(1)),
  'inflate.16k': () => callback(zlib, 'inflate', packed(16 * KIB)),
  'inflate.40k': () => callback(zlib, 'inflate', packed(40 * KIB)),
  'gunzip.32k': () => callback(zlib, 'gunzip', zlib.gzipSync(Buffer.alloc(32 * KIB))),
  'inflate.wrong': () => callback(zlib, 'inflate', 'not packed'),
  'inflate.cut': () => callback(zlib, 'inflate', packed(1).slice(0, 3)),
};

function clear(path) {
  if (!fs.lstatSync(path).isDirectory()) return fs.unlinkSync(path);
  for (const name of fs.readdirSync(path)) clear(`${path}/${name}`);
  return fs.rmdirSync(path);
}

const cell = new Int32Array(new SharedArrayBuffer(4));
const block = () => Atomics.wait(cell, 0, 0, 10);

function count(start, report) {
  let turns = 0;
  let isDone = false;
  const spin = () => {
    if (isDone) return report(turns);
    turns++;
    block();
    return setImmediate(spin);
  };
  start(() => (isDone = true));
  // A job that a tick submits is in time for the first poll.
  process.nextTick(() => Promise.resolve().then(() => process.nextTick(spin)));
}

function next([name, ...rest]) {
  clear(home);
  if (name === undefined) return;
  if (name.startsWith('rm') && !fs.rm) return fs.mkdirSync(home), next(rest);
  fs.mkdirSync(home);
  Promise.resolve(operations[name]()).then((start) => {
    setImmediate(count, start, (turns) => {
      fs.writeSync(1, `${name} ${turns}\n`);
      next(rest);
    });
  });
}

next(process.argv.length > 2 ? process.argv.slice(2) : Object.keys(operations));
