"""What `mutastic run` shows, writes and exits with."""

import contextlib
import json
import os
import pty
import re
import signal
import subprocess
import time
import xml.etree.ElementTree as xml
from pathlib import Path

import pytest
from reports import SMALL, check_schema, example_project
from support import JUPITER, ROOT, TOOL, Project, class_path, environment, must, mutants_of, run

WAITING_TEST = """package shop;
class WaitingTest {
    @org.junit.jupiter.api.Test void waits() throws Exception {
        java.nio.file.Files.writeString(java.nio.file.Path.of("pid"), ProcessHandle.current().pid() + "\\n");
        Thread.sleep(100_000);
    }
}"""
SETTINGS_TEST = """package shop;
import static org.junit.jupiter.api.Assertions.*;
class SettingsTest {
    @org.junit.jupiter.api.Test void seesItsSettings() {
        assertTrue(Cart.class.desiredAssertionStatus());
        assertEquals("a b", System.getProperty("given"));
        assertTrue(new java.io.File("shop/Cart.java").exists());
        assertNull(System.getenv("GITHUB_TOKEN"));
        assertNull(System.getenv("GH_TOKEN"));
    }
}"""


@pytest.fixture
def example(tmp_path) -> Project:
    return example_project(tmp_path)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = example_project(tmp_path_factory.mktemp("example"))
    return project, project.run(SMALL, "--format=jsonl", "--junit-xml=results/test.xml")


def test_the_demo_shows_every_kind_of_result():
    shown = must(["make", "demo"], ROOT).stdout
    assert re.search(r"✓ [1-9]\d* Caught +✗ [1-9] Missed +⏱ [1-9] Timed out +○ [1-9] Not covered +[1-9] Skipped", shown)
    assert re.search(r"✗ Missed +main/shop/Cart.java:16", shown) and "\x1b[3" not in shown


def test_the_report_is_valid_and_holds_the_record(finished):
    report = finished[0].report()
    check_schema(report)
    assert report["files"]["main/shop/Cart.java"]["source"] == (ROOT / "docs/example/main/shop/Cart.java").read_text()
    assert (report["complete"], report["score"], report["logic_score"]) == (True, 60, 60)
    assert report["logic_by_function"] == {"shop.Cart#shipping": 1, "shop.Cart#refund": 1}
    assert report["best"]["score"]["date"] == report["date"] and "files" not in report["best"]["score"]
    names = {test["id"]: test["name"] for file in report["testFiles"].values() for test in file["tests"]}
    missed, caught = mutants_of(report)[2:4]
    assert [names[test] for test in missed["coveredBy"]] == ["shop.CartTest#largeOrdersShipFree"]
    assert [names[test] for test in caught["killedBy"]] == ["shop.CartTest#eachTenEurosEarnACoupon"]


def test_the_events_tell_the_whole_run(finished):
    project, outcome = finished
    events = outcome.json_lines()
    assert {event["schema"] for event in events} == {"mutastic.events/v1"} and outcome.stderr == ""
    assert {"phase-started", "phase-finished", "progress"} < {event["reason"] for event in events}
    statuses = {event["id"]: event["status"] for event in events if event["reason"] == "mutant-finished"}
    assert statuses == {mutant["id"]: mutant["status"] for mutant in mutants_of(project.report())}
    first, summary, last = events[0], events[-2], events[-1]
    assert (first["reason"], summary["level"], last["reason"]) == ("run-started", "info", "run-finished")
    assert "Cart.java:16" in summary["text"] and "\x1b" not in summary["text"]
    assert (outcome.status, last["passed"], last["score"], last["level"]) == (1, False, 60, "error")
    assert last["text"] == "Failed: score 60.0% (3 of 5) is below the threshold of 80%."
    assert Path(last["reports"]["json"]).is_file()


def test_junit_xml_holds_the_failure(finished):
    failure = xml.parse(finished[0].folder / "results/test.xml").find("testsuite/testcase/failure")
    assert "below the threshold" in failure.get("message") and "Cart.java:16" in failure.text


def test_the_last_run_can_be_shown_again_in_other_words_and_against_another_threshold(finished):
    project = finished[0]
    again = ["report", "build/mutastic", "--out=again"]
    classic = project.mutastic(*again, "--format=concise", "--threshold=60", env={"MUTASTIC_VOCABULARY": "classic"})
    assert classic.status == 0 and "main/shop/Cart.java:16: ✗ Survived" in classic.stdout
    assert "3 Killed" in classic.stdout and not re.search("caught|miss", classic.stdout, re.IGNORECASE)
    assert project.mutastic(*again, "--threshold=60.01").status == 1
    assert "\x1b[31m" in project.mutastic(*again, "--color", env={"NO_COLOR": "1"}).stdout


@pytest.mark.parametrize("env, coloured", [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_a_bar_and_colour(example, env, coloured):
    ours, theirs = pty.openpty()
    command = [TOOL, "run", *example.job, SMALL]
    env = environment(env | {"TERM": "xterm"})
    with subprocess.Popen(command, cwd=example.folder, env=env, stdout=theirs, stderr=theirs):
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert "█ Judging the mutants: " in shown.decode()
    assert (b"\x1b[31m" in shown) == coloured


def test_code_without_tests_scores_zero(example):
    outcome = example.mutastic("run", "--classes=classes", SMALL)
    assert outcome.status == 1 and "score 0.0%" in outcome.stdout and "no tests were found" in outcome.stdout


def test_nothing_to_score_passes(example):
    outcome = example.run("--exclude=shop.**", "--threshold=100")
    assert outcome.status == 0 and "nothing to score" in outcome.stdout
    check_schema(example.report())
    assert (example.report()["score"], example.report()["complete"]) == (None, False)


def test_flags_set_up_the_test_jvm_through_a_link_to_the_command(example):
    example.write({"test/shop/SettingsTest.java": SETTINGS_TEST}).compile()
    (example.folder / "lib").mkdir()
    for jar in map(Path, class_path(JUPITER).split(":")):
        (example.folder / "lib" / jar.name).symlink_to(jar)
    (example.folder / "linked").symlink_to(TOOL)
    job = ["--classes=classes", "--test-classes=test-classes", "--classpath=classes:lib/*", "--working-dir=main"]
    options = [SMALL, "--threshold=60", "--jvm-arg", "-Dgiven=a b"]
    must(["./linked", "run", *job, *options], example.folder, env={"GITHUB_TOKEN": "secret", "GH_TOKEN": "secret"})


def test_a_red_suite_exits_3_and_keeps_the_last_report(example):
    example.write({"test/shop/SettingsTest.java": SETTINGS_TEST, "build/mutastic/mutation.json": "last"}).compile()
    outcome = example.run(SMALL)
    assert outcome.status == 3 and "seesItsSettings" in outcome.stderr
    assert (example.folder / "build/mutastic/mutation.json").read_text() == "last"


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_run_holds_its_folder_until_it_is_ended_and_then_leaves_nothing_behind(example, ending):
    example.write({"test/shop/WaitingTest.java": WAITING_TEST, "build/mutastic/mutation.json": "last"}).compile()
    command = [TOOL, "run", *example.job, SMALL, "--format=jsonl"]
    pid_file = example.folder / "pid"
    command = ["env", "--default-signal", *command]  # the tests themselves may run under nohup
    with subprocess.Popen(command, cwd=example.folder, env=environment(), stdout=subprocess.PIPE) as first:
        try:
            while not (pid_file.exists() and pid_file.read_text().endswith("\n")):
                assert first.poll() is None
                time.sleep(0.05)
            second = example.run(SMALL)
        finally:
            first.send_signal(ending)
        output = first.communicate(timeout=60)[0]
    assert second.status == 2 and "Another mutastic is at work" in second.stderr
    if ending != signal.SIGKILL:
        assert (first.returncode, json.loads(output.splitlines()[-1])["code"]) == (130, "interrupted")
        assert not Path("/proc", pid_file.read_text().strip(), "cwd").exists()
    assert (example.folder / "build/mutastic/mutation.json").read_text() == "last"
    assert example.run("--exclude=**").status == 0


def test_a_full_disk_keeps_the_last_report(finished, tmp_path):
    (tmp_path / "mutation.json").write_text("last")
    limited = ["prlimit", "--fsize=1000", TOOL, "report", "build/mutastic", "--out", tmp_path]
    outcome = run(limited, finished[0].folder)
    assert outcome.status == 2 and "Cannot write" in outcome.stderr
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"mutation.json": "last"}


def test_the_manuals_client_of_the_library_runs(example):
    source = re.search(r"```c\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.DOTALL)[1]
    example.write({"client.c": source})
    library = ROOT / "build/lib"
    flags = ["-Wall", "-Werror", f"-I{ROOT}/core/include", f"-L{library}", f"-Wl,-rpath,{library}", "-lmutastic"]
    must(["cc", "client.c", "-o", "client", *flags], example.folder)
    example.write({"job.json": json.dumps({"version": 1, "modules": [{"name": "shop", "classes": ["classes"]}]})})
    outcome = run(["./client", ROOT / "build", "job.json"], example.folder)
    assert outcome.status == 1 and "below the threshold of 90%" in outcome.stdout
