"""mutastic.yaml, the ignores and the baseline."""

import json

import pytest
from reports import SMALL, example_project
from support import TOOL, Outcome, Project, must, mutants_of, run


@pytest.fixture
def example(tmp_path) -> Project:
    return example_project(tmp_path / "shop")


def run_untested(project: Project, *options: str, **env: str) -> Outcome:
    """Without tests, which is quick: every mutant is a miss."""
    return project.mutastic("run", "--classes=classes", "--sources=main", *options, env=env)


def edit_cart(project: Project, old: str, new: str) -> None:
    text = (project.folder / "main/shop/Cart.java").read_text()
    assert old in text
    project.write({"main/shop/Cart.java": text.replace(old, new)}).compile()


def id_at(project: Project, line: int) -> str:
    return next(each["id"] for each in project.listed(SMALL) if each["location"]["line"] == line)


def test_flags_beat_variables_which_beat_the_nearest_file(example):
    example.write({"../mutastic.yaml": "threshold: 10\nvocabulary: classic\n"})
    assert "threshold of 10%" in run_untested(example).stdout and "Survived" in run_untested(example).stdout
    example.write({"mutastic.yaml": "threshold: 20\n"})
    assert "threshold of 20%" in run_untested(example).stdout and "Survived" not in run_untested(example).stdout
    assert "threshold of 30%" in run_untested(example, MUTASTIC_THRESHOLD="30").stdout
    assert "threshold of 40%" in run_untested(example, "--threshold=40", MUTASTIC_THRESHOLD="30").stdout
    assert "threshold of 80%" in run_untested(example, "--config=none").stdout


@pytest.mark.parametrize(
    "name, text, says",
    [
        ("mutastic.yaml", "operators:\n  - math\n  - bondary\n", "mutastic.yaml:3:5: operators: "),
        ("mutastic.yml", "threshold: 1\n", "Rename it to mutastic.yaml"),
        ("mutastic.yaml", "#" * 2_000_000, "over the limit"),
        (".mutastic/ignores.yaml", "mutants: 3\n", "ignores.yaml:1:10"),
    ],
    ids=["operator", "name", "size", "ignores"],
)
def test_a_bad_file_stops_the_run(example, name, text, says):
    outcome = example.write({name: text}).run()
    assert outcome.status == 2 and says in outcome.stderr


def test_excluded_tests_of_the_file_and_of_flags_add_up(example):
    example.write({"mutastic.yaml": "exclude-tests:\n  - test: shop.CartTest#large*\n    reason: slow\n"})
    example.run(SMALL, "--exclude-tests=shop.CartTest#each*")
    assert [test["name"] for test in example.report()["testFiles"]["shop.CartTest"]["tests"]] == [
        "shop.CartTest#addsUp"
    ]


def test_only_a_rule_that_matches_nothing_gets_a_warning(example):
    rules = "rules:\n  - {skip: 'shop.Cart#refund', reason: later}\n  - {skip: shop.Gone, reason: old}\n"
    outcome = example.write({"mutastic.yaml": rules}).mutastic("list", *example.job, SMALL)
    assert "mutastic.yaml:3:5: the rule for shop.Gone matches nothing" in outcome.stderr
    assert "refund" not in outcome.stderr and "Skipped: user: " in outcome.stdout


def test_each_module_obeys_its_nearest_file_and_has_a_line(tmp_path):
    for name in "ab":
        example_project(tmp_path / name)
    modules = [{"name": n, "directory": n, "classes": [f"{n}/classes"], "sources": [f"{n}/main"]} for n in "ab"]
    root = Project(tmp_path).write(
        {
            "job.json": json.dumps({"version": 1, "modules": modules}),
            "mutastic.yaml": "operators: math\nthreshold: 0\n",
            "b/mutastic.yaml": "operators: boundary\nthreshold: 99\n",
        }
    )
    outcome = root.mutastic("run", "--job=job.json")
    assert outcome.status == 0 and "b/mutastic.yaml:2:12: threshold is about the whole run" in outcome.stderr
    operators = {name: {m["mutatorName"] for m in file["mutants"]} for name, file in root.report()["files"].items()}
    assert operators == {"a/main/shop/Cart.java": {"math"}, "b/main/shop/Cart.java": {"boundary"}}
    lines = {line[0]: line for line in outcome.stdout.splitlines() if line[1:2] == " "}
    assert "3 Not covered" in lines["a"] and "2 Not covered" in lines["b"]


def test_an_ignore_skips_its_mutant_until_it_is_removed(example):
    boundary = id_at(example, 16)
    assert "Run `mutastic run` first" in example.mutastic("ignore", boundary, "--reason=x").stderr
    run_untested(example, SMALL)
    assert example.mutastic("ignore", boundary).status == 2
    assert example.mutastic("ignore", boundary, "m000000000000", "--reason=x").status == 2
    assert not (example.folder / ".mutastic").exists()
    must([TOOL, "ignore", boundary, "--reason", "@bob: either is fine"], example.folder / "main/shop")
    edit_cart(example, "public int shipping", "\n\n    public int shipping")
    assert "1 Skipped" in run_untested(example, SMALL).stdout
    [skipped] = [mutant for mutant in mutants_of(example.report()) if mutant["status"] == "Ignored"]
    assert (skipped["id"], skipped["statusReason"]) == (boundary, "user: ignore: @bob: either is fine")
    assert example.mutastic("ignore", "--remove", boundary).status == 0
    assert example.mutastic("ignore", "--remove", boundary).status == 2
    assert "0 Skipped" in run_untested(example, SMALL).stdout


def test_prune_removes_only_what_a_run_looked_for_and_did_not_find(example):
    gone, kept = id_at(example, 31), id_at(example, 16)
    run_untested(example, SMALL)
    example.mutastic("ignore", gone, kept, "--reason=fine")
    edit_cart(example, "total - fee", "fee")
    assert "warning" not in run_untested(example, "--exclude=shop.Cart").stderr
    warned = run_untested(example, "--operators=math").stderr
    assert f"{gone} (shop.Cart#refund)" in warned and kept not in warned
    assert gone in example.mutastic("ignore", "--prune").stdout
    ignores = (example.folder / ".mutastic/ignores.yaml").read_text()
    assert kept in ignores and gone not in ignores


def test_the_ignores_go_to_the_root_that_the_report_names_only_from_inside_it(example, tmp_path):
    run_untested(example, SMALL, "--out=../reports")
    ignore = [TOOL, "ignore", id_at(example, 16), "--reason=x", "--out", tmp_path / "reports"]
    assert run(ignore, example.folder / "main").status == 0
    assert (example.folder / ".mutastic/ignores.yaml").exists()


def test_a_baseline_lets_old_misses_pass_and_fails_new_ones(example):
    assert run_untested(example, SMALL).status == 1
    assert "5 misses: 5 added" in example.mutastic("baseline").stdout
    assert run_untested(example, SMALL, "--fail-on-new").status == 0
    assert run_untested(example, SMALL, "--fail-on-new", "--threshold=1").status == 1
    edit_cart(example, "public int shipping", "int twice() { return total * 2; }\n    public int shipping")
    failed = run_untested(example, SMALL, "--fail-on-new")
    assert failed.status == 1 and "1 new miss since the baseline" in failed.stdout
    assert [word for word in failed.stdout.split() if "Cart.java:" in word] == ["main/shop/Cart.java:15"]

    assert "1 added, 0 removed" in example.mutastic("baseline").stdout
    run_untested(example, SMALL, "--shard=1/2")
    assert "6 misses: 0 added, 0 removed" in example.mutastic("baseline").stdout
    assert example.run(SMALL, "--fail-on-new").status == 0
    assert "3 misses: 0 added, 3 removed" in example.mutastic("baseline").stdout


def test_an_ignore_does_not_override_do_mutate(example):
    refund = id_at(example, 31)
    run_untested(example, SMALL)
    assert example.mutastic("ignore", refund, "--reason=x").status == 0
    edit_cart(example, "public int refund", "@interface DoMutate {} @DoMutate public int refund")
    assert "0 Skipped" in run_untested(example, SMALL).stdout
    assert "under @DoMutate" in example.mutastic("ignore", refund, "--reason=y").stderr
