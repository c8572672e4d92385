"""A project of one class whose tests log their runs."""

from support import mutants_of

IMPORTS = """
import static org.junit.jupiter.api.Assertions.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import org.junit.jupiter.api.Test;
"""
LOG = """
class Log {
    static void ran(String name, int millis) throws Exception {
        Files.write(Paths.get("runs"), (name + " ").getBytes(), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        Thread.sleep(millis);
    }
}
"""


def judge_in(project, main, tests, operators):
    """Gives the mutants by method, and the names that tests logged."""
    files = {f"test/{name}.java": f"{IMPORTS}class {name} {{ {body} }}" for name, body in tests.items()}
    project.write({"main/Main.java": main, "test/Log.java": IMPORTS + LOG, "runs": ""} | files).compile()
    outcome = project.run(f"--operators={operators}", "--threshold=0", "--workers=2", "--no-cache")
    assert outcome.status == 0, outcome.output
    found = {mutant["mutastic"]["method"]: mutant for mutant in mutants_of(project.report())}
    return found, (project.folder / "runs").read_text().split()


def statuses(found):
    return {method: mutant["status"] for method, mutant in found.items()}
