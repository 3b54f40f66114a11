// The page that runs each program in a frame of its own, and reports what it printed.

// link.rs supplies a `require` that knows only this file.
const formatter = require('../../../../reference/js/browser/format.js');

/**
 * @typedef {object} Run
 * @property {HTMLIFrameElement} frame
 * @property {string} text
 * @property {number} length of all that was printed, which may be more than `text`
 * @property {number} maxLength
 */

/** @type {Map<number, Run>} */
const runs = new Map();
const socket = new WebSocket(document.body.dataset.socket ?? '');

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const nextFrame = () => new Promise(requestAnimationFrame);

const requests = {
  /**
   * Called straight from a task, so the script's microtasks run as soon as it has ended.
   * @param {{ id: number, source: string, maxLength: number }} request
   */
  open({ id, source, maxLength }) {
    const frame = document.createElement('iframe');
    frame.hidden = true;
    document.body.append(frame);
    const run = { frame, text: '', length: 0, maxLength };
    runs.set(id, run);

    const page = /** @type {Window & typeof globalThis} */ (frame.contentWindow);
    for (const method of formatter.PRINTING_METHODS) {
      page.console[method] = (/** @type {unknown[]} */ ...values) => {
        const line = `${formatter.formatLine(values).text}\n`;
        run.length += line.length;
        if (run.length <= maxLength) run.text += line;
      };
    }
    const script = page.document.createElement('script');
    script.text = source;
    page.document.head.append(script);
  },

  /**
   * Waits on the page's own timers and frames, which a busy machine delays along with the
   * program's.
   * @param {{ id: number, deadlineMs: number, quietMs: number, timeoutMs: number }} request
   */
  async wait({ id, deadlineMs, quietMs, timeoutMs }) {
    const run = /** @type {Run} */ (runs.get(id));
    const end = performance.now() + timeoutMs;
    await sleep(Math.min(deadlineMs, timeoutMs));
    let isQuiet = false;
    while (!isQuiet && run.length <= run.maxLength && performance.now() < end) {
      const before = run.length;
      await Promise.all([sleep(quietMs), nextFrame().then(nextFrame)]);
      isQuiet = run.length === before;
    }
    const text = run.length <= run.maxLength ? run.text.toWellFormed() : '';
    socket.send(JSON.stringify({ id, text, length: run.length, isQuiet }));
  },

  /** @param {{ id: number }} request */
  close({ id }) {
    runs.get(id)?.frame.remove();
    runs.delete(id);
  },
};

socket.onmessage = ({ data }) => {
  const request = JSON.parse(data);
  requests[/** @type {keyof typeof requests} */ (request.do)](request);
};
