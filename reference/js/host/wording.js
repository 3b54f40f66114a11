// Texts that another runtime may word in its own way.

const REMEMBERED_TEXTS = 16;

/** @type {string[]} */
const texts = [];

/**
 * Notes that a line which holds this text is to be compared leniently.
 * @param {string} text
 */
function remembered(text) {
  if (texts.push(text) > REMEMBERED_TEXTS) texts.shift();
  host.holdsFormatted ??= (line) => texts.some((piece) => line.includes(piece));
  return text;
}

module.exports = { remembered };
