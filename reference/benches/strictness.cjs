// Counts the complete lists and the convictions that each of several builds gives, by the loop alone.
// usage: node strictness.cjs BINARY[,BINARY...] PROFILE FILE...
// The wrong outputs are the calmest order with its last two lines swapped, and with its last lost.
const { spawnSync } = require('node:child_process');

const [binaries, profile, ...files] = process.argv.slice(2);
const OPTIONS = ['--engine', 'model', '--profile', profile, '--budget', '50000', '--json'];

/** @type {(binary: string, args: string[], input?: string) => { status: number | null, stdout: string }} */
const run = (binary, args, input) =>
  spawnSync(binary, [...args, ...OPTIONS], { input, encoding: 'utf8', maxBuffer: 1 << 28 });

/** @param {string[]} lines */
const mutations = (lines) =>
  lines.length < 2 ? [] : [[...lines.slice(0, -2), ...lines.slice(-2).reverse()], lines.slice(0, -1)];

for (const binary of binaries.split(',')) {
  const counts = { programs: files.length, complete: 0, outputs: 0, convicted: 0 };
  for (const file of files) {
    const listed = run(binary, ['explore', file]);
    const outputs = mutations(JSON.parse(listed.stdout || '{}').orders?.[0]?.lines ?? []);
    const check = ['check', file, '--output', '-'];
    const convicted = outputs.filter((lines) => run(binary, check, lines.join('\n')).status === 1);
    console.error(binary, file, listed.status === 0 ? 'complete' : 'incomplete', convicted.length);
    counts.complete += Number(listed.status === 0);
    counts.outputs += outputs.length;
    counts.convicted += convicted.length;
  }
  console.log(binary, JSON.stringify(counts));
}
