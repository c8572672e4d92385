"""Projects on which a short cut could go wrong. Each must get the verdicts of --isolate."""

import pytest
from support import Project, mutants_of

JUNIT4 = "junit:junit:4.13.2"
HEAD = "import static org.junit.Assert.*; import org.junit.*; import java.util.*;\n"
STARTS = "@Test public void starts() { Main.touch(); }"


def compare(folder, main, tests, operators, junit=JUNIT4):
    files = {
        f"test/{name}.java": (HEAD if junit == JUNIT4 else "")
        + (body if f"class {name}" in body else f"public class {name} {{ {body} }}")
        for name, body in tests.items()
    }
    project = Project(folder, [junit]).write({"main/Main.java": "import java.util.*;\n" + main} | files).compile()
    options = [f"--operators={operators}", "--threshold=0", "--workers=1", "--no-cache"]

    def verdicts(*more):
        outcome = project.run(*options, *more)
        assert outcome.status == 0, outcome.output
        return {(m["mutastic"]["method"], m["id"]): m["status"] for m in mutants_of(project.report())}

    assert verdicts() == verdicts("--isolate") != {}


CONNECTION = """public class Main {
    private boolean isOpen;
    public void open() { isOpen = true; }
    public boolean isOpen() { return isOpen; }
    public int send(int n) { open(); if (!isOpen) throw new IllegalStateException("closed"); return n; } }"""


def test_a_case_that_fails_only_without_the_one_before_it_junit3(tmp_path):
    test = """public class MainTest extends junit.framework.TestCase {
        static Main connection;
        public MainTest(String name) { super(name); }
        public static junit.framework.Test suite() {
            var suite = new junit.framework.TestSuite();
            suite.addTest(new MainTest("testOpens"));
            suite.addTest(new MainTest("testSends"));
            return new junit.extensions.TestSetup(suite) {
                protected void setUp() { connection = new Main(); }
                protected void tearDown() { connection = null; } };
        }
        public void testOpens() throws Exception {
            Thread.sleep(5); connection.open(); assertTrue(connection.isOpen()); }
        public void testSends() { assertEquals(3, connection.send(3)); } }"""
    compare(tmp_path, CONNECTION, {"MainTest": test}, "remove-void-call", junit="junit:junit:3.8.1")


def test_a_case_that_fails_only_without_the_one_before_it_parameterized(tmp_path):
    test = """@org.junit.runner.RunWith(org.junit.runners.Parameterized.class)
    public class MainTest {
        @org.junit.runners.Parameterized.Parameters
        public static List<Object[]> steps() {
            Main shared = new Main();
            return List.of(new Object[] {shared, "open"}, new Object[] {shared, "send"}); }
        final Main connection; final String step;
        public MainTest(Main connection, String step) { this.connection = connection; this.step = step; }
        @Test public void works() throws Exception {
            Thread.sleep(5);
            if (step.equals("open")) connection.open(); else assertEquals(3, connection.send(3));
            assertTrue(connection.isOpen()); } }"""
    compare(tmp_path, CONNECTION, {"MainTest": test}, "remove-void-call")


def test_an_initialiser_whose_input_differs_but_whose_counts_do_not(tmp_path):
    main = """public class Main {
        static int cap(int cores) { return cores * 2; }
        static final int THREADS = Math.min(Integer.getInteger("threads", 1), cap(4));
        static void touch() { } }"""
    touch = 'System.setProperty("threads", "100"); Main.touch(); System.clearProperty("threads");'
    reads = f"""@Test public void reads() throws Exception {{
        {touch} Thread.sleep(200); assertEquals(8, Main.THREADS); }}"""
    compare(tmp_path, main, {"ATest": f"@Test public void starts() {{ {touch} }}", "BTest": reads}, "math")


def test_a_revival_in_a_new_worker_proves_nothing(tmp_path):
    """The mutant of `check` costs the worker, as any runaway would."""
    main = """public class Main {
        static int calls;
        static int price(int a) { return a + 1; }
        static Object priced() {
            calls = 1;
            return System.getProperties().computeIfAbsent("user.price", key -> price(1)); }
        static void check(int a) { if (a + 1 != 2) System.exit(3); } }"""
    tests = {
        "ATest": "@Test public void uses() { assertEquals(2, Main.priced()); }",
        "BTest": "@Test public void checks() { Main.check(1); }",
    }
    compare(tmp_path, main, tests, "math")


def test_a_reload_meets_a_property_that_a_later_test_left(tmp_path):
    main = """public class Main {
        static int fallback(int a) { return a + 1; }
        static final int SIZE = Integer.getInteger("size", fallback(1));
        static void touch() { } }"""
    tests = {
        "ATest": "@Test public void positive() { assertTrue(Main.SIZE > 0); }",
        "BTest": '@Test public void sets() { System.setProperty("size", "5"); }',
    }
    compare(tmp_path, main, tests, "math")


def test_an_initialiser_that_sets_off_one_that_registers(tmp_path):
    main = """public class Main {
        static { setUp(); }
        static void setUp() { Defaults.load(); }
        static void touch() { }
        static int other(int a) { return a + 1; }
        static class Defaults {
            static { java.security.Security.setProperty("mode", "fast"); }
            static boolean isLoaded;
            static void load() { isLoaded = true; } } }"""
    test = """@Test public void defaults() {
        assertEquals(2, Main.other(1)); assertEquals("fast", java.security.Security.getProperty("mode")); }"""
    compare(tmp_path, main, {"ATest": test}, "remove-void-call,math")


def test_an_initialiser_that_registers_by_a_method_reference(tmp_path):
    main = """public class Main {
        static int size(int a) { return a + 1; }
        static { Map.of("size", "" + size(1)).forEach(java.security.Security::setProperty); }
        static void touch() { } }"""
    reads = """@Test public void reads() throws Exception {
        Main.touch(); Thread.sleep(200); assertEquals("2", java.security.Security.getProperty("size")); }"""
    compare(tmp_path, main, {"ATest": STARTS, "BTest": reads}, "math")


def test_a_fixture_that_registers_once(tmp_path):
    main = "public class Main { static int price(int a) { return a + 1; } }"
    test = """static boolean isInstalled;
        static void install() {
            if (!isInstalled) {
                isInstalled = true; System.getProperties().putIfAbsent("user.price", "" + Main.price(1)); } }
        @Test public void uses() { install(); assertEquals("2", System.getProperty("user.price")); }"""
    compare(tmp_path, main, {"ATest": test}, "math")


@pytest.mark.slow
def test_first_use_that_waits_and_then_computes(tmp_path):
    """The mutant leaves the start to BTest, which the recording never saw pay for it. By hand, all three pass."""
    server = """public class Server {
        static boolean isUp;
        static void start() throws Exception {
            if (isUp) return;
            Thread.sleep(2800);
            for (long end = System.nanoTime() + 5_000_000_000L; end > System.nanoTime(); ) Thread.onSpinWait();
            isUp = true; } }"""
    tests = {"ATest": "if (Main.order(1) > 0) Server.start();", "BTest": "Server.start();", "CTest": "Server.start();"}
    files = {
        f"test/{name}.java": f"{HEAD}public class {name} {{ @Test public void starts() throws Exception {{ {body} }} }}"
        for name, body in tests.items()
    }
    main = "public class Main { static int order(int a) { return a + 1; } }"
    project = Project(tmp_path, [JUNIT4]).write({"main/Main.java": main, "test/Server.java": server} | files).compile()
    options = ["--operators=math", "--threshold=0", "--workers=1", "--no-cache"]
    assert project.run(*options).status == 0
    assert [(m["status"], m.get("statusReason")) for m in mutants_of(project.report())] == [("Survived", None)]
