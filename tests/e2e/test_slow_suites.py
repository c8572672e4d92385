"""What is left out or cut short when tests are slow, and that the verdicts stay those of a run by hand."""

from logged import statuses


def test_a_slow_test_that_uses_a_cache_judges_its_mutants_and_a_stranger_does_not(judge):
    parts = "".join(f"static int part{n}(int a) {{ return a + {n + 1}; }}" for n in range(8))
    calls = ", ".join(f"part{n}(10)" for n in range(8))
    main = f"""class Main {{ {parts}
        private static int[] table;
        static int[] table() {{ if (table == null) table = new int[] {{ {calls} }}; return table; }} }}"""
    found, runs = judge(
        main,
        {
            "ATest": "@Test void fills() { assertEquals(8, Main.table().length); }",
            "BTest": '@Test void strange() throws Exception { Log.ran("stranger", 3100); }',
            "CTest": """@Test void uses() throws Exception {
                Log.ran("user", 1050); assertEquals(12, Main.table()[1]); assertEquals(18, Main.table()[7]); }""",
        },
        "math",
    )
    assert statuses(found) == {f"part{n}": "Killed" if n in (1, 7) else "Survived" for n in range(8)}
    assert runs.count("stranger") < 8 < runs.count("user")


def test_first_use_work_that_another_test_did_in_the_recording_is_no_time_out(judge):
    main = """class Main {
        static class Slow {
            static { try { Thread.sleep(2600); } catch (InterruptedException e) { } }
            static void use() { }
        }
        static int next(int a) { return a + 1; } }"""
    use = "@Test void uses() { Main.Slow.use(); }"
    once = "static boolean ran; @Test void pays() { Main.Slow.use(); Main.next(5); assertFalse(ran); ran = true; }"
    found, _ = judge(main, {"ATest": use, "BTest": once, "CTest": use}, "math")
    assert statuses(found) == {"next": "Survived"}
    assert "freshJvm" in found["next"]["mutastic"]


def test_a_slow_test_runs_again_only_if_it_goes_where_no_other_does(judge):
    main = """class Main {
        static int steady(int a) { return a + 1; }
        static int stored(int a) { return a + 2; }
        static Object cached() {
            return KEPT.get().computeIfAbsent("key", key -> stored(1));
        }
        private static final ThreadLocal<Map<Object, Object>> KEPT = ThreadLocal.withInitial(HashMap::new); }"""
    tests = """
        @Test void a() throws Exception { Log.ran("quick", 0); assertEquals(2, Main.steady(1)); }
        @Test void c() throws Exception { Log.ran("spared", 600); Main.steady(1); }
        @Test void b() throws Exception { Log.ran("caches", 600); assertEquals(3, Main.cached()); }"""
    found, runs = judge("import java.util.*;" + main, {"ATest": tests}, "math")
    assert statuses(found) == {"steady": "Killed", "stored": "Killed"}
    assert runs.count("spared") == 2, "forward and backward"
    assert "first use" in found["stored"]["mutastic"]["freshJvm"]


def test_a_wait_is_cut_short_only_if_nothing_can_end_it(judge):
    main = """import java.util.concurrent.*;
    class Main {
        static void opens(CountDownLatch gate) { gate.countDown(); }
        static void opensEarly(CountDownLatch gate) { gate.countDown(); } }"""
    tests = """
        @Test void waits() throws Exception {
            CountDownLatch gate = new CountDownLatch(1);
            ForkJoinPool.commonPool().submit(() -> Main.opens(gate));
            gate.await();
        }
        @Test void hasAFallback() throws Exception {
            CountDownLatch gate = new CountDownLatch(1);
            ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
            timer.schedule(gate::countDown, 1000, TimeUnit.MILLISECONDS);
            Main.opensEarly(gate);
            gate.await();
            timer.shutdownNow();
        }"""
    found, _ = judge(main, {"ATest": tests}, "remove-void-call")
    assert statuses(found) == {"opens": "Timeout", "opensEarly": "Survived"}
    assert "every thread waits" in found["opens"]["statusReason"]


def test_a_dropped_result_costs_no_long_test_unless_reflection_may_read_it(judge):
    main = """class Main {
        private static int dropped() { return 1; }
        private static int reflected() { return 1; }
        static void work() { dropped(); }
        static void other() { reflected(); } }"""
    tests = """
        @Test void loops() throws Exception {
            Log.ran("loops", 0);
            for (int i = 0; i < 600000; i++) Main.work();
        }
        @Test void reflects() throws Exception {
            java.lang.reflect.Method method = Main.class.getDeclaredMethod("reflected");
            method.setAccessible(true);
            int sum = 0;
            for (int i = 0; i < 600000; i++) sum++;
            assertEquals(1, method.invoke(null));
        }"""
    found, runs = judge(main, {"ATest": tests}, "return-value")
    assert statuses(found) == {"dropped": "Survived", "reflected": "Killed"}
    assert len(runs) == 3, "only in the recording"


def test_first_use_work_that_only_the_mutant_leads_into_is_no_time_out(judge):
    main = """class Main {
        private static int[] table;
        static int[] load() {
            try { Thread.sleep(2600); } catch (InterruptedException e) { }
            return new int[] {0, 1, 4, 9};
        }
        static boolean isSmall(int n) { return Integer.valueOf(2).equals(n); }
        static int square(int n) {
            if (isSmall(n)) return 4;
            if (table == null) table = load();
            return table[n];
        } }"""
    tests = {"ATest": "@Test void pays() { Main.square(3); }", "BTest": "@Test void skips() { Main.square(2); }"}
    found, _ = judge(main, tests, "return-value")
    assert found["isSmall"]["status"] == "Survived"


def test_a_reload_is_not_trusted_with_first_use_code_that_calls_a_library(judge):
    main = """import javax.management.*;
    class Main {
        static final MBeanServer SERVER = java.lang.management.ManagementFactory.getPlatformMBeanServer();
        private static Object timer;
        static Object timer() throws Exception {
            if (timer == null) {
                ObjectName name = new ObjectName("shop:type=Timer");
                try { SERVER.unregisterMBean(name); } catch (InstanceNotFoundException absent) { }
                timer = SERVER.registerMBean(new javax.management.timer.Timer(), name);
            }
            return timer;
        } }"""
    found, _ = judge(main, {"ATest": "@Test void t() throws Exception { Main.timer(); }"}, "remove-void-call")
    assert statuses(found) == {"timer": "Survived"}


def test_a_setting_or_random_data_does_not_bring_in_the_whole_suite(judge):
    main = """class Main {
        static void publish() { System.setProperty("shop.open", "yes"); }
        static int next(int a) { return a + 1; }
        static int pick(int a) { if (a % 4 == 0) Thread.yield(); return a; } }"""
    tests = """
        @Test void sets() { Main.publish(); Main.next(1); assertEquals("yes", System.getProperty("shop.open")); }
        @Test void rolls() { for (int i = 0; i < 40; i++) Main.pick(new Random().nextInt(100)); }"""
    stranger = '@Test void strange() throws Exception { Log.ran("stranger", 0); }'
    found, runs = judge(main, {"ATest": tests, "BTest": stranger}, "math,remove-discarded-call")
    assert statuses(found) == {"publish": "Killed", "next": "Survived", "pick": "Survived"}
    assert len(runs) == 2, "forward and backward"


def test_a_cache_is_seen_behind_a_test_on_random_data(judge):
    main = """class Main {
        static final ThreadLocal<int[]> TABLE = ThreadLocal.withInitial(() -> table());
        static int[] table() { int[] table = new int[9]; for (int i = 0; i < 9; i++) table[i] = i * 3; return table; }
        static int lookUp(int i) { return TABLE.get()[i]; } }"""
    rolls = "for (int n = new Random().nextInt(500); n >= 0; n--) assertEquals(12, Main.lookUp(4));"
    tests = {"ATest": f"@Test void rolls() {{ {rolls} }}", "BTest": "@Test void builds() { Main.table(); }"}
    found, _ = judge(main, tests, "math")
    assert statuses(found) == {"table": "Killed"}


def test_a_reload_is_not_trusted_with_first_use_code_that_writes_a_file(judge):
    main = """import java.nio.file.*;
    class Main {
        private static Path journal;
        static Path journal() throws Exception {
            if (journal == null) {
                Path file = Paths.get(System.getProperty("java.io.tmpdir"), "journal");
                Files.deleteIfExists(file);
                journal = Files.write(file, new byte[1], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
            return journal;
        } }"""
    tests = {"ATest": "@Test void t() throws Exception { assertEquals(1, Files.size(Main.journal())); }"}
    found, _ = judge(main, tests, "remove-discarded-call")
    assert statuses(found) == {"journal": "Survived"}
