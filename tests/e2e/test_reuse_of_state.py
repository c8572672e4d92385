"""Reuse where test classes meet in static fields, so that an edit concerns tests that never enter the edited code."""

import pytest
from support import Project, mutants_of, verdicts_in

JUNIT4 = ["junit:junit:4.13.2"]
OPTIONS = ["--operators=math,negate", "--threshold=0", "--workers=1"]


def main(name: str, body: str) -> dict:
    return {f"main/{name}.java": f"import java.util.*; class {name} {{ {body} }}"}


def suite(**bodies: str | None) -> dict:
    """A class with one test for each; None removes it."""
    head = (
        "import java.nio.file.*; import static org.junit.Assert.*; public class {} {{ @org.junit.Test public void t()"
    )
    return {
        f"test/{name}.java": body and f"{head.format(name)} throws Exception {{ {body} }} }}"
        for name, body in bodies.items()
    }


LIST = main("Log", "static final List<Integer> ALL = new ArrayList<>(); static void put(int n) { ALL.add(n * 2); }")
ARE_EVEN = "for (int n : Log.ALL) assertEquals(0, n % 2);"
CAP = main("Cap", "static int most; static int of(int n) { return Math.min(n * 2, most); }")
IS_CAPPED = "assertEquals(Math.min(6, Cap.most), Cap.of(3));"
ROUTES = main("Route", "\n".join(f"static int {m}(int n) {{ return n > 0 ? 7 : Detour.length; }}" for m in "ab"))
TABLE = main("Table", "static final int SIZE = twice(3); static int twice(int n) { return n * 2; }")
LAZY = main(
    "Lazy",
    """static Integer kept; static int get() { return Objects.requireNonNullElseGet(kept, () -> kept = twice(3)); }
    static int twice(int n) { return n * 2; }""",
)
SUM = main("Sum", "static int next(int n) { return n + 1; }")

# The project, the first run's options, the edit, and the statuses after it.
EDITS = {
    "builder stops": (LIST | suite(A="Log.put(3);", B=ARE_EVEN), [], suite(A="Log.ALL.size();"), ["NoCoverage"]),
    "user checks": (LIST | suite(A="Log.put(3);", B="Log.ALL.size();"), [], suite(B=ARE_EVEN), ["Killed"]),
    "new user": (LIST | suite(A="Log.put(3);"), [], suite(B=ARE_EVEN), ["Killed"]),
    "other value": (CAP | suite(A="Cap.most = 99;", B=IS_CAPPED), [], suite(A="Cap.most = 0;"), ["Survived"]),
    "new builder": (CAP | suite(B=IS_CAPPED), [], suite(A="Cap.most = 99;"), ["Killed"]),
    "initialiser that only mutants reach": (
        ROUTES
        | main("Detour", "static int length = 1;")
        | suite(A="assertEquals(7, Route.a(1));", B="assertEquals(7, Route.b(1));"),
        [],
        main("Detour", "static int length = 7;"),
        ["Survived", "Survived"],
    ),
    "later user of an initialiser": (
        TABLE | suite(A="assertEquals(6, Table.SIZE);", B="assertTrue(Table.SIZE > 0);"),
        [],
        suite(B="assertTrue(Table.SIZE > 1);"),
        ["Killed"],
    ),
    "first user is gone": (
        LAZY | SUM | suite(A="Lazy.get();", B="assertEquals(6, Lazy.get());", C="Sum.next(1);"),
        ["--at=main/Sum.java:1"],
        suite(A=None),
        ["Killed", "Survived"],
    ),
}


def build(project: Project, files: dict) -> Project:
    for name in (name for name, text in files.items() if text is None):
        (project.folder / name).unlink()
    return project.write({name: text for name, text in files.items() if text}).compile()


def statuses(project: Project) -> list[str]:
    return [mutant["status"] for mutant in mutants_of(project.report())]


@pytest.mark.slow
@pytest.mark.parametrize("files, first, edit, expected", EDITS.values(), ids=EDITS)
def test_reuse_gives_what_no_cache_gives(tmp_path, files, first, edit, expected):
    # A slow class that no edit concerns makes it worth running only the others.
    project = build(Project(tmp_path, JUNIT4), files | suite(Z="Thread.sleep(100);"))
    assert project.run(*OPTIONS, *first).status == 0
    assert build(project, edit).run(*OPTIONS).status == 0
    assert statuses(project) == expected
    assert project.run(*OPTIONS, "--no-cache", "--out=plain").status == 0
    assert verdicts_in(project.report()) == verdicts_in(project.report("plain"))


def test_a_test_that_turns_out_flaky_loses_its_earlier_catches(tmp_path):
    counter = tmp_path / "counter"
    wavering = f"""Path counter = Path.of("{counter}");
        int runs = Integer.parseInt(Files.readString(counter));
        Files.writeString(counter, "" + (runs + 1));
        assertFalse(runs < 12 && runs % 3 == 1);
        assertEquals(2, Sum.next(1));"""
    tests = suite(A=wavering, B="Sum.next(1); Table.twice(3);", C="assertEquals(8, Table.twice(4));")
    project = build(Project(tmp_path / "shop", JUNIT4), SUM | TABLE | tests)
    counter.write_text("100")
    assert project.run(*OPTIONS).status == 0
    assert statuses(project) == ["Killed", "Killed"]
    counter.write_text("0")
    outcome = build(project, suite(C=None)).run(*OPTIONS)
    assert "A#t is flaky" in outcome.output
    assert statuses(project) == ["Survived", "Survived"]


def test_a_test_that_fails_only_in_this_order_catches_nothing(tmp_path):
    tests = suite(A="Sum.next(1); Cap.most = 1;", B="assertEquals(0, Cap.most);")
    project = build(Project(tmp_path, JUNIT4), SUM | main("Cap", "static int most;") | tests)
    assert "B#t is flaky" in project.run(*OPTIONS, "--no-cache").output
    assert statuses(project) == ["Survived"]
