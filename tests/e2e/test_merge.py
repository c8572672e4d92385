"""--shard, --previous and `mutastic report`."""

import json
import shutil

import pytest
from reports import SMALL, check_schema, example_project, made_up
from support import FIXTURES, Project, mutants_of

OPERATORS = SMALL + ",return-value"


@pytest.fixture(scope="module")
def sharded(tmp_path_factory) -> Project:
    project = example_project(tmp_path_factory.mktemp("sharded"))
    project.run(OPERATORS, "--out=whole")
    for number in (1, 2, 3):
        outcome = project.run(OPERATORS, f"--shard={number}/3", f"--out=s{number}", "--threshold=99")
        assert outcome.status == 0, outcome.output
    return project


def with_test_names(report: dict) -> list:
    names = {test["id"]: test["name"] for file in report["testFiles"].values() for test in file["tests"]}
    return [(m["id"], m["status"], m["location"], sorted(map(names.get, m["coveredBy"]))) for m in mutants_of(report)]


def test_merged_shards_are_the_whole_run_and_are_held_to_its_threshold(sharded):
    outcome = sharded.mutastic("report", "s3", "s1/mutation.json", "s2", "--out=merged")
    merged, whole = sharded.report("merged"), sharded.report("whole")
    assert outcome.status == 1 and "threshold of 99%" in outcome.stdout
    check_schema(merged)
    assert with_test_names(merged) == with_test_names(whole)
    for key in ("complete", "score", "counts", "logic_by_function", "testFiles"):
        assert merged[key] == whole[key]
    assert not sharded.report("s1")["complete"] and "best" not in sharded.report("s1")


def test_a_missing_shard_is_named_and_moves_no_mark(sharded):
    outcome = sharded.mutastic("report", "s1", "s3", "--out=two", "--previous=whole/mutation.json")
    report = sharded.report("two")
    assert "shard 2/3 is missing" in outcome.stdout and report["complete"] is False
    assert report["best"] == sharded.report("whole")["best"] and report["baseline"] == report["best"]["score"]
    sharded.mutastic("report", "two", "--out=again")
    assert sharded.report("again")["complete"] is False


@pytest.mark.parametrize(
    "parts, says", [(["s1", "s2", "s1"], "both shard 1/3"), (["whole", "whole"], "each part once")]
)
def test_a_part_given_twice_is_refused(sharded, parts, says):
    outcome = sharded.mutastic("report", *parts, "--out=refused")
    assert outcome.status == 2 and says in outcome.stderr and not (sharded.folder / "refused").exists()


@pytest.mark.parametrize(
    "change, says",
    [("--operators=boundary", "different settings"), ("--shard=2/4", "numbers of shards"), (None, "different code")],
)
def test_shards_of_other_runs_are_refused(tmp_path, change, says):
    project = example_project(tmp_path)
    untested = ["run", "--classes=classes", "--operators=math"]
    project.mutastic(*untested, "--shard=1/2", "--out=s1")
    if not change:
        cart = (tmp_path / "main/shop/Cart.java").read_text()
        project.write({"main/shop/Cart.java": cart.replace("495", "496")}).compile()
    project.mutastic(*untested, "--shard=2/2", "--out=s2", *filter(None, [change]))
    outcome = project.mutastic("report", "s1", "s2")
    assert outcome.status == 2 and says in outcome.stderr


def test_a_run_of_chosen_mutants_is_incomplete(sharded):
    chosen = mutants_of(sharded.report("whole"))[0]["id"]
    sharded.mutastic("run", "--classes=classes", OPERATORS, "--only", chosen, "--out=only")
    report = sharded.report("only")
    assert ([m["id"] for m in mutants_of(report)], report["complete"], "best" in report) == ([chosen], False, False)


def test_modules_merge_into_one_score_with_a_line_each(project):
    cart, tax = made_up([("Killed", True, "add")] * 4), made_up([("Survived", True, "rate")], "Tax")
    outcome = project.write({"a.json": json.dumps(cart), "b.json": json.dumps(tax)}).mutastic(
        "report", "a.json", "b.json"
    )
    assert outcome.status == 0 and "cart  100.0%" in outcome.stdout and "tax     0.0%" in outcome.stdout
    assert (project.report()["score"], project.report()["complete"]) == (80, True)


def test_a_mutant_without_a_verdict_exits_4_with_the_workers_output(project):
    part = made_up([("Killed", True, "add")] * 9 + [("RuntimeError", True, "add")])
    mutants_of(part)[-1]["statusReason"] = "SIGSEGV in libjvm.so"
    outcome = project.write({"a.json": json.dumps(part)}).mutastic("report", "a.json")
    assert outcome.status == 4 and "SIGSEGV in libjvm.so" in outcome.stderr
    assert project.report()["complete"] is False


def test_the_stored_report_of_version_1_is_read_as_the_last_run_and_as_the_previous_one(project):
    sample = FIXTURES / "formats/v1/mutation.json"
    stored = json.loads(sample.read_text())
    (project.folder / "target/mutastic").mkdir(parents=True)
    shutil.copy(sample, project.folder / "target/mutastic")
    assert "score 60.0% (3 of 5)" in project.mutastic("report").stdout
    assert project.report("target/mutastic") == stored
    project.write({"a.json": json.dumps(made_up([("Survived", True, "add")]))})
    assert "best score so far is 60.0%" in project.mutastic("report", "a.json", "--previous", sample).stdout
    assert project.report("target/mutastic")["best"] == stored["best"]


@pytest.mark.parametrize(
    "text, says",
    [
        ('{"files": {', "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ('{"version": 1}', "no 'files'"),
        ('{"files": {"A.java": {}}}', "no list of mutants"),
        ('{"files": {"A.java": {"mutants": [{"id": "1", "status": "Odd"}]}}}', "known status"),
        ('{"mutastic": {"version": 2}}', "Upgrade"),
    ],
    ids=range(6),
)
def test_a_bad_part_is_refused_and_a_bad_previous_report_is_not(project, text, says):
    project.write({"bad.json": text, "good.json": json.dumps(made_up([("Killed", True, "add")]))})
    outcome = project.mutastic("report", "bad.json")
    assert outcome.status == 2 and says in outcome.stderr and "bad.json" in outcome.stderr
    outcome = project.mutastic("report", "good.json", "--previous=bad.json")
    assert outcome.status == 0 and "start again" in outcome.stderr
    assert project.report()["best"]["score"]["score"] == 100
