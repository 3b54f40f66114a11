const date = new Date(2020, 0, 2, 15, 4, 5);
console.log((1234567.8915).toLocaleString(), (-0.5).toLocaleString('en-US'), (10n ** 6n).toLocaleString());
console.log(date.toLocaleDateString(), date.toLocaleTimeString(), date.toLocaleString());

performance.mark('a');
performance.mark('b');
const { name, entryType, duration } = performance.measure('m', 'a', 'b');
performance.clearMarks('a');
console.log(name, entryType, duration >= 0, performance.getEntriesByType('mark').map((mark) => mark.name));

// One tick serves writes in a row that share a callback, unless the console comes between.
const written = () => console.log('written');
process.stdout.write('1\n', written);
process.nextTick(() => console.log('first tick'));
process.stdout.write('2\n');
process.stdout.write('3\n', written);
console.log(4);
process.nextTick(() => console.log('second tick'));
process.stdout.write('5\n', written);

let calls = 0;
const timer = setTimeout(() => {
  console.log('call', ++calls);
  timer._repeat = 1;
  if (calls === 3) timer._idleTimeout = -1;
}, 1);
