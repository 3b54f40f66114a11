const log = console.log;

process.env.FLAG = 1;
process.env.NOTHING = undefined;
log(typeof process.env.FLAG, process.env.NOTHING.length);
log(process.constructor.name, process instanceof require('events'));
log(console.log.name, console.count.name, require('path').dirname('//a'));

process.on('warning', (warning) => log(warning.name, warning.code));
process.noDeprecation = true;
process.emitWarning('hidden', 'DeprecationWarning');
process.noDeprecation = false;
Buffer(1);
Buffer(1);

const trap = () => log('trap');
process.on('unhandledRejection', () => log('heard'));
Promise.reject(new Proxy({}, { get: trap, has: trap }));
