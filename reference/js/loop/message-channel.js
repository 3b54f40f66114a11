// MessageChannel, with both ports on the main thread.

const { ChannelEnd, endOf } = require('./channel-end.js');

const { MessageEvent, MessagePort } = require(
  host.node.portIsEventTarget ? './target-port.js' : './emitter-port.js',
);

class MessageChannel {
  port1 = new MessagePort();
  port2 = new MessagePort();

  constructor() {
    ChannelEnd.entangle(endOf(this.port1), endOf(this.port2));
  }
}

const construct = () => host.unsupported('new MessagePort()');
const PublicPort = new Proxy(MessagePort, { apply: construct, construct });
MessagePort.prototype.constructor = PublicPort;

module.exports = {
  MessageChannel,
  MessageEvent,
  MessagePort: PublicPort,
};
