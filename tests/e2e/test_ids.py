"""An id names one change for as long as that change can be made."""

from support import Project
from weaving import Woven

BEFORE = """
import java.util.*;
import java.util.function.*;
class Cart {
    int total(List<Integer> prices, int rebate, int kind) {
        int sum = 0;
        for (int price : prices) { sum += price * 2; }
        IntUnaryOperator less = value -> value - rebate;
        IntSupplier fee = new IntSupplier() { public int getAsInt() { return rebate % 7; } };
        switch (kind) { case 1: prices.add(11); break; case 2: prices.add(22); break; default: prices.clear(); }
        if (sum > 100 && rebate != 0) { sum = less.applyAsInt(sum); }
        return sum + fee.getAsInt();
    }
}
"""

AFTER = """
import java.util.*;
import java.util.function.*;

class Cart {
    Runnable first = () -> System.gc();

    long added(long count) { return count * 2; }

    int total(List<Integer> prices, int rebate, int kind) {
        long extra = kind * 2L;
        IntUnaryOperator more = other -> other - kind;
        IntSupplier tip = new IntSupplier() { public int getAsInt() { return kind % 9; } };
        int sum = 0;
        for (int price : prices) {
            sum +=
                price * 2;
        }
        if (extra > 100 && kind != 0) {
            prices.remove(0);
        }
        IntSupplier fee = new IntSupplier() {
            public int getAsInt() {
                return rebate % 7;
            }
        };
        IntUnaryOperator less =
            value -> value - rebate;
        switch (kind) {
            case 0: prices.add(33); break;
            case 1: prices.add(11); break;
            case 2: prices.add(22); break;
            default: prices.clear();
        }
        if (sum > 100
                && rebate != 0) {
            sum = less.applyAsInt(sum);
        }
        return sum + fee.getAsInt();
    }
}
"""


def mutants(folder, source, operators="all"):
    Project(folder, needs=()).write({"main/Cart.java": source}).compile()
    return {mutant.id: mutant for mutant in Woven(folder, "classes", operators=operators, sample=0).mutants}


def test_ids_survive_moved_reformatted_and_added_code(tmp_path):
    before, after = mutants(tmp_path / "before", BEFORE), mutants(tmp_path / "after", AFTER)
    assert len(before) > 60
    assert [mutant for mutant in before.values() if mutant.id not in after] == []

    added = ("first =", "added(", "extra", "more =", "tip =", "prices.remove", "33")
    lines = AFTER.split("\n")
    moved_to_new_code = [
        after[name]
        for name in before
        if any(text in lines[after[name].line - 1] for text in added) and after[name].operator != "replace-body"
    ]
    assert moved_to_new_code == []


def test_ids_do_not_depend_on_the_operators_chosen(tmp_path):
    every = mutants(tmp_path, BEFORE)
    assert set(mutants(tmp_path, BEFORE, "math")) == {m.id for m in every.values() if m.operator == "math"}


def test_another_change_in_the_same_place_has_another_id(tmp_path):
    before = mutants(tmp_path / "before", BEFORE, "math")
    after = mutants(tmp_path / "after", BEFORE.replace("rebate % 7", "rebate % 8"), "math")
    assert [mutant.method for mutant in before.values() if mutant.id not in after] == ["getAsInt"]
