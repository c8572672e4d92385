#!/usr/bin/env bash
# Writes the job, then runs mutastic on it with these arguments. It needs a test's variables, and no other program.
# runner.bzl fills in the words that end in two underscores.
set -e
workspace=$TEST_SRCDIR/$TEST_WORKSPACE
launcher_flags=(LAUNCHER_FLAGS__)

# As Bazel's launcher for Java does.
export JAVA_RUNFILES=$TEST_SRCDIR RUNFILES_DIR=$TEST_SRCDIR
unset CLASSPATH
[[ -v LC_ALL || -v LC_CTYPE || -v LANG ]] || export LC_CTYPE=C.UTF-8

# escape VARIABLE TEXT: sets the variable to the text as it stands inside a JSON string.
escape() {
    local text=${2//\\/\\\\} control
    text=${text//\"/\\\"}
    while [[ $text =~ [$'\001'-$'\037'] ]]; do
        printf -v control '\\u%04x' "'${BASH_REMATCH[0]}"
        text=${text//"${BASH_REMATCH[0]}"/"$control"}
    done
    printf -v "$1" %s "$text"
}

# print_jvm_args TEST MORE_FLAGS VARIABLE=VALUE...: flags are shell text, which a test expands in its own environment.
print_jvm_args() (
    cd "$workspace"
    export "${@:3}" 2>/dev/null || true # Bash refuses a name such as a.b, which the JVM still gets.
    eval "set -- \$JVM_FLAGS ${launcher_flags[$1]} $2"
    local flag separator=
    printf '['
    for flag; do
        escape flag "$flag"
        printf '%s"%s"' "$separator" "$flag"
        separator=,
    done
    printf ']'
)

escape root "$workspace"
{
    PRINT_JOB__
} >"$TEST_TMPDIR/job.json"

# Bazel does the caching, and would keep ours among the reports.
TMPDIR=$TEST_TMPDIR exec "$workspace"/COMMAND__ run --job="$TEST_TMPDIR/job.json" --no-cache "$@"
