#!/bin/bash -eu
# Builds every fuzz target into $OUT, each with its seed corpus.

cargo fuzz build --release --debug-assertions --sanitizer "${SANITIZER:-address}"

for target in $(cargo fuzz list); do
  cp "target/x86_64-unknown-linux-gnu/release/$target" "$OUT/"
  zip --quiet --junk-paths "$OUT/${target}_seed_corpus.zip" "fuzz/corpus/$target"/seed-*
done

# `differential` takes a `node` beside it before the one on PATH.
cp "$(command -v node)" "$OUT/node"
