"""The same verdicts on each JDK, from each compiler, and however the classes are packed."""

import json
import zipfile

import pytest
from support import JUPITER_5, Project, class_path, jdk, must, mutants_of

pytestmark = pytest.mark.slow

ECJ = "org.eclipse.jdt:ecj:3.47.0"
CART = """package shop;
public class Cart {
    static final int FEE = fee(2);
    static int fee(int zone) { return zone * 5; }
    public static int total(int[] prices) {
        int total = FEE;
        for (int price : prices) {
            try { total = total + price; } finally { price = 0; }
        }
        return total;
    }
    public static java.util.function.IntUnaryOperator half() { return amount -> amount / 2; }
    public static int refund(int paid) { return paid - FEE; }
}"""
CART_TEST = """package checks;
import shop.Cart;
import static org.junit.jupiter.api.Assertions.*;
class CartTest {
    @org.junit.jupiter.api.Test void addsUp() { assertEquals(17, Cart.total(new int[] {3, 4})); }
    @org.junit.jupiter.api.Test void halves() { assertTrue(Cart.half().applyAsInt(8) > 0); }
    @org.junit.jupiter.api.Test void runsAsTheBuildSays() throws Exception { %s }
}"""
# The first needs a fresh JVM, since an initialiser reaches it.
VERDICTS = ["Killed", "Killed", "NoCoverage", "Survived"]


def shop(folder, check: str = "", javac_args=("-g", "--release", "8")) -> Project:
    files = {"main/shop/Cart.java": CART, "test/checks/CartTest.java": CART_TEST % check}
    return Project(folder, [JUPITER_5], javac_args=javac_args).write(files).compile()


def libraries() -> list[str]:
    return class_path(JUPITER_5).split(":")


def verdicts(project: Project, classes: str = "classes", env=None, **suite) -> list[str]:
    suite = {"testClasses": ["test-classes"], "classPath": ["test-classes", classes, *libraries()]} | suite
    modules = [{"name": "shop", "classes": [classes], "sources": ["main"]}]
    job = {"version": 1, "modules": modules, "suites": [{"name": "test", "module": "shop", **suite}]}
    project.write({"job.json": json.dumps(job)})
    outcome = project.mutastic("run", "--job=job.json", "--operators=math", "--threshold=0", "--workers=1", env=env)
    assert outcome.status == 0, outcome.output
    assert "judges nothing" not in outcome.output
    return sorted(mutant["status"] for mutant in mutants_of(project.report()))


@pytest.mark.parametrize("version", [8, 11, 17, 21])
def test_tests_run_on_the_builds_jdk(tmp_path, version):
    check = 'assertEquals(System.getProperty("wanted"), System.getProperty("java.specification.version"));'
    wanted = "-Dwanted=" + ("1.8" if version == 8 else str(version))
    assert verdicts(shop(tmp_path, check), javaHome=str(jdk(version)), jvmArgs=[wanted]) == VERDICTS


@pytest.mark.parametrize("compiler, debug", [("javac", "-g:none"), ("ecj", "-g"), ("ecj", "-g:none")])
def test_the_compiler_makes_no_difference(tmp_path, compiler, debug):
    project = shop(tmp_path)
    command = ["javac"] if compiler == "javac" else ["java", "-XX:TieredStopAtLevel=1", "-jar", class_path(ECJ), "-17"]
    must([*command, debug, "-d", "classes", "main/shop/Cart.java"], tmp_path)
    assert verdicts(project) == VERDICTS


@pytest.mark.parametrize("junit_is_modular", [False, True])
def test_tests_run_patched_into_their_module(tmp_path, junit_is_modular):
    check = 'assertEquals(true, Class.forName("java.lang.Module").getMethod("isNamed")'
    project = shop(tmp_path, check + '.invoke(Class.class.getMethod("getModule").invoke(Cart.class)));')
    project.write({"main/module-info.java": "module shop { exports shop; }"})
    must(["javac", "-d", "classes", "main/module-info.java", "main/shop/Cart.java"], tmp_path)
    junit = ["org.junit.jupiter.api", "org.junit.platform.commons"] if junit_is_modular else ["ALL-UNNAMED"] * 2
    suite = {
        "modulePath": ["classes", *(libraries() if junit_is_modular else [])],
        "classPath": [] if junit_is_modular else libraries(),
        "patchModules": {"shop": ["test-classes"]},
        "jvmArgs": [
            "--add-modules=ALL-MODULE-PATH",
            f"--add-reads=shop={junit[0]}",
            f"--add-opens=shop/checks={junit[1]}",
        ],
    }
    assert verdicts(project, **suite) == VERDICTS


def test_a_signed_and_sealed_jar_keeps_its_manifest_and_its_resources_once(tmp_path):
    check = """assertTrue(Cart.class.getPackage().isSealed());
        assertEquals("4.2", Cart.class.getPackage().getImplementationVersion());
        assertEquals(1, java.util.Collections.list(ClassLoader.getSystemResources("shop/rates.txt")).size());"""
    project = shop(tmp_path, check)
    project.write({"manifest": "Sealed: true\nImplementation-Version: 4.2\n", "classes/shop/rates.txt": "20"})
    must(["jar", "cfm", "shop.jar", "manifest", "-C", "classes", "."], tmp_path)
    store = ["-keystore", "keys", "-storepass", "test-only"]
    must(["keytool", "-genkeypair", *store, "-alias", "shop", "-keyalg", "EC", "-dname", "CN=shop"], tmp_path)
    must(["jarsigner", *store, "shop.jar", "shop"], tmp_path)
    assert verdicts(project, "shop.jar") == VERDICTS


def test_a_multi_release_jar_is_judged_by_the_class_that_runs(tmp_path):
    project = shop(tmp_path, "assertEquals(1, Cart.refund(11));")
    project.write({"old/Cart.java": CART.replace("paid - FEE", "paid % 2")})
    must(["javac", "-g", "--release", "8", "-d", "old", "old/Cart.java"], tmp_path)
    with zipfile.ZipFile(tmp_path / "shop.jar", "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nMulti-Release: true\n")
        jar.write(tmp_path / "old/shop/Cart.class", "shop/Cart.class")
        jar.write(tmp_path / "classes/shop/Cart.class", "META-INF/versions/9/shop/Cart.class")
    assert verdicts(project, "shop.jar") == ["Killed", *VERDICTS[:3], "Survived"]


def test_the_users_jvm_options_win_wherever_they_stand(tmp_path):
    check = """java.util.List<String> given =
            java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments();
        assertTrue(given.contains("-XX:+UseParallelGC"));
        assertEquals("-Xss9m", given.stream().filter(each -> each.startsWith("-Xss")).reduce((a, b) -> b).get());
        assertEquals(200_000, System.getProperty("long").length());
        assertTrue(System.getProperty("long").startsWith("a \\"b\\" \\\\ #\\n"));"""
    project = shop(tmp_path, check).write({"options": "-XX:+UseParallelGC\n"})
    arguments = ["@options", "-Dlong=" + 'a "b" \\ #\n'.ljust(200_000, "x")]
    assert verdicts(project, env={"JAVA_TOOL_OPTIONS": "-Xss9m"}, jvmArgs=arguments) == VERDICTS
