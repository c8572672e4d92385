"""What end-to-end tests share: running commands, resolving libraries and compiling small projects."""

import contextlib
import fcntl
import functools
import hashlib
import json
import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests/fixtures"
TOOL = ROOT / "build/bin/mutastic"
TOOLS = Path(os.environ.get("MUTASTIC_TOOLS", Path.home() / ".cache/mutastic-tools"))
JUPITER = "org.junit.jupiter:junit-jupiter:6.1.3"
JUPITER_5 = "org.junit.jupiter:junit-jupiter:5.14.5"  # the last for JDKs before 17
KOTLIN_STDLIB = "org.jetbrains.kotlin:kotlin-stdlib:2.5.0"


def jdk(version: int) -> Path:
    """One of those in tests/jdks, which are older than the default."""
    return (TOOLS / f"jdk-{version}/bin/javac").resolve().parents[1]


@dataclass
class Outcome:
    status: int | None  # None after a time-out
    stdout: str
    stderr: str

    @property
    def output(self) -> str:
        return self.stdout + self.stderr

    def json_lines(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.stdout.split("\n") if line]


def environment(extra: Mapping[str, str] | None = None) -> dict[str, str]:
    """Ours, without what would steer mutastic: the tests may themselves run on GitHub Actions."""
    steering = ("MUTASTIC_", "GITHUB_", "GH_", "NO_COLOR", "PYTEST_")
    return {name: value for name, value in os.environ.items() if not name.startswith(steering)} | dict(extra or {})


def run(command: Sequence[object], folder: Path, seconds: float = 300, env: Mapping[str, str] | None = None) -> Outcome:
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        child = subprocess.Popen(
            [str(part) for part in command],
            cwd=folder,
            env=environment(env),
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
        )
        status = None
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                status = child.wait(seconds)
        finally:
            if status is None:
                os.killpg(child.pid, signal.SIGKILL)
                child.wait()
        stdout.seek(0)
        stderr.seek(0)
        return Outcome(status, stdout.read().decode(errors="replace"), stderr.read().decode(errors="replace"))


def must(command: Sequence[object], folder: Path, **options: Any) -> Outcome:
    outcome = run(command, folder, **options)
    assert outcome.status == 0, f"{command[0]} exited with {outcome.status}:\n{outcome.output[-3000:]}"
    return outcome


def digest(parts: Iterable[object]) -> str:
    return hashlib.sha256(repr(list(parts)).encode()).hexdigest()[:20]


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """For a cache's folder, which tests in other processes may be filling."""
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def class_path(*coordinates: str) -> str:
    """The jars of these "group:artifact:version" and of all that they need."""
    if not coordinates:
        return ""
    folder = TOOLS / "class-paths" / digest(coordinates)
    listing = folder / "classpath"
    with locked(folder):
        if not listing.exists() or not all(Path(jar).exists() for jar in listing.read_text().split(":")):
            element = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"
            dependencies = "".join(element.format(*each.split(":")) for each in coordinates)
            (folder / "pom.xml").write_text(
                "<project><modelVersion>4.0.0</modelVersion><groupId>tests</groupId><artifactId>needs</artifactId>"
                f"<version>1</version><dependencies>{dependencies}</dependencies></project>"
            )
            goal = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath"
            must(["mvn", "-q", "-B", goal, "-Dmdep.outputFile=classpath"], folder, seconds=600)
        return listing.read_text()


@functools.cache
def javac_version() -> str:
    return must(["javac", "-version"], ROOT).output


class Project:
    """A folder with sources in main/ and test/, which compile to classes/ and test-classes/."""

    def __init__(self, folder: Path, needs: Sequence[str] = (JUPITER,), javac_args: Sequence[str] = ("-g",)) -> None:
        self.folder, self.needs, self.javac_args = folder, list(needs), list(javac_args)

    def write(self, files: Mapping[str, str]) -> Project:
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(text.encode())
        return self

    def compile(self) -> Project:
        """Java, and Kotlin of its library's version; other files are resources. Done once per machine."""
        outputs = {"main": "classes", "test": "test-classes"}
        files = sorted(file for name in outputs for file in (self.folder / name).rglob("*") if file.is_file())
        contents = [(file.relative_to(self.folder), file.read_bytes()) for file in files]
        cached = TOOLS / "compiled" / digest([javac_version(), self.needs, self.javac_args, contents])
        with locked(cached):
            for sources, output in outputs.items():
                shutil.rmtree(self.folder / output, ignore_errors=True)
                if (cached / "complete").exists():
                    shutil.copytree(cached / output, self.folder / output, copy_function=shutil.copyfile)
                else:
                    self._compile(sources, output)
                    shutil.copytree(self.folder / output, cached / output, dirs_exist_ok=True)
            (cached / "complete").touch()
        return self

    def _compile(self, sources: str, output: str) -> None:
        (self.folder / sources).mkdir(parents=True, exist_ok=True)
        shutil.copytree(self.folder / sources, self.folder / output, ignore=shutil.ignore_patterns("*.java", "*.kt"))
        paths = ["-cp", f"classes:{output}:{class_path(*self.needs)}", "-d", output]
        quick_start = "-XX:TieredStopAtLevel=1"
        if any((self.folder / sources).rglob("*.kt")):
            stdlib = next(need for need in self.needs if ":kotlin-stdlib:" in need)
            kotlinc = [
                "-cp",
                class_path(stdlib.replace("stdlib", "compiler-embeddable")),
                "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
            ]
            options = ["-no-stdlib", "-no-reflect", "-jvm-target", "25"]
            must(["java", quick_start, *kotlinc, *options, *paths, sources], self.folder)
        if java := sorted((self.folder / sources).rglob("*.java")):
            must(["javac", f"-J{quick_start}", "-encoding", "UTF-8", *self.javac_args, *paths, *java], self.folder)

    @property
    def job(self) -> list[str]:
        """The flags that describe this project to `run` and `list`."""
        return [
            "--classes=classes",
            "--test-classes=test-classes",
            f"--classpath={class_path(*self.needs)}",
            "--sources=main",
            "--test-sources=test",
        ]

    def mutastic(self, *arguments: object, env: Mapping[str, str] | None = None) -> Outcome:
        return run([TOOL, *arguments], self.folder, env=env)

    def run(self, *options: object, env: Mapping[str, str] | None = None) -> Outcome:
        return self.mutastic("run", *self.job, *options, env=env)

    def listed(self, *options: object) -> list[dict[str, Any]]:
        return must([TOOL, "list", *self.job, "--format=jsonl", *options], self.folder).json_lines()

    def report(self, out: str = "build/mutastic") -> dict[str, Any]:
        return json.loads((self.folder / out / "mutation.json").read_text())


def mutants_of(report: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [mutant for file in report["files"].values() for mutant in file["mutants"]]


def verdicts_in(report: Mapping[str, Any]) -> dict[str, Any]:
    """What two runs of one project must agree on: by id, and under "tests"."""
    names = {test["id"]: test["name"] for file in report["testFiles"].values() for test in file["tests"]}
    found: dict[str, Any] = {
        m["id"]: (m["status"], [names[test] for test in m["coveredBy"]], m["mutastic"].get("neverDiffered"))
        for m in mutants_of(report)
    }
    return found | {"tests": (sorted(names.values()), report["mutastic"]["testCases"])}
