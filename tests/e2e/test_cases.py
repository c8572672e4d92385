"""Compares mutastic's verdicts with the `//~` comments of tests/fixtures/cases. Its README has the notation."""

import collections
import re
import shutil
import tomllib
from dataclasses import dataclass
from pathlib import Path

import pytest
from support import FIXTURES, JUPITER, Project, class_path, run

CASES = FIXTURES / "cases"
FRAMEWORKS = ("junit", "testng", "spock", "spring-boot-starter-test")
CONSOLE = ["org.junit.platform:junit-platform-launcher:6.1.3", "org.junit.platform:junit-platform-console:6.1.3"]
ENGINES = {
    "junit:junit:": "org.junit.vintage:junit-vintage-engine:6.1.3",
    "org.testng:": "org.junit.support:testng-engine:1.1.1",
}
BY_HAND_SECONDS = 40


@dataclass
class Claim:
    file: Path
    line: int
    operator: str
    status: str
    edit: list[str]

    def __str__(self) -> str:
        return f"{self.file.name}:{self.line} {self.operator} {self.status}".strip()


def read_claims(folder: Path) -> list[Claim]:
    claims = []
    for file in sorted(file for file in folder.glob("**/main/**/*") if file.suffix in (".java", ".kt")):
        for number, line in enumerate(file.read_text().splitlines(), 1):
            for text in line.split("//~")[1:]:
                operator, status, *_ = [*text.split("`")[0].split(), ""]
                claims.append(Claim(file, number, operator, status, re.findall(r"`([^`]*)`", text)))
    return claims


def satisfies(status: str, claimed: str) -> bool:
    return status in ("Killed", "Timeout") if claimed == "Detected" else status == claimed


def differences(claims: list[Claim], report: dict) -> list[str]:
    found = collections.defaultdict(list)
    for path, file in report["files"].items():
        for mutant in file["mutants"]:
            kind = ":" + mutant["statusReason"].split(":")[0] if mutant["status"] == "Ignored" else ""
            place = Path(path).name, mutant["location"]["start"]["line"]
            found[place].append((mutant["mutatorName"], mutant["status"] + kind))
    faults = []
    for claim in sorted(claims, key=lambda claim: claim.status == "Detected"):
        here = found[claim.file.name, claim.line]
        if claim.status:
            if match := next((m for m in here if m[0] == claim.operator and satisfies(m[1], claim.status)), None):
                here.remove(match)
                continue
        elif all(claim.operator == "unscored" and status.startswith("Ignored") for _, status in here):
            continue
        faults.append(f"{claim}: got {here}")
    return faults or [
        f"{file}:{line} {operator}: also {status}"
        for file, line, operator in {(claim.file.name, claim.line, claim.operator) for claim in claims}
        for other, status in found[file, line]
        if other == operator and status != "Ignored:generated"
    ]


class Case:
    def __init__(self, source: Path, folder: Path) -> None:
        shutil.copytree(source, folder, copy_function=shutil.copyfile)
        settings = source / "case.toml"
        self.settings = tomllib.loads(settings.read_text()) if settings.exists() else {}
        needs = self.settings.get("needs", [])
        if not any(framework in need for need in needs for framework in FRAMEWORKS):
            needs = [*needs, JUPITER]
        self.project = Project(folder, needs, self.settings.get("javac-args", ["-g"]))
        self.is_build = not (folder / "main").exists()
        self.claims = read_claims(folder)
        if not self.is_build:
            self.project.compile()

    def check(self, options: list[str]) -> None:
        named = ",".join(sorted({claim.operator for claim in self.claims if claim.status}))
        jvm_args = [f"--jvm-arg={argument}" for argument in self.settings.get("jvm-args", [])]
        outcome = self.project.mutastic(
            "run",
            *(["."] if self.is_build else self.project.job + jvm_args),
            f"--operators={self.settings.get('operators') or named or 'defaults'}",
            "--threshold=0",
            "--out=out",
            *self.settings.get("options", []),
            *options,
            env=self.settings.get("env"),
        )
        assert outcome.status == self.settings.get("exit", 0), outcome.output[-3000:]
        for text in self.settings.get("says", []):
            assert text.lower() in outcome.output.lower()
        if self.claims:
            faults = differences(self.claims, self.project.report("out"))
            assert not faults, "\n".join(faults)

    def plain_junit_verdict(self) -> str:
        needs = self.project.needs
        engines = [engine for prefix, engine in ENGINES.items() if any(need.startswith(prefix) for need in needs)]
        path = f"test-classes:classes:{class_path(*needs, *CONSOLE, *engines)}"
        java = ["java", "-ea", *self.settings.get("jvm-args", []), "-cp", path]
        console = ["org.junit.platform.console.ConsoleLauncher", "execute", "--fail-if-no-tests"]
        choice = ["--scan-classpath=test-classes", "--include-classname=.*"]
        outcome = run(java + console + choice, self.project.folder, BY_HAND_SECONDS, self.settings.get("env"))
        if outcome.status is None:
            return "Timeout"
        return "Survived" if outcome.status == 0 and "Test run finished" in outcome.output else "Killed"

    def check_by_hand(self) -> None:
        is_green = self.settings.get("exit", 0) != 3
        assert (self.plain_junit_verdict() == "Survived") == is_green
        for claim in self.claims:
            if not claim.status or claim.status.startswith("Ignored"):
                continue
            original = claim.file.read_bytes()
            lines = original.decode().splitlines(keepends=True)
            old, new = claim.edit
            assert lines[claim.line - 1].split("//~")[0].count(old) == 1, f"{claim}: `{old}` must stand once"
            lines[claim.line - 1] = lines[claim.line - 1].replace(old, new, 1)
            claim.file.write_bytes("".join(lines).encode())
            self.project.compile()
            claim.file.write_bytes(original)
            assert satisfies(self.plain_junit_verdict(), claim.status.replace("NoCoverage", "Survived")), claim


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    chosen = {}
    for line in metafunc.config.getoption("case") or (CASES / "enabled.txt").read_text().splitlines():
        if not line.strip() or line.startswith("#"):
            continue
        glob, *options = line.removeprefix("slow ").split()
        marks = [pytest.mark.slow] if line.startswith("slow ") else []
        sources = sorted(folder for folder in CASES.glob(glob) if folder.is_dir())
        assert sources, f"no case matches {glob}"
        for source in sources:
            name = "".join([source.name, *options])
            chosen.setdefault(name, pytest.param(source, options, id=name, marks=marks))
    metafunc.parametrize("source, options", chosen.values())


def test_case_gets_its_known_answers(source, options, tmp_path, pytestconfig):
    case = Case(source, tmp_path / source.name)
    if pytestconfig.getoption("by_hand"):
        case.check_by_hand()
    else:
        case.check(options + pytestconfig.getoption("case_option"))
