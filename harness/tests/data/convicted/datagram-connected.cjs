const dgram = require('node:dgram');
const [receiver, sender] = [dgram.createSocket('udp4'), dgram.createSocket('udp4')];
receiver.on('message', (text) => receiver.close(console.log(`message ${text}`)));
receiver.bind(0, '127.0.0.1', () => sender.connect(receiver.address().port, '127.0.0.1', () => {
  sender.send('a', () => sender.close(console.log('sent')));
}));
