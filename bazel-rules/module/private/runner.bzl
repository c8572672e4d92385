"""`mutastic run` on one job, as a program with runfiles, so that a test and a build action can both start it."""

load("@rules_java//java/common:java_info.bzl", "JavaInfo")
load(":core.bzl", "CPU", "OS")
load(":java_tests.bzl", "JavaTestsInfo", "java_tests")
load(":job.bzl", "job_script", "tests_that_reach")
load(":shell.bzl", "quoted", "words")

RunnerInfo = provider(
    "What those who start the runner need to know.",
    fields = {
        "command": "The mutastic command.",
        "command_runfiles": "What the command needs to merge reports: its installation and the baseline.",
        "inherited_env": "The variables that the tests take from Bazel's own environment.",
        "requirements": "The execution requirements in the tests' tags.",
    },
)

_LibraryInfo = provider("What JavaInfo does not tell of a library.", fields = ["is_test", "sources"])

_REQUIREMENTS = ("block-network", "local", "no-remote", "no-sandbox", "requires-")

def _library_impl(_target, ctx):
    sources = [file for file in getattr(ctx.rule.files, "srcs", []) if file.extension not in ["jar", "srcjar"]]
    return [_LibraryInfo(is_test = ctx.rule.kind.endswith("_test"), sources = sources)]

_library = aspect(_library_impl)

def _check_platform(ctx):
    for constraint in ctx.attr._platform:
        if not ctx.target_platform_has_constraint(constraint[platform_common.ConstraintValueInfo]):
            fail(("This rules_mutastic runs only on %s-%s, and the target platform is another. To skip the test " +
                  'there, set target_compatible_with = ["@platforms//os:%s", "@platforms//cpu:%s"].') % (OS, CPU, OS, CPU))

def _library_of(target):
    if _LibraryInfo in target and target[_LibraryInfo].is_test:
        fail("%s is a test. Move it to `tests`, and name the code that it tests in `libraries`." % target.label)
    if JavaInfo not in target:
        fail("%s is not a Java library. Name java_library or java_import targets in `libraries`." % target.label)
    jars = target[JavaInfo].runtime_output_jars
    if not jars:
        fail("%s has no library jar of its own. Name the libraries that it exports or depends on." % target.label)
    return struct(label = target.label, jars = jars, sources = target[_LibraryInfo].sources)

def _tests_of(targets):
    tests = {}
    for target in targets:
        if not target[JavaTestsInfo].tests:
            fail("%s is not a java_test, nor a test_suite that holds one. Remove it from `tests`." % target.label)
        tests.update({test.label: test for test in target[JavaTestsInfo].tests})
    return tests.values()

def _command_runfiles(ctx):
    """The core reads its lists from .mutastic/ at the root, wherever the user keeps them."""
    runfiles = ctx.runfiles(ctx.files._installation)
    for name in ["baseline", "ignores"]:
        file, place = getattr(ctx.file, name), ".mutastic/%s.yaml" % name
        if file:
            runfiles = runfiles.merge(ctx.runfiles(symlinks = {place: file}))
    return runfiles

def _write_script(ctx, libraries, tests):
    # Bazel 7 decodes the UTF-8 of plain substitutions, and has already done so to the launchers' flags.
    decoded = ctx.actions.template_dict()
    decoded.add("LAUNCHER_FLAGS__", words([test.launcher_flags for test in tests]))
    script = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.expand_template(
        template = ctx.file._template,
        output = script,
        substitutions = {"COMMAND__": quoted(ctx.file._command.short_path), "PRINT_JOB__": job_script(libraries, tests)},
        computed_substitutions = decoded,
        is_executable = True,
    )
    return script

def _mutastic_runner_impl(ctx):
    _check_platform(ctx)
    libraries = [_library_of(target) for target in ctx.attr.libraries]
    tests = tests_that_reach(libraries, _tests_of(ctx.attr.tests))
    if not tests:
        fail("None of `tests` depends on any of `libraries`. Name the libraries that these tests are about.")

    script = _write_script(ctx, libraries, tests)

    # A test that is built in a configuration of its own brings its own copy of a jar, under the same path.
    brought = {path: True for test in tests for path in test.class_path}
    jars = [jar for library in libraries for jar in library.jars if jar.short_path not in brought]
    sources = [source for each in libraries + tests for source in each.sources]
    command_runfiles = _command_runfiles(ctx)
    runfiles = ctx.runfiles(jars + sources).merge_all([command_runfiles] + [test.runfiles for test in tests])
    return [
        DefaultInfo(executable = script, runfiles = runfiles),
        RunnerInfo(
            command = ctx.file._command,
            command_runfiles = command_runfiles,
            inherited_env = depset([name for test in tests for name in test.inherited_env]).to_list(),
            requirements = {tag: "" for test in tests for tag in test.tags if tag.startswith(_REQUIREMENTS)},
        ),
    ]

mutastic_runner = rule(
    _mutastic_runner_impl,
    executable = True,
    attrs = {
        "baseline": attr.label(allow_single_file = True),
        "ignores": attr.label(allow_single_file = True),
        "libraries": attr.label_list(allow_empty = False, allow_files = True, aspects = [_library]),
        "tests": attr.label_list(allow_empty = False, aspects = [java_tests]),
        "_command": attr.label(default = "//:core/bin/mutastic", allow_single_file = True),
        "_installation": attr.label(default = "//:installation"),
        "_platform": attr.label_list(default = ["@platforms//os:" + OS, "@platforms//cpu:" + CPU]),
        "_template": attr.label(default = ":runner.sh", allow_single_file = True),
    },
)
