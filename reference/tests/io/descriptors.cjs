// Open files, by number and as a FileHandle. descriptors.txt is what Node printed.
const fs = require('fs');
const { promisify } = require('util');

const home = fs.mkdtempSync('descriptors-');
const path = `${home}/file`;
const attempt = (act) => {
  try {
    console.log(act());
  } catch (error) {
    console.log(error.message);
  }
};

const writer = fs.openSync(path, 'w');
const reader = fs.openSync(path, 'r');
const buffer = Buffer.alloc(6, '.');
attempt(() => fs.writeSync(writer, 'é1234'));
attempt(() => fs.writeSync(writer, Buffer.from('abc'), 1, 1, 8));
attempt(() => fs.writeSync(writer, '5'));
attempt(() => fs.readSync(reader, buffer, 1, 3, 2) + buffer.toString());
attempt(() => fs.readSync(reader, buffer, 0, 2, null) + buffer.toString());
attempt(() => fs.readFileSync(reader).toString('hex'));
attempt(() => fs.readSync(reader, buffer, 0, 2, null));
attempt(() => fs.readSync(writer, buffer, 0, 1, 0));
attempt(() => fs.writeSync(reader, 'x'));
attempt(() => fs.ftruncateSync(reader));
attempt(() => fs.ftruncateSync(writer, 4));
attempt(() => fs.unlinkSync(path));
attempt(() => fs.fstatSync(reader).size);
attempt(() => fs.closeSync(writer));
attempt(() => fs.closeSync(reader));
attempt(() => fs.closeSync(12345));
attempt(() => fs.writeSync(1, 'é\n'));
attempt(() => fs.writeSync(1, Buffer.from('..bytes\n'), 2));
attempt(() => fs.writeFileSync(1, 'whole\n'));

(async () => {
  const file = await promisify(fs.open)(path, 'a+');
  console.log(await promisify(fs.write)(file, 'one'));
  console.log(await promisify(fs.write)(file, 'two', 0));
  const { bytesRead } = await promisify(fs.read)(file, buffer, 0, 6, 0);
  console.log(bytesRead, buffer.toString());
  await promisify(fs.fsync)(file);
  await promisify(fs.close)(file);
  console.log((await promisify(fs.write)(1, 'from the pool\n')).bytesWritten);

  const handle = await fs.promises.open(path, 'r+');
  console.log((await handle.write('ONE')).bytesWritten, (await handle.stat()).size);
  console.log(await handle.readFile('utf8'));
  await fs.promises.appendFile(handle, '!');
  const read = await handle.read(buffer, 0, 6, 1);
  console.log(read.bytesRead, read.buffer.toString());
  await handle.close();
  fs.unlinkSync(path);
  fs.rmdirSync(home);
})();
