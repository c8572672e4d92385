"""The test: it starts the runner, or merges the reports of the build actions that did."""

load(":options.bzl", "OPTION_ATTRIBUTES", "chosen_options")
load(":runner.bzl", "RunnerInfo")
load(":shell.bzl", "quoted", "words")

_MOST_SHARDS = 10000

def _in_runfiles(file):
    return "./" + file.short_path

def _requirements(ctx):
    cores = {"cpu:" + count: "" for count in ctx.attr.workers[-1:] if count.isdigit()}
    return ctx.attr.runner[RunnerInfo].requirements | cores

def _run_shard(ctx, number):
    part = ctx.actions.declare_directory("%s.shards/%d" % (ctx.label.name, number))
    options = chosen_options(ctx, lambda option: option.for_shards, lambda file: file.path)
    shard = "%d/%d" % (number, ctx.attr.shards)

    # Bazel counts one core for an action, and runs as many at once as there are cores.
    workers = [] if ctx.attr.workers else ["--workers=1"]
    ctx.actions.run(
        executable = ctx.file._shard,
        arguments = [ctx.executable.runner.path, ctx.workspace_name, part.path, "--shard=" + shard] + workers + options.flags,
        inputs = options.files,
        tools = [ctx.attr.runner[DefaultInfo].files_to_run],
        outputs = [part],
        env = ctx.configuration.test_env | ctx.attr.env,
        use_default_shell_env = True,
        execution_requirements = _requirements(ctx),
        mnemonic = "MutasticShard",
        progress_message = "Judging the mutants of %{label}, shard " + shard,
    )
    return part

def _mutastic_test_impl(ctx):
    runner = ctx.attr.runner[RunnerInfo]
    if ctx.attr.shards < 1 or ctx.attr.shards > _MOST_SHARDS:
        fail("shards cannot be %d. Give a number from 1 to %d." % (ctx.attr.shards, _MOST_SHARDS))
    if ctx.attr.shards == 1:
        parts = []
        command = [_in_runfiles(ctx.executable.runner)]
        options = chosen_options(ctx, lambda _: True, _in_runfiles)
        runfiles = ctx.attr.runner[DefaultInfo].default_runfiles
        requirements = _requirements(ctx)
    else:
        parts = [_run_shard(ctx, number + 1) for number in range(ctx.attr.shards)]
        command = [_in_runfiles(runner.command), "report"] + [_in_runfiles(part) for part in parts]
        options = chosen_options(ctx, lambda option: option.for_merge, _in_runfiles)
        runfiles = runner.command_runfiles
        requirements = {}

    script = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.expand_template(template = ctx.file._template, output = script, is_executable = True, substitutions = {
        "LOGS__": words([_in_runfiles(part) + "/log" for part in parts]),
        "OUTPUTS__": quoted("bazel-testlogs/%s/test.outputs" % script.short_path),
        "COMMAND__": words(command + options.flags),
    })
    return [
        DefaultInfo(executable = script, runfiles = ctx.runfiles(parts + options.files).merge(runfiles)),
        RunEnvironmentInfo(ctx.attr.env, runner.inherited_env),
        testing.ExecutionInfo(requirements),
    ]

mutastic_test = rule(
    _mutastic_test_impl,
    test = True,
    attrs = OPTION_ATTRIBUTES | {
        "env": attr.string_dict(),
        "runner": attr.label(executable = True, cfg = "target", providers = [RunnerInfo]),
        "shards": attr.int(),
        "_shard": attr.label(default = ":shard.sh", allow_single_file = True),
        "_template": attr.label(default = ":test.sh", allow_single_file = True),
    },
)
