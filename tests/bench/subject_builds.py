"""A copy of a subject as a Maven and a Gradle project with our plugins, and the timing of builds."""

import contextlib
import os
import pathlib
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from xml.etree import ElementTree

from corpus import HERE, Subject

sys.path.append(str(HERE.parent / "e2e"))
from build_tools import APPLY, GRADLE_9, PLUGIN_MANAGEMENT, Gradle, Maven  # type: ignore[import-not-found]


def seconds_of(
    command: Sequence[str], folder: pathlib.Path, env: Mapping[str, str] | None = None, status: int = 0
) -> float:
    start = time.monotonic()
    done = subprocess.run(command, cwd=folder, env={**os.environ, **(env or {})}, capture_output=True, text=True)
    if done.returncode != status:
        sys.exit(f"{command[0]} exited with {done.returncode}:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return time.monotonic() - start


@dataclass
class Build:
    """Each method runs the tool, and returns the seconds that it took."""

    title: str
    folder: pathlib.Path
    out: pathlib.Path
    command: list[str]
    env: dict[str, str]
    goal: str
    up_to_tests: list[str]

    def run(self, *arguments: str, status: int = 0) -> float:
        return seconds_of([*self.command, *arguments], self.folder, self.env, status)

    def start_up(self) -> float:
        """The build up to its tests, which mutastic needs as well."""
        return self.run(*self.up_to_tests)

    def mutastic(self, *options: str, status: int = 0) -> float:
        """An option is as in "threshold=0" or "no-cache"."""
        return self.run(self.goal, *(f"-Dmutastic.{option}" for option in options), status=status)


@contextlib.contextmanager
def builds_of(subject: Subject) -> Iterator[dict[str, Build]]:
    """Under "maven" and "gradle". They share one folder, which may be edited and is removed afterwards."""
    with tempfile.TemporaryDirectory() as name:
        scratch = pathlib.Path(name)
        folder = shutil.copytree(subject.folder, scratch / subject.folder.name)
        settings, script = folder / "settings.gradle", folder / "build.gradle"
        settings.write_text(PLUGIN_MANAGEMENT + settings.read_text())
        script.write_text(script.read_text().replace("plugins {", f"plugins {{ {APPLY};"))
        mvn, gradle = Maven(scratch).command, Gradle(GRADLE_9, scratch)
        goal, no_tests = "mutastic:check", ["test", "-DskipTests"]
        try:
            yield {
                "maven": Build(f"mvn {goal}", folder, folder / "target/mutastic", mvn, {}, goal, no_tests),
                "gradle": Build(
                    "gradle mutastic",
                    folder,
                    folder / "build/mutastic",
                    ["gradle"],
                    gradle.env,
                    "mutastic",
                    ["testClasses"],
                ),
            }
        finally:
            gradle.stop()


def own_seconds(junit_xml: pathlib.Path) -> float:
    """The time that the core took by its own clock, from its --junit-xml."""
    return float(next(ElementTree.parse(junit_xml).iter("testsuite")).attrib["time"])


def print_cost(title: str, rounds: Sequence[tuple[float, float, float]]) -> None:
    """A round has the seconds of the tool alone, of the tool with mutastic, and of the core in that run."""
    columns = zip(*((tool, own, wall - tool - own) for tool, wall, own in rounds), strict=True)
    tool, own, added = (statistics.median(column) for column in columns)
    print(
        f"{title:18} tool {tool:5.2f} s   command {own:5.2f} s   bridge {added:5.2f} s = {added / own:5.1%}", flush=True
    )
