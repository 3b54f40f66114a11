#!/usr/bin/env bash
# Reruns the figures of docs/measurements.md, and prints each under its command.
#
# Usage: measure.sh [--long] [--dry-run] [SECTION...]
# With no section it runs them all, at sizes meant for an hour on two idle cores. --long takes the
# sizes of the long runs. A section NAME is the function section_NAME.
#
# It takes the runtimes from .ci/install. NODE_TESTS names the `test` folder of a checkout of Node,
# TEST262 one of test262, NACD one of NACD, and LOOP_LITMUS a binary to use in place of a release build.
set -euo pipefail
cd "$(dirname "$0")/../.."

section_soundness() {
  for node in node20 node22 node24 node26; do
    fuzz --runtime $node --unsteered --seed 3020 --programs "$(size 10000 250000)"
  done
  for node in node10 node18; do
    fuzz --runtime $node --unsteered --seed 3020 --programs "$(size 5000 10000)"
  done
  fuzz --runtime chromium --seed 3020 --programs "$(size 2000 10000)"
  figure env LOOP_LITMUS_NODE=node24 LOOP_LITMUS_CALLS="$(size 10000 50000)" \
    cargo test --quiet --test real_node -- --ignored --nocapture argument
}

section_language() {
  if [[ -z ${TEST262:-} ]]; then
    echo "skipped: TEST262 does not name a checkout of test262"
    return
  fi
  figure cargo bench --quiet --bench test262 -- "$TEST262" node24
}

section_releases() {
  for node in node{18,20,22,24,26}.0; do
    figure "$litmus" test --runs 1 --runtime $node --shard "1/$(size 5 1)"
    fuzz --runtime $node --unsteered --seed 1 --programs 5000
  done
}

section_tightness() {
  for node in node20 node24; do
    fuzz --runtime $node --steered --seed 2026 --programs "$(size 3000 10000)"
  done
  figure "$litmus" test --runs 1 --replay --runtime node20 --runtime node24
  figure env LOOP_LITMUS_RACE_FREE_PROGRAMS="$(size 500 5000)" \
    cargo test --quiet --test cli -- --nocapture tight
}

section_bugs() {
  for runtime in bun deno; do
    figure "$litmus" test --runs 1 --runtime $runtime --baseline baselines/$runtime.toml
  done
  fuzz --runtime bun --seed 1 --time "$(size 60 300)"
}

section_finding() {
  bench speed breaks
  if $is_long; then bench speed causes; fi
}

section_engines() {
  bench engines --node node24 --timeout 3 --cases "1/$(size 10 1)" --programs "$(size 100 1000)"
  bench engines --node node24 --timeout 3 --with sockets --programs "$(size 30 500)"
}

section_shaken() {
  bench shaken --node node22 --stored "1/$(size 10 1)" --runs "$(size 10 200)"
  bench shaken --node node24 --cases "1/$(size 20 1)" --runs 7 \
    --programs "$(size 100 2500)" --effects "$(size 40 300)"
  bench shaken --node node22 --actors "$(size 20 300)" --runs 20 --timeout 30
}

section_sockets() {
  for node in node20 node24 node26; do
    fuzz --runtime $node --with sockets --unsteered --seed 1 --programs "$(size 3000 34000)"
  done
  fuzz --runtime node24 --with sockets --steered --seed 1 --programs "$(size 20 200)"
  figure node24 harness/benches/echo-load.cjs "$litmus"
}

# Most of the time goes to starting the judging Node, and the official builds start fastest.
section_apis() {
  local first=http,streams,import,children,workers
  for apis in $first $first,tls,http2,fs-watch,signals,stdin,websocket,cluster,async-hooks; do
    for runtime in node22 bun deno; do
      fuzz --runtime $runtime --node node22 --apis "$apis" --seed 1 --time "$(size 60 300)"
    done
  done
}

section_node_tests() {
  if [[ -z ${NODE_TESTS:-} ]]; then
    echo "skipped: NODE_TESTS does not name the tests of a checkout of Node"
    return
  fi
  figure harness/benches/node-tests.sh "$litmus" node24 "$NODE_TESTS" 'test-net-*'
  figure harness/benches/node-tests.sh "$litmus" node24 "$NODE_TESTS" \
    'test-timers*' 'test-next-tick*' 'test-microtask*' 'test-queue-microtask*' 'test-promise*'
  figure harness/benches/transparency.sh "$litmus" "$(command -v node24)" "$NODE_TESTS" "$(size 20 2)"
}

section_hunting() {
  figure env RUNS="$(size 5 11)" harness/benches/suites/run.sh "$litmus"
  figure env SEEDS="$(size 1 '1 2 3')" harness/benches/real-races/run.sh "$litmus" ${NACD:+"$NACD"}
  figure harness/benches/services/run.sh "$litmus"
  figure harness/benches/replays.sh "$litmus"
  if $is_long; then figure harness/benches/flaky-commits/run.sh "$litmus" target/measured/commits; fi
}

section_windows() {
  harness/platforms/slice.sh --install
  local node
  node=$(source harness/platforms/tools.sh && echo "$tools/wine-node")
  figure "$litmus" test --runs 1 --runtime "$node"
  fuzz --runtime "$node" --warm --with sockets --seed 3 --programs 5000
}

section_speed() {
  bench speed throughput buggy sockets verdicts size steering
  if $is_long; then bench speed memory; fi
}

# The usual size, or with --long the second.
size() { if $is_long; then echo "$2"; else echo "$1"; fi; }

# Exit codes 1 and 3 are results, such as a bug that was found. Any other failure has no figure.
figure() {
  local code=0 started=$SECONDS
  printf '\n$ %s\n' "$*"
  if $is_dry; then return; fi
  "$@" || code=$?
  echo "(exit code $code, $((SECONDS - started)) s)"
  [[ $code == [013] ]] || failed+=("$*")
}

fuzz() { figure "$litmus" fuzz --out "$findings" "$@"; }

bench() {
  figure env LOOP_LITMUS_RUNTIME=node20 cargo bench --quiet --package loop-litmus --bench "$1" -- "${@:2}"
}

is_long=false is_dry=false chosen=() failed=() findings=target/measured/findings
mapfile -t known < <(sed -n 's/^section_\([a-z0-9_]*\)().*/\1/p' harness/benches/measure.sh)
for word in "$@"; do
  if [[ $word == --long ]]; then
    is_long=true
  elif [[ $word == --dry-run ]]; then
    is_dry=true
  elif declare -F "section_$word" >/dev/null; then
    chosen+=("$word")
  else
    echo "usage: measure.sh [--long] [--dry-run] [SECTION...], of: ${known[*]}" >&2
    exit 2
  fi
done
((${#chosen[@]})) || chosen=("${known[@]}")

litmus=$(realpath -m "${LOOP_LITMUS:-target/release/loop-litmus}")
if ! $is_dry; then
  PATH=$(bash .ci/install):$PATH
  [[ -n ${LOOP_LITMUS:-} ]] || cargo build --quiet --release --locked
fi
echo "commit $(git describe --always --dirty), on $(nproc) cores of$(grep -m1 'model name' /proc/cpuinfo | cut -d: -f2)"
for name in "${chosen[@]}"; do
  printf '\n== %s (at %d s)\n' "$name" "$SECONDS"
  "section_$name"
done
if ((${#failed[@]})); then
  printf 'could not run: %s\n' "${failed[@]}" >&2
  exit 1
fi
