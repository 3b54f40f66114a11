// del #43: a folder and its files are deleted at once, and one deletion trips over another.
const assert = require('assert');
const fs = require('fs');
const del = require('del');

process.chdir(require('./scratch'));
fs.mkdirSync('folder/inner', { recursive: true });
for (const name of ['a', 'b', 'inner/c']) fs.writeFileSync(`folder/${name}.js`, '');
del('folder/**').then(
  () => assert(!fs.existsSync('folder'), 'RACE: the folder is still there'),
  (error) => assert.fail(`RACE: ${error.code}`),
);
