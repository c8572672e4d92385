#!/usr/bin/env bash
# Runs or merges, with the reports where Bazel collects them. test.bzl fills in the words that end in two underscores.
logs=(LOGS__)

# A shard that succeeds is silent, so its warnings are told here, each once.
declare -A told
for log in "${logs[@]}"; do
    while IFS= read -r line; do
        if [[ $line == warning:* && -z ${told[$line]} ]]; then
            told[$line]=yes
            printf '%s\n' "$line"
        fi
    done <"$log"
done

COMMAND__ --out="$TEST_UNDECLARED_OUTPUTS_DIR" --junit-xml="$XML_OUTPUT_FILE" "$@"
status=$?
if [[ -e $TEST_UNDECLARED_OUTPUTS_DIR/mutation.json ]]; then
    echo "Bazel keeps the reports in" OUTPUTS__
fi
exit $status
