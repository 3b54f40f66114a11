#!/usr/bin/env bash
# Packs BINARY, installs the tarballs offline in a new folder, and uses them as someone with no Rust.
set -euo pipefail

binary=${1:?usage: test.sh BINARY}
platform=$(node -p 'process.platform + "-" + process.arch')
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

export npm_config_cache=$work/cache npm_config_offline=true npm_config_update_notifier=false
node "$(dirname "$0")/pack.mjs" "$work" "$platform=$binary" >/dev/null
version=$("$binary" --version)

mkdir "$work/bin" "$work/project"
for tool in node npm sh cat grep rm sleep; do ln -s "$(type -P $tool)" "$work/bin/"; done
PATH=$work/bin
cd "$work/project"

fail() {
  echo "failed: $1" >&2
  cat out >&2
  exit 1
}

expect() { # CODE TEXT COMMAND...
  local code=0
  "${@:3}" >out 2>&1 || code=$?
  [[ $code == "$1" ]] || fail "${*:3} exited with $code, not $1"
  grep -qF -- "$2" out || fail "${*:3} did not say: $2"
}

# The override stands in for the registry: the binary still comes as an optional dependency.
cat >package.json <<EOF
{
  "devDependencies": { "loop-litmus": "file:../loop-litmus-${version#* }.tgz" },
  "overrides": { "loop-litmus-$platform": "file:$work/loop-litmus-$platform-${version#* }.tgz" }
}
EOF
cat >'a $race.cjs' <<'EOF'
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
EOF
launcher=node_modules/.bin/loop-litmus

expect 0 'added 1 package' npm install --no-audit --no-fund --omit=optional
expect 2 "loop-litmus-$platform, which holds the binary, is not installed" npm exec --no -- loop-litmus --version
echo "Object.defineProperty(process, 'arch', { value: 'mips' });" >mips.cjs
expect 2 '-mips, only for linux-x64' node --require ./mips.cjs $launcher --version

expect 0 'added 1 package' npm install --no-audit --no-fund
expect 0 "$version" npm exec --no -- loop-litmus --version
expect 0 'complete: 2 legal orders' npm exec --no -- loop-litmus explore 'a $race.cjs'
expect 1 'more than one order' npm exec --no -- loop-litmus explore 'a $race.cjs' --expect-one
expect 2 'cannot read missing.cjs' npm exec --no -- loop-litmus explore missing.cjs
expect 1 '"nonsense"' npm exec --no -- loop-litmus check 'a $race.cjs' --output - <<<nonsense

if [[ $platform == linux-* ]]; then
  cat >late.cjs <<'EOF'
let done = false;
require('fs').stat('.', () => (done = true));
setTimeout(() => require('assert').ok(done), 300);
EOF
  expect 1 'stat (late.cjs:2)' npm exec --no -- loop-litmus hunt --seed 1 --runs 20 -- node late.cjs
fi

# A signal to the launcher alone stops the binary, whose exit code comes back.
for signal in INT TERM; do
  rm out
  $launcher fuzz --runtime reference --time 100 >out 2>&1 &
  until grep -qs fuzzing out; do
    kill -0 $! || fail 'fuzz did not start'
    sleep 0.1
  done
  kill -s $signal $!
  code=0
  wait $! || code=$?
  [[ $code == 130 ]] || fail "SIG$signal gave exit code $code"
done

echo "The npm package works on $platform."
