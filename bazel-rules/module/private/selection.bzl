"""Which tests a java_test runs, as the keys of a suite in the job file."""

# The console launcher's short and long names for the options that choose tests.
_CONSOLE_OPTIONS = {
    "classes": ["-c", "--select-class"],
    "configuration": ["--config"],
    "excludeEngines": ["-E", "--exclude-engine"],
    "excludeTags": ["-T", "--exclude-tag"],
    "excluded_names": ["-N", "--exclude-classname"],
    "excluded_packages": ["--exclude-package"],
    "includeEngines": ["-e", "--include-engine"],
    "includeTags": ["-t", "--include-tag"],
    "methods": ["-m", "--select-method"],
    "names": ["-n", "--include-classname"],
    "packages": ["-p", "--select-package"],
    "within_packages": ["--include-package"],
}
_USUAL_TEST_NAMES = "Test.*|.+[.$]Test.*|.*Tests?"
_ANY_METHOD = "(\\$[^#]*)?#.*"

def _values(arguments, names):
    values = []
    for at, argument in enumerate(arguments):
        name, has_value, value = argument.partition("=")
        if name in names:
            values += [value] if has_value else arguments[at + 1:at + 2]
    return values

def _literal(text):
    return "\\Q%s\\E" % text

def _named(pattern):
    return "(?:%s)%s" % (pattern.removeprefix("^").removesuffix("$"), _ANY_METHOD)

def _in_any(packages):
    return "(?=(?:%s)\\.)" % "|".join([_literal(each) for each in packages]) if packages else ""

def _of_console(arguments):
    given = {key: _values(arguments, names) for key, names in _CONSOLE_OPTIONS.items()}
    suite = {key: given[key] for key in ["includeTags", "excludeTags", "includeEngines", "excludeEngines"]}
    suite["frameworks"] = ["platform"]
    suite["configuration"] = {each.partition("=")[0]: each.partition("=")[2] for each in given["configuration"]}
    methods = [each.partition("(")[0] for each in given["methods"]]
    chosen = [_literal(each) + _ANY_METHOD for each in given["classes"]] + [_literal(each) for each in methods]
    if chosen and not given["packages"]:
        suite["tests"] = depset(given["classes"] + [each.partition("#")[0] for each in methods]).to_list()
    else:
        where = _in_any(given["packages"]) + _in_any(given["within_packages"])
        chosen += [where + _named(each) for each in given["names"] or [_USUAL_TEST_NAMES]]
    suite["includeMethods"] = chosen
    suite["excludeMethods"] = [_named(each) for each in given["excluded_names"]] + \
                              [_in_any([each]) + ".*" for each in given["excluded_packages"]]
    return suite

def _of_testng(arguments):
    def listed(name):
        return [each for value in _values(arguments, [name]) for each in value.split(",")]

    return {
        "configuration": {"listener": ",".join(listed("-listener"))} if listed("-listener") else None,
        "excludeTags": listed("-excludegroups"),
        "frameworks": ["testng"],
        "includeTags": listed("-groups"),
        "testngSuites": [each for each in arguments if each.endswith(".xml")],
        "tests": listed("-testclass") or None,
    }

def selection_of(main_class, test_class, arguments):
    """The core runs the tests in place of the main class, so this reads what that class would have been asked.

    Args:
      main_class: The test's attribute, or "" for Bazel's own runner.
      test_class: The class that the launcher names to the runner, or None.
      arguments: The program's arguments.

    Returns:
      A dict. Without `tests`, the core runs all that the test's own jar holds.
    """
    if main_class == "org.junit.platform.console.ConsoleLauncher":
        return _of_console(arguments)
    if main_class == "org.testng.TestNG":
        return _of_testng(arguments)
    if main_class == "org.junit.runner.JUnitCore":
        return {"frameworks": ["junit4"], "tests": [each for each in arguments if not each.startswith("-")]}
    is_bazels = test_class and main_class in ["", "com.google.testing.junit.runner.BazelTestRunner"]
    return {"frameworks": ["junit4"] if is_bazels else None, "tests": [test_class] if test_class else None}
