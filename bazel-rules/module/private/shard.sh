#!/usr/bin/env bash
# shard.sh RUNNER WORKSPACE OUT OPTION...: a build action that starts the runner as Bazel would start a test.
set -eu
runner=$1 out=$3

TEST_TMPDIR=$(mktemp -d)
trap 'rm -rf "$TEST_TMPDIR"' EXIT
export TEST_TMPDIR TEST_SRCDIR=$PWD/$runner.runfiles TEST_WORKSPACE=$2
export BAZEL_TEST=1 HOME=${HOME:-$TEST_TMPDIR} TZ=${TZ:-UTC} USER=${USER:-$(whoami)}

status=0
log=$("$runner" "${@:4}" --out="$out" --report=json --fail-on-new=false 2>&1) || status=$?
log=${log//"$PWD/"/} # The sandbox will be gone when somebody reads this.
if ((status)); then
    printf '%s\n' "$log" >&2
    exit $status
fi
printf '%s\n' "$log" >"$out/log"
