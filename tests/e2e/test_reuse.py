"""A run that reuses earlier ones gives what a run from nothing gives, and runs no more than it must."""

import random
import signal
import subprocess
from pathlib import Path
from string import Template

import pytest
from support import TOOL, Project, environment, mutants_of, verdicts_in

JUNIT4 = ["junit:junit:4.13.2"]
OPTIONS = ["--operators=math,negate", "--threshold=0", "--format=jsonl", "--workers=2"]

MAIN = {
    "Price": "static int total(int n) { return Math.min(n * 3, $method); }",
    "Tax": "static int on(int n) { return Rounding.of(n * 5); }",
    "Rounding": "static int of(int n) { return $helper; }",
    "Limits": "static final int MOST = $constant;",
    "Stock": "static int left(int n) { return Math.min(n + 1, Limits.MOST); }",
    "Table": """static final int[] CAPS = build();
        static int[] build() { return new int[] {$initialiser}; }
        static int first(int n) { return Math.min(n + 1, CAPS[0]); }
        static int second(int n) { return Math.min(n + 2, CAPS[0]); }""",
    "Route": "static int of(int n) { if (n > 0) { return 7; } return Detour.of(); }",
    "Detour": "static int of() { return $unreached; }",
    "Shape": "int cap() { return 99; } int area(int n) { return Math.min(n + 1, cap()); }",
    "Square extends Shape": "$override",
    "Sums": "".join(f"static int {name}(int n) {{ return n + 1; }}\n" for name in "abcdefgh"),
}
TESTS = {
    "PriceTest": "@Test public void t() { assertEquals(Math.min(6, $method), Price.total(2)); }",
    "TaxTest": "@Test public void t() { assertEquals(Rounding.of(10), Tax.on(2)); }",
    "StockTest": "@Test public void t() { assertEquals(Math.min(5, Limits.MOST), Stock.left(4)); }",
    "TableFirstTest": "@Test public void t() { assertEquals(Math.min(5, Table.CAPS[0]), Table.first(4)); }",
    "TableSecondTest": "@Test public void t() { assertEquals(Math.min(6, Table.CAPS[0]), Table.second(4)); }",
    "RouteTest": "@Test public void t() { assertEquals(7, Route.of(1)); }",
    "ShapeTest": "@Test public void t() { Shape s = new Square(); assertEquals(Math.min(5, s.cap()), s.area(4)); }",
    "WeakTest": "@Test public void t() { int a = Sums.a(1); $test }",
    "AlsoWeakTest": "@Test public void t() { Sums.a(1); Sums.b(1); Sums.h(1); }",
    "MarkedTest": "$annotation @Test public void t() { assertEquals(2, Sums.h(1)); }",
    "OutsideTest": """static void check(String mode, int sum) { assertTrue(!"strict".equals(mode) || sum == 2); }
        @Test public void resource() throws Exception {
            check(new String(getClass().getResourceAsStream("mode.txt").readAllBytes()), Sums.c(1));
        }
        @Test public void file() throws Exception { check(Files.readString(Path.of("data/mode.txt")), Sums.d(1)); }
        @Test public void library() throws Exception {
            check((String) Class.forName("Library").getMethod("mode").invoke(null), Sums.e(1));
        }
        @Test public void flag() { check(System.getProperty("mode"), Sums.f(1)); }
        @Test public void variable() { check(System.getenv("MODE"), Sums.g(1)); }""",
}
# Each edit swaps one pair, and turns some mutant from caught to missed or back.
EDITS = {
    "method": ("99", "0"),
    "helper": ("n", "0"),
    "constant": ("99", "0"),
    "initialiser": ("99", "0"),
    "unreached": ("0", "7"),
    "override": ("", "int cap() { return 0; }"),
    "test": ("", "assertEquals(2, a);"),
    "annotation": ("", "@Ignore"),
    "new_test": ("", "@Test public void t() { assertEquals(2, Sums.b(1)); }"),
    "resource": ("strict", "lax"),
    "file": ("strict", "lax"),
    "library": ("strict", "lax"),
    "flag": ("strict", "lax"),
    "variable": ("strict", "lax"),
}
TEST_HEAD = "import java.nio.file.*; import org.junit.*; import static org.junit.Assert.*;\n"


class Shop:
    def __init__(self, folder: Path) -> None:
        self.project, self.library = Project(folder / "shop", JUNIT4), Project(folder / "library", [])
        self.edited = set()
        self.build()

    def value(self, edit: str) -> str:
        return EDITS[edit][edit in self.edited]

    def build(self) -> None:
        values = {edit: self.value(edit) for edit in EDITS}
        files = {f"main/{head.split()[0]}.java": f"class {head} {{ {body} }}" for head, body in MAIN.items()}
        tests = TESTS | ({"NewTest": "$new_test"} if values["new_test"] else {})
        files |= {f"test/{name}.java": f"{TEST_HEAD}public class {name} {{ {body} }}" for name, body in tests.items()}
        files |= {"test/mode.txt": "$resource", "data/mode.txt": "$file"}
        (self.project.folder / "test/NewTest.java").unlink(missing_ok=True)
        self.project.write({name: Template(text).substitute(values) for name, text in files.items()}).compile()
        library = f'public class Library {{ public static String mode() {{ return "{values["library"]}"; }} }}'
        self.library.write({"main/Library.java": library}).compile()

    def edit(self, name: str) -> None:
        self.edited ^= {name}
        self.build()

    def run(self, *options: str) -> list[dict]:
        outside = [f"--classpath={self.library.folder}/classes", f"--jvm-arg=-Dmode={self.value('flag')}"]
        outcome = self.project.run(*OPTIONS, *outside, *options, env={"MODE": self.value("variable")})
        assert outcome.status == 0, outcome.output[-3000:]
        return outcome.json_lines()

    def verdicts(self, out: str = "build/mutastic") -> dict:
        return verdicts_in(self.project.report(out))

    def from_nothing(self) -> dict:
        self.run("--no-cache", "--out=plain")
        assert not (self.project.folder / "plain/cache").exists()
        return self.verdicts("plain")


def the(reason: str, events: list[dict]) -> dict:
    (event,) = (event for event in events if event["reason"] == reason)
    return event


def phases(events: list[dict]) -> list[str]:
    return [event["phase"] for event in events if event["reason"] == "phase-started"]


def statuses(verdicts: dict) -> list[str]:
    return sorted(verdict[0] for id, verdict in verdicts.items() if id != "tests")


@pytest.fixture
def shop(tmp_path: Path) -> Shop:
    shop = Shop(tmp_path)
    shop.run()
    return shop


@pytest.mark.slow
def test_after_each_random_edit_reuse_gives_what_no_cache_gives(shop):
    chance, before, reused = random.Random(7), shop.verdicts(), 0
    edits = chance.sample(list(EDITS), len(EDITS)) + chance.sample(list(EDITS)[:9], 5)
    for edit in edits:
        shop.edit(edit)
        if chance.random() < 0.4:
            shop.run(f"--at=main/{chance.choice(['Sums', 'Table', 'Tax'])}.java:1-9")
        reused += the("reuse", shop.run())["reused"]
        after = shop.from_nothing()
        assert shop.verdicts() == after, edit
        assert statuses(after) != statuses(before), f"{edit} shows nothing"
        before = after
    assert reused > 5 * len(edits)


def test_an_unchanged_project_starts_no_jvm(shop):
    first = shop.project.report()
    shop.project.write({"main/Price.java": "// A comment.\n" + (shop.project.folder / "main/Price.java").read_text()})
    shop.project.compile()
    events = shop.run()
    assert phases(events) == []
    assert the("reuse", events)["reused"] == the("run-started", events)["to_judge"]
    facts = "id", "status", "statusReason", "killedBy", "coveredBy"
    assert [[m.get(key) for key in facts] for m in mutants_of(shop.project.report())] == [
        [m.get(key) for key in facts] for m in mutants_of(first)
    ]


def test_an_edit_runs_only_the_tests_that_it_concerns(shop):
    shop.edit("helper")
    timings = the("timings", shop.run("--timings"))
    assert [test["name"] for test in timings["tests"]] == ["TaxTest#t"]
    assert len(timings["mutants"]) == 1
    assert [part["name"] for part in timings["floor"]] == ["suite", "catches", "misses"]


def test_the_cause_of_reusing_nothing_is_named(shop):
    shop.edit("file")
    event = the("reuse", shop.run())
    assert (event["reused"], event["cause"]) == (0, "data/mode.txt has changed")


def test_a_damaged_cache_costs_only_time(shop):
    before, (file,) = shop.verdicts(), (shop.project.folder / "build/mutastic/cache").iterdir()
    whole = file.read_bytes()
    for damaged in whole[: len(whole) // 2], whole[:-40] + bytes([whole[-40] ^ 1]) + whole[-39:]:
        file.write_bytes(damaged)
        assert "judge" in phases(shop.run())
        assert shop.verdicts() == before


def test_a_new_test_that_fails_is_found_out(shop):
    shop.project.write(
        {"test/RedTest.java": f"{TEST_HEAD}public class RedTest {{ @Test public void t() {{ fail(); }} }}"}
    )
    shop.project.compile()
    outside = [f"--classpath={shop.library.folder}/classes", "--jvm-arg=-Dmode=strict"]
    for _ in range(2):
        assert shop.project.run(*OPTIONS, *outside, env={"MODE": "strict"}).status == 3


@pytest.mark.parametrize("end", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_goes_on_from_where_it_was(tmp_path, end):
    tests = "".join(
        f"@Test public void {name}() throws Exception {{ if (Sums.{name}(1) != 2) {{ Thread.sleep(200); fail(); }} }}"
        for name in "abcdefgh"
    )
    project = Project(tmp_path, JUNIT4)
    project.write({"main/Sums.java": f"class Sums {{ {MAIN['Sums']} }}"})
    project.write({"test/SumsTest.java": f"{TEST_HEAD}public class SumsTest {{ {tests} }}"}).compile()
    command = [TOOL, "run", *project.job, *OPTIONS, "--workers=1"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment(), stdout=subprocess.PIPE, text=True) as core:
        finished = (line for line in core.stdout if '"mutant-finished"' in line)
        for _ in range(6):
            next(finished)
        core.send_signal(end)
    events = project.run(*OPTIONS).json_lines()
    assert (6 if end == signal.SIGINT else 1) <= the("reuse", events)["reused"] < 8
    assert [m["status"] for m in mutants_of(project.report())] == ["Killed"] * 8
