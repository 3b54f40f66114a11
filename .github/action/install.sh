#!/usr/bin/env bash
# Puts loop-litmus on PATH: the release named by $RELEASE, or else a build of the action's source.
set -euo pipefail

root="$RUNNER_TEMP/loop-litmus"
mkdir -p "$root/bin"
if [[ -n "$RELEASE" ]]; then
  archive="loop-litmus-$RUNNER_OS-$RUNNER_ARCH.tar.gz"
  cd "$root"
  gh release download "$RELEASE" --pattern "$archive" --pattern SHA256SUMS --clobber
  shasum --algorithm 256 --check --ignore-missing SHA256SUMS
  tar -xzf "$archive" -C bin
else
  # From there, so that a toolchain pinned by the caller's repository does not apply.
  cd "$GITHUB_ACTION_PATH"
  cargo install --locked --path harness --root "$root"
fi
echo "$root/bin" >>"$GITHUB_PATH"
