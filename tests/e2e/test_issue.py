"""`mutastic report` and `mutastic issue` over histories of runs, against a stand-in for GitHub."""

import json
import re
import time
from pathlib import Path

import pytest
from github_stand_in import TOKEN, Fault, GitHub
from reports import SMALL, example_project, made_up, mutants_scoring
from support import FIXTURES, TOOL, Outcome, must, run

SCENARIOS = [
    line.split(" | ") for line in (FIXTURES / "score-drop-scenarios.txt").read_text().splitlines() if line[0] != "#"
]
REPORT = "build/mutastic/mutation.json"


def marker_of(issue: dict) -> dict:
    return json.loads(re.fullmatch(r"<!-- mutastic-score ([^>]*) -->", issue["body"].split("\n")[0])[1])


def name_of(record: dict) -> str:
    return chr(ord("A") + int(record["run"].rsplit("/", 1)[1]) - 1)


class History:
    def __init__(self, folder: Path, github: GitHub) -> None:
        self.folder, self.github, self.runs = folder, github, 0
        (folder / "event.json").write_text('{"repository": {"default_branch": "main"}}')

    @property
    def env(self) -> dict[str, str]:
        return {
            "GITHUB_API_URL": self.github.url + "/",
            "GITHUB_SERVER_URL": "https://github.example",
            "GITHUB_REPOSITORY": "acme/shop",
            "GITHUB_RUN_ID": str(self.runs),
            "GITHUB_EVENT_NAME": "push",
            "GITHUB_EVENT_PATH": str(self.folder / "event.json"),
            "GITHUB_REF": "refs/heads/main",
            "GITHUB_TOKEN": TOKEN,
        }

    @property
    def ours(self) -> dict:
        return [issue for issue in self.github.issues if issue["title"] == "Mutation score dropped"][-1]

    def record(self, mutants: list, complete: bool = True) -> None:
        self.runs += 1
        (self.folder / "part.json").write_text(json.dumps(made_up(mutants, complete=complete)))
        command = [TOOL, "report", "part.json", "--previous", REPORT, "--threshold=0", "--report=json"]
        must(command, self.folder, env=self.env)

    def score(self, *steps: str) -> History:
        for step in steps:
            self.record(mutants_scoring(*map(float, step.lstrip("~").split("/"))), complete=step[0] != "~")
        return self

    def issue(self, *options: str, **env: str) -> Outcome:
        outcome = run([TOOL, "issue", *options], self.folder, env=self.env | env)
        assert TOKEN not in outcome.output
        return outcome

    def action(self) -> str:
        """Runs `mutastic issue`, and names what the stand-in saw it do."""
        self.github.requests.clear()
        outcome = self.issue()
        assert outcome.status == 0, outcome.output
        match [(method, target.rsplit("/", 1)[1]) for method, target in self.github.writes]:
            case []:
                return "-"
            case [("POST", "issues")]:
                assert name_of(marker_of(self.ours)["latest"]) == chr(ord("A") + self.runs - 1)
                return f"open({name_of(marker_of(self.ours)['before'])})"
            case [("PATCH", _)] if self.ours["state"] == "open":
                assert name_of(marker_of(self.ours)["latest"]) == chr(ord("A") + self.runs - 1)
                return "update"
            case [("POST", "comments"), ("PATCH", _)] if self.ours["state_reason"] == "completed":
                return "close"
        raise AssertionError(self.github.writes)

    def intervene(self, step: str) -> None:
        report = self.folder / REPORT
        if reason := {"NP": "not_planned", "DONE": "completed", "DUP": "duplicate"}.get(step):
            self.ours.update(state="closed", state_reason=reason)
        elif step == "REOPEN":
            self.ours.update(state="open", state_reason="reopened")
        elif step == "OLD":
            report.write_text(json.dumps({k: v for k, v in json.loads(report.read_text()).items() if k != "best"}))
        elif step == "LOST":
            report.unlink()
        else:
            for _ in range(int(step.removesuffix("pr"))):
                self.github.add(state="closed", **({"pull_request": {}} if step.endswith("pr") else {}))


@pytest.fixture
def github():
    stand_in = GitHub()
    yield stand_in
    stand_in.stop()


@pytest.fixture
def history(tmp_path, github) -> History:
    return History(tmp_path, github)


@pytest.fixture
def dropped(history) -> History:
    return history.score("90/95", "85/90")


@pytest.mark.parametrize(
    "steps, best, actions, _", SCENARIOS, ids=[f"{number}-{row[3]}" for number, row in enumerate(SCENARIOS, 1)]
)
def test_scenario(history, steps, best, actions, _):
    seen = []
    for step in steps.split(", "):
        if "/" in step:
            seen.append(history.score(step).action())
        else:
            history.intervene(step)
    marks = json.loads((history.folder / REPORT).read_text())["best"]
    assert ", ".join(seen) == actions
    assert f"{name_of(marks['score'])} {name_of(marks['logic_score'])}" == best


@pytest.mark.slow
def test_a_history_of_real_runs_opens_updates_accepts_and_closes(history):
    project = example_project(history.folder)

    def run_without(*tests: str) -> str:
        history.runs += 1
        excluded = [f"--exclude-tests=shop.CartTest#{test}*" for test in tests]
        outcome = project.run(SMALL + ",return-value", "--previous", REPORT, *excluded, env=history.env)
        assert outcome.status == 1, outcome.output
        return history.action()

    assert [run_without(), run_without("each"), run_without("each")] == ["-", "open(A)", "update"]
    assert "shop.Cart#coupons" in history.ours["body"].split("\n", 1)[1]
    history.intervene("NP")
    assert [run_without("each"), run_without("each", "large"), run_without()] == ["-", "open(C)", "close"]


def test_the_stored_marker_of_version_1_is_read_on_any_line_with_crlf(history, github):
    body = "A note on top.\n" + (FIXTURES / "formats/v1/issue.md").read_text()
    github.add(title="Mutation score dropped", body=body.replace("\n", "\r\n"))
    assert history.score("86/95").action() == "update"
    assert marker_of(history.ours)["before"]["score"] == 90


def test_our_issue_is_found_behind_pages_of_lookalikes(dropped, github):
    dropped.action()
    body = dropped.ours["body"]
    dropped.ours["title"] = "Renamed"
    for _ in range(40):
        github.add(body=body, pull_request={})
        github.add(body='<!-- mutastic-score {"before": 1} -->')
        github.add()
    github.requests.clear()
    assert dropped.score("80/90").issue().status == 0
    assert github.writes == [("PATCH", "/api/v3/repos/acme/shop/issues/1")]


def test_closed_issues_are_fetched_only_after_a_drop(history, github):
    history.score("90/95").action()
    assert len(github.requests) == 1


@pytest.mark.parametrize(
    "step, env",
    [
        ("~50/50", {}),
        ("50/50", {"GITHUB_EVENT_NAME": "pull_request_target"}),
        ("50/50", {"GITHUB_REF": "refs/heads/topic"}),
        ("50/50", {"GITHUB_REF": "refs/tags/main"}),
    ],
)
def test_only_complete_runs_of_the_default_branch_send_a_request(history, github, step, env):
    outcome = history.score("90/95", step).issue(**env)
    assert (outcome.status, github.requests) == (0, [])
    assert "Nothing to do" in outcome.stdout


def test_without_an_event_github_is_asked_for_the_default_branch(dropped, github):
    outside = {"GITHUB_EVENT_PATH": "", "GITHUB_REF": "", "GITHUB_TOKEN": "", "GH_TOKEN": TOKEN + "\n"}
    assert "--branch" in dropped.issue(**outside).stderr
    assert "not the default branch" in dropped.issue("--branch=topic", **outside).stdout
    assert "Opened issue #1: score 90.0% → 85.0%" in dropped.issue("--branch=main", **outside).stdout


def test_a_dry_run_shows_the_issue_and_writes_nothing(dropped, github):
    outcome = dropped.issue("--dry-run")
    assert "Would open" in outcome.stdout and "https://github.example/acme/shop/actions/runs/1" in outcome.stdout
    assert github.writes == []


def test_many_hostile_names_stay_text_in_a_body_that_fits(history):
    hostile = "@octocat <b>--></b> [x](http://y) #1\n```\n"
    history.record([("Killed", True, "add")] * 9000 + [("Survived", True, f"{hostile}{n}") for n in range(1000)])
    history.record([("Killed", True, "add")] * 7000 + [("Survived", True, f"{hostile}{n}") for n in range(3000)])
    for expected in ("open(A)", "update"):
        assert history.action() == expected
        body = history.ours["body"]
        before, block, after = body.split("\n```")
        assert len(body.encode()) < 60000 and marker_of(history.ours)["before"]["score"] == 90
        if expected == "open(A)":
            assert "@octocat" in block and "and 1970 more" in block
            assert "@" not in before + after
            history.record([("Killed", True, "add")] * 7000 + [("Survived", True, "worse")] * 3000)
    assert "3000  shop.Cart#worse" in block


@pytest.mark.parametrize(
    "fault",
    [
        Fault("GET", 502),
        Fault("GET", 403, {"message": "secondary rate limit"}, {"Retry-After": "1"}),
        Fault("POST", 429, {}, {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "1"}),
        Fault("GET", 301, {}, {"Location": "/api/v3/repositories/7/issues?labels=maintenance"}),
        Fault("POST", 302, {}, {"Location": "/api/v3/repositories/7/issues"}),
        Fault("POST", 502),
        Fault("POST", 502, takes_effect=True),
        Fault("POST", 0, takes_effect=True),
    ],
    ids=lambda fault: f"{fault.method}-{fault.status}-{fault.takes_effect}",
)
def test_after_a_passing_fault_there_is_exactly_one_issue(dropped, github, fault):
    github.faults.append(fault)
    assert dropped.issue().status == 0
    assert not github.faults and [issue["title"] for issue in github.issues] == ["Mutation score dropped"]


def test_a_comment_that_took_effect_is_not_repeated_and_writes_are_a_second_apart(dropped, github):
    dropped.action()
    github.faults.append(Fault("POST", 500, takes_effect=True))
    dropped.score("90/95")
    started = time.monotonic()
    assert dropped.issue().status == 0
    assert time.monotonic() - started >= 1
    assert (len(dropped.ours["notes"]), dropped.ours["state"]) == (1, "closed")


def test_a_missing_label_is_created(dropped, github):
    github.labels.clear()
    assert dropped.issue().status == 0
    assert dropped.ours["labels"] == [{"name": "maintenance"}]


def test_a_dropped_label_is_an_error(dropped, github):
    github.drops_labels = True
    outcome = dropped.issue()
    assert outcome.status == 2 and "#1 without the label" in outcome.stderr


@pytest.mark.parametrize(
    "faults, says",
    [
        ([Fault("GET", 403, {"message": "Resource not accessible by integration"})], "issues: write"),
        ([Fault("GET", 404, {"message": "Not Found"}, path="closed")], "issues: write"),
        ([Fault("GET", 200, b"<html>")], "not JSON"),
        ([Fault("GET", 200, {})], "not a list"),
        ([Fault("GET", 403, {}, {"Retry-After": "3600"})], "Run this again later"),
        ([Fault("GET", 307, {}, {"Location": "issues"})] * 6, "redirected more than 5"),
        ([Fault("POST", 410, {"message": "Issues are disabled\x1b[2J"})], "Issues are disabled\\x1b[2J"),
    ],
)
def test_a_lasting_fault_is_an_error_and_opens_nothing(dropped, github, faults, says):
    github.faults += faults
    outcome = dropped.issue()
    assert outcome.status == 2 and says in outcome.stderr
    assert not github.faults and not github.issues


@pytest.mark.parametrize("status, header, form", [(307, "Location", "{}"), (200, "Link", '<{}>; rel="next"')])
def test_the_token_follows_no_pointer_to_another_server(dropped, github, status, header, form):
    other = GitHub()
    github.faults.append(Fault("GET", status, [], {header: form.format(other.url)}))
    outcome = dropped.issue()
    other.stop()
    assert outcome.status == 2 and "not followed" in outcome.stderr
    assert not other.requests and not github.writes


def test_the_token_is_not_sent_in_the_clear_to_what_is_not_named_as_loopback(dropped, github):
    outcome = dropped.issue(GITHUB_API_URL=github.url.replace("127.0.0.1", "[::ffff:127.0.0.1]"))
    assert outcome.status == 2 and "unencrypted" in outcome.stderr
    assert not github.requests


def test_a_token_that_the_server_quotes_is_not_printed(dropped):
    outcome = dropped.issue(GITHUB_TOKEN="wrong-secret")
    assert outcome.status == 2 and "401" in outcome.stderr and "wrong-secret" not in outcome.output


@pytest.mark.parametrize(
    "env, says",
    [
        ({"GITHUB_TOKEN": ""}, "no token"),
        ({"GITHUB_TOKEN": "a\r\nX-Extra: 1"}, "line break"),
        ({"GITHUB_REPOSITORY": "acme/../x"}, "OWNER/NAME"),
    ],
)
def test_bad_settings_send_nothing(dropped, github, env, says):
    outcome = dropped.issue(**env)
    assert outcome.status == 2 and says in outcome.stderr and not github.requests


@pytest.mark.parametrize("text", ['{"complete": tr', "[]", "{}", '{"complete": true, "score": "90"}'])
def test_an_unreadable_report_sends_nothing(history, github, text):
    (history.folder / "bad.json").write_text(text)
    outcome = history.issue("bad.json")
    assert outcome.status == 2 and "bad.json" in outcome.stderr and not github.requests
