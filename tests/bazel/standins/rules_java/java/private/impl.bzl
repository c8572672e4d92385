"""A small model of rules_java for Bazel 8 and 9. Not the real one: only the fields below exist."""

JavaInfo = provider("A Java target's jars.", fields = [
    "java_outputs",
    "runtime_output_jars",
    "source_jars",
    "transitive_runtime_jars",
    "transitive_source_jars",
])
JavaRuntimeInfo = provider("A JDK.", fields = [
    "files",
    "java_executable_exec_path",
    "java_executable_runfiles_path",
    "java_home",
    "java_home_runfiles_path",
    "version",
])
JavaRuntimeClasspathInfo = provider("A test's class path.", fields = ["runtime_classpath"])
java_common = struct(JavaRuntimeInfo = JavaRuntimeInfo, JavaRuntimeClasspathInfo = JavaRuntimeClasspathInfo)

_RUNTIME = "@bazel_tools//tools/jdk:runtime_toolchain_type"

def _runtime_impl(ctx):
    home = ctx.attr.java_home
    info = JavaRuntimeInfo(
        files = depset(),
        java_executable_exec_path = home + "/bin/java",
        java_executable_runfiles_path = home + "/bin/java",
        java_home = home,
        java_home_runfiles_path = home,
        version = ctx.attr.version,
    )
    return [info, platform_common.ToolchainInfo(java_runtime = info)]

java_runtime = rule(_runtime_impl, attrs = {"java_home": attr.string(), "version": attr.int()})

def _closure(own, targets, field):
    return depset(own, transitive = [getattr(t[JavaInfo], field) for t in targets], order = "preorder")

def _info(jars, source_jars, deps):
    return JavaInfo(
        java_outputs = [struct(class_jar = j, source_jars = depset(source_jars)) for j in jars],
        runtime_output_jars = jars,
        source_jars = source_jars,
        transitive_runtime_jars = _closure(jars, deps, "transitive_runtime_jars"),
        transitive_source_jars = _closure(source_jars, deps, "transitive_source_jars"),
    )

def _runfiles(ctx, deps, files):
    own = ctx.runfiles(ctx.files.data, transitive_files = depset(transitive = [files]))
    return own.merge_all([t[DefaultInfo].default_runfiles for t in deps + ctx.attr.data])

def _java_path(f):
    """The path of a source file inside its source jar: what follows the Java root."""
    for root in ["/java/", "/javatests/", "/src/"]:
        _, found, rest = ("/" + f.short_path).partition(root)
        if found:
            return rest
    return f.short_path

def _compile(ctx, stem, deps):
    jar = ctx.actions.declare_file(stem + ".jar")
    src_jar = ctx.actions.declare_file(stem + "-src.jar")
    classpath = _closure([], deps, "transitive_runtime_jars")
    args = ctx.actions.args().add("--output", jar).add_all("--sources", ctx.files.srcs).add_all("--classpath", classpath)
    args.add_all("--javacopts", ["-target", "21", "-g", "-parameters"] + ctx.attr.javacopts + ["--"])
    ctx.actions.run(
        executable = ctx.file._javabuilder,
        arguments = [args],
        inputs = depset(ctx.files.srcs, transitive = [classpath]),
        outputs = [jar],
        mnemonic = "Javac",
        use_default_shell_env = True,
    )
    args = ctx.actions.args().add("--output", src_jar).add("--normalize")
    args.add_all("--resources", [f.path + ":" + _java_path(f) for f in ctx.files.srcs])
    ctx.actions.run(executable = ctx.file._singlejar, arguments = [args], inputs = ctx.files.srcs, outputs = [src_jar])
    return _info([jar], [src_jar], deps + ctx.attr.runtime_deps)

def _library_impl(ctx):
    deps = ctx.attr.deps + ctx.attr.exports
    info = _compile(ctx, "lib" + ctx.label.name, deps)
    own = depset(info.runtime_output_jars)
    return [info, DefaultInfo(files = own, runfiles = _runfiles(ctx, deps + ctx.attr.runtime_deps, own))]

def _import_impl(ctx):
    deps = ctx.attr.deps + ctx.attr.exports + ctx.attr.runtime_deps
    own = depset(ctx.files.jars)
    return [_info(ctx.files.jars, ctx.files.srcjar, deps), DefaultInfo(files = own, runfiles = _runfiles(ctx, deps, own))]

def _test_impl(ctx):
    deps = ctx.attr.deps + ([ctx.attr._runner] if ctx.attr.use_testrunner else [])
    info = _compile(ctx, ctx.label.name, deps)
    flags = list(ctx.attr.jvm_flags)
    if ctx.attr.use_testrunner:
        if not ctx.attr.test_class:
            fail("the stand-in java_test needs test_class")
        flags += ["-ea", "-Dbazel.test_suite=" + ctx.attr.test_class]
    script = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.expand_template(template = ctx.file._launcher, output = script, is_executable = True, substitutions = {
        "%classpath%": '"%s"' % ":".join(["${RUNPATH}" + j.short_path for j in info.transitive_runtime_jars.to_list()]),
        "%java%": ctx.toolchains[_RUNTIME].java_runtime.java_executable_runfiles_path,
        "%java_start_class%": ctx.attr.main_class or "com.google.testing.junit.runner.BazelTestRunner",
        "%jvm_flags%": " ".join(flags),
    })
    return [
        # As in the real rule: a test's JavaInfo has no runtime jars; a second provider has them.
        JavaInfo(
            java_outputs = info.java_outputs,
            runtime_output_jars = [],
            source_jars = info.source_jars,
            transitive_runtime_jars = depset(),
            transitive_source_jars = info.transitive_source_jars,
        ),
        JavaRuntimeClasspathInfo(runtime_classpath = info.transitive_runtime_jars),
        DefaultInfo(executable = script, runfiles = _runfiles(ctx, deps + ctx.attr.runtime_deps, info.transitive_runtime_jars)),
    ]

_DEPS = attr.label_list(providers = [JavaInfo])
_COMMON = {"data": attr.label_list(allow_files = True), "deps": _DEPS, "runtime_deps": _DEPS}
_COMPILED = _COMMON | {
    "javacopts": attr.string_list(),
    "srcs": attr.label_list(allow_files = [".java"]),
    "_javabuilder": attr.label(default = "//:javabuilder.sh", allow_single_file = True),
    "_singlejar": attr.label(default = "//:singlejar", allow_single_file = True),
}

java_library = rule(_library_impl, provides = [JavaInfo], attrs = _COMPILED | {"exports": _DEPS})
java_import = rule(_import_impl, provides = [JavaInfo], attrs = _COMMON | {
    "exports": _DEPS,
    "jars": attr.label_list(allow_files = [".jar"]),
    "srcjar": attr.label(allow_single_file = True),
})
java_test = rule(_test_impl, test = True, provides = [JavaInfo], toolchains = [_RUNTIME], attrs = _COMPILED | {
    "jvm_flags": attr.string_list(),
    "main_class": attr.string(),
    "test_class": attr.string(),
    "use_testrunner": attr.bool(default = True),
    "_launcher": attr.label(default = "//:launcher.txt", allow_single_file = True),
    "_runner": attr.label(default = "//:runner"),
})
