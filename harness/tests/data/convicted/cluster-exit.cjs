const cluster = require('node:cluster');
if (cluster.isPrimary) {
  const worker = cluster.fork();
  for (const name of ['online', 'message', 'exit']) worker.on(name, () => console.log(name));
  worker.on('message', () => worker.disconnect());
} else {
  process.send('hello');
}
