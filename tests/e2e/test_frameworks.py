"""mutastic runs the tests that the build runs, under each framework.

Each method of Sums has one mutant and is checked by one test, so the caught mutants say which tests ran.
"""

import json

import pytest
from support import JUPITER, KOTLIN_STDLIB, Project, class_path, must, mutants_of

pytestmark = pytest.mark.slow

JUNIT4 = "junit:junit:4.13.2"
VINTAGE = "org.junit.vintage:junit-vintage-engine:6.1.3"
SUMS = "public class Sums {" + "".join(f"public static int {m}(int n) {{ return n + 1; }}\n" for m in "abcdefgh") + "}"


def sums(folder, needs, tests: dict[str, str], imports: str = "") -> Project:
    """In a test's source, CHECK(a) asserts that Sums.a is right, and RED fails."""
    files = {"main/Sums.java": SUMS}
    for name, source in tests.items():
        source = source.replace("RED", "throw new IllegalStateException();")
        for method in "abcdefgh":
            source = source.replace(f"CHECK({method})", f"if (Sums.{method}(1) != 2) throw new AssertionError();")
        files[f"test/{name}" if "." in name else f"test/{name}.java"] = source if "." in name else imports + source
    return Project(folder, needs).write(files).compile()


def caught(project: Project, *options: str, **suite) -> str:
    """The methods whose mutants are caught. `suite` has keys of the job's suite."""
    path = ["test-classes", "classes", *class_path(*project.needs).split(":")]
    job = {
        "version": 1,
        "modules": [{"name": "sums", "classes": ["classes"], "sources": ["main"]}],
        "suites": [{"name": "test", "module": "sums", "testClasses": ["test-classes"], "classPath": path, **suite}],
    }
    project.write({"job.json": json.dumps(job)})
    outcome = project.mutastic("run", "--job=job.json", "--operators=math", "--threshold=0", "--workers=1", *options)
    assert outcome.status == 0, outcome.output
    assert "warning" not in outcome.output.lower()
    mutants = sorted(mutants_of(project.report()), key=lambda mutant: mutant["location"]["start"]["line"])
    assert {mutant["status"] for mutant in mutants} <= {"Killed", "NoCoverage"}
    return "".join(method for method, mutant in zip("abcdefgh", mutants, strict=True) if mutant["status"] == "Killed")


def test_junit_3_runs_cases_suites_and_decorators(tmp_path):
    tests = {
        "Base": "public abstract class Base extends TestCase { public void testInherited() { CHECK(a) } }",
        "Plain": "public class Plain extends Base { public void testB() { CHECK(b) } public void other() { RED } }",
        "Wrapped": """public class Wrapped extends TestCase {
            static boolean isSetUp;
            public static Test suite() {
                return new junit.extensions.TestSetup(new TestSuite(Wrapped.class)) {
                    protected void setUp() { CHECK(c) isSetUp = true; }
                    protected void tearDown() { isSetUp = false; }
                };
            }
            public void testD() { assertTrue(isSetUp); CHECK(d) }
            public void testRed() { RED }
        }""",
    }
    project = sums(tmp_path, ["junit:junit:3.8.1"], tests, "import junit.framework.*;")
    assert caught(project, "--exclude-tests=Wrapped#testRed") == "abcd"


JUNIT4_IMPORTS = """import org.junit.*; import org.junit.rules.*; import org.junit.runner.*; import org.junit.runners.*;
import org.junit.experimental.categories.*; import org.junit.experimental.runners.*;"""
JUNIT4_TESTS = {
    "Slow": "public interface Slow {}",
    "Slower": "public interface Slower extends Slow {}",
    "Ruled": """public class Ruled {
        @ClassRule public static TestRule once = new ExternalResource() { protected void before() { CHECK(a) } };
        @Rule public TestRule each = new Verifier() { protected void verify() { CHECK(b) } };
        @Test(expected = IllegalStateException.class) public void throwsAsExpected() { RED }
        @Test(timeout = 60000) @Category(Slower.class) public void onAnotherThread() { CHECK(c) }
        @Test @Ignore public void ignored() { RED }
        @Test public void assumed() { Assume.assumeTrue(false); RED }
    }""",
    "Cases": """@RunWith(Parameterized.class) public class Cases {
        public Cases(int number) {}
        @Parameterized.Parameters public static java.util.List<Object[]> data() {
            CHECK(d) return java.util.Arrays.asList(new Object[][] {{1}, {2}});
        }
        @Test @Category(Slow.class) public void slow() { CHECK(e) }
        @Test public void quick() {}
    }""",
    "Outer": """@RunWith(Enclosed.class) public class Outer {
        static boolean isSetUp;
        @BeforeClass public static void setUp() { isSetUp = true; }
        @AfterClass public static void tearDown() { isSetUp = false; }
        public static class Inner { @Test public void f() { Assert.assertTrue(isSetUp); CHECK(f) } }
    }""",
    "Old": "public class Old extends junit.framework.TestCase { public void testG() { CHECK(g) } }",
    "Member": "public class Member { @Test public void h() { CHECK(h) } }",
    "All": "@RunWith(Suite.class) @Suite.SuiteClasses({Member.class, Old.class}) public class All {}",
}


@pytest.mark.parametrize("junit", ["junit:junit:4.11", JUNIT4])
def test_junit_4_runs_rules_runners_and_suites(tmp_path, junit):
    assert caught(sums(tmp_path, [junit], JUNIT4_TESTS, JUNIT4_IMPORTS)) == "abcdefgh"


def test_junit_4_before_it_had_its_present_runners(tmp_path):
    tests = {name: JUNIT4_TESTS[name] for name in ("Old", "Member")}
    assert caught(sums(tmp_path, ["junit:junit:4.4"], tests, "import org.junit.*;")) == "gh"


def test_junit_4_follows_the_builds_categories_and_list(tmp_path):
    project = sums(tmp_path, [JUNIT4], JUNIT4_TESTS, JUNIT4_IMPORTS)
    assert caught(project, excludeTags=["Slow"], tests=["Ruled", "Cases", "All", "Slow"]) == "abdgh"
    assert caught(project, includeTags=["Slower"], tests=["Ruled", "All"]) == "abc"


def test_vintage_runs_beside_jupiter_and_passes_over_classes_that_are_not_public(tmp_path):
    tests = JUNIT4_TESTS | {
        "Hidden": "class Hidden { @Test public void red() { RED } }",
        "Member": "public class Member { @org.junit.jupiter.api.Test void h() { CHECK(h) } @Test public void i() {} }",
    }
    project = sums(tmp_path, [JUPITER, VINTAGE], tests, JUNIT4_IMPORTS)
    assert caught(project) == "abcdefgh"
    assert caught(project, excludeTags=["Slow"], excludeEngines=["junit-jupiter"], tests=["Cases", "Member"]) == "d"


JUPITER_IMPORTS = """import org.junit.jupiter.api.*; import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*; import java.util.stream.Stream;"""
JUPITER_TESTS = {
    "Contract": "interface Contract { @Test default void a() { CHECK(a) } }",
    "Plain": """class Plain implements Contract {
        @BeforeAll static void setUp() { CHECK(b) }
        @ParameterizedTest @ValueSource(ints = {1, 2}) void cases(int number) { CHECK(c) }
        @TestFactory Stream<DynamicTest> made() { return Stream.of(DynamicTest.dynamicTest("d", () -> { CHECK(d) })); }
        @RepeatedTest(2) @Tag("slow") void repeated() { CHECK(e) }
        @Test @Disabled void disabled(TestInfo info) { RED }
        @Nested class Inner { @Test void f() { CHECK(f) } }
    }""",
    "Shared": """@TestInstance(TestInstance.Lifecycle.PER_CLASS) class Shared {
        @Test void g() { CHECK(g) }
        @Test @Tag("slow") void h() { CHECK(h) }
    }""",
}


@pytest.mark.parametrize("version", ["5.0.3", "5.3.2", "5.7.2", "5.14.5", "6.1.3"])
def test_jupiter_runs_each_kind_of_test(tmp_path, version):
    needs = [f"org.junit.jupiter:junit-jupiter-{part}:{version}" for part in ("engine", "params")]
    assert caught(sums(tmp_path, needs, JUPITER_TESTS, JUPITER_IMPORTS)) == "abcdefgh"


@pytest.mark.parametrize(
    "options, suite, expected",
    [
        (["--include-tests=Plain$Inner", "--include-tests=Sh*#g"], {}, "bfg"),
        (["--exclude-tests=Plain#*e*", "--exclude-tests=Shared"], {}, "abf"),
        (["--exclude-tests=Plain$Inner"], {"excludeTags": ["slow"], "excludeMethods": [r"\w+#a"]}, "bcdg"),
        (["--include-tests=Shared"], {"includeMethods": [".*#[ah]"]}, "h"),
    ],
)
def test_the_users_choice_of_tests_narrows_the_builds(tmp_path, options, suite, expected):
    assert caught(sums(tmp_path, [JUPITER], JUPITER_TESTS, JUPITER_IMPORTS), *options, **suite) == expected


def test_parameterized_classes_and_platform_suites_run(tmp_path):
    tests = {
        "Cases": """@ParameterizedClass @ValueSource(ints = {1, 2}) class Cases {
            @Parameter int number;
            @Test void a() { if (number == 2) { CHECK(a) } }
            @Test void red() { RED }
            @Nested class Inner { @Test void b() { CHECK(b) } }
        }""",
        "Member": "class Member { @Test void c() { CHECK(c) } }",
        "All": "@Suite @SelectClasses(Member.class) class All {}",
    }
    needs = [JUPITER, "org.junit.platform:junit-platform-suite:6.1.3"]
    project = sums(tmp_path, needs, tests, JUPITER_IMPORTS + "import org.junit.platform.suite.api.*;")
    assert caught(project, "--exclude-tests=Cases#red", tests=["Cases", "All"]) == "abc"


def test_classes_that_need_a_jvm_each_get_one(tmp_path):
    source = """class NAME {{
        @BeforeAll static void isFirst() {{ Assertions.assertNull(System.setProperty("used", "yes")); }}
        @Test void check() {{ CHECK({}) }}
    }}"""
    tests = {name: source.format(name.lower()).replace("NAME", name) for name in "AB"}
    assert caught(sums(tmp_path, [JUPITER], tests, JUPITER_IMPORTS), forkEvery=1) == "ab"


TESTNG_TESTS = {
    "Base": "@Test public abstract class Base {}",
    "Inheriting": "public class Inheriting extends Base { public void a() { CHECK(a) } }",
    "Plain": """public class Plain {
        int steps;
        @BeforeClass(alwaysRun = true) public void setUp() { CHECK(b) }
        @DataProvider public Object[][] numbers() { return new Object[][] {{1}, {2}}; }
        @Test(dataProvider = "numbers") public void cases(int number) { steps++; CHECK(c) }
        @Test(dependsOnMethods = "cases") public void after() { org.testng.Assert.assertEquals(steps, 2); CHECK(d) }
        @Test(groups = "slow") public void slow() { CHECK(e) }
        @Test(enabled = false) public void disabled() { RED }
        @Test public void skipped() { throw new org.testng.SkipException("not here"); }
    }""",
}
TESTNG_IMPORTS = "import org.testng.annotations.*;"


@pytest.mark.parametrize("version", ["6.9.10", "7.13.0"])
def test_testng_runs_its_classes(tmp_path, version):
    assert caught(sums(tmp_path, [f"org.testng:testng:{version}"], TESTNG_TESTS, TESTNG_IMPORTS)) == "abcde"


def test_testng_follows_groups_across_classes_and_suite_files(tmp_path):
    tests = TESTNG_TESTS | {
        "Later": 'public abstract class Later { @Test(dependsOnGroups = "slow") public void f() { CHECK(f) } }',
        "Dependent": "public class Dependent extends Later {}",
    }
    project = sums(tmp_path, ["org.testng:testng:7.13.0"], tests, TESTNG_IMPORTS)
    assert caught(project, "--exclude-tests=Inheriting#a") == "bcdef"
    project.write({"all.xml": '<suite name="s"><test name="t"><classes><class name="Plain"/></classes></test></suite>'})
    assert caught(project, testngSuites=["all.xml"], excludeTags=["slow"]) == "bcd"


def test_jqwik_runs_and_leaves_no_database(tmp_path):
    source = """class Laws {
        @Property(tries = 20) void a(@ForAll int number) { CHECK(a) }
        @Example void red() { RED }
        @Group class Inner { @Example void b() { CHECK(b) } }
    }"""
    project = sums(tmp_path, ["net.jqwik:jqwik:1.10.1"], {"Laws": source}, "import net.jqwik.api.*;")
    assert caught(project, "--exclude-tests=Laws#red") == "ab"
    assert not (tmp_path / ".jqwik-database").exists()


def test_kotest_runs(tmp_path):
    source = """import io.kotest.matchers.shouldBe
    class SumsSpec : io.kotest.core.spec.style.FunSpec({
        test("a adds one") { Sums.a(1) shouldBe 2 }
        context("nested") { test("so does b") { Sums.b(1) shouldBe 2 } }
        xtest("disabled") { Sums.c(1) shouldBe 0 }
    })"""
    needs = ["io.kotest:kotest-runner-junit5-jvm:6.2.7", KOTLIN_STDLIB]
    assert caught(sums(tmp_path, needs, {"SumsSpec.kt": source})) == "ab"


def test_spock_runs(tmp_path):
    source = """class SumsSpec extends spock.lang.Specification {
        def "a adds one"() { expect: Sums.a(1) == 2 }
        def "b adds one to #n"() { expect: Sums.b(n) == n + 1
            where: n << [1, 2] }
        def "is red in v1.2"() { expect: Sums.c(1) == 0 }
    }"""
    project = sums(tmp_path, ["org.spockframework:spock-core:2.5-groovy-5.0"], {"SumsSpec.groovy": source})
    groovyc = ["-cp", f"classes:{class_path(*project.needs)}", "org.codehaus.groovy.tools.FileSystemCompiler"]
    must(["java", "-XX:TieredStopAtLevel=1", *groovyc, "-d", "test-classes", "test/SumsSpec.groovy"], tmp_path)
    assert caught(project, "--exclude-tests=SumsSpec#is red*") == "ab"
