// node-archiver #388: the archive never ends if a failing stat is the last to finish.
const assert = require('assert');
const fs = require('fs');
const archiver = require('archiver');
const dir = require('./scratch');

fs.writeFileSync(`${dir}/here.txt`, 'here');
let closed = false;
const out = fs.createWriteStream(`${dir}/out.tar`).on('close', () => (closed = true));
const archive = archiver('tar');
archive.pipe(out);
archive.file(`${dir}/missing.txt`, { name: 'missing.txt' });
archive.file(`${dir}/here.txt`, { name: 'here.txt' });
archive.finalize();
process.once('beforeExit', () => assert(closed, 'RACE: the archive never ended'));
