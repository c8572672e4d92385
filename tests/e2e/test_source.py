"""Each mutant's columns and replacement."""

import os
import re
import shutil
import time
from collections import defaultdict
from pathlib import Path

import pytest
from support import FIXTURES, KOTLIN_STDLIB, Project, must

EVERYTHING = "--operators=all"


def project_of(language: str, folder: Path, **options) -> tuple[Project, Path]:
    shutil.copytree(FIXTURES / "source" / language, folder, dirs_exist_ok=True)
    (folder / "test").mkdir()
    needs = [KOTLIN_STDLIB] if language == "kotlin" else []
    return Project(folder, needs, **options).compile(), next((folder / "main").iterdir())


def edited_lines(source: str, mutant: dict) -> str:
    lines = [line.encode("utf-16-le") for line in re.split(r"\r\n|\r|\n", source)]
    start, end = mutant["location"]["start"], mutant["location"]["end"]
    before = lines[start["line"] - 1][: 2 * (start["column"] - 1)].decode("utf-16-le")
    after = lines[end["line"] - 1][2 * (end["column"] - 1) :].decode("utf-16-le")
    return (before + mutant["replacement"] + after).strip()


def diffs(project: Project, source: str) -> dict[tuple[int, str], list[str]]:
    found = defaultdict(list)
    for mutant in project.listed(EVERYTHING):
        if "replacement" in mutant:
            found[mutant["location"]["line"], mutant["operator"]].append(edited_lines(source, mutant))
    return {place: sorted(lines) for place, lines in found.items()}


def claims(source: str) -> dict[tuple[int, str], list[str]]:
    claimed, judged = defaultdict(list), 0
    for number, line in enumerate(source.splitlines(), 1):
        if claim := re.match(r"\s*//= (\S+) (.*)", line):
            claimed[judged, claim[1]].append(claim[2])
        else:
            judged = number
    return {place: sorted(lines) for place, lines in claimed.items()}


def check_claims(project: Project, source: str) -> None:
    found, claimed = diffs(project, source), claims(source)
    assert {place: found.get(place) for place in claimed} == claimed


@pytest.mark.parametrize("javac_args", [["-g"], ["-g", "--release", "8"]], ids=["25", "8"])
def test_java_mutants_read_as_code(tmp_path, javac_args):
    project, file = project_of("java", tmp_path, javac_args=javac_args)
    check_claims(project, file.read_text())


@pytest.mark.slow
def test_kotlin_mutants_read_as_code(tmp_path):
    project, file = project_of("kotlin", tmp_path)
    check_claims(project, file.read_text())


@pytest.mark.parametrize(("mark", "line_end"), [("\ufeff", "\r\n"), ("", "\r")], ids=["bom-crlf", "cr"])
def test_line_ends_and_a_byte_order_mark_change_nothing(tmp_path, mark, line_end):
    project, file = project_of("java", tmp_path)
    source = file.read_text()
    clean = diffs(project, source)
    file.write_bytes((mark + source.replace("\n", line_end)).encode())
    assert diffs(project, source) == clean


@pytest.mark.slow
def test_every_default_diff_compiles(tmp_path):
    project, file = project_of("java", tmp_path)
    source = file.read_text()
    lines = source.split("\n")
    for mutant in project.listed():
        if "replacement" in mutant:
            start, end = mutant["location"]["start"]["line"], mutant["location"]["end"]["line"]
            edited = "\n".join([*lines[: start - 1], edited_lines(source, mutant), *lines[end:]])
            project.write({f"edits/{mutant['id']}.java": edited.replace("Tricky", mutant["id"])})
    edits = list((tmp_path / "edits").iterdir())
    assert len(edits) > 50
    must(["javac", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", *edits], tmp_path)


def test_twin_lambdas_on_a_line_get_no_token(project):
    twins = "class A { java.util.function.IntPredicate p = x -> x > 1, q = x -> x > 1; }"
    mutants = project.write({"main/A.java": twins, "test/none": ""}).compile().listed("--operators=boundary")
    assert [mutant.get("replacement") for mutant in mutants] == [None, None]


SPOILERS = {
    "missing": Path.unlink,
    "not Java": lambda file: file.write_bytes(bytes(range(1, 256)) * 40),
    "moved down": lambda file: file.write_text("\n\n\n" * 40 + file.read_text()),
    "nested too deeply": lambda file: file.write_text(f"class Tricky {{ int x = {'(' * 50000}1{')' * 50000}; }}"),
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_useless_source_costs_only_the_diffs(tmp_path, spoil):
    project, file = project_of("java", tmp_path)
    ids = [mutant["id"] for mutant in project.listed()]
    spoil(file)
    mutants = project.listed()
    assert [mutant["id"] for mutant in mutants] == ids
    assert not any("replacement" in mutant for mutant in mutants)


@pytest.mark.parametrize("edit", ["low < x ||", "low <= ) x ||"], ids=["changed", "unparsable"])
def test_an_edit_after_compiling_costs_the_diffs_of_its_method(tmp_path, edit):
    project, file = project_of("java", tmp_path)
    placed = {mutant["id"] for mutant in project.listed() if "replacement" in mutant and mutant["method"] != "between"}
    file.write_text(file.read_text().replace("low <= x ||", edit, 1))
    os.utime(file, (time.time() + 60,) * 2)
    left = {mutant["id"] for mutant in project.listed() if "replacement" in mutant}
    assert left == placed if ")" not in edit else set() < left <= placed
