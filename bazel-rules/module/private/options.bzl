"""The options of `mutastic run` as attributes."""

load(":core.bzl", "REPORT_OPTIONS", "RUN_OPTIONS")

# Bazel knows these, and the whole group that describes the project.
_SET_BY_THE_RULE = ["java-home", "junit-xml", "out", "shard", "working-dir"]

_OPTIONS = {
    name.replace("-", "_"): struct(
        name = name,
        is_file = option.is_file,
        for_shards = option.group != RUN_OPTIONS["threshold"].group,
        for_merge = name in REPORT_OPTIONS,
    )
    for name, option in RUN_OPTIONS.items()
    if name not in _SET_BY_THE_RULE and option.group != RUN_OPTIONS["job"].group
}

OPTION_ATTRIBUTES = {
    key: attr.label(allow_single_file = True) if option.is_file else attr.string_list()
    for key, option in _OPTIONS.items()
}

def as_attribute(key, value):
    """Lets an option be written as a number, a flag, a string or a list, since the core checks each value.

    Args:
      key: The name of any attribute.
      value: What the user wrote.

    Returns:
      What the rule takes.
    """
    if key not in _OPTIONS or _OPTIONS[key].is_file or value == None or type(value) == "select":
        return value
    values = value if type(value) in ["list", "tuple"] else [value]
    return [str(each).lower() if type(each) == "bool" else str(each) for each in values]

def chosen_options(ctx, wanted, path_of):
    """The flags for the options that are set.

    Args:
      ctx: The context of a rule with OPTION_ATTRIBUTES.
      wanted: Says of an option whether the command takes it.
      path_of: Gives a file's path from where the command runs.

    Returns:
      A struct of `flags`, and of the `files` that they name.
    """

    # Without a sandbox, the search for the nearest file would find one that Bazel does not track.
    flags = [] if ctx.file.config else ["--config=none"]
    files = []
    for key, option in _OPTIONS.items():
        values = getattr(ctx.attr, key)
        if not values or not wanted(option):
            continue
        if option.is_file:
            files.append(getattr(ctx.file, key))
            values = [path_of(files[-1])]
        flags += ["--%s=%s" % (option.name, value) for value in values]
    return struct(flags = flags, files = files)
