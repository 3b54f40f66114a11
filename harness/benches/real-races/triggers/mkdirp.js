// mkdirp: of two calls that make the same parent, one gives up on EEXIST.
const assert = require('assert');
const fs = require('fs');
require('path').exists = fs.exists; // Where the Node of its day had it.
const { mkdirp } = require('mkdirp-old');
const dir = require('./scratch');

function make(path) {
  mkdirp(path, 0o755, () => assert(fs.existsSync(path), 'RACE: the folder was not made'));
}

make(`${dir}/a/b/one`);
setTimeout(() => make(`${dir}/a/b/two`), 250);
