// Packs the npm tarballs: `loop-litmus`, and a package for each binary that is given.
//
//   node harness/npm/pack.mjs OUT linux-x64=target/release/loop-litmus ...

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** Each as `process.platform` and `process.arch` name it, and then its C library if that is musl. */
const PLATFORMS = [
  'linux-x64',
  'linux-arm64',
  'linux-x64-musl',
  'linux-arm64-musl',
  'darwin-arm64',
  'win32-x64',
];

const here = path.dirname(fileURLToPath(import.meta.url));
const root = path.join(here, '../..');
const LICENCES = Object.fromEntries(
  ['LICENSE-MIT', 'LICENSE-APACHE'].map((name) => [name, path.join(root, name)]),
);

/**
 * @param {string} message
 * @returns {never}
 */
function giveUp(message) {
  console.error(`error: ${message}\nusage: node pack.mjs OUT PLATFORM=BINARY...`);
  process.exit(2);
}

function workspaceVersion() {
  const manifest = fs.readFileSync(path.join(root, 'Cargo.toml'), 'utf8');
  return /^version = "(.+)"$/m.exec(manifest)?.[1] ?? giveUp('Cargo.toml has no version');
}

/** @param {string} argument */
function parseBinary(argument) {
  const [, platform = '', binary = ''] = /^([^=]*)=(.*)$/s.exec(argument) ?? [];
  if (!PLATFORMS.includes(platform)) giveUp(`${argument} names none of ${PLATFORMS.join(', ')}`);
  if (!fs.existsSync(binary)) giveUp(`there is no file ${binary}`);
  return { platform, binary };
}

/**
 * @param {string} out
 * @param {object} manifest
 * @param {Record<string, string>} files Where each comes from, by its name in the package.
 */
function pack(out, manifest, files) {
  const stage = fs.mkdtempSync(path.join(os.tmpdir(), 'loop-litmus-pack-'));
  try {
    fs.writeFileSync(path.join(stage, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
    for (const [name, source] of Object.entries({ ...LICENCES, ...files })) {
      fs.copyFileSync(source, path.join(stage, name));
      // A binary that went through a CI's artifacts has lost its mode.
      fs.chmodSync(path.join(stage, name), name.startsWith('loop-litmus') ? 0o755 : 0o644);
    }
    execFileSync('npm', ['pack', '--loglevel=error', '--pack-destination', path.resolve(out)], {
      cwd: stage,
      stdio: 'inherit',
    });
  } finally {
    fs.rmSync(stage, { recursive: true });
  }
}

const [out, ...rest] = process.argv.slice(2);
if (rest.length === 0) giveUp('no binary is given');
const binaries = rest.map(parseBinary);
const version = workspaceVersion();
const main = JSON.parse(fs.readFileSync(path.join(here, 'package.json'), 'utf8'));
fs.mkdirSync(out, { recursive: true });

for (const { platform, binary } of binaries) {
  const [system, cpu, libc = 'glibc'] = platform.split('-');
  const manifest = {
    name: `${main.name}-${platform}`,
    version,
    description: `The ${platform} binary of ${main.name}`,
    license: main.license,
    os: [system],
    cpu: [cpu],
    libc: system === 'linux' ? [libc] : undefined,
    preferUnplugged: true,
  };
  pack(out, manifest, { [system === 'win32' ? 'loop-litmus.exe' : 'loop-litmus']: binary });
}

const optionalDependencies = Object.fromEntries(
  PLATFORMS.map((platform) => [`${main.name}-${platform}`, version]),
);
pack(
  out,
  { ...main, version, optionalDependencies },
  {
    'loop-litmus.cjs': path.join(here, 'loop-litmus.cjs'),
    'README.md': path.join(here, 'README.md'),
  },
);
