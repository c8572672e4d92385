"""Projects of any size. Each class has about 40 mutants and a JUnit 5 class of four tests."""

CLASS = """package shop;
public class Till{n} {{
    public int total(int[] prices) {{
        int sum = 0;
        for (int price : prices) {{
            if (price < 0) {{
                throw new IllegalArgumentException();
            }}
            sum += price;
        }}
        return sum > 100 ? sum - discount(sum) : sum;
    }}
    int discount(int sum) {{ return Math.min(sum / 10, {n} + 20); }}
    public String label(String name, int count) {{
        if (name == null || name.isEmpty()) {{
            return "none";
        }}
        return count == 1 ? name.trim() : count + " " + name.trim();
    }}
    public boolean ships(int weight, boolean abroad) {{ return weight <= 30 && (!abroad || weight * 2 < 25); }}
}}"""
TEST = """package shop;
import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.Test;
class Till{n}Test {{
    final Till{n} till = new Till{n}();
    @Test void adds() {{ assertEquals(30, till.total(new int[] {{10, 20}})); }}
    @Test void discounts() {{ assertEquals(180, till.total(new int[] {{200}})); }}
    @Test void labels() {{ assertEquals("2 pears", till.label(" pears", 2)); assertEquals("none", till.label("", 1)); }}
    @Test void ships() {{ assertTrue(till.ships(12, true)); assertFalse(till.ships(31, false)); }}
}}"""


def sources(classes: int, main: str, test: str) -> dict[str, str]:
    """By path, under these two folders."""
    files = {f"{main}/shop/Till{n}.java": CLASS.format(n=n) for n in range(classes)}
    return files | {f"{test}/shop/Till{n}Test.java": TEST.format(n=n) for n in range(classes)}
