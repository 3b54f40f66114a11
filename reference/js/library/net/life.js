// What the two halves of a socket's stream share: whether it failed, and whether it is over.

class Life {
  isDestroyed = false;
  isClosed = false;
  /** @type {unknown} */
  error = null;
  hasReportedError = false;
  /** A tick after `destroy()`. The socket's own `close` event comes later still. */
  hasReportedClose = false;
  hasEnded = false;
  hasFinished = false;

  get isSound() {
    return !this.isDestroyed && !this.error;
  }

  /** For a socket that connects again. */
  renew() {
    Object.assign(this, new Life());
  }
}

module.exports = { Life };
