#!/usr/bin/env bash
# Builds the binary of one platform, checks it, and leaves it in OUT/PLATFORM.
#
#   build.sh PLATFORM OUT
#
# Linux's and Windows's are built on Debian or Ubuntu; musl's and macOS's only on their own kind of
# processor. PROFILE=dev builds sooner than the default, which is release.
set -euo pipefail

usage='usage: build.sh linux-{x64,arm64}[-musl]|win32-x64|darwin-arm64 OUT'
platform=${1:?$usage} out=${2:?$usage} profile=${PROFILE:-release}
mkdir -p "$out/$platform"
out=$(cd "$out/$platform" && pwd)
cd "$(dirname "$0")/../.."
source harness/platforms/tools.sh
source harness/platforms/checks.sh

case $platform in
linux-x64) target=x86_64-unknown-linux-gnu ;;
linux-arm64) target=aarch64-unknown-linux-gnu ;;
linux-x64-musl) target=x86_64-unknown-linux-musl ;;
linux-arm64-musl) target=aarch64-unknown-linux-musl ;;
win32-x64) target=x86_64-pc-windows-gnu ;;
darwin-arm64) target=aarch64-apple-darwin ;;
*) fail "$usage" ;;
esac
cpu=${target%%-*} file=loop-litmus

# For the C of QuickJS, and to link.
use_compiler() { # COMPILER
  local name=${target//-/_}
  export "CC_$name=$1" "CARGO_TARGET_${name^^}_LINKER=$1"
}

if [[ $platform == linux-* ]]; then
  glibc_compiler "$cpu"
  export LOOP_LITMUS_GLIBC_CC=$tools/glibc-$cpu-cc LOOP_LITMUS_DENY_C_WARNINGS=1
  if [[ $cpu == "$(uname -m)" ]]; then
    musl_compiler
    export LOOP_LITMUS_MUSL_CC=musl-gcc
  fi
fi
case $platform in
*-musl) export "CC_${target//-/_}=${LOOP_LITMUS_MUSL_CC:?$platform needs a machine with $cpu}" ;;
linux-*) use_compiler "$LOOP_LITMUS_GLIBC_CC" ;;
win32-*)
  from_apt gcc-mingw-w64-x86-64-win32
  use_compiler x86_64-w64-mingw32-gcc
  file+=.exe
  ;;
esac

rustup target add "$target"
cargo build --locked --profile "$profile" --target "$target" --package loop-litmus --bin loop-litmus
cp "${CARGO_TARGET_DIR:-target}/$target/${profile/dev/debug}/$file" "$out/"

case $platform in
win32-*) check_on_wine "$out/$file" ;;
darwin-*) check_natively "$out/$file" ;;
*)
  check_glibc_version "$out/$file"
  if [[ $cpu == "$(uname -m)" ]]; then check_natively "$out/$file"; else check_on_qemu "$out/$file"; fi
  ;;
esac
echo "$out/$file works on $platform."
