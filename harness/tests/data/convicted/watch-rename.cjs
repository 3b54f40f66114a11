const fs = require('node:fs');
const folder = fs.mkdtempSync(`${require('node:os').tmpdir()}/watch-`);
fs.writeFileSync(`${folder}/a`, '');
const watcher = fs.watch(folder, (type, name) => {
  console.log(type, name);
  if (name === 'b') watcher.close();
});
watcher.on('close', () => fs.rmSync(folder, { recursive: true }));
fs.renameSync(`${folder}/a`, `${folder}/b`);
