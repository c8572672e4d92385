"""mutation.html, mutations.xml, mutation.sarif and what GitHub Actions shows."""

import json
import re
from xml.etree import ElementTree

import jsonschema
import pytest
from chromium import offline_chromium
from reports import check_schema
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from support import TOOLS, Project, mutants_of

# Text that means something in each of the formats, in a file name, the source and a failure.
ODD = "</script><img src=x onerror=alert(1)>&]]> ``` {0} [a](b) 100%"
FILE = "main/odd, 100%: ü+/Fees.java"
SOURCES = {
    FILE: f"""class Fees {{
    static int fee(int total, int items) {{
        if (total >= "{ODD}\x1b[2J".length()) {{
            return 0;
        }}
        return 5 + items;
    }}
    static int refund(int paid, int fee) {{ return paid - fee; }}
}}""",
    "test/FeesTest.java": f"""class FeesTest {{
    @org.junit.jupiter.api.Test
    void fees() {{
        if (Fees.fee(1, 2) != 7) throw new AssertionError("{ODD}\\u001b[2J\\n::error::odd");
    }}
}}""",
}


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("workspace") / "shop").write(SOURCES | {"summary.md": "before\n"})
    on_actions = {
        "GITHUB_ACTIONS": "true",
        "GITHUB_STEP_SUMMARY": str(project.folder / "summary.md"),
        "GITHUB_WORKSPACE": str(project.folder.parent),
    }
    project.outcome = project.compile().run("--operators=boundary,math", env=on_actions)
    project.out = project.folder / "build/mutastic"
    return project


def test_json_and_sarif_follow_their_schemas(ran):
    check_schema(ran.report())
    sarif = json.loads((ran.out / "mutation.sarif").read_text())
    jsonschema.validate(sarif, json.loads((TOOLS / "schemas/sarif-2.1.0.json").read_text()))
    missed, not_covered = sarif["runs"][0]["results"]
    assert (missed["ruleId"], missed["level"], not_covered["level"]) == ("boundary", "warning", "note")
    assert r"{{0}} \[a\](b)" in missed["message"]["text"]
    place = not_covered["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == "main/odd%2C%20100%25%3A%20%C3%BC%2B/Fees.java"
    assert place["region"] == {"startLine": 8, "startColumn": 51, "endLine": 8, "endColumn": 61}


def test_xml_has_the_layout_of_pit(ran):
    mutations = ElementTree.parse(ran.out / "mutations.xml").getroot()
    assert [each.get("status") for each in mutations] == ["SURVIVED", "KILLED", "NO_COVERAGE"]
    killed = mutations[1]
    assert killed.attrib == {"detected": "true", "status": "KILLED", "numberOfTestsRun": "1"}
    assert [(child.tag, child.text) for child in killed] == [
        ("sourceFile", "Fees.java"),
        ("mutatedClass", "Fees"),
        ("mutatedMethod", "fee"),
        ("methodDescription", "(II)I"),
        ("lineNumber", "6"),
        ("mutator", "org.pitest.mutationtest.engine.gregor.mutators.MathMutator"),
        ("indexes", None),
        ("blocks", None),
        ("killingTest", "FeesTest.fees(FeesTest)"),
        ("description", "subtracts instead of adding"),
    ]


def test_actions_get_annotations_and_a_summary(ran):
    annotations = [line for line in ran.outcome.stdout.splitlines() if line.lstrip().startswith("::")]
    assert len(annotations) == 2
    assert annotations[1].startswith(
        "::warning file=shop/main/odd%2C 100%25%3A ü+/Fees.java,line=8,endLine=8,col=51,endColumn=61,"
        "title=Not covered mutant%3A math::Not covered: adds instead of subtracting (`paid - fee` → `paid + fee`). "
        "No test runs this code.%0AProve the fix: "
    )
    summary = (ran.folder / "summary.md").read_text()
    assert summary.startswith("before\n") and "\n+ static int refund" in summary
    outside_fences = re.sub(r"(?ms)^(`{3,})\w+\n.*?^\1$", "", summary)
    assert outside_fences.split() == f"before ## Mutation testing {ran.outcome.stdout.splitlines()[-1]}".split()


def test_the_terminal_gets_no_control_codes_or_commands(ran):
    explained = ran.mutastic("explain", *(mutant["id"] for mutant in mutants_of(ran.report()))).stdout
    assert "\x1b" not in explained + ran.outcome.stdout
    assert ODD + r"\x1b[2J" in explained
    assert not re.search(r"(?m)^\s*::", explained)


@pytest.fixture
def browser(tmp_path):
    with offline_chromium(tmp_path) as chromium:
        yield chromium


@pytest.mark.slow
def test_the_page_leads_from_the_score_to_a_diff_by_keyboard(ran, browser):
    def find(selector):
        return browser.find_element("css selector", selector)

    def press(*keys):
        webdriver.ActionChains(browser).send_keys(*keys).perform()

    def cards():
        return browser.execute_script("return [...document.querySelectorAll('.card')].map(card => card.textContent)")

    browser.get((ran.out / "mutation.html").as_uri())
    assert find("#score").text == "33.3%"
    press("j", Keys.ENTER)
    assert find("main a[href$='Fees.java']").text == "Fees.java"
    press("j", Keys.ENTER)
    assert (find(".card del").text, find(".card ins").text) == (">=", ">")
    assert [card.split(" ")[:2] for card in cards()] == [["✗", "Missed"], ["○", "Not"]]
    press("j")
    assert "No test runs this code." in browser.switch_to.active_element.text

    find("#filters .Killed").click()
    assert ODD in cards()[0] and ODD in cards()[1]
    assert browser.execute_script("return document.images.length") == 0
    Select(find("#operator")).select_by_visible_text("boundary")
    assert len(cards()) == 1

    find("#theme").click()
    dark = find("body").value_of_css_property("background-color")
    press("t")
    assert find("body").value_of_css_property("background-color") != dark

    killed = mutants_of(ran.report())[1]["id"]
    Select(find("#operator")).select_by_index(0)
    find("#theme").send_keys("/")
    press(killed, Keys.ENTER, Keys.ENTER)
    assert find(".card:focus").get_attribute("data-id") == killed
    press("u")
    assert find("table").text.startswith("File")
    assert browser.get_log("browser") == []
