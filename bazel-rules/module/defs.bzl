"""Mutation testing of Java libraries by their existing tests."""

load("//private:options.bzl", "as_attribute")
load("//private:runner.bzl", "mutastic_runner")
load("//private:test.bzl", _mutastic_test = "mutastic_test")

# Under `bazel coverage` the jars hold JaCoCo's code as well as the user's.
_NOT_UNDER_COVERAGE = select({
    Label("//private:coverage"): [Label("@platforms//:incompatible")],
    "//conditions:default": [],
})

def _in_this_package(path):
    return (native.glob([path], allow_empty = True) or [None])[0]

def mutastic_test(name, libraries, tests, shards = 1, config = None, ignores = None, baseline = None, **kwargs):
    """Mutates `libraries`, runs `tests` against each mutant, and fails if the score is below the threshold.

    Args:
      name: The name of the test.
      libraries: The `java_library` or `java_import` targets to mutate.
      tests: `java_test` targets, or `test_suite` targets that hold some.
      shards: Split the mutants among this many build actions. The test then merges their reports.
      config: A mutastic.yaml. Default: this package's, if it has one.
      ignores: The ignored mutants. Default: this package's .mutastic/ignores.yaml, if it has one.
      baseline: The known misses. Default: this package's .mutastic/baseline.yaml, if it has one.
      **kwargs: The options of `mutastic run` with `_` for `-`, such as `threshold = 90`, and the attributes of any test.
    """
    if "shard_count" in kwargs:
        fail("%s sets shard_count, but Bazel's test shards cannot share one score. Use shards instead." % name)
    if "size" not in kwargs and "timeout" not in kwargs:
        kwargs["timeout"] = "long"

    mutastic_runner(
        name = name + ".runner",
        libraries = libraries,
        tests = tests,
        ignores = ignores or _in_this_package(".mutastic/ignores.yaml"),
        baseline = baseline or _in_this_package(".mutastic/baseline.yaml"),
        compatible_with = kwargs.get("compatible_with"),
        target_compatible_with = kwargs.get("target_compatible_with", []) + _NOT_UNDER_COVERAGE,
        tags = ["manual"],
        testonly = True,
        visibility = ["//visibility:private"],
    )
    _mutastic_test(
        name = name,
        runner = name + ".runner",
        shards = shards,
        config = config or _in_this_package("mutastic.yaml"),
        **{key: as_attribute(key, value) for key, value in kwargs.items()}
    )
