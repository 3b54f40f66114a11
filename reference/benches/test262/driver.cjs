// Runs many programs in one process, each in a realm of its own, and prints what they printed.
const fs = require('node:fs');
const vm = require('node:vm');
const { setImmediate } = require('node:timers/promises');

process.on('unhandledRejection', () => {});

/** @param {string} source */
async function printedBy(source) {
  /** @type {string[]} */
  const lines = [];
  const log = (/** @type {unknown[]} */ ...words) => lines.push(words.join(' '));
  const parsingContext = vm.createContext({ console: { log }, process: { on() {} } });
  vm.compileFunction(source, [], { parsingContext })();
  await setImmediate();
  return lines.join('\n');
}

async function main() {
  const [file, skipped] = process.argv.slice(2);
  fs.writeSync(1, `node@${process.versions.node}\n`);
  for (const source of JSON.parse(fs.readFileSync(file, 'utf8')).slice(Number(skipped))) {
    const printed = await printedBy(source).catch(() => 'did not parse');
    fs.writeSync(1, `${JSON.stringify(printed)}\n`);
  }
}

main();
