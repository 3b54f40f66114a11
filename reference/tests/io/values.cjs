// What crypto, zlib, dns and net compute. values.txt is what Node printed.
const crypto = require('crypto');
const dns = require('dns');
const net = require('net');
const { promisify } = require('util');
const zlib = require('zlib');

for (const name of ['md5', 'sha1', 'sha256', 'sha384', 'SHA512']) {
  console.log(crypto.createHash(name).update('é').update('6869', 'hex').digest('base64'));
  console.log(crypto.createHmac(name, 'key').update(Buffer.from('text')).digest('hex').slice(0, 16));
  console.log(crypto.pbkdf2Sync('password', 'salt', 3, 70, name).toString('hex', 60));
}
console.log(crypto.scryptSync('password', 'salt', 8, { N: 16 }));
console.log(crypto.randomBytes(5).length, crypto.randomFillSync(Buffer.alloc(4), 2).slice(0, 2));

const addresses = ['1.2.3.4', '1.2.3', '256.1.1.1', '::', '::1', '1::2::3', '::ffff:1.2.3.4', 'a:b', ''];
console.log(addresses.map(net.isIP).join());

const foreign = Buffer.from('H4sIAAAAAAACA0srys9VSM0pTi3PSC1KBQAaHnM+DgAAAA==', 'base64');
const pairs = { deflate: 'inflate', deflateRaw: 'inflateRaw', gzip: 'unzip' };

(async () => {
  console.log(await promisify(crypto.pbkdf2)('a', 'b', 2, 4, 'sha256'));
  for (const [pack, unpack] of Object.entries(pairs)) {
    const packed = await promisify(zlib[pack])('héllo', { level: 1 });
    console.log(String(await promisify(zlib[unpack])(packed)), String(zlib[`${unpack}Sync`](packed)));
  }
  console.log(String(zlib.gunzipSync(zlib.gzipSync('twice'))), String(zlib.gunzipSync(foreign)));
  for (const damaged of ['not packed', foreign.slice(0, 5)]) {
    await promisify(zlib.gunzip)(damaged).catch((e) => console.log(e.message, e.code, e.errno));
  }
  console.log(await promisify(dns.lookup)('localhost', 4));
  console.log(await dns.promises.lookup('::1', { all: true }));
  dns.lookup('10.0.0.1', console.log);
})();
