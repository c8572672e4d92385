"""The unpacked rules_mutastic.tar.gz under real Bazel. Only 7 has the real Java rules: see tests/bazel/install."""

import json
import re
import shutil
import tarfile
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import FIXTURES, JUPITER, ROOT, TOOL, TOOLS, Outcome, Project, class_path, must, mutants_of, run
from test_cases import Claim, differences

pytestmark = pytest.mark.slow

LAUNCHERS = ["bazel7", "bazel7ws", "bazel8", "bazel9"]
JARS = {
    "junit": ["junit:junit:4.13.2"],
    "console": [JUPITER, "org.junit.platform:junit-platform-console:6.1.3"],
    "testng": ["org.testng:testng:7.13.0"],
}
OTHER_MODULES = """bazel_dep(name = "platforms", version = "0.0.9")
bazel_dep(name = "rules_java", version = "7.6.5")
"""
PASSED, BUILD_FAILED, TESTS_FAILED = 0, 1, 3
SETTINGS = [
    "--java_runtime_version=remotejdk_21",
    "--jvmopt=-Dfrom.jvmopt=yes",
    "--test_env=TILL_FROM_FLAG=yes",
]


def manual_says(file: str) -> str:
    """The lines that the manual has the user paste into this file."""
    return re.search(rf"```starlark\n# {re.escape(file)}\n(.*?)```", (ROOT / "docs/bazel.md").read_text(), re.S)[1]


class Bazel:
    def __init__(self, launcher: str, folder: Path) -> None:
        self.workspace = shutil.copytree(FIXTURES / "bazel", folder / "my shop")
        self.output_base = folder / "output"
        self.command = [TOOLS / "bazel/bin" / launcher, f"--output_base={self.output_base}"]
        self.command += ["--host_jvm_args=-XX:TieredStopAtLevel=1", "--host_jvm_args=-XX:+UseSerialGC"]
        with tarfile.open(ROOT / "build/dist/rules_mutastic.tar.gz") as archive:
            archive.extractall(self.workspace / "third_party")
        for name, coordinates in JARS.items():
            (self.workspace / name).mkdir()
            for jar in class_path(*coordinates).split(":"):
                shutil.copy(jar, self.workspace / name)
        if launcher.endswith("ws"):
            self.write({"WORKSPACE": manual_says("WORKSPACE")})
        else:
            self.write({"MODULE.bazel": OTHER_MODULES + manual_says("MODULE.bazel")})

    def write(self, files: dict[str, str]) -> None:
        Project(self.workspace).write(files)

    def __call__(self, *arguments: str, status: int = PASSED) -> Outcome:
        outcome = run([*self.command, *arguments], self.workspace, env={"TILL_INHERITED": "yes"})
        assert outcome.status == status, outcome.output[-6000:]
        return outcome

    def test(self, *arguments: str, status: int = PASSED) -> Outcome:
        return self("test", "--test_output=errors", *arguments, status=status)

    def built(self, path: str) -> Path:
        return next(self.output_base.glob("execroot/*/bazel-out/k8-fastbuild")) / path

    def log(self, test: str) -> str:
        return self.built(f"testlogs/{test}/test.log").read_text()

    def xml(self, test: str) -> ElementTree.Element:
        return ElementTree.parse(self.built(f"testlogs/{test}/test.xml")).find("testsuite/testcase")

    def outputs(self, test: str) -> Path | zipfile.Path:
        folder = self.built(f"testlogs/{test}/test.outputs")
        return zipfile.Path(folder / "outputs.zip") if (folder / "outputs.zip").exists() else folder

    def report(self, test: str) -> dict:
        return json.loads((self.outputs(test) / "mutation.json").read_text())

    def assert_claims_hold(self, test: str) -> None:
        claims = [
            Claim(file, number, *line.split("//~")[1].split(), [])
            for file in (self.workspace / test).parent.rglob("*.java")
            for number, line in enumerate(file.read_text().splitlines(), 1)
            if "//~" in line
        ]
        assert claims
        assert differences(claims, self.report(test)) == []


def started(launcher: str, folders: pytest.TempPathFactory):
    bazel = Bazel(launcher, folders.mktemp(launcher))
    yield bazel
    bazel("clean", "--expunge")  # which also ends the server


@pytest.fixture(scope="module")
def bazel(tmp_path_factory):
    yield from started("bazel7", tmp_path_factory)


@pytest.fixture(params=LAUNCHERS)
def any_bazel(request, tmp_path_factory):
    if request.param == "bazel7":
        yield request.getfixturevalue("bazel")
    else:
        yield from started(request.param, tmp_path_factory)


def verdicts(report: dict) -> dict[str, str]:
    return {mutant["id"]: mutant["status"] for mutant in mutants_of(report)}


def test_reports_are_in_the_undeclared_outputs_and_shards_agree(any_bazel):
    any_bazel.test("--spawn_strategy=sandboxed", "//shop:cart_test", "//shop:whole", "//shop:sharded")

    for test in ("shop/whole", "shop/sharded"):
        any_bazel.assert_claims_hold(test)
        report = any_bazel.report(test)
        assert report["complete"]
        assert report["mutastic"]["modules"] == ["//shop:cart", "//shop:tax"]
        assert len(report["files"]) == 2
        for name, file in report["files"].items():
            assert file["source"] == (any_bazel.workspace / name).read_text()
        outputs = list(any_bazel.outputs(test).iterdir())
        assert {"mutation.html", "mutations.xml", "mutation.sarif"} <= {each.name for each in outputs}
        assert not any(each.is_dir() for each in outputs)
        assert "meets the threshold of 50%" in any_bazel.xml(test).find("system-out").text
        assert f"bazel-testlogs/{test}/test.outputs" in any_bazel.log(test)
    assert "Prove the fix: bazel test //shop:whole --test_arg=--only=m" in any_bazel.log("shop/whole")
    assert "Prove the fix: bazel test //shop:sharded\n" in any_bazel.log("shop/sharded")
    assert verdicts(any_bazel.report("shop/sharded")) == verdicts(any_bazel.report("shop/whole"))
    parts = [json.loads(any_bazel.built(f"bin/shop/sharded.shards/{n}/mutation.json").read_text()) for n in (1, 2, 3)]
    assert sum(len(verdicts(part)) for part in parts) == 6


def test_the_manuals_example_runs_as_it_stands(bazel):
    aliases = "".join(
        f'alias(name = "{name}", actual = "//shop:{name}", testonly = True)\n' for name in ("cart", "cart_test")
    )
    bazel.write({"manual/BUILD.bazel": manual_says("BUILD.bazel") + aliases})

    bazel.test("//manual:mutation", "//third_party/...", "--test_arg=--operators=math")

    assert "75.0% (3 of 4) meets the threshold of 70%" in bazel.log("manual/mutation")


def test_a_score_below_the_threshold_fails_and_keeps_its_reports(bazel):
    bazel.test("//shop:whole_strict", "//shop:sharded_strict", status=TESTS_FAILED)

    for test in ("shop/whole_strict", "shop/sharded_strict"):
        bazel.assert_claims_hold(test)
        assert "below the threshold of 99.5%" in bazel.xml(test).find("failure").get("message")


def test_a_copy_of_the_runfiles_runs_elsewhere_with_no_program_but_bash(bazel, tmp_path):
    """As a remote executor lays them out: real files, and no way back to the workspace."""
    bazel("build", "//shop:whole")
    runfiles = shutil.copytree(bazel.built("bin/shop/whole.runfiles"), tmp_path / "far äway/runfiles")
    for name in ("bin", "tmp", "out"):
        (tmp_path / name).mkdir()
    (tmp_path / "bin/bash").symlink_to(shutil.which("bash"))
    variables = {"PATH": "bin", "TEST_TMPDIR": "tmp", "TEST_UNDECLARED_OUTPUTS_DIR": "out", "XML_OUTPUT_FILE": "xml"}
    settings = [f"{name}={tmp_path / path}" for name, path in variables.items()]

    must(["env", "-i", *settings, f"TEST_SRCDIR={runfiles}", "TEST_WORKSPACE=_main", "shop/whole"], runfiles / "_main")

    assert list(verdicts(json.loads((tmp_path / "out/mutation.json").read_text())).values()).count("Killed") == 4


def test_junit_5_and_testng_run_the_tests_that_their_arguments_choose(bazel):
    bazel.test("//frameworks:all")

    bazel.assert_claims_hold("frameworks/mutation")


def test_the_tests_tags_and_the_workers_become_execution_requirements(bazel):
    actions = bazel("aquery", "--output=jsonproto", "mnemonic(TestRunner, //frameworks:mutation)").stdout

    assert {"block-network", "cpu:2"} <= {each["key"] for each in json.loads(actions)["actions"][0]["executionInfo"]}


def test_ignores_baseline_and_previous_come_by_attribute(bazel):
    bazel.test("//shop:whole")
    report = bazel.report("shop/whole")
    missed = next(id for id, status in verdicts(report).items() if status == "Survived")
    report["best"]["score"] |= {"score": 100, "run": "the best"}
    known = bazel.workspace / "known"
    rule = """mutastic_test(name = "{}", libraries = ["//shop:cart", "//shop:tax"], tests = ["//shop:cart_test"],
        operators = "math", fail_on_new = True, previous = "last/mutation.json", {})\n"""
    build = 'load("@rules_mutastic//:defs.bzl", "mutastic_test")\n' + rule.format("whole", "")
    build += rule.format("sharded", "shards = 2") + rule.format("new", 'shards = 2, baseline = "none.yaml"')
    bazel.write({"known/BUILD.bazel": build, "known/last/mutation.json": json.dumps(report), "known/none.yaml": ""})
    must([TOOL, "ignore", missed, "--reason=change is counted by hand", "--out=last"], known)
    must([TOOL, "baseline", "--out=last"], known)

    outcome = bazel.test("//known:all", status=TESTS_FAILED)

    assert "2 tests pass and 1 fails" in outcome.output
    assert "1 new miss" in bazel.log("known/new")
    for test in ("known/whole", "known/sharded"):
        assert verdicts(bazel.report(test))[missed] == "Ignored"
        assert bazel.report(test)["best"]["score"]["run"] == "the best"


def test_every_option_of_run_is_an_attribute_or_is_set_by_the_rule(bazel):
    own = {"java-home", "working-dir", "shard", "out", "junit-xml"}
    after_the_project = must([TOOL, "run", "--help"], ROOT).stdout.split("The mutants:")[1]
    options = set(re.findall(r"^ {6}--([a-z-]+)", after_the_project, re.M))

    rule = bazel("query", "//shop:whole", "--output=xml", "--xml:default_values").stdout

    attributes = {each.get("name", "").replace("_", "-") for each in ElementTree.fromstring(rule).find("rule")}
    assert options - attributes == own


def test_a_value_that_the_core_refuses_is_explained(bazel):
    bazel.test("//shop:whole", "--test_arg=--threshold=lots", status=TESTS_FAILED)

    assert "'lots'" in bazel.log("shop/whole")


def test_wrong_targets_are_named_with_a_cure(bazel):
    outcome = bazel("build", "--keep_going", "--nobuild", "//wrong:all", status=BUILD_FAILED)

    for message in (
        "//shop:cart_test is a test. Move it to `tests`",
        "//wrong:Untested.java is not a Java library",
        "//wrong:exporter has no library jar of its own",
        "//shop:tax is not a java_test",
        "None of `tests` depends on any of `libraries`",
        "shards cannot be 0",
    ):
        assert message in outcome.stderr


def test_each_setting_of_a_java_test_carries_over(bazel):
    targets = ["//settings:TillTest", "//settings:whole", "//settings:sharded"]
    bazel.test(*SETTINGS, "--action_env=TILL_INHERITED", *targets)

    for test in ("settings/whole", "settings/sharded"):
        bazel.assert_claims_hold(test)
        assert list(bazel.report(test)["files"]) == ["settings/price list/Till.java"]
        assert bazel.log(test).count("the rule for till.Gone matches nothing") == 1
        assert "threshold of 100%" in bazel.log(test)
        assert not (bazel.outputs(test) / "screenshot.txt").exists()


def test_a_test_that_fails_unmutated_is_named(bazel):
    whole = bazel.test(*SETTINGS, "--action_env=TILL_INHERITED", "//settings:red", status=TESTS_FAILED)
    sharded = bazel.test(*SETTINGS, "--action_env=TILL_INHERITED", "//settings:red_sharded", status=BUILD_FAILED)

    assert "till.RedTest" in whole.output
    assert "till.RedTest" in sharded.output


def test_another_platform_is_refused_with_a_cure(bazel):
    mac = ["--platforms=//wrong:mac", "--extra_toolchains=//wrong:any_toolchain"]
    outcome = bazel("build", "--nobuild", *mac, "//shop:whole", status=BUILD_FAILED)

    assert "runs only on linux-" in outcome.stderr
    assert "target_compatible_with" in outcome.stderr
