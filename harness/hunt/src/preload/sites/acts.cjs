// What a line does at once, and so makes no resource: it names a file, sends a message, closes
// something, or reads the clock.
'use strict';

const { ChildProcess } = require('child_process');
const fs = require('fs');
const { Server, Socket } = require('net');
const { BroadcastChannel, MessagePort, Worker } = require('worker_threads');
const { around, before } = require('../intercept.cjs');
const { forEachRealm } = require('../realms.cjs');
const { act } = require('./calls.cjs');

const OF_FILES = {
  file_read: 'access createReadStream exists lstat readFile readdir stat',
  file_change: 'appendFile copyFile createWriteStream mkdir rename rm rmdir unlink writeFile',
  file: 'open',
};
const CALENDAR = /^set(UTC)?(FullYear|Month|Date|Hours)$/;
const LOCAL_TIME = /^(get(FullYear|Month|Date|Day|Hours|TimezoneOffset)|toLocale\w*|toDateString)$/;
/** As Node, Bun and Deno say it of a port, and of a path. */
const NO_SERVER = /ECONNREFUSED|Connection ?refused|connect ENOENT/i;
/** A program may spin on the clock. */
const MOST_READINGS = 5000;

let readings = 0;

/** @type {(kind: string, name: string, detail?: string) => void} */
function reading(kind, name, detail) {
  if (readings < MOST_READINGS && act(kind, name, { detail })) readings++;
}

/** @type {(owner: any, names: string[], kind: string) => void} */
function overhear(owner, names, kind) {
  for (const name of names) before(owner, name, () => act(kind, name));
}

function listenToFiles() {
  /** @type {(owner: object, name: string, kind: string) => void} */
  const listenTo = (owner, name, kind) =>
    before(owner, name, (_, [path]) => {
      act(kind, name, { detail: typeof path === 'string' ? path : undefined });
    });
  for (const [kind, names] of Object.entries(OF_FILES)) {
    for (const name of names.split(' ')) {
      listenTo(fs, name, kind);
      listenTo(fs, `${name}Sync`, kind);
      listenTo(fs.promises, name, kind);
    }
  }
}

/** @param {any} realm */
function listenToClocks(realm) {
  const { Date: RealDate, performance } = realm;
  timeReadings(RealDate, 'now', 'date', 'Date.now');
  realm.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    construct(target, parameters, kind) {
      const date = Reflect.construct(target, parameters, kind);
      if (parameters.length === 0) reading('date', 'new Date');
      return date;
    },
  });
  for (const name of Object.getOwnPropertyNames(RealDate.prototype)) {
    const kind = CALENDAR.test(name) ? 'calendar' : LOCAL_TIME.test(name) && 'local_time';
    if (kind) before(RealDate.prototype, name, () => reading(kind, name));
  }
  if (realm === globalThis) timeReadings(performance, 'now', 'clock', 'performance.now');
}

/** @type {(owner: any, method: string, kind: string, name: string) => void} */
function timeReadings(owner, method, kind, name) {
  around(owner, method, (read) => {
    const time = read();
    reading(kind, name);
    return time;
  });
}

/** A number loses its leading zeros as text, which shows in the length. @param {any} realm */
function listenToDigits(realm) {
  for (const { prototype } of [realm.Number, realm.BigInt]) {
    around(prototype, 'toString', (convert, _, [radix]) => {
      const text = convert();
      if (radix) reading('digits', 'toString', String(text.length));
      return text;
    });
  }
}

/** Records that the call whose callback is running found no server. @param {any} error */
function noteRefusal(error) {
  if (NO_SERVER.test(`${error?.code} ${error?.message} ${error?.cause?.message}`)) {
    act('refused', 'connect', { inherits: true });
  }
}

function listen() {
  listenToFiles();
  before(Socket.prototype, 'destroy', (_, [error]) => noteRefusal(error));
  for (const sender of [MessagePort, BroadcastChannel, Worker]) {
    overhear(sender?.prototype, ['postMessage'], 'message');
  }
  overhear(Server.prototype, ['close'], 'close');
  overhear(Socket.prototype, ['destroy'], 'close');
  overhear(ChildProcess.prototype, ['kill'], 'close');
  overhear(Worker.prototype, ['terminate'], 'close');
  timeReadings(process.hrtime, 'bigint', 'clock', 'hrtime.bigint');
  timeReadings(process, 'hrtime', 'clock', 'hrtime');
  forEachRealm(listenToClocks);
  forEachRealm(listenToDigits);
}

module.exports = { listen, noteRefusal };
