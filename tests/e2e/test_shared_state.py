"""State and first-use work that pass from one test to another. Each project must get the verdicts of --isolate."""

import pytest
from test_short_cuts import CONNECTION, STARTS, compare


def test_cases_that_share_a_fixture_in_a_helper_class(tmp_path):
    test = """public class MainTest extends junit.framework.TestCase {
        static class Shared { static Main connection; }
        static Main connection() {
            return Shared.connection = Objects.requireNonNullElse(Shared.connection, new Main()); }
        public void test1() throws Exception {
            Thread.sleep(5); connection().open(); assertTrue(connection().isOpen()); }
        public void test2() {
            try { assertEquals(3, connection().send(3)); } finally { Shared.connection = null; } } }"""
    compare(tmp_path, CONNECTION, {"MainTest": test}, "remove-void-call")


POOL = """public class Main {
    static final List<String> OPEN = new ArrayList<>();
    static void check(int a) { if (a + 1 != 2) System.exit(3); }
    static int use(String name) {
        if (!OPEN.isEmpty()) throw new IllegalStateException("busy");
        OPEN.add(name); int open = OPEN.size(); OPEN.clear(); return open; } }"""


def test_a_warm_up_that_fails_because_of_the_mutant_under_judgement(tmp_path):
    """The mutant of `check` costs the worker, so that BTest is not warmed when ATest has spoilt the next."""
    tests = {
        "ATest": '@Test public void a() { assertEquals(1, Main.use("a")); }',
        "BTest": '@Test public void b() throws Exception { Thread.sleep(60); assertEquals(1, Main.use("b")); }',
        "CTest": "@Test public void c() throws Exception { Thread.sleep(150); Main.check(1); }",
    }
    compare(tmp_path, POOL, tests, "math,remove-void-call")


def test_judges_that_run_in_another_order_than_the_builds(tmp_path):
    tests = {
        "ATest": '@Test public void a() throws Exception { Thread.sleep(60); Main.use("a"); }',
        "BTest": '@Test public void b() { assertEquals(1, Main.use("b")); }',
    }
    compare(tmp_path, POOL, tests, "remove-void-call")


def test_a_static_field_that_a_later_test_left(tmp_path):
    main = """public class Main {
        static int fee = 1;
        static int total(int price) { return price + fee; } }"""
    tests = {
        "ATest": "@Test public void positive() { assertTrue(Main.total(10) > 0); }",
        "BTest": "@Test public void sets() { Main.fee = 20; assertEquals(20, Main.fee); }",
    }
    compare(tmp_path, main, tests, "math")


def test_a_property_that_a_later_test_left(tmp_path):
    main = 'public class Main { static int total(int price) { return price + Integer.getInteger("fee", 1); } }'
    tests = {
        "ATest": "@Test public void positive() { assertTrue(Main.total(10) > 0); }",
        "BTest": '@Test public void sets() { System.setProperty("fee", "20"); }',
    }
    compare(tmp_path, main, tests, "math")


def test_a_static_field_that_the_last_catch_left(tmp_path):
    main = """public class Main {
        static boolean isOpen;
        static int next(int a) { return a + 1; }
        static void set(boolean value) { isOpen = value; }
        static void open() { set(true); } }"""
    test = """@Test public void works() {
        Main.open(); assertTrue(Main.isOpen); assertEquals(2, Main.next(1)); Main.set(false); }"""
    compare(tmp_path, main, {"ATest": test}, "math,remove-void-call")


def test_a_quick_dependent_test_that_reads_a_field_by_reflection(tmp_path):
    main = """public class Main {
        static int size(int a) { return a + 1; }
        public static final int SIZE = size(1);
        static void touch() { } }"""
    test = """static boolean isReady;
        @Test public void a() { isReady = true; }
        @Test public void b() throws Exception {
            assertTrue(isReady); Thread.sleep(200); assertEquals(2, Main.class.getField("SIZE").get(null)); }"""
    compare(tmp_path, main, {"ATest": STARTS, "BTest": test}, "math")


SLOW = """class Slow {
    static { try { Thread.sleep(3000); } catch (InterruptedException e) { } }
    static void use() { } }"""
SMALL = """public class Main {
    static int one() { return 1; }
    static boolean isSmall(int n) { return Integer.valueOf(2).equals(n); } }"""
LOOP = "if (!Main.isSmall(2)) for (int i = 0; i < 100000; i++) Thread.onSpinWait();"
SKIPS = "@Test public void skips() { if (!Main.isSmall(2)) Slow.use(); }"


@pytest.mark.slow
def test_first_use_work_that_a_test_with_no_mutant_paid_for(tmp_path):
    tests = {"ATest": "@Test public void pays() { Slow.use(); }", "CTest": SKIPS, "Slow": SLOW}
    compare(tmp_path, SMALL, tests | {"BTest": "@Test public void b() { " + LOOP + " }"}, "return-value")


@pytest.mark.slow
def test_a_spinning_mutant_that_leads_another_test_into_a_slow_initialiser(tmp_path):
    tests = {
        "ATest": "@Test public void pays() { assertEquals(1, Main.one()); Slow.use(); }",
        "BTest": "@Test public void b() { " + LOOP + " }",
        "CTest": SKIPS,
        "Slow": SLOW,
    }
    compare(tmp_path, SMALL, tests, "return-value")


@pytest.mark.slow
def test_a_slow_test_that_reads_a_result_by_reflection(tmp_path):
    main = """public class Main {
        private static int count() { return 1; }
        static void work() { count(); } }"""
    test = """@Test public void reflects() throws Exception {
        Thread.sleep(2100);
        for (var method : Main.class.getDeclaredMethods())
            if (method.getReturnType() == int.class && method.trySetAccessible())
                assertEquals(1, method.invoke(null)); }"""
    compare(tmp_path, main, {"ATest": test}, "return-value")


@pytest.mark.slow
def test_a_slow_test_that_reaches_a_mutant_solo_but_uses_what_another_built(tmp_path):
    main = """public class Main {
        private static int[] table;
        static int[] table(int head, int tail) {
            if (table == null) table = new int[Math.min(8 + head, 8 + tail)];
            return table; } }"""
    uses = """@Test public void uses() throws Exception {
        Thread.sleep(4100); assertTrue(Main.table(0, 0).length >= 8); }"""
    compare(tmp_path, main, {"ATest": "@Test public void fills() { Main.table(2, 2); }", "BTest": uses}, "math")
