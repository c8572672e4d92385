"""The job file, as Bash that prints it: only at run time are the runfiles' place and the JVM flags known."""

load(":shell.bzl", "quoted", "words")

# Marks in the JSON, which become these shell expansions.
_RUNFILES = "\001runfiles\001"
_JVM_ARGS = "\001jvm arguments %d\001"

# Bazel gives each test folders of its own to write in, and several JVMs run at once.
_OWN_FOLDERS = {
    "TEST_PREMATURE_EXIT_FILE": None,
    "TEST_TMPDIR": "${mutastic.tmpdir}",
    "TEST_UNDECLARED_OUTPUTS_ANNOTATIONS_DIR": "${mutastic.tmpdir}",
    "TEST_UNDECLARED_OUTPUTS_DIR": "${mutastic.tmpdir}",
    "XML_OUTPUT_FILE": "${mutastic.tmpdir}/test.xml",
}

def _name_of(label):
    return str(label) if label.workspace_name else str(label).lstrip("@")

def _absolute(paths):
    return [path if path.startswith("/") else "%s/%s" % (_RUNFILES, path) for path in paths]

def _source_folders(sources):
    """The likely roots of the packages. Below the files' own folders, the core goes by their package lines."""
    roots, folders = {}, {}
    for source in sources:
        folder = source.short_path.rpartition("/")[0]
        folders[folder] = True
        segments = folder.split("/")
        for at, segment in enumerate(segments):
            if segment in ["java", "javatests", "kotlin", "src"]:
                roots["/".join(segments[:at + 1])] = True
    return _absolute(roots | folders)

def _owner_of(test, libraries):
    reached = [each for each in libraries if each.jars[0].short_path in test.class_path]
    return ([each for each in reached if each.label in test.direct_deps] or reached or [None])[0]

def tests_that_reach(libraries, tests):
    return [test for test in tests if _owner_of(test, libraries)]

def _environment_of(test):
    return _OWN_FOLDERS | {
        "TEST_BINARY": test.executable,
        "TEST_TARGET": _name_of(test.label),
    } | test.env

def _suite(test, number, owner):
    return test.selection | {
        "classPath": _absolute(test.class_path),
        "env": _environment_of(test),
        "javaHome": _absolute([test.java_home])[0],
        "jvmArgs": _JVM_ARGS % number,
        "module": _name_of(owner.label),
        "name": _name_of(test.label),
        "testClasses": _absolute(test.test_jars),
        "testngSuites": _absolute(test.selection.get("testngSuites", [])),
    }

def _module(library, own_tests):
    return {
        "classes": _absolute([jar.short_path for jar in library.jars]),
        "name": _name_of(library.label),
        "sources": _source_folders(library.sources),
        "testSources": _source_folders([source for test in own_tests for source in test.sources]),
    }

def _in_json(mark):
    return json.encode(mark)[1:-1]

def job_script(libraries, tests):
    """Bash for runner.sh, whose functions and variables it uses.

    Args:
      libraries: Structs of `label`, `jars` and `sources`.
      tests: As the aspect describes them. Each reaches a library.

    Returns:
      Commands that print the job.
    """
    owners = [_owner_of(test, libraries) for test in tests]
    job = {
        "modules": [
            _module(library, [test for test, owner in zip(tests, owners) if owner.label == library.label])
            for library in libraries
        ],
        "root": _RUNFILES,
        "suites": [_suite(test, number, owners[number]) for number, test in enumerate(tests)],
        "version": 1,
    }
    rest = quoted(json.encode(job)).replace(_in_json(_RUNFILES), "'\"$root\"'")
    commands = []
    for number, test in enumerate(tests):
        before, _, rest = rest.partition(json.encode(_JVM_ARGS % number))
        variables = ["%s=%s" % pair for pair in _environment_of(test).items() if pair[1] != None]
        commands.append("printf %s " + before + "'")
        commands.append("print_jvm_args %d %s" % (number, words([test.more_flags] + variables)))
        rest = "'" + rest
    return "\n".join(commands + ["printf %s " + rest])
