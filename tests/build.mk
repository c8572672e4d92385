# Tests, linters and benchmarks.
