#!/bin/bash
# Runs to the first failure under each of hunt's strategies alone, and under their mix.
# Usage: strategies.sh LOOP_LITMUS SCRIPT...    SEEDS chooses the tries.
set -u
hunt=$1 most=30
shift

# One more than the most stands for a hunt that found nothing.
first_failure() {
  "$hunt" hunt --json --runs $most "$@" 2>/dev/null | node -p "
    const { failures } = JSON.parse(require('fs').readFileSync(0));
    String(Math.min($most + 1, ...failures.map((failure) => failure.first_run)))"
}

echo "| strategy | hunts | nothing in $most runs | median run | mean run |"
echo '|---|--:|--:|--:|--:|'
for strategy in apart several scatter ''; do
  for script in "$@"; do
    for seed in ${SEEDS:-1 2 3}; do
      first_failure --seed "$seed" ${strategy:+--strategy $strategy} -- node "$script"
    done
  done | sort -n | awk -v name="${strategy:-mixed}" -v most=$most '
    { runs[NR] = $1; sum += $1; missed += $1 > most }
    END { printf "| %s | %d | %d | %d | %.1f |\n", name, NR, missed, runs[int(NR / 2) + 1], sum / NR }'
done
