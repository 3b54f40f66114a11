// Prints what a process, its children and its workers see of how they were started.
const { execFileSync } = require('child_process');
const { once } = require('events');
const { Worker } = require('worker_threads');

const SEEN = 'JSON.stringify([process.env, process.env.NODE_OPTIONS, process.execArgv])';
const print = (file, words, env) => process.stdout.write(execFileSync(file, words, { env }));

async function main() {
  console.log(eval(SEEN));
  print(process.execPath, ['-p', SEEN]);
  print(process.execPath, ['-p', SEEN], { NODE_OPTIONS: '--no-warnings', LD_PRELOAD: 'libm.so.6' });
  print('/usr/bin/env', [], { A: '1' });
  const source = `require('worker_threads').parentPort.postMessage(${SEEN})`;
  const own = [{ env: { B: '2' } }, { env: { NODE_OPTIONS: '' } }, { execArgv: ['--no-warnings'] }];
  for (const options of [{}, ...own]) {
    console.log(...(await once(new Worker(source, { eval: true, ...options }), 'message')));
  }
}
main();
