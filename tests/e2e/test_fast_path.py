"""The verdicts that must come without a JVM of their own. That they are right is the cases' business."""

from support import mutants_of

MAIN = """
import java.util.*;

final class Text {
    static final class Tab { static final int WIDTH = scaled(4); }
    private static final Set<String> NAMES = new HashSet<>();

    static int scaled(int width) {
        return width * 2;
    }

    static int lowestBit(int value) {
        int bit = 0;
        while ((value & 1) == 0) {
            value = value / 2;
            bit++;
        }
        return bit;
    }

    static String indent(String text, int by) {
        StringBuilder out = new StringBuilder();
        for (String rest = text; !rest.isEmpty(); rest = rest.substring(step(by))) {
            out.append(rest.charAt(0)).append(' ');
        }
        return out.toString();
    }

    private static int step(int by) {
        return by / by;
    }

    interface Cells { int at(int index); }

    private static int after(int index) {
        return Math.addExact(index, 1);
    }

    static int firstGap(Cells cells) {
        int index = 0;
        while (cells.at(index) != 0) {
            index = after(index);
        }
        return index;
    }

    private static String unit;

    static String unit() {
        if (unit == null) {
            unit = spell();
        }
        return unit;
    }

    private static String spell() {
        return "em";
    }

    static void define(String name) {
        add(name);
    }

    private static void add(String name) {
        NAMES.add(name);
    }

    static boolean isDefined(String name) {
        return NAMES.contains(name);
    }
}
"""

TEST = """
import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.Test;

class TextTest {
    @Test void tabs() { assertEquals(8, Text.Tab.WIDTH); }
    @Test void bits() { assertEquals(3, Text.lowestBit(8)); }
    @Test void indents() { assertEquals("a b ", Text.indent("ab", 1)); }
    @Test void gaps() {
        assertEquals(2, Text.firstGap(new Text.Cells() { public int at(int i) { return i < 2 ? 1 : 0; } }));
    }
}

class StateTest {
    @Test void units() { assertEquals("em", Text.unit()); }
    @Test void names() { Text.define("x"); assertTrue(Text.isDefined("x")); }
}
"""


def test_endless_loops_initialisers_caches_and_static_fields_need_no_fresh_jvm(project):
    project.write({"main/Text.java": MAIN, "test/TextTest.java": TEST}).compile()
    outcome = project.run("--operators=math,return-value,remove-void-call", "--threshold=0")
    assert outcome.status == 0, outcome.output
    found = {(m["mutastic"]["method"], m["mutatorName"]): m for m in mutants_of(project.report())}

    for loop in ("lowestBit", "math"), ("step", "return-value"), ("after", "return-value"):
        assert found[loop]["status"] == "Timeout"
        assert "same state" in found[loop]["statusReason"]
    assert found["scaled", "math"]["status"] == "Killed"
    assert found["spell", "return-value"]["status"] == "Killed"
    assert found["define", "remove-void-call"]["status"] == "Killed"
    assert [key for key, mutant in found.items() if "freshJvm" in mutant["mutastic"]] == []


LOOPS = """
import java.io.*;
import java.util.*;

final class Loops {
    static final int[] TURNS = {0};
    boolean isAtEnd;

    static boolean ends(int c) { return Integer.valueOf(-1).equals(c); }
    static boolean streamIsDone() { return true; }
    static boolean arrayIsDone() { return true; }
    static boolean staticIsDone() { return true; }
    static boolean pointIsDone() { return true; }
    static boolean fileIsDone() { return true; }
    static boolean textIsDone() { return true; }
    static boolean heirIsDone() { return true; }
    static boolean pollIsDone() { return true; }

    static class Base { static final Object LOCK = new Object(); }
    static class Heir extends Base { static int[] turns; }

    static int heir() { while (!heirIsDone() && ++Heir.turns[0] % 300000 != 0) { } return 1; }
    static int poll(Map<String, String> mail) { while (!pollIsDone() && mail.isEmpty()) { } return 1; }

    int copy(InputStream in, Writer out) throws IOException {
        while (!ends(in.read())) {
            isAtEnd = false;
            out.append('x');
        }
        return 1;
    }

    static int stream(InputStream in) throws IOException { while (!streamIsDone() && in.read() != -1) { } return 1; }
    static int array(int[][] box) { while (!arrayIsDone() && ++box[0][0] < 300000) { } return 1; }
    static int statics() { while (!staticIsDone() && ++TURNS[0] % 300000 != 0) { } return 1; }
    static int point(java.awt.Point p) { while (!pointIsDone() && ++p.x < 300000) { } return 1; }
    static int file(InputStream in) throws IOException { while (!fileIsDone() && in.read() != -1) { } return 1; }
    static int text(StringBuilder b) { while (!textIsDone() && b.append('x').length() < 300000) { } return 1; }
}
"""

LOOPS_TEST = """
import java.io.*;
import java.nio.file.*;
import org.junit.jupiter.api.Test;

class LoopsTest {
    @Test void copy() throws Exception { new Loops().copy(new ByteArrayInputStream(new byte[0]), new StringWriter()); }
    @Test void stream() throws Exception { Loops.stream(new ByteArrayInputStream(new byte[90000])); }
    @Test void array() { Loops.array(new int[1][1]); }
    @Test void statics() { Loops.statics(); }
    @Test void point() { Loops.point(new java.awt.Point()); }
    @Test void text() { Loops.text(new StringBuilder()); }
    @Test void heir() { Loops.Heir.turns = new int[1]; Loops.heir(); Loops.Heir.turns = null; }
    @Test void poll() throws Exception {
        java.util.Map<String, String> mail = new java.util.concurrent.ConcurrentHashMap<>();
        Thread sender = new Thread(() -> {
            java.util.concurrent.locks.LockSupport.parkNanos(200_000_000);
            mail.put("to", "you");
        });
        sender.start();
        try { Loops.poll(mail); } finally { sender.join(); }
    }
    @Test void file() throws Exception {
        try (InputStream in = Files.newInputStream(Files.write(Files.createTempFile("", ""), new byte[90000]))) {
            Loops.file(in);
        }
    }
}
"""


def test_a_loop_that_writes_is_proved_endless_only_if_it_gets_nowhere(project):
    project.write({"main/Loops.java": LOOPS, "test/LoopsTest.java": LOOPS_TEST}).compile()
    outcome = project.run("--operators=return-value", "--threshold=0")
    assert outcome.status == 0, outcome.output
    found = {m["mutastic"]["method"]: m for m in mutants_of(project.report())}

    assert "same state" in found["ends"]["statusReason"]
    finite = [f"{name}IsDone" for name in ("stream", "array", "static", "point", "file", "text", "heir", "poll")]
    assert {name: found[name]["status"] for name in finite} == dict.fromkeys(finite, "Survived")
    assert all("freshJvm" in found[name]["mutastic"] for name in finite), "each has run out of fuel"
