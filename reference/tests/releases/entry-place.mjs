setImmediate(() => console.log('unref')).unref();
process.nextTick(() => console.log('tick'));
queueMicrotask(() => console.log('microtask'));
