#!/bin/bash
# Hunts each small flaky program, and replays the command that was printed.
# Usage: replays.sh LOOP_LITMUS
# It needs node, bun and deno on PATH. SEED goes to the hunt, and REPLAYS is 20 by default.
set -u
hunt=$(realpath "$(command -v "$1")") harness=$(dirname "$(realpath "$0")")/..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$harness"/tests/data/hunt/flaky/* "$harness"/hunt/fixtures/{bun/races/autosave,deno/races/stale-cache}.test.js "$work"
cd "$work" || exit 2
mkdir bin && ln -s "$hunt" bin/loop-litmus
PATH=$work/bin:$PATH

row() { # FILE VARY COMMAND...
  local file=$1 vary=$2 run lines again failed=0 replays=${REPLAYS:-20}
  shift 2
  loop-litmus hunt --seed "${SEED:-7}" --runs 30 --vary "$vary" --json -- "$@" >found.json 2>/dev/null
  read -r run lines again < <(node -p "
    const [flake] = require('./found.json').failures;
    flake ? [flake.first_run, flake.sites.map((site) => site.line).join() || '-', flake.again].join(' ') : '- -'")
  for ((i = 0; i < replays && ${#again} > 0; i++)); do
    sh -c "$again" >/dev/null 2>&1 </dev/null
    (($? == 1)) && failed=$((failed + 1))
  done
  echo "| $file | $run | $lines | $failed of $replays |"
}

echo '| program | found in run | lines named | replays that failed |'
echo '|---|--:|---|--:|'
for file in *.[cm]js; do
  case $file in
  *.fixed.*) continue ;;
  framed-reply.*) asked=,split ;;
  local-day.*) asked=,zone ;;
  shelf-stock.*) asked=,order ;;
  *) asked= ;;
  esac
  row "$file" "delays,clock,random$asked" node "$file"
done
row autosave.test.js delays,clock,random bun test ./autosave.test.js
row stale-cache.test.js delays,clock,random deno test --no-check --allow-read --allow-write stale-cache.test.js
