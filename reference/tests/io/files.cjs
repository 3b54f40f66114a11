// Every path operation in its three forms, which must agree. files.txt is what Node printed.
const fs = require('fs');

const home = fs.mkdtempSync('files-');
const tidy = (text) => text.split(`${process.cwd()}/`).join('CWD/').split(home).join('.');
const at = (name) => `${home}/${name}`;

function describe(value) {
  if (value instanceof Error) return `${value.message} [${Object.keys(value).sort()}] ${value.errno}`;
  if (Buffer.isBuffer(value)) return `bytes ${value.toString('hex')}`;
  if (value instanceof fs.Stats) return value.isFile() ? `file of ${value.size}` : `folder ${value.isDirectory()}`;
  if (value instanceof fs.Dirent) return `${value.name}${value.isDirectory() ? '/' : ''}`;
  return Array.isArray(value) ? `[${value.map(describe)}]` : String(value);
}

const forms = {
  sync: async (name, args) => fs[`${name}Sync`](...args),
  callback: (name, args) => new Promise((done) => fs[name](...args, (error, value) => done(error || value))),
  promise: (name, args) => fs.promises[name](...args),
};

const steps = [
  ['mkdir', at('a')],
  ['mkdir', at('a')],
  ['mkdir', at('x/y')],
  ['mkdir', at('a/b/c'), { recursive: true }],
  ['mkdir', at('a/b'), { recursive: true }],
  ['writeFile', at('a/file'), 'héllo'],
  ['appendFile', at('a/file'), Buffer.from([33])],
  ['appendFile', at('a/new'), '6869', 'hex'],
  ['writeFile', at('a/file'), 'x', { flag: 'wx' }],
  ['writeFile', at('a'), 'x'],
  ['writeFile', at('x/file'), 'x'],
  ['writeFile', '/dev/null', 'x'],
  ['mkdir', at('a/file'), { recursive: true }],
  ['mkdir', at('a/file/b'), { recursive: true }],
  ['readFile', at('a/file')],
  ['readFile', at('a/b/../file'), 'utf8'],
  ['readFile', Buffer.from(at('a/new')), { encoding: 'base64' }],
  ['readFile', at('a/file/')],
  ['readFile', at('a/missing/../file')],
  ['readFile', at('a')],
  ['readFile', '/dev/null'],
  ['stat', at('a/file')],
  ['lstat', at('a')],
  ['stat', at('a/file/b')],
  ['lstat', at('missing')],
  ['access', at('a/file'), fs.constants.R_OK | fs.constants.W_OK],
  ['access', at('a/file'), fs.constants.X_OK],
  ['access', at('missing')],
  ['readdir', at('a')],
  ['readdir', at('a'), { withFileTypes: true }],
  ['readdir', at('a/file')],
  ['readdir', at('missing')],
  ['realpath', at('a/b/../file')],
  ['realpath', at('missing/file')],
  ['realpath', at('a/file/b')],
  ['copyFile', at('a/file'), at('copy')],
  ['copyFile', at('a/file'), at('copy'), fs.constants.COPYFILE_EXCL],
  ['copyFile', at('missing'), at('copy')],
  ['copyFile', at('copy'), at('copy')],
  ['truncate', at('copy'), 3],
  ['readFile', at('copy'), 'utf8'],
  ['rename', at('missing'), at('b')],
  ['rename', at('copy'), at('a')],
  ['rename', at('a'), at('copy')],
  ['rename', at('a'), at('a/b/inside')],
  ['rename', at('a/b/c'), at('a')],
  ['rename', at('a'), at('moved')],
  ['readFile', at('moved/file'), 'utf8'],
  ['stat', at('a/file')],
  ['rmdir', at('moved')],
  ['rmdir', at('copy')],
  ['rmdir', at('moved/b/c')],
  ['unlink', at('moved')],
  ['unlink', at('missing')],
  ['unlink', at('moved/new')],
  ['readdir', at('moved')],
  ['rm', at('missing')],
  ['rm', at('missing'), { force: true }],
  ['rm', at('moved')],
  ['rm', at('copy')],
  ['rm', at('moved'), { recursive: true }],
  ['readdir', home],
];

(async () => {
  const lines = steps.map(() => new Map());
  for (const [form, perform] of Object.entries(forms)) {
    for (const [index, [name, ...args]] of steps.entries()) {
      const text = describe(await perform(name, args).catch((error) => error));
      lines[index].set(text, [...(lines[index].get(text) || []), form]);
    }
  }
  for (const [index, results] of lines.entries()) {
    for (const [text, which] of results) {
      console.log(tidy(`${steps[index][0]}${results.size > 1 ? ` (${which})` : ''}: ${text}`));
    }
  }
  console.log(fs.existsSync(home), fs.existsSync(5), fs.statSync('missing', { throwIfNoEntry: false }));
  fs.rmdirSync(home);
  fs.exists(home, (exists) => console.log(exists));
})();
