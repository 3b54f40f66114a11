#!/bin/bash
# Puts one suite in FOLDER/NAME/project, and prints the command that runs it there.
# Usage: install.sh FOLDER NAME    NAME is a row of suites.txt, or a file of generated/.
set -eu
here=$(dirname "$(realpath "$0")") name=$2
mkdir -p "$1/$name" && cd "$1/$name"

if [ -f "$here/generated/$name.cjs" ]; then
  mkdir -p project && cp "$here/generated/$name.cjs" project
  packages=mocha@11 command="mocha $name.cjs"
  ! grep -q node:test "project/$name.cjs" || command="node $name.cjs"
else
  IFS='|' read -r _ repository commit packages command < <(grep "^$name |" "$here/suites.txt")
  if [ ! -d project ]; then
    git clone --quiet --no-checkout "https://github.com/${repository// /}" project
    git -C project checkout --quiet "${commit// /}"
  fi
  packages+=" $(node -p "Object.entries(require('./project/package.json').dependencies ?? {})
    .map((entry) => entry.join('@')).join(' ')")"
fi

# Beside the project, so that its linters and bundlers are not installed.
if [ ! -f package-lock.json ]; then
  echo '{}' >package.json
  read -ra packages <<<"$packages"
  npm install --silent --ignore-scripts --no-audit --no-fund "${packages[@]}" >&2
fi
echo "$command"
