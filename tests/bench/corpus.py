"""The subjects that benchmarks and the agreement check share, and how mutastic is called on each."""

import json
import os
import pathlib
import re
import subprocess
import time
from dataclasses import dataclass
from typing import Any

HERE = pathlib.Path(__file__).resolve().parent
TOOL = HERE.parents[1] / "build/bin/mutastic"

# All of text or lang would keep PIT busy for hours.
PACKAGES = {
    "cli": "org.apache.commons",
    "cli-junit4": "org.apache.commons",
    "csv": "org.apache.commons",
    "text": "org.apache.commons.text.similarity",
    "lang": "org.apache.commons.lang3.math",
}
OTHER_PACKAGES = {
    "codec": "org.apache.commons.codec.binary",
    "validator": "org.apache.commons.validator.routines",
    "dbutils": "org.apache.commons.dbutils",
    "beanutils": "org.apache.commons.beanutils.converters",
    "collections": "org.apache.commons.collections4.bag",
    "math": "org.apache.commons.math3.fraction",
    "five": "shop",
}


@dataclass
class Subject:
    folder: pathlib.Path
    package: str
    tests: str = ""  # a glob; by default, those of the package

    @property
    def class_path(self) -> str:
        return (self.folder / "target/classpath.txt").read_text()

    @property
    def jvm_args(self) -> list[str]:
        return "".join(re.findall("<argLine>(.*)</argLine>", (self.folder / "pom.xml").read_text())).split()

    @property
    def job(self) -> list[str]:
        paths = ["--classes=target/classes", "--test-classes=target/test-classes", "--sources=src/main/java"]
        return [*paths, f"--classpath={self.class_path}", *(f"--jvm-arg={argument}" for argument in self.jvm_args)]

    def run_command(self, out: str, *options: str) -> list[str]:
        choice = [f"--include={self.package}.**", f"--include-tests={self.tests or self.package + '.**'}"]
        return [str(TOOL), "run", *self.job, *choice, "--no-cache", "--threshold=0", f"--out={out}", *options]

    def mutants(self, out: str) -> list[dict[str, Any]]:
        return mutants_in(self.folder / out)


def mutants_in(out: pathlib.Path) -> list[dict[str, Any]]:
    files = json.loads((out / "mutation.json").read_text())["files"]
    return [mutant | {"file": name} for name, file in files.items() for mutant in file["mutants"]]


def run_measured(command: list[str], folder: pathlib.Path) -> tuple[float, float]:
    """Its seconds, and the most MiB that its own process held, without the JVMs that it starts."""
    start, peak = time.monotonic(), 0
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            status = pathlib.Path(f"/proc/{process.pid}/status").read_text()
            peak = max([peak, *map(int, re.findall(r"VmHWM:\s*(\d+)", status))])
            time.sleep(0.01)
    if process.returncode:
        raise SystemExit(f"{command[0]} exited with {process.returncode}")
    return time.monotonic() - start, peak / 1024


def common_package(classes: pathlib.Path) -> str:
    packages = [file.parent.relative_to(classes) for file in classes.rglob("*.class") if file.stem != "module-info"]
    return os.path.commonpath(packages).replace("/", ".")


def lay_out(directory: pathlib.Path, name: str) -> Subject:
    subprocess.run([HERE / "lay-out", directory, name], check=True, stdout=subprocess.DEVNULL)
    folder = directory.resolve() / name
    return Subject(folder, (PACKAGES | OTHER_PACKAGES).get(name) or common_package(folder / "target/classes"))


def status_of(mutant: dict[str, Any]) -> str:
    """In an audit, what an arid mutant got."""
    return str(mutant.get("mutastic", {}).get("audit", mutant["status"]))
