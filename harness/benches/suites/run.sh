#!/bin/bash
# What a hunted run costs on whole suites, in plain runs of wall time, and what the hunt reports.
# Usage: run.sh LOOP_LITMUS [NAME...]
# RUNS, TIME and SEED go to the hunt. WORK keeps the suites and each NAME/report.
set -u
hunt=$(realpath "$(command -v "$1")") here=$(dirname "$(realpath "$0")")
shift
work=${WORK:-$(mktemp -d)}
[ -n "${WORK:-}" ] || trap 'rm -rf "$work"' EXIT
[ $# -gt 0 ] || set -- ws proper-lockfile fs-extra hooks-200 tests-2000 one-race-in-300

plain_ms() {
  local start
  start=$(date +%s%N)
  "$@" >/dev/null 2>&1 </dev/null
  echo $((($(date +%s%N) - start) / 1000000))
}

echo '| suite | tests | plain | hunted run | ratio | runs | points tried | flaky | first explained after |'
echo '|---|--:|--:|--:|--:|--:|--:|--:|--:|'
for name in "$@"; do (
  line=$("$here/install.sh" "$work" "$name") && cd "$work/$name/project" || exit 2
  PATH=$(realpath ..)/node_modules/.bin:$PATH
  # shellcheck disable=SC2206 # A row's patterns are to be expanded.
  command=($line)
  # The first run fills the caches. The others come before and after, in case the load changes.
  plain_ms "${command[@]}" >/dev/null
  before=$(plain_ms "${command[@]}")
  "$hunt" hunt --runs "${RUNS:-6}" --time "${TIME:-600}" --seed "${SEED:-1}" --report ../report \
    -- "${command[@]}" >../report.txt
  after=$(plain_ms "${command[@]}")
  node -p "
    const hunt = require('../report/report.json'), plain = ($before + $after) / 2000;
    const hunted = hunt.search_seconds / (hunt.runs - 1);
    const first = Math.min(...hunt.failures.map((flake) => flake.seconds)) / plain;
    ['', '$name', hunt.tests, plain.toFixed(1) + ' s', hunted.toFixed(1) + ' s',
      (hunted / plain).toFixed(2), hunt.runs, hunt.points_tried + ' of ' + hunt.points,
      hunt.failures.length, first < Infinity ? first.toFixed(0) + ' plain runs' : '', ''
    ].join(' | ').trim()"
) done
