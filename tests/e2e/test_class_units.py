"""A JUnit class that runs as a whole: a catch is confirmed on one case, and a miss has passed them all."""

import pytest
from support import Project, mutants_of

JUNIT4, MOCKITO = "junit:junit:4.13.2", "org.mockito:mockito-core:5.25.0"
MAIN = """public class Main {
    public static int add(int a) { return a + 1; }
    public static void ask(java.util.function.IntSupplier source) { source.getAsInt(); }
}"""
SLOW = """java.nio.file.Files.write(java.nio.file.Path.of("runs"), new byte[1],
    java.nio.file.StandardOpenOption.APPEND);
    Thread.sleep(5);"""


def judge(folder, needs, test, operators="math"):
    project = Project(folder, needs).write({"main/Main.java": MAIN, "test/MainTest.java": test, "runs": ""}).compile()
    outcome = project.run(f"--operators={operators}", "--threshold=0", "--workers=1", "--no-cache")
    assert outcome.status == 0, outcome.output
    (mutant,) = mutants_of(project.report())
    return mutant, len((folder / "runs").read_bytes())


def junit3(body):
    """Its methods run in the order of `suite`."""
    return f"""public class MainTest extends junit.framework.TestCase {{
        public MainTest(String name) {{ super(name); }}
        public static junit.framework.Test suite() {{
            var suite = new junit.framework.TestSuite();
            for (String name : new String[] {{"testA", "testB", "testC"}}) suite.addTest(new MainTest(name));
            return suite;
        }}
        {body} }}"""


@pytest.mark.parametrize("junit", [JUNIT4, "junit:junit:3.8.1"])
def test_a_catch_is_confirmed_without_the_other_cases(tmp_path, junit):
    test = f"""public class MainTest extends junit.framework.TestCase {{
        public void testA() throws Exception {{ {SLOW} }}
        public void testC() {{ assertEquals(2, Main.add(1)); }}
        public void testB() throws Exception {{ {SLOW} }} }}"""
    mutant, runs = judge(tmp_path, [junit], test)
    assert (mutant["status"], "MainTest#testC" in mutant["statusReason"]) == ("Killed", True)
    assert runs <= 2 * (3 + 1), "in the recording, and once with the mutant"


@pytest.mark.parametrize("check, status", [("assertEquals(2, sum);", "Killed"), ("", "Survived")])
def test_a_case_that_needs_the_one_before_it_is_judged_with_it(tmp_path, check, status):
    test = junit3(f"""public void testA() throws Exception {{ {SLOW} System.setProperty("user.ready", "yes"); }}
        public void testB() {{ }}
        public void testC() {{
            int sum = Main.add(1);
            assertEquals("yes", System.clearProperty("user.ready")); {check} }}""")
    assert judge(tmp_path, [JUNIT4], test)[0]["status"] == status


def test_what_a_runner_checks_only_of_a_whole_class_still_catches(tmp_path):
    test = f"""@org.junit.runner.RunWith(org.mockito.junit.MockitoJUnitRunner.class)
    public class MainTest {{
        @org.mockito.Mock java.util.function.IntSupplier source;
        @org.junit.Test public void slow() throws Exception {{ {SLOW} }}
        @org.junit.Test public void other() {{ }}
        @org.junit.Test public void asks() {{
            org.mockito.Mockito.when(source.getAsInt()).thenReturn(1); Main.ask(source); }} }}"""
    mutant, _ = judge(tmp_path, [JUNIT4, MOCKITO], test, "remove-discarded-call")
    assert (mutant["status"], "UnnecessaryStubbing" in mutant["statusReason"]) == ("Killed", True)
