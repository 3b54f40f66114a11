#!/usr/bin/env bash
# Counts how many of Node's own tests pass under `run`, and lists those that do not.
# TESTS is the `test` folder of a checkout of Node, and each GLOB names files in its `parallel`.
set -euo pipefail

usage='usage: node-tests.sh BINARY NODE TESTS GLOB...'
binary=$(realpath "${1:?$usage}") node=$(realpath "$(command -v "${2:?$usage}")")
tests=$(realpath "${3:?$usage}")
: "${4:?$usage}"
profile=node@$("$node" -p 'parseInt(process.versions.node)')

# Node's own `common` needs much that is not modelled, so the tests run beside a stand-in.
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$stage/test/parallel"
cp -r "$(dirname "$0")/node-tests" "$stage/test/common"
cp -r "$tests/fixtures" "$stage/test"
cd "$stage"

modelled='assert|buffer|console|crypto|dns|events|fs|net|os|path|perf_hooks|process|timers|url|util|worker_threads|zlib'
helpers='\.\./common(/(countdown|fixtures|tmpdir))?'
loads="(require\(|\bfrom |^import )['\"]"
other_file="$loads(?!$helpers['\"])(\.|internal/)"
other_module="$loads(?!(node:)?($modelled)(/\w+)?['\"]|\.)"
other_host='(?<![\d.])(?!127\.|0\.0\.0\.0)\d+(\.\d+){3}|\w\.(com|org|net|invalid)\b|\*\*\*'
fixed_port='port: *[1-9]|\b(connect|createConnection)\([1-9]'
outside='\bkill\(|\bResolver\b|\bdns\w*\.(promises\.)?(resolve|reverse|lookupService)|\x27/(dev|etc|proc|sys)\b'
absolute_path='(?<!path|join|resolve)\(\x27/'
private='\._[a-zA-Z]|process\.binding|getOwnPropertySymbols|^// Flags:.* --(?!unhandled-rejections|no-warnings)'

# Comments do not count, but for the one that holds flags.
has() { grep -vP '^\s*(//(?! Flags:)|/?\*)' "$2" | grep -cP "$1" >/dev/null; }

is_unsupported() { ((status == 3)) && grep -aq 'verdict: unsupported' output; }

try() {
  local file=test/parallel/${1##*/} flags status=0
  has "$other_host|$fixed_port" "$1" && echo 'left out: names a host or a port' && return
  has "$outside" "$1" && echo 'left out: reaches for a process, a name server or a system file' && return
  has "$loads(node:)?fs\b" "$1" && has "$absolute_path" "$1" && echo 'left out: names an absolute path' && return
  has "$private|$other_file" "$1" && echo 'left out: needs a private API, a flag or a helper' && return
  cp "$1" "$file"
  read -ra flags < <(sed -n 's|^// Flags:||p' "$file") || true
  "$binary" run "$file" --profile "$profile" --timeout 20 "${flags[@]/#/--runtime-arg=}" \
    >output 2>&1 </dev/null || status=$?
  if { ((status == 0)) || is_unsupported; } && has "$other_module" "$1"; then
    echo 'left out: needs a module that is not modelled'
  elif ((status == 0)); then
    echo pass
  elif ((status == 77)); then
    echo 'left out: skips itself, or needs more of the stand-in'
  elif is_unsupported; then
    echo "unsupported	$file	$(grep -am1 'verdict: unsupported' output)"
  # Real Node would really use the other modules, so it is not asked about such a test.
  elif has "$other_module" "$1" || timeout 20 "$node" "${flags[@]}" "$file" >/dev/null 2>&1 </dev/null; then
    echo "FAIL	$file	$(grep -am1 -E 'Uncaught|inconclusive|error|Expected' output)"
  else
    echo "left out: fails on this Node too	$file"
  fi
}

for glob in "${@:4}"; do
  for test in "$tests"/parallel/$glob; do try "$test"; done
done | awk -F '\t' 'NF > 1 { print; fflush() } { count[$1]++ } END { for (kind in count) print count[kind], kind | "sort -k2" }'
