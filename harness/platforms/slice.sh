#!/usr/bin/env bash
# What CI checks of other platforms, with no binary built for them: that the C library compiles for
# the oldest glibc and for musl, and that the model agrees with Node for Windows under Wine.
#
#   slice.sh --install    installs the tools
#   slice.sh BINARY       checks, with the binary of this machine
set -euo pipefail

binary=${1:?usage: slice.sh --install | BINARY}
[[ $binary == --install ]] || binary=$(realpath "$binary")
cd "$(dirname "$0")/../.."
source harness/platforms/tools.sh
source harness/platforms/checks.sh

glibc_compiler x86_64
musl_compiler
wine_with_node
[[ $binary != --install ]] || exit 0

LOOP_LITMUS_GLIBC_CC=$tools/glibc-x86_64-cc LOOP_LITMUS_MUSL_CC=musl-gcc \
  LOOP_LITMUS_DENY_C_WARNINGS=1 cargo check --package loop-litmus-steer
check_windows_loop "$tools/wine-node" 300 "$binary"
