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
