// DOMException, the error of the web's APIs.

/** Numbered from 1. The gaps are codes that no name has any more. */
const NAMES_BY_CODE =
  'IndexSize - HierarchyRequest WrongDocument InvalidCharacter - NoModificationAllowed NotFound ' +
  'NotSupported InUseAttribute InvalidState Syntax InvalidModification Namespace InvalidAccess - ' +
  'TypeMismatch Security Network Abort URLMismatch QuotaExceeded Timeout InvalidNodeType DataClone';

class DOMException extends Error {
  #name;

  /** @param {string | { name?: string, cause?: unknown }} options */
  constructor(message = '', options = 'Error') {
    super(`${message}`, typeof options === 'object' ? options : undefined);
    this.#name = `${typeof options === 'object' ? (options.name ?? 'Error') : options}`;
  }

  get name() {
    return this.#name;
  }

  get code() {
    return NAMES_BY_CODE.split(' ').findIndex((name) => `${name}Error` === this.#name) + 1;
  }

  get [Symbol.toStringTag]() {
    return 'DOMException';
  }
}

module.exports = { DOMException };
