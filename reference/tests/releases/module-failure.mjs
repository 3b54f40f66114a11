let hops = 0;
const hop = () => ++hops < 30 && queueMicrotask(hop);
process.on('uncaughtException', (_, origin) => console.log(hops, origin));
queueMicrotask(hop);
throw new Error('from the body');
