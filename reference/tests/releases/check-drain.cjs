process.on('uncaughtException', () => console.log('caught'));
setImmediate(() => {
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => { throw new Error('from a tick'); });
  process.nextTick(() => console.log('tick'));
});
