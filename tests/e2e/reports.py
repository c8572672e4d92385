"""Reports for tests: made up without a run, and checked against the public schema."""

import functools
import json
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import jsonschema
from support import ROOT, TOOLS, Project


def example_project(folder: Path) -> Project:
    """docs/example, compiled. With the operators of SMALL, the tests catch 3 of its 5 mutants."""
    shutil.copytree(ROOT / "docs/example", folder, dirs_exist_ok=True)
    return Project(folder).compile()


SMALL = "--operators=math,boundary"


def check_schema(report: dict[str, Any]) -> None:
    schema = json.loads((TOOLS / "schemas/mutation-testing-report-schema-3.9.0.json").read_text())
    jsonschema.validate(report, schema)


def made_up(mutants: Iterable[tuple[str, bool, str]], name: str = "Cart", **top: Any) -> dict[str, Any]:
    """A report of one file, from (status, is of the logic, method) for each mutant."""
    listed = [
        {
            "id": f"m{name.encode().hex()[:4]}{index:08x}",
            "mutatorName": "math",
            "description": "adds instead of subtracting",
            "location": {"start": {"line": index + 1, "column": 1}, "end": {"line": index + 1, "column": 2}},
            "status": status,
            "mutastic": {"module": name.lower(), "class": f"shop.{name}", "method": method, "logic": logic},
        }
        for index, (status, logic, method) in enumerate(mutants)
    ]
    files = {f"src/{name}.java": {"language": "java", "source": "", "mutants": listed}}
    return {"schemaVersion": "2", "files": files, "mutastic": {"version": 1, "modules": [name.lower()]}} | top


@functools.cache
def mutants_scoring(score: float, logic_score: float) -> list[tuple[str, bool, str]]:
    def tenths(part: int, whole: int) -> int:
        return (2000 * part + whole) // (2 * whole)

    for total in range(1, 5000):
        caught = round(score * total / 100)
        misses = round(100 * caught / logic_score) - caught
        if caught and misses <= total - caught:
            found = tenths(caught, total), tenths(caught, caught + misses)
            if found == (round(10 * score), round(10 * logic_score)):
                others = [("Survived", False, "label")] * (total - caught - misses)
                return [("Killed", True, "add")] * caught + [("Survived", True, "total")] * misses + others
    raise ValueError(f"no mutants give {score}/{logic_score}")
