// What `hunt` wants left out of this run, and in what order it wants the rest (`selection.rs`).
'use strict';

const { basename } = require('path');
const { read } = require('../channel.cjs');

const AS_WRITTEN = 0;
const REVERSED = 1;

const asked = read?.('selection.json');
/** @type {{ files: string[], tests: string[], scopes: Record<string, number[]>, order: number }} */
const selection = asked
  ? JSON.parse(asked)
  : { files: [], tests: [], scopes: {}, order: AS_WRITTEN };
const filesLeftOut = new Set(selection.files);
const testsLeftOut = new Set(selection.tests);

/** @typedef {import('./journal.cjs').Id} Id */

/** @param {Id} id */
const keyOf = ({ file, name, ordinal }) => `${file ?? ''}\n${name ?? ''}\n${ordinal ?? 0}`;

/** @param {Id} id */
const isLeftOut = (id) => testsLeftOut.size > 0 && testsLeftOut.has(keyOf(id));

/**
 * The scope that this test or hook had in the full run, where more had run before it.
 * @param {Id} owner
 * @param {string} hook Empty for a test's own body.
 */
const scopeInFullRun = (owner, hook) => selection.scopes[`${keyOf(owner)}\n${hook}`]?.shift();

/** FNV-1a. @param {string} text */
function hash(text) {
  let bits = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) bits = Math.imul(bits ^ text.charCodeAt(i), 0x01000193);
  return (bits | 1) >>> 0;
}

const isReordering = selection.order !== AS_WRITTEN;

/**
 * Puts siblings in the order that was asked for. A shuffle ranks each by its name, so two tests
 * keep their order whichever others are left out.
 * @template Sibling
 * @param {Sibling[]} siblings
 * @param {(sibling: Sibling) => Id} idOf
 */
function reorder(siblings, idOf) {
  if (!isReordering) return;
  if (selection.order === REVERSED) return void siblings.reverse();
  /** @param {Sibling} sibling */
  const rank = (sibling) => {
    const id = idOf(sibling);
    const once = hash(`${selection.order}\n${keyOf({ ...id, file: basename(id.file ?? '') })}`);
    // Names that differ only at their end would otherwise stay together.
    return hash(`${once}${selection.order}`);
  };
  const ranks = new Map(siblings.map((sibling) => [sibling, rank(sibling)]));
  siblings.sort((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
}

module.exports = { filesLeftOut, hash, isLeftOut, isReordering, reorder, scopeInFullRun };
