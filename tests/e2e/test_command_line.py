"""Usage and bad input. None of these tests gets as far as starting a JVM."""

import json
import os
import subprocess

import pytest
from reports import SMALL, example_project
from support import ROOT, TOOL, Project, environment, must, run


@pytest.fixture
def example(tmp_path) -> Project:
    return example_project(tmp_path / "my shöp")


@pytest.mark.parametrize(
    "arguments, says",
    [
        (["--treshold=5"], "Did you mean '--threshold'?"),
        (["--threshold=101"], "from 0 to 100"),
        (["--threshold=nan"], "from 0 to 100"),
        (["--threshold"], "--threshold has no value"),
        (["--workers=0"], "--workers cannot be '0'"),
        (["--isolate=maybe"], "true or false"),
        (["--operators=mth"], "math"),
        (["--format=xml"], "full, concise, jsonl"),
        (["--report=jsn"], "Did you mean 'json'?"),
        (["--shard=3/2"], "N from 1 to M"),
        (["--only=12"], "12 hex digits"),
        (["--only=m000000000000"], "No mutant has the id m000000000000"),
        (["--prune"], "not an option of `run`"),
        (["--classes=nowhere"], "nowhere, which does not exist"),
        (["--test-classes=nowhere"], "--test-classes names"),
        (["--classpath=classes:gone.jar"], "gone.jar"),
        (["--classpath=gone/*"], "gone, which does not exist"),
        (["--sources=main/shop/Cart.java"], "is not a directory"),
        (["--java-home=nowhere"], "--java-home names"),
        (["--out=main/shop/Cart.java/out"], "Cannot write"),
        (["--config=nowhere.yaml"], "nowhere.yaml"),
        (["--job=job.json"], "Give only one"),
        (["."], "Give only one"),
        (["a", "b"], "does not expect 'b'"),
        (["@nowhere"], "@nowhere"),
        (["--fail-on-new"], "mutastic baseline"),
        (["--classes=\x1b[2J"], "\\x1b[2J"),
    ],
)
def test_bad_usage_exits_2_with_the_cause(example, arguments, says):
    outcome = example.run(*arguments)
    assert (outcome.status, outcome.stdout) == (2, "")
    assert says in outcome.stderr and "\x1b" not in outcome.stderr
    assert not (example.folder / "build/mutastic/mutation.json").exists()


def test_a_bad_variable_is_named_unless_a_flag_beats_it(example):
    env = {"MUTASTIC_VOCABULARY": "klingon"}
    assert "MUTASTIC_VOCABULARY cannot be 'klingon'" in example.run(env=env).stderr
    assert example.mutastic("list", *example.job, "--vocabulary", "Classic", env=env).status == 0


def test_a_truncated_class_is_named(example):
    file = example.folder / "classes/shop/Cart.class"
    file.write_bytes(file.read_bytes()[:100])
    outcome = example.run()
    assert outcome.status == 2 and "Cart.class" in outcome.stderr


def test_a_refusal_is_an_event_and_a_junit_error(example):
    outcome = example.run("--treshold=5", "--format=jsonl", "--junit-xml=test.xml")
    [event] = outcome.json_lines()
    assert (event["reason"], event["code"], event["exit_code"]) == ("run-failed", "bad-input", 2)
    assert (event["level"], event["help"]) == ("error", "Did you mean '--threshold'?")
    assert 'errors="1"' in (example.folder / "test.xml").read_text()


def test_help_and_version(tmp_path):
    assert run([TOOL], tmp_path).status == 2
    assert "Did you mean 'run'?" in run([TOOL, "rum"], tmp_path).stderr
    assert must([TOOL, "--version"], tmp_path).stdout.startswith("mutastic 0.")
    assert "--timeout-grace=SECONDS" in must([TOOL, "run", "--help"], tmp_path).stdout
    assert "--threshold" not in must([TOOL, "help", "list"], tmp_path).stdout


def test_the_manual_has_every_command_and_option(tmp_path):
    manual = (ROOT / "docs/command-line.md").read_text()
    lines = must([TOOL, "--help"], tmp_path).stdout.splitlines()
    commands = [line.split()[0] for line in lines if line.startswith("  ")]
    assert "run" in commands
    for command in commands:
        assert f"`{command}" in manual
        for line in must([TOOL, command, "--help"], tmp_path).stdout.splitlines():
            if line.startswith("      --"):
                assert "`" + line.split()[0].split("=")[0].rstrip("[") in manual


def test_list_gives_one_object_a_mutant_without_a_jdk(example):
    outcome = example.mutastic("list", *example.job, SMALL, "--format", "jsonl", env={"PATH": "", "JAVA_HOME": "/none"})
    listed = [(each["location"]["line"], each["operator"]) for each in outcome.json_lines()]
    assert listed == [(12, "math"), (12, "math"), (16, "boundary"), (24, "boundary"), (31, "math")]
    assert {each["location"]["file"] for each in outcome.json_lines()} == {"main/shop/Cart.java"}
    assert not (example.folder / "build").exists()


def test_an_argument_file_may_have_a_bom_crlf_blank_lines_and_values_on_their_own_line(example):
    lines = ["\ufeff--classes", str(example.folder / "classes"), "", SMALL, "--jvm-arg", "@kept", "--color", "never"]
    (example.folder / "arguments").write_bytes("\r\n".join(lines).encode())
    assert len(example.mutastic("list", "@arguments").stdout.splitlines()) == 5


def test_an_option_without_its_value_does_not_swallow_the_next_option(example):
    refused = example.mutastic("list", "--classes=classes", "--previous", "--threshold=90")
    assert refused.status == 2 and "--previous has no value" in refused.stderr


def test_a_job_file_takes_its_paths_from_its_own_folder(example, tmp_path):
    job = {"version": 1, "modules": [{"name": "shop", "classes": ["classes"], "sources": ["main"]}]}
    (example.folder / "job.json").write_text(json.dumps(job))
    outcome = must([TOOL, "list", "--job", example.folder / "job.json", SMALL], tmp_path)
    assert outcome.stdout.startswith("main/shop/Cart.java:12: ")


def test_output_that_cannot_be_written_is_an_error_but_a_closed_pipe_is_not(example):
    command = [TOOL, "list", "--classes=classes"]
    options = {"cwd": example.folder, "env": environment(), "stderr": subprocess.PIPE, "text": True}
    with open(os.devnull) as read_only:
        refused = subprocess.run(command, stdout=read_only, **options)
    assert refused.returncode == 2 and "Cannot write the results" in refused.stderr
    reader, writer = os.pipe()
    os.close(reader)
    assert subprocess.run(command, stdout=writer, **options).returncode == 0
    os.close(writer)


def test_what_matches_no_class_gets_a_warning(example):
    globs = ["--include=shop/**", "--include-tests=shop.CartTest#add*", "--exclude-tests=SlowIT"]
    warnings = [line for line in example.run(*globs).stderr.splitlines() if line.startswith("warning: ")]
    assert [line.split(". ")[0] for line in warnings] == [
        "warning: --include: shop/** matches no class",
        "warning: --exclude-tests: SlowIT matches no test class",
    ]
    assert "no class to mutate" in example.mutastic("list", "--classes=main").stderr
