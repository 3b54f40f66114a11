// node-fs-extra #736: a test polls for a removal, and ends twice if two polls overlap.
const assert = require('assert');
const fse = require('fs-extra');
const file = `${require('./scratch')}/file`;

fse.writeFileSync(file, 'hello');
let ends = 0;
const poll = setInterval(() => {
  fse.pathExists(file, (error, exists) => {
    if (error || exists) return;
    clearInterval(poll);
    assert(++ends === 1, 'RACE: the test ended twice');
  });
}, 100);
fse.remove(file);
