#!/usr/bin/env bash
# Counts how many of Node's own tests, of those that pass plainly, pass under the calmest schedule.
# TESTS is the `test` folder of a checkout of Node.
set -euo pipefail

usage='usage: transparency.sh BINARY NODE TESTS [EVERY]'
export binary=${1:?$usage} node=${2:?$usage}
cd "${3:?$usage}/.."
every=${4:-1}

try() {
  export TEST_THREAD_ID=$BASHPID
  timeout 20 "$node" "$1" >/dev/null 2>&1 </dev/null || return 0
  if "$binary" replay "$1" --runtime "$node" --schedule s2 --cwd . --timeout 40 --json 2>/dev/null |
    grep -q '"exited": 0'; then
    echo "passes $1"
  else
    echo "FAILS $1"
  fi
}
export -f try

# A test with flags starts a second Node, which is not steered. One that names a host may look it up.
left_out='^// Flags:|internet|INET_|INVALID_HOST|\.(com|org|net|invalid)\b.*(host|connect|get)|(host|connect|get|request).*(\.(com|org|net|invalid)\b|\*\*\*|[0-9]{1,3}\.0\.2\.|240\.0\.|8\.8\.)'
grep -LE "$left_out" test/parallel/test-{net,http,stream,fs,timers,child-process,worker}-*.js |
  awk -v every="$every" 'NR % every == 0' |
  xargs -P 4 -n 1 bash -c 'try "$1"' - |
  awk '$1 == "FAILS" { print; fflush() } { count[$1]++ } END { print count["passes"] + 0, "of", NR, "pass" }'
