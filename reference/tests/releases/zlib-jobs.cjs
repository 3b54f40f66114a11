// Each turn blocks for so long that every job of the turn before has finished.
const zlib = require('zlib');
const cell = new Int32Array(new SharedArrayBuffer(4));
let turns = 0;
(function turn() {
  if (turns++ === 0) zlib.deflate('a', () => console.log(turns > 1 ? 'several turns' : 'one turn'));
  Atomics.wait(cell, 0, 0, 100);
  if (turns < 6) setImmediate(turn);
})();
