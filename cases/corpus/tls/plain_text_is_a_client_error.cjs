/* litmus
version = 3
title = "A client that speaks no TLS gives tlsClientError, and no secureConnection"
source = "Node docs, tls.Server: event 'tlsClientError'; lib/internal/tls/wrap.js, onSocketTLSError"
needs = ["node", "tcp", "tls"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["server connection", "server tlsClientError", "server close"] },
]
*/
const tls = require('node:tls');
const watch = (name, emitter, ...events) => {
  for (const event of events) emitter.on(event, () => console.log(name, event));
};
// A key made of a constant, and an unsigned certificate for it that never expires.
const identity = () => {
  const { createPrivateKey, createPublicKey } = require('node:crypto');
  const der = (tag, hex) => tag + (hex.length > 254 ? '81' : '') + Buffer.of(hex.length / 2).toString('hex') + hex;
  const sec1 = der('30', `020101${der('04', '01'.repeat(32))}a00a06082a8648ce3d030107`);
  const key = createPrivateKey({ key: Buffer.from(sec1, 'hex'), format: 'der', type: 'sec1' });
  const spki = createPublicKey(key).export({ format: 'der', type: 'spki' }).toString('hex');
  const [ecdsa, name] = ['300a06082a8648ce3d040302', '300c310a300806035504030c0161'];
  const dates = der('30', Buffer.from('\x17\r000101000000Z\x18\x0f99991231235959Z').toString('hex'));
  const body = der('30', `a003020102020101${ecdsa}${name}${dates}${name}${spki}`);
  const cert = Buffer.from(der('30', `${body}${ecdsa}0309003006020101020101`), 'hex').toString('base64');
  return {
    key: key.export({ format: 'pem', type: 'pkcs8' }),
    cert: `-----BEGIN CERTIFICATE-----\n${cert.replace(/.{64}/g, '$&\n')}\n-----END CERTIFICATE-----\n`,
  };
};
const server = tls.createServer(identity());
watch('server', server, 'connection', 'secureConnection', 'tlsClientError', 'close');
server.listen(0, '127.0.0.1', () => {
  const client = require('node:net').connect(server.address().port, '127.0.0.1');
  client.on('error', () => {}).on('close', () => server.close()).resume();
  client.write('GET / HTTP/1.1\r\n\r\n');
});
