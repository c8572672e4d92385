"""Each operator is proved by running its mutants, plain and woven, beside the same change made to the source."""

import collections
import re
import shutil

import pytest
from support import FIXTURES, KOTLIN_STDLIB, ROOT, Project, class_path, must
from weaving import Woven

SOURCE = FIXTURES / "operators/java/Samples.java"
LINES = SOURCE.read_text().split("\n")
CLAIMS = [
    (number, claim.split()[0], re.findall(r"`([^`]*)`", claim))
    for number, line in enumerate(LINES, 1)
    for claim in line.split("//~")[1:]
]


def edited_source():
    """A class with a copy of a method for each claim, with that edit made."""
    methods = []
    for index, (number, _, edit) in enumerate(CLAIMS):
        if not edit:
            continue
        lines = [line.split("//~")[0] for line in LINES]
        assert lines[number - 1].count(edit[0]) == 1, f"line {number}: {edit[0]!r} must stand once"
        lines[number - 1] = lines[number - 1].replace(*edit)
        start = max(at for at in range(number) if lines[at].startswith("    public static"))
        lines[start] = re.sub(r"\w+\(", f"edit{index}(", lines[start], count=1)
        methods += lines[start : lines.index("    }", start) + 1]
    imports = [line for line in LINES if line.startswith("import")]
    return "\n".join([*imports, "public class Edited extends Samples {", *methods, "}"])


def samples(folder, *javac_args):
    sources = {"main/Samples.java": "\n".join(LINES), "test/Edited.java": edited_source()}
    return Project(folder, needs=(), javac_args=javac_args).write(sources).compile()


def differences_from_the_edits(folder):
    woven = Woven(folder, "classes")
    edited = woven.behave()
    expected = collections.defaultdict(list)
    for index, (number, operator, edit) in enumerate(CLAIMS):
        expected[number, operator] += [edited[f"edit{index}"]] if edit else []
    differences = set()
    for place, digests in expected.items():
        found = [mutant for mutant in woven.mutants if (mutant.line, mutant.operator) == place]
        if sorted(",".join(mutant.behaviour.values()) for mutant in found) != sorted(digests):
            differences.add((place[1], LINES[place[0] - 1].split("//~")[0].strip()))
    return differences


def test_every_operator_has_a_sample_and_is_documented():
    names = set(re.findall(r'OPERATOR\(\w+, "(.*?)"', (ROOT / "core/src/mutants/operators/operators.def").read_text()))
    assert {operator for _, operator, edit in CLAIMS if edit} == names
    assert set(re.findall(r"^\| `([a-z-]+)`†? \| [^|]* \|.*→", (ROOT / "docs/operators.md").read_text(), re.M)) >= names


def test_mutants_behave_as_the_same_change_to_the_source(tmp_path):
    samples(tmp_path, "-g")
    assert differences_from_the_edits(tmp_path) == set()


@pytest.mark.slow
def test_mutants_of_classes_from_ecj_do_too(tmp_path):
    samples(tmp_path, "-g")
    shutil.rmtree(tmp_path / "classes")
    ecj = ["java", "-XX:TieredStopAtLevel=1", "-jar", class_path("org.eclipse.jdt:ecj:3.47.0")]
    must([*ecj, "-17", "-g", "-nowarn", "-preserveAllLocals", "-d", "classes", "main"], tmp_path)
    nested_ifs_count_as_and = {("logical-connector", "if (a) {")}
    assert differences_from_the_edits(tmp_path) == nested_ifs_count_as_and


@pytest.mark.slow
def test_classes_without_debug_information_have_nearly_the_same_mutants(tmp_path):
    with_tables = Woven(samples(tmp_path / "with", "-g").folder, "classes", sample=0)
    without = Woven(samples(tmp_path / "without", "-g:none").folder, "classes")
    without.behave()
    assert {(mutant.line, mutant.file) for mutant in without.mutants} == {(0, "Samples.java")}

    def counts(woven):
        need_variables = [
            "remove-assignment",
            "constant",
            "boolean-constant",
            "comparison",
            "logical-connector",
            "remove-throw",
        ]
        return collections.Counter(m.operator for m in woven.mutants if m.operator not in need_variables)

    assert counts(without) == counts(with_tables)


def test_only_changes_that_can_be_told_have_a_counter_of_their_own(tmp_path):
    woven = Woven(samples(tmp_path, "-g").folder, "classes", sample=0)
    compared = {mutant.operator for mutant in woven.mutants if mutant.change != mutant.reach}
    assert compared >= {"boundary", "math", "remove-conditional", "return-value", "remove-assignment", "swap-math"}
    assert not compared & {"negate", "remove-void-call", "unchecked-arithmetic", "swap-string"}


@pytest.mark.slow
def test_the_copies_of_a_kotlin_inline_function_are_one_mutant(tmp_path):
    shutil.copytree(FIXTURES / "operators/kotlin", tmp_path / "main")
    Project(tmp_path, needs=[KOTLIN_STDLIB]).compile()
    woven = Woven(tmp_path, "classes")
    woven.behave(class_path(KOTLIN_STDLIB))

    def only(file, text, operator):
        lines = (tmp_path / "main" / file).read_text().split("\n")
        line = next(number for number, each in enumerate(lines, 1) if text in each)
        (mutant,) = (m for m in woven.mutants if (m.file, m.line, m.operator) == (file, line, operator))
        return mutant.edits, set(mutant.behaviour)

    assert only("Fees.kt", "+ 3", "math") == (5, {"once", "twice", "constructed"})
    assert only("Fees.kt", "count < 2", "boundary") == (2, {"counted"})
    assert only("Fees.kt", "* 5", "math") == (2, {"deferred"})
    assert only("Samples.kt", "% 4", "math") == (1, {"deferred"})
    assert only("Samples.kt", "it > 1", "boundary") == (1, {"library"})
    assert only("Samples.kt", "-it", "remove-negation") == (2, {"library"})
    assert only("Samples.kt", "it / 2", "math") == (2, {"largest"})
    assert only("Samples.kt", "size - 7", "math") == (3, {"cleanUp"})
    assert not [m for m in woven.mutants if (m.operator, m.method) == ("return-value", "withFee")]
    assert max(mutant.line for mutant in woven.mutants) <= 38
