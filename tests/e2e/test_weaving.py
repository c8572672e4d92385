"""Woven classes verify, and differ from the originals only by their switches and counters."""

import os
import zipfile

import pytest
from support import KOTLIN_STDLIB, ROOT, Project, class_path, must, run
from weaving import Woven


def compiled(folder, files, *javac_args):
    sources = {f"main/{name}": text for name, text in files.items()}
    return Project(folder, needs=(), javac_args=["-g", *javac_args]).write(sources).compile()


def verify(*paths, **env):
    outcome = run([ROOT / "tests/verify/verify", *paths], ROOT, env=env)
    if outcome.status == 77:
        pytest.skip(outcome.stderr)
    assert outcome.status == 0, outcome.output


@pytest.mark.slow
def test_the_jdk_verifies_with_every_operator():
    verify("jdk", SAMPLE="10")


@pytest.mark.slow
def test_kotlin_libraries_verify_with_every_operator():
    coroutines = class_path("org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.11.0")
    stdlib = class_path(KOTLIN_STDLIB)
    verify(coroutines.split(":")[0], stdlib.split(":")[0])


def test_classes_with_subroutines_and_no_frames_verify(tmp_path):
    jar = class_path("junit:junit:3.8.1")
    woven = Woven(tmp_path, jar, sample=0)
    names = [name[:-6].replace("/", ".") for name in zipfile.ZipFile(jar).namelist() if name.endswith(".class")]
    assert woven.java(str(woven.copy()), "Load", *names) == "100 classes linked\n"


FAITHFUL = """
import java.io.*;
public class Faithful implements Serializable {
    static final int BROKEN = Boolean.getBoolean("never") ? 1 : new int[] {2}[0];
    static class Fails { static int value = 1 / (BROKEN - 2); }
    static int length(String[] words, int at) {
        String word = words[at + 1];
        return word.length() + at;
    }
    static int locked(Object lock, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            synchronized (lock) {
                try { if (i % 3 == 0) continue; sum += i; } finally { sum ^= 1; }
            }
        }
        return sum;
    }
    public static void main(String[] arguments) {
        try { length(new String[2], 0); } catch (NullPointerException e) { e.printStackTrace(System.out); }
        try { System.out.println(Fails.value); } catch (LinkageError e) { e.printStackTrace(System.out); }
        System.out.println(ObjectStreamClass.lookup(Faithful.class).getSerialVersionUID());
        System.out.println(locked(new Object(), 1000));
    }
}
"""


def test_messages_traces_and_serial_versions_stay_and_the_jit_takes_the_code(tmp_path):
    compiled(tmp_path, {"Faithful.java": FAITHFUL})
    woven = Woven(tmp_path, "classes", sample=0)
    expected = woven.java("classes", "Faithful")
    assert 'because "word" is null' in expected
    assert woven.java(str(woven.copy()), "Faithful") == expected

    for level in (1, 4):
        jit = ["-Xcomp", f"-XX:TieredStopAtLevel={level}", "-XX:CompileOnly=Faithful::locked", "-XX:+PrintCompilation"]
        log = woven.java(str(woven.copy()), *jit, "-Xlog:monitormismatch", "Faithful")
        assert any(f" {level} " in line and "Faithful::locked" in line for line in log.splitlines())
        assert "SKIPPED" not in log and "[monitormismatch" not in log


def long_method(name, statements):
    """Ten bytes a statement, inside a jump over them all."""
    body = "\n".join(f"if (a < {200 + i}) b--;" for i in range(statements))
    return f"public static int {name}(int a, int b) {{ if (b != 0) {{\n{body}\n}} return b; }}"


@pytest.mark.slow
def test_methods_too_big_for_their_switches_keep_what_fits(tmp_path):
    sizes = {"whole": 100, "noCompares": 880, "oneBody": 1020, "some": 2000, "counted": 3200}
    methods = "\n".join(long_method(name, count) for name, count in sizes.items())
    compiled(tmp_path, {"Samples.java": f"public class Samples {{\n{methods}\n}}"})
    woven = Woven(tmp_path, "classes", operators="boundary,negate,flip-increment", sample=15)
    woven.behave()

    def of(method):
        return [mutant for mutant in woven.mutants if mutant.method == method]

    assert any(mutant.change != mutant.reach for mutant in of("whole"))
    assert all(mutant.switchable and mutant.change == mutant.reach for mutant in of("noCompares") + of("oneBody"))
    assert {mutant.switchable for mutant in of("some")} == {True, False}
    assert len({mutant.reach for mutant in of("some")}) == len(of("some"))
    assert {(mutant.switchable, mutant.reach) for mutant in of("counted")} == {(False, of("counted")[0].reach)}
    assert {method for mutant in woven.mutants for method in mutant.behaviour} == set(sizes)


def test_a_jar_keeps_its_resources_releases_and_class_path_but_no_signature(tmp_path):
    main = "public class Main { public static void main(String[] a) { System.out.println(Lib.twice(a.length + %d)); } }"
    library = "public class Lib { static int twice(int n) { return n * 2; } }"
    compiled(tmp_path / "base", {"Main.java": main % 1, "Lib.java": library})
    compiled(tmp_path / "new", {"Main.java": main % 5, "Lib.java": library})
    (tmp_path / "my libs").mkdir()
    with zipfile.ZipFile(tmp_path / "my libs/lib.jar", "w") as jar:
        jar.write(tmp_path / "base/classes/Lib.class", "Lib.class")
        jar.write(tmp_path / "new/classes/Lib.class", "META-INF/versions/11/Lib.class")
    with zipfile.ZipFile(tmp_path / "app.jar", "w", zipfile.ZIP_DEFLATED) as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Class-Path: my%20li\r\n bs/lib.jar\r\nMulti-Release: true\r\n\r\n")
        for name in ("META-INF/KEY.SF", "META-INF/key.rsa", "empty/", "données.txt"):
            jar.writestr(name, "" if name.endswith("/") else "text")
        jar.write(tmp_path / "base/classes/Main.class", "Main.class")
        jar.write(tmp_path / "new/classes/Main.class", "META-INF/versions/11/Main.class")

    alone = Woven(tmp_path, "app.jar", operators="math")
    with zipfile.ZipFile(alone.copy()) as copy:
        assert copy.namelist()[:3] == ["META-INF/MANIFEST.MF", "empty/", "données.txt"]
        assert copy.read("données.txt") == b"text"
        assert b"mutastic/probe" in copy.read("META-INF/versions/11/Main.class")
    assert alone.java(str(alone.copy()), "Main") == "10\n"

    both = Woven(tmp_path, "app.jar", "my libs/lib.jar", operators="math")
    assert [(mutant.class_name, mutant.edits) for mutant in both.mutants] == [("Lib", 2), ("Main", 1), ("Main", 1)]
    os.remove(tmp_path / "my libs/lib.jar")
    assert both.java(str(both.copy()), "Main") == "10\n"


def test_a_directory_keeps_its_resources_and_module_info(tmp_path):
    files = {"module-info.java": "module shop {}", "shop/Cart.java": "package shop; class Cart {}", "shop/a b.txt": "x"}
    compiled(tmp_path, files)
    (tmp_path / "classes/empty").mkdir()
    woven = Woven(tmp_path, "classes")
    changed = run(["diff", "-rq", "classes", woven.copy()], tmp_path).stdout.splitlines()
    assert len(changed) == 1 and "Cart.class" in changed[0]
    assert must(["find", woven.copy(), "-type", "f", "-links", "+1"], tmp_path).stdout == ""
