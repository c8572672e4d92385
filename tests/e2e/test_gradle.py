"""The Gradle plugin, and `mutastic run DIR` in a Gradle project."""

import functools
import re
import tarfile
import time

import pytest
from build_tools import APPLY, GRADLE_8, GRADLE_9, PLUGIN_MANAGEMENT, Gradle
from sample_builds import (
    BROKEN,
    ENDS_THE_CORE,
    assert_claims_hold,
    assert_fails_clearly,
    assert_follow_ups_work,
    assert_shards_and_previous_work,
    copy_build,
    gradle_sum,
    operators_of,
    report_in,
    write,
)
from support import jdk

pytestmark = pytest.mark.slow
MATH = "mutastic { threshold = 50; operators = ['math'] }\n"


@pytest.fixture(scope="module")
def gradles(tmp_path_factory):
    both = {version: Gradle(version, tmp_path_factory.mktemp("daemons")) for version in (GRADLE_8, GRADLE_9)}
    yield both
    for each in both.values():
        each.stop()


@pytest.fixture(params=[GRADLE_8, GRADLE_9])
def each_gradle(request, gradles):
    return gradles[request.param]


@pytest.fixture
def gradle(gradles):
    return gradles[GRADLE_9]


def prepend(file, text):
    file.write_text(text + (file.read_text() if file.exists() else ""))


@pytest.mark.parametrize(
    "name, version, suites",
    [
        ("gradle-settings", GRADLE_9, "test"),
        ("gradle-multi", GRADLE_8, "test,integrationTest"),
        ("gradle-modular", GRADLE_9, "test"),
    ],
)
def test_the_command_asks_the_build(name, version, suites, gradles, tmp_path):
    build = copy_build(name, tmp_path)
    options = [f"--operators={operators_of(build)}", "--threshold=0", *(f"--suite={s}" for s in suites.split(","))]
    assert_claims_hold(gradles[version].mutastic(tmp_path, "run", build, *options), build, "build/mutastic")


def test_the_kotlin_dsl_with_the_configuration_cache(gradle, tmp_path):
    build = copy_build("gradle-settings", tmp_path)
    prepend(build / "settings.gradle.kts", PLUGIN_MANAGEMENT)
    script = build / "build.gradle.kts"
    block = f'mutastic {{\n    threshold = 0\n    operators.add("{operators_of(build)}")\n}}\n'
    script.write_text(script.read_text().replace("plugins {", f"plugins {{\n    {APPLY}") + block)
    outcome = gradle(build, "mutastic", "--configuration-cache")
    assert_claims_hold(outcome, build, "build/mutastic")
    assert "Configuration cache entry stored" in outcome.output


def test_several_projects_give_one_report_with_the_configuration_cache(each_gradle, tmp_path):
    build = copy_build("gradle-multi", tmp_path)
    prepend(build / "settings.gradle", PLUGIN_MANAGEMENT)
    block = f"threshold = 0; suites = ['test', 'integrationTest']; options.put('operators', '{operators_of(build)}')"
    write(build, {"build.gradle": f"plugins {{ {APPLY} }}\nmutastic {{ {block} }}"})
    outcome = each_gradle(build, "mutastic", "--configuration-cache", "--parallel")
    assert_claims_hold(outcome, build, "build/mutastic")
    assert not re.search(r"Task :\w+:test\b", outcome.output)


def test_projects_that_each_apply_the_plugin_share_a_run_and_their_threshold(gradle, tmp_path):
    build = copy_build("gradle-multi", tmp_path)
    prepend(build / "settings.gradle", PLUGIN_MANAGEMENT)
    for script in (build / "stock/build.gradle", build / "orders/build.gradle"):
        script.write_text(script.read_text().replace("plugins {", f"plugins {{ {APPLY}") + "mutastic.threshold = 100")
    assert_fails_clearly(gradle(build, "mutastic"), "100")
    assert {name.split("/")[0] for name in report_in(build / "build/mutastic")["files"]} == {"stock", "orders"}
    assert not (build / "stock/build/mutastic").exists()


def test_verdicts_are_reused_but_no_pass_and_no_date(each_gradle, tmp_path):
    here, there = (gradle_sum(tmp_path / name, MATH) for name in ("here", "over there"))
    for build in (here, there):
        cache = f'rootProject.name = "sum"\nbuildCache.local.directory = "{tmp_path}/cache"'
        write(build, {"settings.gradle": PLUGIN_MANAGEMENT + cache})
    cached = ["mutastic", "--configuration-cache", "--build-cache"]
    assert_claims_hold(each_gradle(here, *cached), here, "build/mutastic")

    stricter = each_gradle(here, *cached, "-Pmutastic.threshold=51")
    assert_fails_clearly(stricter, ":mutasticVerdicts UP-TO-DATE", ":mutastic FAILED", "51")

    time.sleep(1)
    moved = each_gradle(there, *cached)
    assert_claims_hold(moved, there, "build/mutastic")
    assert ":mutasticVerdicts FROM-CACHE" in moved.output
    report = report_in(there / "build/mutastic")
    assert report["projectRoot"] == str(there)
    assert report["best"]["score"]["date"] == report["date"] > report_in(here / "build/mutastic")["date"]

    write(there, {"mutastic.yaml": "exclude-tests:\n  - test: shop.SumTest#adds\n    reason: slow\n"})
    assert_fails_clearly(each_gradle(there, *cached), "threshold", "Configuration cache entry reused")
    (there / "mutastic.yaml").unlink()
    test = there / "src/test/java/shop/SumTest.java"
    test.write_text(test.read_text().replace("assertEquals(5, ", "assertNotNull("))
    assert_fails_clearly(each_gradle(there, *cached), "threshold")


def test_settings_made_at_the_last_moment_carry_over(each_gradle, tmp_path):
    script = """
def token = tasks.register('token') {
    def file = layout.buildDirectory.file('token.txt')
    outputs.file(file)
    doLast { file.get().asFile.text = 'made' }
}
class Token implements CommandLineArgumentProvider {
    @InputFiles FileCollection files
    Iterable<String> asArguments() { ["-Dtoken=${files.singleFile.text}".toString()] }
}
test {
    jvmArgumentProviders.add(new Token(files: files(token)))
    exclude '**/Retired*'
    forkEvery = 1
    if (providers.gradleProperty('late').present) { doFirst { systemProperty 'late', 'set' } }
    else { systemProperty 'late', 'set' }
}"""
    check = 'org.junit.Assert.assertEquals("made set", System.getProperty("token") + " " + System.getProperty("late"));'
    tests = {"LateTest": check, "RetiredTest": "throw new Error();"}
    files = {
        f"src/test/java/{name}.java": f"public class {name} {{ @org.junit.Test public void check() {{ {body} }} }}"
        for name, body in tests.items()
    }
    build = write(gradle_sum(tmp_path, MATH + script), files)
    for late in ([], ["-Plate"]):
        assert_claims_hold(each_gradle(build, "mutastic", "--configuration-cache", *late), build, "build/mutastic")


def test_tests_run_on_the_toolchain(gradle, tmp_path):
    build = gradle_sum(tmp_path, f"{MATH}java.toolchain.languageVersion = JavaLanguageVersion.of(21)")
    outcome = gradle(build, "mutastic", f"-Dorg.gradle.java.installations.paths={jdk(21)}")
    assert_claims_hold(outcome, build, "build/mutastic")


def test_a_project_without_java_has_nothing_to_mutate(gradle, tmp_path):
    build = write(tmp_path, {"settings.gradle": PLUGIN_MANAGEMENT, "build.gradle": f"plugins {{ {APPLY} }}"})
    outcome = gradle(build, "mutastic")
    assert (outcome.status, "nothing to mutate" in outcome.output) == (0, True)
    assert_fails_clearly(gradle.mutastic(build, "run"), "nothing to mutate", status=2)


def test_a_build_that_does_not_compile_says_where(gradle, tmp_path):
    outcome = gradle.mutastic(write(gradle_sum(tmp_path, plugin=""), BROKEN), "run")
    assert_fails_clearly(outcome, "Broken.java", "gradle test", status=2)


def test_the_daemon_outlives_a_core_that_dies(gradle, tmp_path):
    build = write(gradle_sum(tmp_path, MATH + 'println "daemon ${ProcessHandle.current().pid()}"'), ENDS_THE_CORE)
    died = gradle(build, "mutastic")
    assert_fails_clearly(died, "signal 9")
    skipped = gradle(build, "mutastic", "-Pmutastic.skip")
    assert (skipped.status, "mutastic is skipped" in skipped.output) == (0, True)
    assert re.search(r"daemon \d+", died.output)[0] in skipped.output


def test_kept_verdicts_are_held_to_todays_options_and_outlive_a_follow_up(gradle, tmp_path):
    build = gradle_sum(tmp_path, "mutastic.operators = ['math']")
    write(build, {"settings.gradle": f'{PLUGIN_MANAGEMENT}buildCache.local.directory = "{tmp_path}/entries"'})
    cached = write(build, {"build/mutastic/cache/kept": ""}) / "build/mutastic/cache/kept"
    assert gradle(build, "mutastic", "--build-cache", "-Pmutastic.threshold=0").status == 0
    assert "\033[32m" in gradle(build, "mutastic", "-Pmutastic.next", "-Pmutastic.color").output

    assert_fails_clearly(gradle(build, "mutastic"), ":mutasticVerdicts UP-TO-DATE", "below the threshold of 80%")
    assert cached.exists()
    stored = []
    for entry in (tmp_path / "entries").glob("?" * 32):
        with tarfile.open(entry) as archive:
            stored += archive.getnames()
    assert "tree-kept/mutation.json" in stored and not any("cache" in name for name in stored)


def test_projects_that_gradle_would_not_configure_are_judged_too(gradle, tmp_path):
    build = copy_build("gradle-multi", tmp_path)
    prepend(build / "settings.gradle", PLUGIN_MANAGEMENT)
    write(build, {"build.gradle": f"plugins {{ {APPLY} }}\nmutastic.threshold = 0"})
    outcome = gradle(build, ":mutastic", "--configure-on-demand")
    assert outcome.status == 0, outcome.output[-3000:]
    assert {name.split("/")[0] for name in report_in(build / "build/mutastic")["files"]} == {
        "stock",
        "orders",
        "reports",
    }


def test_a_property_may_hold_several_jvm_arguments(gradle, tmp_path):
    check = 'org.junit.Assert.assertEquals("1,2 3", System.getProperty("a") + " " + System.getProperty("b"));'
    test = f"public class FlagsTest {{ @org.junit.Test public void flags() {{ {check} }} }}"
    build = write(gradle_sum(tmp_path, MATH), {"src/test/java/FlagsTest.java": test})
    assert_claims_hold(gradle(build, "mutastic", "-Pmutastic.jvmArgs=-Da=1,2,-Db=3"), build, "build/mutastic")


def test_a_card_gives_the_gradle_command_that_proves_the_fix(gradle, tmp_path):
    build = functools.partial(gradle, gradle_sum(tmp_path, MATH), "--configuration-cache")
    assert_follow_ups_work(tmp_path, "gradle", build, "mutastic")


def test_shards_merge_and_the_best_run_is_carried_forward(gradle, tmp_path):
    def build(*options):
        return gradle(tmp_path, "mutastic", *(f"-Pmutastic.{option}" for option in options))

    assert_shards_and_previous_work(gradle_sum(tmp_path, MATH), "build/mutastic", build)
