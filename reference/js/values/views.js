// The memory under a view, read past the getters with which a Buffer watches the program.

/** @type {(view: ArrayBufferView, name: 'buffer' | 'byteOffset') => any} */
const placeOf = (view, name) =>
  Reflect.get(view instanceof Uint8Array ? Uint8Array.prototype : view, name, view);

/** @param {ArrayBufferView} view */
const bytesIn = (view) =>
  new Uint8Array(placeOf(view, 'buffer'), placeOf(view, 'byteOffset'), view.byteLength);

module.exports = { bytesIn, placeOf };
