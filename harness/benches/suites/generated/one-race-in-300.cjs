// One lost update among 300 correct tests, for mocha.
const assert = require('assert');
const fs = require('fs').promises;
const os = require('os');
const { setTimeout: sleep } = require('timers/promises');

async function bump(file) {
  const count = Number(await fs.readFile(file, 'utf8'));
  await fs.writeFile(file, String(count + 1));
}

/** @param {(file: string) => Promise<unknown>} bumpTwice */
const counts = (bumpTwice) => async () => {
  const folder = await fs.mkdtemp(`${os.tmpdir()}/count-`);
  try {
    await fs.writeFile(`${folder}/n`, '0');
    await bumpTwice(`${folder}/n`);
    assert.equal(await fs.readFile(`${folder}/n`, 'utf8'), '2');
  } finally {
    await fs.rm(folder, { recursive: true });
  }
};

const inTurn = counts((file) => bump(file).then(() => bump(file)));
const racing = counts((file) => Promise.all([bump(file), sleep(100).then(() => bump(file))]));
for (let i = 0; i <= 300; i++) it(`counts ${i}`, i === 170 ? racing : inTurn);
