const text = 'añb€😀';
for (const encoding of ['utf8', 'latin1', 'ascii', 'utf16le', 'hex', 'base64', 'base64url']) {
  const shown = Buffer.from(text).toString(encoding);
  console.log(encoding, JSON.stringify(shown), Buffer.from(shown, encoding), Buffer.byteLength(shown, encoding));
}
for (const bytes of [[0xff, 0x61], [0xe2, 0x82], [0xe2, 0x82, 0x61], [0xc0, 0x80], [0xed, 0xa0, 0x80], [0xf0, 0x9f, 0x98, 0xc3, 0xb1]]) {
  console.log(escape(Buffer.from(bytes)), escape(new TextDecoder().decode(Uint8Array.from(bytes))));
}
const whole = Buffer.concat([Buffer.from('abc'), Buffer.alloc(3, 'xy'), Uint8Array.of(33)]);
whole.slice(1, 2)[0] = 66;
console.log(`${whole}`, whole.indexOf('x'), whole.lastIndexOf('x'), whole.includes(33), whole.indexOf('z'));
console.log(Buffer.isBuffer(whole.subarray(1)), whole instanceof Uint8Array, JSON.stringify(whole.subarray(5)));
console.log(whole.equals(whole), Buffer.compare(whole, whole.subarray(0, 2)), whole.toString('utf8', 1, 3));
const field = Buffer.alloc(8);
console.log(field.writeUInt32BE(0xdeadbeef), field.writeInt16LE(-2, 4), field, field.readInt32BE(0), field.readUIntLE(4, 3));
console.log(field.writeDoubleLE(1.5), field.readDoubleLE(), field.readBigUInt64BE(), field.write('€€€'), field);
for (const misuse of [() => Buffer.from(1), () => field.readUInt8(8), () => field.writeUInt8(256), () => field.toString('klingon')]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
console.log(new TextEncoder().encode('é'), btoa('a'), atob('YQ=='));
