"""From a miss to its test: cards, `next`, `explain`, `verify`, --since and --at."""

import json
import re
import shlex

import pytest
from reports import made_up
from support import Project, must, mutants_of

FEES = """package shop;

public class Fees {
    public static int fee(int total, int items) {
        if (total >= 50) {
            return 0;
        }
        return 5 + items;
    }

    public static int refund(int paid, int fee) {
        return paid - fee;
    }
}
"""
TEST = """package shop;

import static org.junit.jupiter.api.Assertions.*;

class FeesTest {
    @org.junit.jupiter.api.Test
    void fees() {
        assertEquals(0, Fees.fee(%d, 2));
        assertTrue(Fees.fee(10, 2) > 0);
    }
}
"""
OPERATORS = "--operators=boundary,math"
MAIN = "main/shop/Fees.java"


def fees(project: Project, total: int = 80) -> Project:
    return project.write({MAIN: FEES, "test/shop/FeesTest.java": TEST % total}).compile()


def test_from_a_miss_to_its_proof(project):
    output = fees(project).run(OPERATORS).stdout
    boundary, addition, refund = (mutant["id"] for mutant in mutants_of(project.report()))
    assert (
        "✗ Missed  main/shop/Fees.java:5  equal values take the other branch (boundary)\n"
        "  - if (total >= 50) {\n"
        "  + if (total > 50) {\n"
        "  No test has `total == 50`.\n"
        "  Reached by FeesTest#fees\n"
        f"  Prove the fix: mutastic verify {boundary}\n"
    ) in output
    assert "  + return 5 - items;\n  The value changes, but nothing checks it.\n" in output
    assert "  + return paid + fee;\n  No test runs this code.\n" in output

    explained = project.mutastic("explain", boundary)
    assert explained.status == 0
    assert "in shop.Fees#fee" in explained.stdout and "· shop.FeesTest#fees" in explained.stdout

    def still_open():
        return [event["id"] for event in project.mutastic("next", "--format=jsonl").json_lines() if "id" in event]

    assert still_open() == [boundary, addition, refund]
    report = project.report()
    assert project.mutastic("verify", boundary).status == 1
    verified = fees(project, total=50).mutastic("verify", boundary)
    assert verified.status == 0 and "Caught by FeesTest#fees" in verified.stdout
    assert project.report() == report
    project.mutastic("ignore", refund, "--reason=going away")
    assert still_open() == [addition]

    as_a_bridge = project.run("--next", "--bridge=maven")
    assert f"mvn mutastic:check -Dmutastic.verify={addition}" in as_a_bridge.stdout
    assert project.run(f"--verify={refund}").status == 0

    for command in "explain", "verify":
        for bad in ["m000000000000"], ["Fees"], []:
            refused = project.mutastic(command, *bad)
            assert refused.status == 2 and "Take " in refused.stderr


def test_the_command_on_a_card_finds_a_report_that_is_elsewhere(project):
    project.write({"main/A.java": "class A { int next(int x) { return x + 1; } }", "test/none": ""}).compile()
    output = project.run("--operators=math", "--out=Ann's reports").stdout
    verified = project.mutastic(*shlex.split(re.search("Prove the fix: mutastic (.*)", output)[1]))
    assert verified.status == 1 and "0 of 1 mutant caught" in verified.stdout


def test_without_a_run_there_is_nothing_next(project):
    outcome = project.mutastic("next")
    assert outcome.status == 2 and "Run `mutastic run` first" in outcome.stderr


def test_thousands_of_misses_fit_a_screen_and_each_method_has_a_turn(project):
    mutants = [("NoCoverage", True, "a")] * 3000 + [("Survived", True, "b")] * 2000 + [("Survived", True, "c")]
    project.write({"build/mutastic/mutation.json": json.dumps(made_up(mutants))})
    assert len(project.mutastic("report").stdout.splitlines()) <= 30
    shown = project.mutastic("next", "--limit=3", "--format=jsonl").json_lines()
    assert [event.get("method") for event in shown] == ["b", "c", "b", None]
    assert shown[-1]["open"] == 5001


def git(project: Project, *arguments: str) -> None:
    must(["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *arguments], project.folder)


@pytest.fixture
def branch(project):
    """On a branch that has changed nothing yet, while main has gone on."""
    git(fees(project).write({".gitignore": "*classes\nbuild\n"}), "init", "-b", "main")
    git(project, "add", ".")
    git(project, "commit", "-m", "first")
    git(project, "branch", "work")
    git(project.write({MAIN: FEES.replace("5 +", "6 +")}), "commit", "-am", "on main")
    git(project, "checkout", "work")
    return project


def places(project: Project, *options: str) -> list[str]:
    return [f"{each['class']}:{each['location']['line']}" for each in project.listed(OPERATORS, *options)]


def test_since_takes_commits_edits_and_new_files_from_the_merge_base(branch):
    git(branch.write({MAIN: FEES.replace(">= 50", ">= 60")}), "commit", "-am", "on the branch")
    new = "class New { int twice(int x) { return x * 2; } }"
    branch.write({MAIN: FEES.replace(">= 50", ">= 60").replace("paid - fee", "paid - fee /*\n++ x */")})
    branch.write({"main/a b/New.java": new}).compile()
    git(branch, "config", "diff.mnemonicPrefix", "true")
    assert places(branch, "--since") == places(branch, "--since=main") == ["New:1", "shop.Fees:5", "shop.Fees:12"]
    assert places(branch, "--since=HEAD") == ["New:1", "shop.Fees:12"]


def test_with_no_line_changed_no_jvm_starts(branch):
    branch.write({MAIN: FEES.replace("\n", "\r\n"), "jdk/bin/java": "#!/bin/sh\nexit 9\n"})
    outcome = branch.run("--since", "--java-home=jdk")
    assert outcome.status == 0 and "nothing to score" in outcome.stdout
    assert not branch.report()["complete"]


def test_since_names_the_cure(branch, tmp_path_factory):
    unknown = branch.run("--since=--output=x")
    assert unknown.status == 2 and "knows no commit '--output=x'" in unknown.stderr

    git(branch, "commit", "--allow-empty", "-m", "on the branch")
    clone = Project(tmp_path_factory.mktemp("clone"))
    git(clone, "clone", "--depth=1", "--no-single-branch", f"file://{branch.folder}", ".")
    shallow = clone.compile().run("--since=origin/main")
    assert shallow.status == 2 and "git fetch --unshallow" in shallow.stderr

    outside = fees(Project(tmp_path_factory.mktemp("plain"))).run("--since")
    assert outside.status == 2 and "needs a git repository" in outside.stderr


def test_at_keeps_those_lines(project):
    fees(project)
    assert places(project, f"--at={MAIN}:5-8") == ["shop.Fees:5", "shop.Fees:8"]
    assert places(project, "--at=Fees.java:12", "--at=shop/Fees.java:5") == ["shop.Fees:5", "shop.Fees:12"]
    assert places(project, "--at=Fees.java:1") == []
    for bad in "Fees.java", "Fees.java:0", "Fees.java:9-3", "Fees.java:x", "ees.java:5", ":5":
        assert project.run(f"--at={bad}").status == 2, bad
