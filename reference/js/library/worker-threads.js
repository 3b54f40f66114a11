// The `worker_threads` module, as the main thread sees it. Workers are not modelled.

const { MessageChannel, MessagePort } = require('../loop/message-channel.js');

module.exports = require('../host/on-demand.js').withStandIns('worker_threads', {
  MessageChannel,
  MessagePort,
  SHARE_ENV: Symbol.for('nodejs.worker_threads.SHARE_ENV'),
  isInternalThread: host.node.major >= 22 ? false : undefined,
  isMainThread: true,
  parentPort: null,
  resourceLimits: {},
  threadId: 0,
  threadName: host.node.major >= 22 ? '' : undefined,
  workerData: null,
});
