// What differs from run to run, by its shape.
const start = [process.hrtime(), process.hrtime.bigint()];
console.log(start[0].length, typeof start[1], Number.isInteger(process.pid), Math.floor(Math.random()));
const lines = [];
const { write } = process.stdout;
process.stdout.write = (line) => lines.push(line);
console.time('label');
console.timeEnd('label');
process.stdout.write = write;
console.log(lines.map((line) => line.replace(/[\d.]+m?s\n/, 'time')).join());
