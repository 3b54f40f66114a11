#!/usr/bin/env bash
# Runs `loop-litmus test` with the action's inputs. Each line is one argument; no shell reads it.
set -euo pipefail

command=(loop-litmus test)
add() {
  while IFS= read -r line; do
    line="${line%$'\r'}"
    if [[ -n "$line" ]]; then command+=("$1$line"); fi
  done <<<"$2"
}
add --runtime= "$INPUT_RUNTIME"
add --baseline= "${INPUT_BASELINE:-}"
add --cases= "${INPUT_CASES:-}"
add --shard= "${INPUT_SHARD:-}"
add --report= "$INPUT_REPORT"
add '' "${INPUT_ARGS:-}"

# An earlier step's summary must not pass for this one's.
summary="${INPUT_REPORT:?the report input must name a folder}/summary.md"
rm -f -- "$summary"
code=0
"${command[@]}" || code=$?
if [[ -f "$summary" ]]; then cat -- "$summary" >>"$GITHUB_STEP_SUMMARY"; fi
echo "exit-code=$code" >>"$GITHUB_OUTPUT"
exit "$code"
