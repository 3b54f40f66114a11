process.on('uncaughtException', (error) => console.log(error.message));
process.once('error', (error, event) => console.log(`${error.message} from ${event.type}`));
const target = new EventTarget();
target.addEventListener('ping', () => {
  process.nextTick(() => console.log('tick'));
  throw new Error('thrown');
});
for (const round of [1, 2]) {
  try {
    target.dispatchEvent(new Event('ping'));
  } catch {
    console.log(`caught in round ${round}`);
  }
}
