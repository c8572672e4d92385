"""The Maven plugin, and `mutastic run DIR` in a Maven project."""

import functools

import pytest
from build_tools import Maven
from sample_builds import (
    BROKEN,
    ENDS_THE_CORE,
    SUM,
    assert_claims_hold,
    assert_fails_clearly,
    assert_follow_ups_work,
    assert_shards_and_previous_work,
    copy_build,
    maven_plugin,
    maven_sum,
    operators_of,
    pom,
    report_in,
    verdicts_in,
    write,
)
from support import FIXTURES, TOOL, jdk, run
from test_cases import Case

pytestmark = pytest.mark.slow
MATH = ["--operators=math", "--threshold=0"]
CHECK = ["mutastic:check", "-Dmutastic.operators=math", "-Dmutastic.threshold=50"]
BOUND = "<executions><execution><goals><goal>check</goal></goals></execution></executions>"


@pytest.fixture(scope="module")
def mvn(tmp_path_factory):
    return Maven(tmp_path_factory.mktemp("maven"))


@pytest.mark.parametrize("name", ["maven-settings", "maven-modular", "maven-reactor", "maven-selection"])
def test_the_command_asks_the_build(name, tmp_path):
    Case(FIXTURES / "builds" / name, tmp_path / "my bäckerei").check([])


@pytest.mark.parametrize("name", ["maven-settings", "maven-reactor"])
def test_the_goal_works_alone_on_a_clean_checkout(name, mvn, tmp_path):
    build = copy_build(name, tmp_path)
    outcome = mvn(
        build, "-T2", "mutastic:check", f"-Dmutastic.operators={operators_of(build)}", "-Dmutastic.threshold=0"
    )
    assert_claims_hold(outcome, build, "target/mutastic")
    assert "Tests run:" not in outcome.output


def test_bound_to_verify_it_compiles_once_and_judges_siblings_that_came_as_jars(mvn, tmp_path):
    build = copy_build("maven-reactor", tmp_path)
    plugin = maven_plugin(f"<threshold>0</threshold><operators>{operators_of(build)}</operators>", BOUND)
    root = build / "pom.xml"
    root.write_text(root.read_text().replace("<build>", f"<build><plugins>{plugin}</plugins>"))
    outcome = mvn(build, "verify")
    assert_claims_hold(outcome, build, "target/mutastic")
    assert outcome.output.count("(default-compile) @ ledger") == 1


def test_the_threshold_decides_the_build_and_the_command_line_beats_the_pom(mvn, tmp_path):
    settings = "<threshold>50</threshold><options><operators>math</operators></options>"
    build = maven_sum(tmp_path, plugins=maven_plugin(settings))
    passed = mvn(build, "mutastic:check")
    assert_claims_hold(passed, build, "target/mutastic")
    assert "Sum.java" in passed.output
    assert_fails_clearly(mvn(build, "-o", "mutastic:check", "-Dmutastic.threshold=100"), "BUILD FAILURE", "threshold")


@pytest.mark.parametrize("version", ["2.12.4", "2.22.2", "3.5.4"])
def test_old_and_new_surefires_are_read(version, tmp_path):
    retired = "package shop; public class RetiredTest { @org.junit.Test public void old() { throw new Error(); } }"
    build = maven_sum(tmp_path, version=version, surefire="<excludes><exclude>**/Retired*</exclude></excludes>")
    write(build, {"src/test/java/shop/RetiredTest.java": retired})
    assert_claims_hold(run([TOOL, "run", *MATH], build), build, "target/mutastic")


def test_tests_run_on_the_toolchain(mvn, tmp_path):
    check = f'org.junit.Assert.assertEquals("{jdk(21)}", System.getProperty("java.home"));'
    toolchain = f"<provides><id>older</id></provides><configuration><jdkHome>{jdk(21)}</jdkHome></configuration>"
    build = maven_sum(tmp_path, surefire="<jdkToolchain><id>older</id></jdkToolchain>")
    files = {
        "src/test/java/JdkTest.java": f"public class JdkTest {{ @org.junit.Test public void jdk() {{ {check} }} }}",
        "toolchains.xml": f"<toolchains><toolchain><type>jdk</type>{toolchain}</toolchain></toolchains>",
    }
    assert_claims_hold(mvn(write(build, files), "-t", "toolchains.xml", *CHECK), build, "target/mutastic")


def test_one_module_is_asked_with_the_siblings_it_needs_built(tmp_path):
    build = copy_build("maven-reactor", tmp_path)
    outcome = run([TOOL, "run", "statements", "--threshold=0"], build)
    assert outcome.status == 0, outcome.output
    assert list(report_in(build / "statements/target/mutastic")["files"]) == [
        "src/main/java/bank/statements/Statement.java"
    ]


def test_a_reactor_that_needs_its_own_jars_is_packaged(tmp_path):
    base = "<groupId>example.shop</groupId><artifactId>base</artifactId><version>1</version>"
    unpack = """<plugin><artifactId>maven-dependency-plugin</artifactId><version>3.11.0</version><executions><execution>
      <phase>initialize</phase><goals><goal>unpack-dependencies</goal></goals></execution></executions></plugin>"""
    files = {f"sum/{name}": text for name, text in SUM.items()} | {
        "pom.xml": pom(more="<packaging>pom</packaging><modules><module>base</module><module>sum</module></modules>"),
        "base/pom.xml": pom().replace(">shop<", ">base<"),
        "base/src/main/resources/base.txt": "",
        "sum/pom.xml": pom(unpack)
        .replace(">shop<", ">sum<")
        .replace("<dependencies>", f"<dependencies><dependency>{base}</dependency>"),
    }
    build = write(tmp_path, files)
    assert_claims_hold(run([TOOL, "run", *MATH], build), build, "target/mutastic")


def test_classes_are_not_instrumented_for_coverage(mvn, tmp_path):
    jacoco = """<plugin><groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId>
      <version>0.8.16</version><executions><execution><goals><goal>instrument</goal></goals></execution></executions>
      </plugin>"""
    build = maven_sum(tmp_path, plugins=jacoco)
    assert_claims_hold(run([TOOL, "run", *MATH], build), build, "target/mutastic")
    assert_claims_hold(mvn(build, *CHECK), build, "target/mutastic")
    assert b"jacoco" not in (build / "target/classes/shop/Sum.class").read_bytes()


def test_modules_without_code_do_not_fail_a_reactor(mvn, tmp_path):
    modules = "<packaging>pom</packaging><modules><module>sum</module><module>empty</module></modules>"
    files = {f"sum/{name}": text for name, text in SUM.items()}
    files |= {f"{name}/pom.xml": pom().replace(">shop<", f">{name}<") for name in ("sum", "empty")}
    build = write(tmp_path, files | {"pom.xml": pom(more=modules)})
    assert_claims_hold(mvn(build, *CHECK), build, "target/mutastic")
    alone = mvn(build, "-pl", "empty", *CHECK)
    assert (alone.status, "nothing to mutate" in alone.output) == (0, True)


@pytest.mark.parametrize("switch, says", [("-DskipTests", "skips its tests"), ("-Dmutastic.skip", "is skipped")])
def test_skipping_leaves_no_report(switch, says, mvn, tmp_path):
    outcome = mvn(maven_sum(tmp_path), switch, *CHECK)
    assert (outcome.status, says in outcome.output) == (0, True)
    assert not (tmp_path / "target/mutastic").exists()


def test_a_project_without_tests_has_no_mutant_caught(mvn, tmp_path):
    build = write(tmp_path, {name: text for name, text in SUM.items() if "/main/" in name} | {"pom.xml": pom()})
    assert_fails_clearly(mvn(build, *CHECK), "test")


def test_a_build_that_does_not_compile_says_where(mvn, tmp_path):
    build = write(maven_sum(tmp_path), BROKEN)
    assert_fails_clearly(mvn(build, *CHECK), "Broken.java", "missingName")
    assert_fails_clearly(run([TOOL, "run"], build), "Broken.java", "mvn test", status=2)


def test_a_placeholder_that_nothing_sets_is_named(mvn, tmp_path):
    build = maven_sum(tmp_path, surefire="<argLine>-Dtext=@{plain} @{agentLine}</argLine>")
    assert_fails_clearly(mvn(build, *CHECK), "@{agentLine}, which nothing sets")


def test_any_property_of_the_pom_is_an_option_and_an_unknown_one_is_named(mvn, tmp_path):
    names = "<mutastic.version>1</mutastic.version><mutastic.out/><mutastic.treshold>1</mutastic.treshold>"
    build = write(maven_sum(tmp_path), {"pom.xml": pom().replace("<properties>", f"<properties>{names}")})
    assert_fails_clearly(mvn(build, *CHECK), "treshold", "threshold")


def test_an_unknown_suite_gets_the_known_ones(tmp_path):
    assert_fails_clearly(run([TOOL, "run", "--suite=smoke"], maven_sum(tmp_path)), "smoke", "default-test", status=2)


def test_an_unsupported_platform_is_named(mvn, tmp_path):
    assert_fails_clearly(mvn(maven_sum(tmp_path), *CHECK, jvm="-Dos.arch=sparc"), "no core for linux-sparc")


def test_a_core_that_dies_fails_the_build(mvn, tmp_path):
    assert_fails_clearly(mvn(write(maven_sum(tmp_path), ENDS_THE_CORE), *CHECK), "signal 9")


def test_the_wrapper_and_build_arguments_are_used(tmp_path):
    build = write(maven_sum(tmp_path), {"mvnw": '#!/bin/sh\ntouch wrapped\nexec mvn "$@"\n'})
    outcome = run([TOOL, "run", *MATH, "--build-arg=-Dtest=SumTest#sub*"], build)
    assert outcome.status == 0, outcome.output
    assert (build / "wrapped").exists()
    assert sorted(verdicts_in(build / "target/mutastic").values()) == ["NoCoverage", "Survived"]


def test_a_card_gives_the_maven_command_that_proves_the_fix(mvn, tmp_path):
    assert_follow_ups_work(maven_sum(tmp_path), "mvn", functools.partial(mvn, tmp_path), *CHECK)


def test_shards_merge_and_the_best_run_is_carried_forward(mvn, tmp_path):
    def build(*options):
        return mvn(tmp_path, *CHECK, *(f"-Dmutastic.{option}" for option in options))

    assert_shards_and_previous_work(maven_sum(tmp_path), "target/mutastic", build)


def test_a_module_that_is_left_out_is_still_compiled_for_the_others(mvn, tmp_path):
    build = copy_build("maven-reactor", tmp_path)
    skip = "<properties><mutastic.skip>true</mutastic.skip></properties></project>"
    ledger = build / "ledger/pom.xml"
    ledger.write_text(ledger.read_text().replace("</project>", skip))
    outcome = mvn(build, "mutastic:check", "-Dmutastic.threshold=0")
    assert outcome.status == 0, outcome.output[-3000:]
    assert {name.split("/")[0] for name in report_in(build / "target/mutastic")["files"]} == {"interest", "statements"}
