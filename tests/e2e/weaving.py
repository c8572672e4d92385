"""Weaves classes with tests/verify/weave, and runs the result on a JVM."""

import struct
from dataclasses import dataclass, field
from pathlib import Path

from support import ROOT, must

PROBE = ROOT / "build/share/mutastic/probe.jar"
EVERY_MUTANT = 1_000_000


@dataclass
class Mutant:
    id: str
    operator: str
    class_name: str
    method: str
    line: int
    file: str
    edits: int
    switchable: bool
    reach: int
    change: int
    replacement: str
    behaviour: dict[str, str] = field(default_factory=dict)  # a digest for each method that reaches it


class Woven:
    def __init__(self, folder: Path, *entries: object, operators: str = "all", sample: int = EVERY_MUTANT) -> None:
        self.folder, self.out = folder, folder / "out"
        self.entries = [folder / str(entry) for entry in entries]
        summary = must([ROOT / "build/tests/weave", self.out, operators, sample, *self.entries], folder).stdout
        (self.out / "mutastic.link").write_bytes(struct.pack(">ii", int(summary.split()[-2]), -1))
        rows = (row.split("\t") for row in (self.out / "mutants.tsv").read_text().split("\n") if row)
        self.mutants = [
            Mutant(*r[:4], int(r[4]), r[5], int(r[6]), r[8] == "1", int(r[9]), int(r[10]), r[11]) for r in rows
        ]

    def copy(self, entry: int = 0) -> Path:
        return self.out / "woven" / str(entry) / self.entries[entry].name

    def java(self, class_path: str, *arguments: object) -> str:
        whole = f"{ROOT / 'build/tests/java'}:{PROBE}:{self.out}:{class_path}"
        return must(["java", "-XX:TieredStopAtLevel=1", "-cp", whole, *arguments], self.folder).output

    def behave(self, libraries: str = "") -> dict[str, str]:
        """Holds the woven form against the plain one (Behaviour.java). Returns the digests of class Edited."""
        rows = [row.split(" ") for row in self.java(libraries, "Behaviour", self.entries[0], self.out).splitlines()]
        assert [" ".join(row) for row in rows if row[0] not in ("mutant", "edited")][:10] == []
        by_id = {mutant.id: mutant for mutant in self.mutants}
        for _, mutant, method, digest in (row for row in rows if row[0] == "mutant"):
            by_id[mutant].behaviour[method] = digest
        return {row[1]: row[2] for row in rows if row[0] == "edited"}
