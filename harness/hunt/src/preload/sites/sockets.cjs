// What arrives on a connection goes back to the write that it answers, not to the `connect`: a
// pool opens a connection once, and every query uses it.
'use strict';

const { Socket } = require('net');
const { before } = require('../intercept.cjs');
const { act } = require('./calls.cjs');

/** @typedef {import('./calls.cjs').Call} Call */
/**
 * One end of a connection.
 * @typedef {object} End
 * @property {Call} [opened]
 * @property {Call} [latest] Its last write.
 * @property {Call[]} unanswered Its writes since it last read.
 * @property {Call[]} unread Its writes since the other end last read.
 * @property {boolean} [isAccepted]
 * @property {[number, number]} [ports] Its own and the other's.
 */

/** By the handle of its socket. @type {Map<any, End>} */
const ends = new Map();
/** The handle that each resource reads from, by async id. @type {Map<number, any>} */
const readers = new Map();
/** The last end that was made, which for a server's callback is the one that it accepted. */
let newest = /** @type {any} */ (undefined);
/** The async ids of listening sockets. */
const servers = new Set();

/** TLS and an agent each wrap the handle. @param {any} handle */
const innermost = (handle) => handle?._parent ?? handle?.handle ?? handle;

/**
 * @param {number} id
 * @param {string} kind
 * @param {any} object
 * @param {Call | undefined} call
 */
function noteHandle(id, kind, object, call) {
  if (kind === 'TCPSERVERWRAP') servers.add(id);
  // An HTTP server's parser reads from the socket by itself.
  if (kind === 'HTTPINCOMINGMESSAGE') readers.set(id, innermost(object.socket?._handle));
  if (kind !== 'TCPWRAP' && kind !== 'TLSWRAP' && kind !== 'PIPEWRAP') return;
  readers.set(id, object);
  if (kind === 'TLSWRAP' || object.handle) return;
  newest = object;
  ends.set(object, { opened: call, unanswered: [], unread: [] });
}

/** @type {(handle: any, end: End) => [number, number] | undefined} */
function portsOf(handle, end) {
  if (end.ports || !handle.getsockname) return end.ports;
  const [own, other] = /** @type {{ port?: number }[]} */ ([{}, {}]);
  handle.getsockname(own);
  handle.getpeername(other);
  if (own.port && other.port) end.ports = [own.port, other.port];
  return end.ports;
}

/** The other end, if it is in this thread. @type {(handle: any, end: End) => End | undefined} */
function peerOf(handle, end) {
  const [own, other] = portsOf(handle, end) ?? [];
  if (!own) return undefined;
  for (const [candidate, peer] of ends) {
    const ports = portsOf(candidate, peer);
    if (ports?.[0] === other && ports?.[1] === own) return peer;
  }
  return undefined;
}

/**
 * For a callback that brings input: the call that it goes back to, and the writes that it reads.
 * @param {number} id
 * @returns {{ call: Call | undefined, writes: Call[] } | undefined}
 */
function answered(id) {
  const handle = servers.has(id) ? newest : innermost(readers.get(id));
  const end = ends.get(handle);
  if (!end) return undefined;
  const peer = peerOf(handle, end);
  if (servers.has(id)) {
    Object.assign(end, { isAccepted: true, opened: peer?.opened });
    return { call: end.opened, writes: [] };
  }
  const writes = peer?.unread.splice(0) ?? [];
  const asked = end.unanswered.splice(0)[0] ?? end.latest;
  const sent = writes[0] ?? peer?.latest;
  return { call: (end.isAccepted ? sent : (asked ?? sent)) ?? end.opened, writes };
}

/** @param {'write' | 'end'} name */
function onWrite(name) {
  return (/** @type {any} */ socket, /** @type {unknown[]} */ [data]) => {
    const end = ends.get(innermost(socket._handle));
    if (!end || socket._isStdio) return;
    // An `end` with no bytes is news for the other side too, but packages call it of themselves.
    const inherits = Boolean(data) && typeof data !== 'function';
    const call = act(end.isAccepted ? 'reply' : 'query', name, { inherits });
    if (!call || end.unread.at(-1) === call) return;
    end.latest = call;
    end.unanswered.push(call);
    end.unread.push(call);
  };
}

function listen() {
  for (const name of /** @type {const} */ (['write', 'end'])) {
    before(Socket.prototype, name, onWrite(name));
  }
}

module.exports = { answered, listen, noteHandle };
