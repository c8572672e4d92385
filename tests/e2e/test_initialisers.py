"""A mutant in what runs once: which tests it meets, and that a reload gives the verdict of a new JVM."""

import pytest
from logged import statuses

STARTS = "@Test void starts() { Main.touch(); }"


def test_an_initialiser_that_builds_the_same_costs_no_other_test(judge):
    main = """class Main {
        static int width(int a) { return a + 1; }
        static final java.util.List<Boolean> WIDE = new java.util.ArrayList<>(java.util.List.of(width(50) > 9));
        static void touch() { } }"""
    reads = '@Test void reads() throws Exception { Log.ran("reads", 0); assertTrue(Main.WIDE.get(0)); }'
    found, runs = judge(main, {"ATest": STARTS, "BTest": reads}, "math")
    assert statuses(found) == {"width": "Survived"}
    assert len(runs) == 2, "forward and backward"
    assert "freshJvm" not in found["width"]["mutastic"]


@pytest.mark.parametrize(
    "members, check",
    [
        ("static final long X = f(0) * 1L == 1 ? 0L : -1L;", "assertEquals(0L, Main.X);"),
        ('static final String X = f(0) == 1 ? null : "";', "assertNull(Main.X);"),
        (
            "static final int[] A = {1}, B = f(0) == 1 ? A.clone() : A;",
            "assertNotSame(Main.A, Main.B);",
        ),
        (
            "static final Map<Integer, Integer> X = new LinkedHashMap<>(8, 1, f(0) == 1);",
            'Map<Integer, Integer> x = Main.X; x.put(1, 1); x.put(2, 2); x.get(1); String was = "" + x; x.clear();'
            'assertEquals("{2=2, 1=1}", was);',
        ),
        (
            'static final java.util.regex.Pattern X = java.util.regex.Pattern.compile("a", f(1));',
            'assertTrue(Main.X.matcher("A").matches());',
        ),
        (
            "static final int X = f(1); static class Copy { static final int Y = X * 1; }",
            "assertEquals(2, Main.Copy.Y);",
        ),
        (
            "static class Box { static int y; } static { Box.y = f(1); }",
            "assertEquals(2, Main.Box.y);",
        ),
        (
            "private static final int X = f(1);",
            'var x = Main.class.getDeclaredField("X"); x.setAccessible(true); assertEquals(2, x.get(null));',
        ),
    ],
    ids=["long", "null", "alias", "inside the JDK", "opaque", "copy", "another class", "reflection"],
)
def test_each_way_in_which_a_field_can_differ_is_seen(judge, members, check):
    main = f"""import java.util.*;
    class Main {{ static int f(int a) {{ return a + 1; }} {members} static void touch() {{ }} }}"""
    reads = f"@Test void reads() throws Exception {{ Main.touch(); {check} }}"
    found, _ = judge(main, {"ATest": STARTS, "BTest": reads, "CTest": STARTS}, "math")
    assert found["f"]["status"] == "Killed"


def test_an_initialiser_that_depends_on_its_moment_is_not_taken_to_build_the_same(judge):
    main = """class Main {
        static int scaled(int a) { return a * 2; }
        static class Limits { static final int MOST = scaled(Integer.getInteger("most", 0)); } }"""
    starts = """@Test void starts() {
        System.setProperty("most", "4"); int most = Main.Limits.MOST; System.clearProperty("most"); }"""
    reads = """@Test void reads() {
        System.setProperty("most", "4"); int most = Main.Limits.MOST; System.clearProperty("most");
        assertEquals(8, most); }"""
    found, _ = judge(main, {"ATest": starts, "BTest": reads}, "math")
    assert statuses(found) == {"scaled": "Killed"}


def test_a_singleton_is_judged_without_a_new_jvm_though_its_test_calls_a_library(judge):
    main = """class Main {
        private static int[] table;
        static int checked(int a) { return a + 1; }
        static int unchecked(int a) { return a + 1; }
        static int[] table() { if (table == null) table = new int[] {checked(1), unchecked(1)}; return table; } }"""
    uses = "@Test void uses() { Runtime.getRuntime().freeMemory(); assertEquals(2, Main.table()[0]); }"
    found, _ = judge(main, {"ATest": uses}, "math")
    assert statuses(found) == {"checked": "Killed", "unchecked": "Survived"}
    assert not any("freshJvm" in mutant["mutastic"] for mutant in found.values())


def test_a_reload_is_not_trusted_with_work_that_a_library_remembers(judge):
    main = """class Main {
        static int calls;
        static int price(int a) { return a + 1; }
        static Object priced() {
            calls = 1;
            return System.getProperties().computeIfAbsent("user.price", key -> price(1));
        } }"""
    found, _ = judge(main, {"ATest": "@Test void uses() { assertEquals(2, Main.priced()); }"}, "math")
    assert statuses(found) == {"price": "Killed"}
