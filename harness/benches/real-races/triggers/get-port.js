// get-port #23: a port is not reserved between the check and its use, so two callers can get it.
const fs = require('fs');
const net = require('net');
const { setTimeout: sleep } = require('timers/promises');
const getPort = require('get-port');

const host = '127.0.0.1';

async function serve(preferred) {
  const port = await getPort({ port: preferred, host });
  await fs.promises.readFile(__filename); // Its configuration.
  return new Promise((resolve, reject) => {
    const server = net.createServer().on('error', (error) => reject(new Error(`RACE: ${error.code}`)));
    server.listen(port, host, () => resolve(server));
  });
}

getPort({ port: 0, host }).then(async (port) => {
  const servers = await Promise.all([serve(port), sleep(250).then(() => serve(port))]);
  for (const server of servers) server.close();
});
