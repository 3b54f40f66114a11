#!/bin/bash
# Runs and seconds to the first failure on races in real packages, for hunt and for NACD.
# Usage: run.sh LOOP_LITMUS [NACD_FOLDER]
# CASES and SEEDS choose the rows and the tries. WORK keeps the packages and the reports.
set -u
hunt=$(realpath "$(command -v "$1")")
nacd=${2:+$(realpath "$2")/lib/cli/cli.js}
work=${WORK:-$(mktemp -d)}
[ -n "${WORK:-}" ] || trap 'rm -rf "$work"' EXIT
mkdir -p "$work" && cp -r "$(dirname "$0")"/{package.json,triggers} "$work" && cd "$work" || exit 2
[ -d node_modules ] || npm install --ignore-scripts --no-audit --no-fund >&2 || exit 2

# A NACD that cannot start would seem to find nothing.
[ -z "$nacd" ] || node "$nacd" --help >/dev/null || exit 2

# A failure counts only if it is the known race: its text must match $mark.
fails() { local out; ! out=$(timeout 60 "$@" 2>&1) && grep -Eq "$mark" <<<"$out"; }
nedb=(node node_modules/mocha/bin/_mocha --exit -t 20000 node_modules/nedb/test/db.test.js -f)

echo '| race | plain failures in 20 | hunt | NACD |'
echo '|---|---|---|---|'
for name in ${CASES:-agentkeepalive archiver del fs-extra get-port mkdirp nedb-1 nedb-2 simplecrawler}; do
  case $name in
    nedb-1) mark='AssertionError|expected' command=("${nedb[@]}" 'ensureIndex can be called before a loadDatabase') ;;
    nedb-2) mark='AssertionError|TypeError|expected|errorType' command=("${nedb[@]}" 'database loading will not work and no data') ;;
    *) mark='RACE: ' command=(node "triggers/$name.js") ;;
  esac
  plain=0 ours='' theirs=''
  for _ in {1..20}; do fails "${command[@]}" && plain=$((plain + 1)); done
  for seed in ${SEEDS:-1 2 3}; do
    "$hunt" hunt --json --runs 30 --seed "$seed" -- "${command[@]}" >"$name-$seed.json"
    first=$(node -p '
      const [first] = require(process.argv[1]).failures
        .filter((f) => RegExp(process.argv[2]).test(JSON.stringify(f)))
        .sort((a, b) => a.first_run - b.first_run);
      first ? `${first.first_run} (${first.seen_seconds.toFixed(1)} s, explained at ${first.seconds.toFixed(1)})` : ">30"' "./$name-$seed.json" "$mark")
    ours+=" $first"
    echo "$name: hunt $first" >&2
    [ -n "$nacd" ] || continue
    first='>30' start=$(date +%s%N)
    for run in {1..30}; do
      fails node "$nacd" plain2 "${command[@]}" || continue
      tenths=$((($(date +%s%N) - start) / 100000000))
      first="$run ($((tenths / 10)).$((tenths % 10)) s)"
      break
    done
    theirs+=" $first"
    echo "$name: NACD $first" >&2
  done
  echo "| $name | $plain |$ours |$theirs |"
done
