"""Small Maven and Gradle projects, and what tests ask of their outcome."""

import json
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from build_tools import APPLY, PLUGIN_MANAGEMENT, VERSION
from support import FIXTURES, TOOL, Outcome, Project, must, mutants_of
from test_cases import differences, read_claims

# One mutant that is caught, and one that is missed: a score of 50 with the math operator.
SUM = {
    "src/main/java/shop/Sum.java": """package shop;
public class Sum {
    public static int plus(int a, int b) { return a + b; }  //~ math Killed
    public static int minus(int a, int b) { return a - b; } //~ math Survived
}""",
    "src/test/java/shop/SumTest.java": """package shop;
public class SumTest {
    @org.junit.Test public void adds() { org.junit.Assert.assertEquals(5, Sum.plus(2, 3)); }
    @org.junit.Test public void subtracts() { Sum.minus(2, 3); }
}""",
}
BROKEN = {"src/main/java/shop/Broken.java": "package shop; class Broken { int total = missingName; }"}
# Ends the core that started this JVM, and nothing else.
ENDS_THE_CORE = {
    "src/test/java/shop/EndTest.java": """package shop;
public class EndTest {
    @org.junit.Test public void endsTheCore() {
        ProcessHandle process = ProcessHandle.current();
        while (!process.info().command().orElse("").endsWith("/bin/mutastic")) process = process.parent().get();
        process.destroyForcibly();
    }
}"""
}


def write(folder: Path, files: dict[str, str]) -> Path:
    return Project(folder).write(files).folder


def copy_build(name: str, folder: Path) -> Path:
    return shutil.copytree(FIXTURES / "builds" / name, folder / f"my bäckerei/{name}")


def operators_of(folder: Path) -> str:
    return ",".join(sorted({claim.operator for claim in read_claims(folder) if claim.status}))


def report_in(out: Path) -> dict:
    return json.loads((out / "mutation.json").read_text())


def verdicts_in(out: Path) -> dict[str, str]:
    return {mutant["id"]: mutant["status"] for mutant in mutants_of(report_in(out))}


def assert_claims_hold(outcome: Outcome, folder: Path, out: str) -> None:
    assert outcome.status == 0, outcome.output[-3000:]
    assert read_claims(folder)
    assert differences(read_claims(folder), report_in(folder / out)) == []


def assert_fails_clearly(outcome: Outcome, *parts: str, status: int = 1) -> None:
    assert outcome.status == status, outcome.output[-3000:]
    for part in parts:
        assert part in outcome.output, outcome.output[-3000:]
    assert not re.search(r"^\s+at org\.mutastic", outcome.output, re.M)


def gradle_sum(folder: Path, script: str = "", plugin: str = APPLY) -> Path:
    build = f"""plugins {{ id("java"); {plugin} }}
repositories {{ mavenCentral() }}
dependencies {{ testImplementation("junit:junit:4.13.2") }}
{script}"""
    return write(folder, SUM | {"settings.gradle": PLUGIN_MANAGEMENT, "build.gradle": build})


def pom(plugins: str = "", surefire: str = "", version: str = "3.7.0", more: str = "") -> str:
    return f"""<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example.shop</groupId><artifactId>shop</artifactId><version>1</version>{more}
  <properties>
    <maven.compiler.release>21</maven.compiler.release><project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencies>
    <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency>
  </dependencies>
  <build><plugins>
    <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
    <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
    <plugin><artifactId>maven-surefire-plugin</artifactId><version>{version}</version>
      <configuration>{surefire}</configuration></plugin>
    {plugins}
  </plugins></build>
</project>"""


def maven_sum(folder: Path, **parts: str) -> Path:
    return write(folder, SUM | {"pom.xml": pom(**parts)})


def maven_plugin(configuration: str, executions: str = "") -> str:
    return f"""<plugin><groupId>org.mutastic</groupId><artifactId>mutastic-maven-plugin</artifactId>
      <version>{VERSION}</version><configuration>{configuration}</configuration>{executions}</plugin>"""


def assert_follow_ups_work(folder: Path, tool: str, build: Callable[..., Outcome], *first: str) -> None:
    """From the miss of SUM to its test, by the commands that the build's log suggests."""
    actions = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(folder / "summary.md")}
    output = build(*first, **actions).stdout
    assert len(re.findall("^::warning file=src/main/java/shop/Sum.java,line=4,", output, re.M)) == 1, output
    assert "a + b" in (folder / "summary.md").read_text()

    task, verify = re.search(rf"  Prove the fix: {tool} (\S+) (\S+)", output).groups()
    option = verify.partition("verify")[0]
    assert_fails_clearly(build(task, verify), "0 of 1 mutant caught")
    shown = build(task, f"{option}next")
    assert shown.status == 0 and verify in shown.output and "1 miss open" in shown.output
    explained = build(task, verify.replace("verify", "explain"))
    assert explained.status == 0 and "shop.SumTest#subtracts" in explained.output

    test = folder / "src/test/java/shop/SumTest.java"
    test.write_text(test.read_text().replace("Sum.minus(2, 3)", "org.junit.Assert.assertEquals(-1, Sum.minus(2, 3))"))
    fixed = build(task, verify, f"{option}format=concise")
    assert fixed.status == 0 and "1 of 1 mutant caught" in fixed.output
    assert re.search(r"Sum.java:4:.*Caught", fixed.output)


def assert_shards_and_previous_work(folder: Path, out: str, build: Callable[..., Outcome]) -> None:
    """`build` runs the plugin on SUM with the math operator and the options that it is given."""
    for number in (1, 2):
        assert build(f"shard={number}/2", f"out=part-{number}").status == 0
    must([TOOL, "report", "part-1", "part-2", "--out=merged"], folder)
    merged = report_in(folder / "merged")
    assert merged["complete"] and differences(read_claims(folder), merged) == []

    write(folder, {"mutastic.yaml": "exclude-tests:\n  - test: shop.SumTest#adds\n    reason: slow\n"})
    worse = build("previous=merged/mutation.json", "format=jsonl")
    assert_fails_clearly(worse, "below the threshold")
    assert re.search(r'^\{.*"reason":"run-finished"', worse.stdout, re.M)
    report = report_in(folder / out)
    assert (report["score"], report["best"]["score"]) == (0, merged["best"]["score"])
