#!/bin/bash
# Hunts each test of commits.txt at the commit before its fix. Nothing of theirs is kept here.
# Usage: run.sh LOOP_LITMUS WORK [MIRRORS]
# WORK keeps the checkouts, and for each commit the report and the fix, to be read side by side.
# MIRRORS has a git directory OWNER+NAME/repo for each repository; without it they are fetched.
# Where the default causes find nothing, the others are tried.
# ONLY is a pattern that chooses rows, and OPTIONS replaces hunt's options.
set -u
[ $# -ge 2 ] || { sed -n '2,7s/^# //p' "$0" >&2 && exit 2; }
hunt=$(realpath "$(command -v "$1")")
list=$(realpath "$(dirname "$0")/commits.txt")
mirrors=${3:+$(realpath "$3")}
mkdir -p "$2" && cd "$2" || exit 2

check_out() { # REPOSITORY COMMIT FOLDER PACKAGES...
  local git=${mirrors:-$PWD/git}/${1/\//+}/repo
  if [ -z "$mirrors" ]; then
    git init --quiet --bare "$git" &&
      git -C "$git" fetch --quiet --depth 2 "https://github.com/$1" "$2" || return
  fi
  mkdir -p "$3" && git -C "$git" show "$2" >"$3.fix.diff" || return
  git -C "$git" archive "$2^" -- . ':!test/web-platform-tests' ':!test/fixtures/wpt' | tar -xC "$3"
  # Only the development packages that the test needs, at the versions that the project asks for.
  (cd "$3" && shift 3 && node -e '
    const manifest = require("./package.json");
    const wanted = ([name]) => process.argv.includes(name);
    manifest.devDependencies = Object.fromEntries(Object.entries(manifest.devDependencies).filter(wanted));
    fs.writeFileSync("package.json", JSON.stringify(manifest));' "$@" &&
    npm install --silent --ignore-scripts --no-package-lock --no-audit --no-fund --legacy-peer-deps &&
    touch .installed)
}

echo '| commit | result | run | seconds | lines |'
echo '|---|---|--:|--:|---|'
grep -v '^#' "$list" | grep -E "${ONLY:-.}" | while IFS='|' read -r repository commit packages command; do
  repository=${repository// /} commit=${commit// /}
  name=${repository#*/}-${commit:0:8}
  # shellcheck disable=SC2086
  if [ ! -e "$name/.installed" ] && ! check_out "$repository" "$commit" "$name" $packages </dev/null >&2; then
    echo "| $name | not installed | | | |"
    continue
  fi
  for more in '' '--vary order,zone,split'; do
    (cd "$name" && eval "\"\$hunt\" hunt ${OPTIONS:---seed 1 --runs 30 --time 120} $more --report ../$name.report -- $command") \
      </dev/null >"$name.txt" 2>"$name.log" || break
  done
  node -p '
    const [name, found] = [process.argv[1], require(`./${process.argv[1]}.report/report.json`)];
    const row = (flake) => [
      flake.first_run ? `flaky (${flake.cause})` : "fails plainly now and then", flake.first_run,
      flake.seconds.toFixed(0), flake.sites.map((site) => `${site.file}:${site.line}`).join(", "),
    ];
    const rest = [found.broken.length ? "broken" : "not found", `>${found.runs}`, found.seconds.toFixed(0), ""];
    (found.failures.length ? found.failures.map(row) : [rest])
      .map((cells) => `| ${[name, ...cells].join(" | ")} |`).join("\n")' "$name" ||
    echo "| $name | no report | | | |"
done
