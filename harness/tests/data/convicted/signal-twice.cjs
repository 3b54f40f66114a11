const keep = setTimeout(() => {}, 2000);
process.on('SIGUSR2', (name) => console.log(name));
process.on('SIGHUP', (name) => clearTimeout(keep, console.log(name)));
process.kill(process.pid, 'SIGUSR2');
process.kill(process.pid, 'SIGHUP');
setImmediate(() => console.log('immediate'));
