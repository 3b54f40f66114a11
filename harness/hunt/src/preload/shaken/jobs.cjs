// Work that only computes, on another thread. It makes no system call before it is done, so at each
// such call the other threads can be slow to wake.
'use strict';

const { point } = require('../channel.cjs');
const { before } = require('../intercept.cjs');

const { Bun } = /** @type {any} */ (globalThis);

/** An owner, and its functions. @type {[any, string][]} */
const JOBS = [
  [
    Object.getPrototypeOf(globalThis.crypto.subtle),
    'decrypt deriveBits deriveKey digest encrypt generateKey sign verify',
  ],
  [require('crypto'), 'generateKey generateKeyPair hkdf pbkdf2 scrypt'],
  [require('zlib'), 'brotliCompress brotliDecompress deflate gunzip gzip inflate unzip'],
  [Bun?.password, 'hash verify'],
];

const atJob = () => point('s', -1);

function listen() {
  for (const [owner, names] of JOBS)
    for (const name of names.split(' ')) before(owner, name, atJob);
  globalThis.Worker = new Proxy(Worker, {
    construct(target, parameters, kind) {
      atJob();
      return Reflect.construct(target, parameters, kind);
    },
  });
}

module.exports = { JOBS, listen };
