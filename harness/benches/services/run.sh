#!/bin/bash
# Hunts shop.test.mjs against a Redis and a PostgreSQL of its own, and checks the lines it names.
# Usage: run.sh LOOP_LITMUS    Needs redis-server, initdb and pg_ctl on PATH.
# WORK keeps the packages and the report, and OPTIONS replaces hunt's options.
set -u
[ $# -eq 1 ] || { sed -n '2,4s/^# //p' "$0" >&2 && exit 2; }
hunt=$(realpath "$(command -v "$1")") data=$(mktemp -d)
work=${WORK:-$data/work}
# PostgreSQL refuses to run as root.
as_owner() { if [ "$UID" = 0 ]; then (cd / && runuser -u nobody -- "$@"); else "$@"; fi; }
trap 'kill "${redis:-}"; as_owner pg_ctl stop -s -m immediate -D "$data/pg"; rm -rf "$data"' EXIT
[ "$UID" != 0 ] || chown nobody "$data"
mkdir -p "$work" && cp "$(dirname "$0")"/{package.json,shop.test.mjs} "$work" && cd "$work" || exit 2
[ -d node_modules ] || npm install --silent --ignore-scripts --no-audit --no-fund >&2 || exit 2

free_port() { node -e 'const one = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${one.address().port}`); one.close(); })'; }
PORTS="$(free_port) $(free_port)"
export PORTS
redis-server --bind 127.0.0.1 --port "${PORTS% *}" --save '' --dir "$data" >/dev/null &
redis=$!
as_owner initdb --no-sync -U shop -A trust "$data/pg" >/dev/null &&
  as_owner pg_ctl start -s -w -t 120 -D "$data/pg" -l "$data/log" \
    -o "-F -h 127.0.0.1 -p ${PORTS#* } -k $data" || exit 2

command=(node_modules/.bin/vitest run)
"${command[@]}" >/dev/null 2>&1
start=$(date +%s%N)
"${command[@]}" >/dev/null 2>&1
plain_ms=$((($(date +%s%N) - start) / 1000000))
# shellcheck disable=SC2086
"$hunt" hunt ${OPTIONS:---seed 1 --runs 20 --time 300} --report report -- "${command[@]}" >report.txt

node - "$plain_ms" <<'END'
const [hunt, plain] = [require('./report/report.json'), process.argv[2] / 1000];
const source = require('fs').readFileSync('shop.test.mjs', 'utf8').split('\n');
console.log('| test | run | lines that race | lines named |\n|---|--:|---|---|');
for (const { test } of hunt.ran) {
  const flake = hunt.failures.find((one) => one.test === test);
  const racing = source.flatMap((line, i) => (line.endsWith(`// ${test.split(' ')[0]}`) ? i + 1 : []));
  const named = flake?.sites.map((site) => site.line) ?? [];
  if (flake || racing.length) console.log(`| ${test} | ${flake?.first_run ?? 'not found'} | ${racing} | ${named} |`);
}
const ratio = (seconds) => (seconds / plain).toFixed(2);
console.log(`\nIn plain runs: a hunted run ${ratio(hunt.search_seconds / (hunt.runs - 1))}, the hunt ${ratio(hunt.seconds)}`);
END
