#!/usr/bin/env bash
# Runs `loop-litmus test` or `hunt` with the action's inputs. Each line is one argument; no shell reads it.
set -euo pipefail

hunted=${INPUT_HUNT:-}
hunted=${hunted%$'\n'}
if [[ -n "$hunted" && -z "${INPUT_RUNTIME:-}" ]]; then
  command=(loop-litmus hunt)
elif [[ -z "$hunted" && -n "${INPUT_RUNTIME:-}" ]]; then
  command=(loop-litmus test)
else
  echo 'error: give either the input "runtime" or the input "hunt"' >&2
  echo 'exit-code=2' >>"$GITHUB_OUTPUT"
  exit 2
fi

add() {
  while IFS= read -r line; do
    line="${line%$'\r'}"
    if [[ -n "$line" ]]; then command+=("$1$line"); fi
  done <<<"$2"
}
add --runtime= "${INPUT_RUNTIME:-}"
add --baseline= "${INPUT_BASELINE:-}"
add --cases= "${INPUT_CASES:-}"
add --shard= "${INPUT_SHARD:-}"
add --runs= "${INPUT_RUNS:-}"
add --time= "${INPUT_TIME:-}"
add --seed= "${INPUT_SEED:-}"
add --max-stall= "${INPUT_MAX_STALL:-}"
add --report= "$INPUT_REPORT"
add '' "${INPUT_ARGS:-}"
if [[ "$hunted" == *$'\n'* ]]; then
  command+=(--)
  add '' "$hunted"
elif [[ -n "$hunted" ]]; then
  read -r -a words <<<"${hunted%$'\r'}"
  command+=(-- "${words[@]}")
fi

# An earlier step's summary must not pass for this one's.
summary="${INPUT_REPORT:?the report input must name a folder}/summary.md"
started=$(mktemp)
trap 'rm -f -- "$started"' EXIT
code=0
"${command[@]}" || code=$?
if [[ -f "$summary" && ! "$started" -nt "$summary" ]]; then cat -- "$summary" >>"$GITHUB_STEP_SUMMARY"; fi
echo "exit-code=$code" >>"$GITHUB_OUTPUT"
exit "$code"
