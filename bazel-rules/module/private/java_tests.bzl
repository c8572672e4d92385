"""An aspect that reads how each Java test starts its JVM."""

load("@rules_java//java/common:java_common.bzl", "java_common")
load("@rules_java//java/common:java_info.bzl", "JavaInfo")
load(":selection.bzl", "selection_of")
load(":shell.bzl", "quoted")

_RUNTIME = "@bazel_tools//tools/jdk:runtime_toolchain_type"
_SUITE_ATTRIBUTES = ["tests", "_implicit_tests"]
_TEST_CLASS_FLAG = "-Dbazel.test_suite="

JavaTestsInfo = provider(
    "The Java tests that a target stands for.",
    fields = {
        "tags": "What a test_suite filters this target by, or None if it is not a test.",
        "tests": "A list of structs, as _describe makes them.",
    },
)

def _launcher_of(target):
    """What the rule filled into Bazel's launcher script for Java, if it uses that."""
    executable = target[DefaultInfo].files_to_run.executable
    for action in target.actions:
        if action.mnemonic == "TemplateExpand" and executable in action.outputs.to_list():
            return action.substitutions or {}
    return {}

def _flags_of_own_launcher(attributes):
    flags = getattr(attributes, "jvm_flags", [])
    if getattr(attributes, "test_class", "") and getattr(attributes, "use_testrunner", True):
        return flags + ["-ea", _TEST_CLASS_FLAG + quoted(attributes.test_class)]
    return flags

def _class_path(launcher, target):
    """Paths in the runfiles. Only the launcher has runtime_deps and deps in the order that the JVM sees."""
    joined = launcher.get("%classpath%", "").strip('"')
    if joined.startswith("${RUNPATH}"):
        return [entry.removeprefix("${RUNPATH}") for entry in joined.split(":")]
    if java_common.JavaRuntimeClasspathInfo in target:
        jars = target[java_common.JavaRuntimeClasspathInfo].runtime_classpath
    else:
        jars = target[JavaInfo].transitive_runtime_jars
    return [jar.short_path for jar in jars.to_list()]

def _test_class(jvm_flags):
    _, found, rest = jvm_flags.rpartition(_TEST_CLASS_FLAG)
    return rest.split(" ")[0].strip("'\"") if found else None

def _test_jars(target, attributes):
    holders = [target]
    if not getattr(attributes, "srcs", None):
        holders += [each for each in getattr(attributes, "runtime_deps", []) if JavaInfo in each]
    return [output.class_jar.short_path for each in holders for output in each[JavaInfo].java_outputs]

def _arguments(ctx):
    """The program's arguments, and the JVM flags that the launcher takes out of them."""
    program, jvm = [], []
    for text in ctx.rule.attr.args:
        # In `args`, a location is one in the runfiles.
        text = text.replace("$(location", "$(rootpath")
        if "$(" in text:
            text = ctx.expand_location(text, getattr(ctx.rule.attr, "data", []))
        for argument in ctx.tokenize(text.replace("$$", "$")):
            name, _, value = argument.removeprefix("--wrapper_script_flag=").partition("=")
            if name == "--jvm_flag":
                jvm.append(quoted(value))
            elif name == "--jvm_flags":
                jvm += [quoted(flag) for flag in value.split(" ") if flag]
            else:
                program.append(argument)
    return program, jvm

def _describe(target, ctx):
    attributes = ctx.rule.attr
    launcher = _launcher_of(target)
    arguments, flags_in_arguments = _arguments(ctx)

    # Both are shell text. The launcher's has every expansion, and what dependencies, --jvmopt and the rule itself add.
    launcher_flags = launcher.get("%jvm_flags%", "")
    more_flags = " ".join(([] if "%jvm_flags%" in launcher else _flags_of_own_launcher(attributes)) + flags_in_arguments)
    test_class = _test_class(launcher_flags + " " + more_flags)
    runtime = ctx.toolchains[_RUNTIME].java_runtime
    environment = target[RunEnvironmentInfo] if RunEnvironmentInfo in target else RunEnvironmentInfo()
    return struct(
        label = target.label,
        executable = target[DefaultInfo].files_to_run.executable.short_path,
        java_home = runtime.java_home_runfiles_path,
        launcher_flags = launcher_flags,
        more_flags = more_flags,
        env = environment.environment,
        inherited_env = environment.inherited_environment,
        class_path = _class_path(launcher, target),
        test_jars = _test_jars(target, attributes),
        selection = selection_of(getattr(attributes, "main_class", ""), test_class, arguments),
        direct_deps = [each.label for name in ["deps", "runtime_deps"] for each in getattr(attributes, name, [])],
        sources = getattr(ctx.rule.files, "srcs", []),
        runfiles = target[DefaultInfo].default_runfiles.merge(ctx.runfiles(transitive_files = runtime.files)),
        tags = attributes.tags + (["local"] if attributes.local else []),
    )

def _passes(filters, tags):
    for tag in filters:
        if tag != "manual" and (tag.lstrip("+-") in tags) == tag.startswith("-"):
            return False
    return True

def _java_tests_impl(target, ctx):
    attributes = ctx.rule.attr
    if ctx.rule.kind == "test_suite":
        members = [each[JavaTestsInfo] for name in _SUITE_ATTRIBUTES for each in getattr(attributes, name, [])]
        kept = [each for each in members if each.tags == None or _passes(attributes.tags, each.tags)]
        return [JavaTestsInfo(tags = None, tests = [test for each in kept for test in each.tests])]
    if not ctx.rule.kind.endswith("_test"):
        return [JavaTestsInfo(tags = None, tests = [])]
    tests = [_describe(target, ctx)] if JavaInfo in target else []
    return [JavaTestsInfo(tags = attributes.tags + [attributes.size], tests = tests)]

java_tests = aspect(_java_tests_impl, attr_aspects = _SUITE_ATTRIBUTES, toolchains = [_RUNTIME])
