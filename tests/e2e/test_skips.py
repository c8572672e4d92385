"""Holds each skip rule to the comments in tests/fixtures/skips, under each compiler. Its README has the notation."""

import collections
import re
import shutil
from pathlib import Path

import pytest
from support import FIXTURES, KOTLIN_STDLIB, ROOT, TOOL, Project, class_path, jdk, must

SOURCES = FIXTURES / "skips"
QUICK_START = "-XX:TieredStopAtLevel=1"
ECJ = "org.eclipse.jdt:ecj:3.46.100"  # 3.47 takes the switch in Patterns.nested for incomplete
# Early builds of javac 9. The first writes try-with-resources as 7 and 8 do, the second as 9 and 10.
OLD_JAVACS = ["com.google.errorprone:javac:1.9.0-dev-r2644-1", "com.google.errorprone:javac:9+181-r4173-1"]
NEEDS = {
    "java8": [],
    "kotlin": [KOTLIN_STDLIB],
    "lombok": ["org.projectlombok:lombok:1.18.48"],
    "logging": [
        "org.slf4j:slf4j-api:2.0.20",
        "org.apache.logging.log4j:log4j-api:2.24.3",
        "ch.qos.reload4j:reload4j:1.2.26",
        "commons-logging:commons-logging:1.3.5",
        "org.jboss.logging:jboss-logging:3.6.1.Final",
        "com.google.flogger:flogger:0.8",
    ],
}


def listed(classes: Path, *options: str) -> list[dict]:
    command = [TOOL, "list", f"--classes={classes}", "--operators=all", "--format=jsonl", *options]
    return [event for event in must(command, classes.parent).json_lines() if event["reason"] == "mutant-listed"]


def rule_of(mutant: dict) -> str | None:
    return mutant["status_reason"].split(": ")[1] if mutant["status"] == "Ignored" else None


def holds(claim: str, mutants: list[dict]) -> bool:
    rule, _, names = claim.strip().partition(":")
    left_out = {name[1:] for name in names.split() if name.startswith("-")} | {"replace-body"}
    named = {name for name in names.split() if not name.startswith("-")}
    if rule == "mutated":
        return named <= {mutant["operator"] for mutant in mutants if not rule_of(mutant)}
    rules = {rule_of(m) for m in mutants if (m["operator"] in named if named else m["operator"] not in left_out)}
    return None not in rules and (rule == "unscored" or rule in rules)


def check(folder: str, classes: Path) -> None:
    found = collections.defaultdict(list)
    for mutant in listed(classes):
        found[Path(mutant["location"]["file"]).name, mutant["location"]["line"]].append(mutant)
    faults = [
        f"{file.name}:{number}{claim}: {[(m['operator'], rule_of(m)) for m in found[file.name, number]]}"
        for file in sorted((SOURCES / folder).iterdir())
        for number, line in enumerate(file.read_text().splitlines(), 1)
        for claim in line.split("//~")[1:]
        if not holds(claim, found[file.name, number])
    ]
    assert not faults, "\n".join(faults)


def compiled(folder: str, place: Path, debug: str = "-g") -> Path:
    shutil.copytree(SOURCES / folder, place / "main")
    return (
        Project(place, NEEDS[folder], [debug, "-proc:full" if folder == "lombok" else "-proc:none"]).compile().folder
        / "classes"
    )


def check_compiler(command: list[object], folder: str, place: Path) -> None:
    (place / "classes").mkdir()
    must([*command, "-nowarn", "-d", "classes", *(SOURCES / folder).iterdir()], place)
    check(folder, place / "classes")


@pytest.mark.parametrize("folder", NEEDS)
def test_rules_skip_what_they_know_and_no_lookalike(folder, tmp_path):
    check(folder, compiled(folder, tmp_path))


def test_rules_hold_without_a_variable_table(tmp_path):
    check("java8", compiled("java8", tmp_path, "-g:source,lines"))


def test_nothing_more_is_scored_without_any_debug_information(tmp_path):
    def scored(debug: str) -> collections.Counter:
        mutants = listed(compiled("java8", tmp_path / debug, debug), "--operators=defaults,pit,-logical-connector")
        return collections.Counter((m["class"], m["method"], m["operator"]) for m in mutants if not rule_of(m))

    bare = scored("-g:none")
    assert bare
    assert not bare - scored("-g")


@pytest.mark.slow
@pytest.mark.parametrize("debug", ["-g", "-g:source,lines"])
def test_rules_hold_under_ecj(debug, tmp_path):
    check_compiler(["java", QUICK_START, "-jar", class_path(ECJ), "-8", debug], "java8", tmp_path)


@pytest.fixture(scope="module")
def java8_library(tmp_path_factory) -> Path:
    """This JDK's own classes, under a version number that an old javac accepts."""
    folder = tmp_path_factory.mktemp("library")
    modules = Path(shutil.which("javac")).resolve().parents[1] / "lib/modules"
    must(["jimage", "extract", "--dir", "all", "--include", "regex:/java.(base|logging)/java/.*", modules], folder)
    for file in folder.rglob("*.class"):
        content = file.read_bytes()
        file.write_bytes(content[:6] + (52).to_bytes(2, "big") + content[8:])
    return folder / "all"


@pytest.mark.slow
@pytest.mark.parametrize("javac", OLD_JAVACS)
def test_rules_hold_under_old_javac(javac, java8_library, tmp_path):
    java = ["java", QUICK_START, "--limit-modules=java.logging,java.xml,jdk.zipfs", "-cp", class_path(javac)]
    library = ["-bootclasspath", f"{java8_library}/java.base:{java8_library}/java.logging", "-cp", "."]
    check_compiler(
        [*java, "com.sun.tools.javac.Main", "-g", "-source", "8", "-target", "8", *library], "java8", tmp_path
    )


@pytest.mark.slow
def test_rules_hold_under_an_older_kotlin(tmp_path):
    shutil.copytree(SOURCES / "kotlin", tmp_path / "main")
    check("kotlin", Project(tmp_path, ["org.jetbrains.kotlin:kotlin-stdlib:2.3.21"]).compile().folder / "classes")


@pytest.mark.slow
def test_rules_hold_under_an_older_javac(tmp_path):
    check_compiler([jdk(17) / "bin/javac", f"-J{QUICK_START}", "-g"], "java8", tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("debug", ["-g", "-g:source,lines"])
def test_patterns_hold_under_javac(debug, tmp_path):
    check_compiler(["javac", f"-J{QUICK_START}", debug], "java21", tmp_path)


@pytest.mark.slow
def test_patterns_hold_under_ecj(tmp_path):
    check_compiler(["java", QUICK_START, "-jar", class_path(ECJ), "-21", "-g"], "java21", tmp_path)


def test_the_members_that_kotlin_writes_without_lines_are_skipped(tmp_path):
    rules = collections.defaultdict(set)
    for mutant in listed(compiled("kotlin", tmp_path)):
        rules[mutant["class"], mutant["method"] + mutant["descriptor"]].add(rule_of(mutant))
    assert rules["Order", "equals(Ljava/lang/Object;)Z"] == rules["Order", "component2()I"] == {"data-class"}
    assert rules["Cents", "equals-impl0(II)Z"] == rules["Blank", "equals(Ljava/lang/Object;)Z"] == {"data-class"}
    assert rules["Polite", "wave()V"] == rules["Courier", "fee(I)I"] == rules["Courier", "make(I)I"] == {"forwarder"}
    assert rules["Greeter$DefaultImpls", "greet(LGreeter;Ljava/lang/String;)I"] == {"forwarder"}
    assert rules["SuspendingKt$quote$1", "invokeSuspend(Ljava/lang/Object;)Ljava/lang/Object;"] == {"coroutine"}


@pytest.mark.slow
def test_scala_is_skipped_whole_and_java_beside_it_is_not(tmp_path):
    jar = tmp_path / "scala.jar"
    shutil.copyfile(class_path("org.scala-lang:scala-library:2.13.13"), jar)
    mutants = listed(jar, "--include=scala.math.Big*", "--include=scala.runtime.Statics")
    assert {rule_of(m) for m in mutants if m["class"].startswith("scala.math")} == {"other-language"}
    assert None in {rule_of(m) for m in mutants if m["class"] == "scala.runtime.Statics"}


@pytest.mark.slow
def test_groovy_is_skipped_whole(tmp_path):
    (tmp_path / "Fee.groovy").write_text("class Fee { def of(int n) { [n].collect { it > 3 ? it + 1 : 0 } } }")
    groovyc = ["-cp", class_path("org.apache.groovy:groovy:4.0.27"), "org.codehaus.groovy.tools.FileSystemCompiler"]
    must(["java", QUICK_START, *groovyc, "-d", "classes", "Fee.groovy"], tmp_path)
    assert {rule_of(mutant) for mutant in listed(tmp_path / "classes")} == {"other-language"}


WISHES = """
import org.mutastic.annotations.*;

class Shop {
    interface Meter { void count(int n); void reset(); }
    static class Counter implements Meter { public void count(int n) {} public void reset() {} }

    int plain(int n) { return n + 1; }
    Object anonymous(int n) { return new Object() { int inner() { return n + 1; } }; }
    @DoMutate int demanded(int n) { return n + 1; }
    @DoNotMutate int refused(int n) { return n + 1; }
    void metered(Counter counter, int n) { counter.count(n + 1); }
    void logged(int n) { System.out.println(n + 1); }
}
"""


@pytest.mark.parametrize(
    "rules, expected",
    [
        (["skip: Shop"], "plain=rule inner=rule demanded=None refused=annotation logged=rule"),
        (["mutate: Shop"], "plain=None refused=annotation logged=None"),
        (["skip: Shop#anonymous"], "plain=None inner=rule"),
        (["mutate: Shop#logged", "skip: Shop"], "plain=rule logged=None"),
        (["skip: Shop#plain", "mutate: Shop"], "plain=rule logged=None"),
        (["mutate: Shop", "skip: '**'"], "plain=None inner=None"),
        (["output: Shop$Meter#count"], "metered=output"),
        (["output: Shop$Meter#reset"], "metered=None"),
    ],
)
def test_annotations_beat_rules_and_the_narrower_rule_wins(rules, expected, tmp_path):
    annotations = ROOT / "build/jvm/mutastic-annotations.jar"
    shutil.unpack_archive(annotations, tmp_path / "main", "zip")
    settings = "rules:\n" + "".join(f"  - {rule}\n    reason: agreed\n" for rule in rules)
    Project(tmp_path, []).write({"main/Shop.java": WISHES, "mutastic.yaml": settings}).compile()
    found = {f"{m['method']}={rule_of(m)}" for m in listed(tmp_path / "classes", "--operators=math")}
    assert set(expected.split()) <= found


def test_every_rule_has_a_row_in_the_manual():
    sources = "".join(file.read_text() for file in (ROOT / "core/src/mutants/skips").glob("*/*.c"))
    names = set(re.findall(r'MT_SKIP_[A-Z]+,\s+"([a-z-]+)"', sources))
    assert len(names) == (ROOT / "core/src/mutants/skips/rules.def").read_text().count("RULE(")
    assert names <= set(re.findall(r"^\| `([a-z-]+)`", (ROOT / "docs/skips.md").read_text(), re.M))
