"""When the core, a worker, the disk or the suite goes wrong: no catch, no hang, and a message that names the cause."""

import contextlib
import os
import signal
import subprocess
import time
import zipfile
from pathlib import Path

import pytest
from support import TOOL, Project, environment, mutants_of, run

JUNIT4 = ["junit:junit:4.13.2"]  # its JVMs start soonest
OPTIONS = ["--operators=math", "--threshold=0", "--no-cache"]
SUMS = "public class Sums { static int next(int n) { return n + 1; } }"
TEST = """import java.nio.file.*;
import static org.junit.Assert.*;
public class SumsTest {
    static final long PID = ProcessHandle.current().pid();
    /** How often this was called before, in any JVM. */
    static long runs() throws Exception {
        Path counter = Path.of("runs");
        return Files.size(Files.write(counter, new byte[1], StandardOpenOption.CREATE, StandardOpenOption.APPEND)) - 1;
    }
    @org.junit.Test public void steady() { Sums.next(1); }
    @org.junit.Test public void wild() throws Exception { boolean mutated = Sums.next(1) != 2; %s }
}"""
KILL_SELF = 'new ProcessBuilder("sh", "-c", "kill -9 " + PID).start().waitFor(); Thread.sleep(60_000);'
CRASH = """var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
    field.setAccessible(true);
    ((sun.misc.Unsafe) field.get(null)).putAddress(0, 0);"""
HANG_WITH_A_CHILD = """if (mutated && System.getenv("HANG") != null) {
    long child = new ProcessBuilder("sleep", "120").start().pid();
    Files.move(Files.writeString(Path.of("pids.new"), PID + " " + child), Path.of("pids"));
    Thread.sleep(120_000);
}"""


def sums(folder: Path, wild: str = "") -> Project:
    """One mutant, which only the statements in `wild` can notice."""
    return Project(folder, JUNIT4).write({"main/Sums.java": SUMS, "test/SumsTest.java": TEST % wild}).compile()


def statuses(project: Project) -> list[str]:
    return [mutant["status"] for mutant in mutants_of(project.report())]


def wait_until(condition, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(pid: int) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except FileNotFoundError, ProcessLookupError:
        return False


def contents(*folders: Path) -> dict[Path, bytes]:
    return {file: file.read_bytes() for folder in folders for file in folder.rglob("*") if file.is_file()}


@contextlib.contextmanager
def hanging_run(project: Project):
    """Yields the core, and the ids of its worker and that one's child, once the worker hangs under the mutant."""
    (project.folder / "scratch").mkdir()
    command = [TOOL, "run", *project.job, *OPTIONS, "--workers=1", "--timeout-grace=100"]
    env = environment({"HANG": "yes", "TMPDIR": str(project.folder / "scratch")})
    with subprocess.Popen(command, cwd=project.folder, env=env, stdout=subprocess.DEVNULL) as core:
        try:
            wait_until((project.folder / "pids").exists)
            yield core, [int(pid) for pid in (project.folder / "pids").read_text().split()]
        finally:
            core.kill()


@pytest.mark.parametrize("end, status", [(signal.SIGKILL, -9), (signal.SIGINT, 130), (signal.SIGTERM, 130)])
def test_nothing_outlives_the_core_and_the_last_report_stands(tmp_path, end, status):
    project = sums(tmp_path, HANG_WITH_A_CHILD)
    assert project.run(*OPTIONS, "--workers=1").status == 0
    report, users = project.report(), [tmp_path / name for name in ("main", "test", "classes", "test-classes")]
    before = contents(*users)
    with hanging_run(project) as (core, pids):
        assert all(map(is_running, pids))
        core.send_signal(end)
        assert core.wait(30) == status
    wait_until(lambda: not any(map(is_running, pids)) and not os.listdir(tmp_path / "scratch"), 10)
    assert project.report() == report
    assert contents(*users) == before


def test_a_second_run_in_one_directory_says_why_it_cannot_start(tmp_path):
    project = sums(tmp_path, HANG_WITH_A_CHILD)
    with hanging_run(project) as (core, _):
        second = project.run(*OPTIONS)
        assert core.poll() is None
    assert second.status == 2
    assert "Another mutastic is at work" in second.output


def test_a_worker_that_is_killed_once_is_retried(tmp_path):
    project = sums(tmp_path, "if (mutated && runs() == 0) {" + KILL_SELF + "}")
    assert project.run(*OPTIONS).status == 0
    assert (tmp_path / "runs").stat().st_size > 1
    assert statuses(project) == ["Survived"]


@pytest.mark.parametrize("death, cause", [(KILL_SELF, "killed by signal 9"), (CRASH, "crashed")], ids=["kill", "crash"])
def test_a_worker_that_keeps_dying_leaves_no_verdict(tmp_path, death, cause):
    flood = 'for (int i = 0; i < 2000; i++) System.out.println("x".repeat(10_000));'
    project = sums(tmp_path, "if (mutated) {" + flood + 'System.err.println("farewell");' + death + "}")
    outcome = project.run(*OPTIONS, "--jvm-arg=-XX:-CreateCoredumpOnCrash")
    assert outcome.status == 4
    assert cause in outcome.output
    assert "farewell" in outcome.output
    assert len(outcome.output) < 20_000
    assert statuses(project) == ["RuntimeError"]
    assert not list(tmp_path.glob("hs_err*"))


def test_a_heap_too_small_for_the_tests_is_named(tmp_path):
    outcome = sums(tmp_path, "assertNotNull(new byte[100 << 20]);").run(*OPTIONS, "--jvm-arg=-Xmx32m")
    assert outcome.status == 3
    assert "OutOfMemoryError" in outcome.output
    assert "-Xmx32m" in outcome.output


def run_with_mount(project: Project, mount_options: str, *options: str, env=None, first: str = "true"):
    """With a small file system at disk/, which only this run sees. Unlike permissions, that binds root too."""
    namespace = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    (project.folder / "disk").mkdir()
    if run([*namespace, "mount -t tmpfs none disk"], project.folder).status != 0:
        pytest.skip("this system does not let users mount in a namespace of their own")
    script = f'mount -t tmpfs -o {mount_options} none disk && {first}; "$@"; status=$?; cp -r disk kept; exit $status'
    return run([*namespace, script, "sh", TOOL, "run", *project.job, *OPTIONS, *options], project.folder, env=env)


def test_a_read_only_out_is_refused_before_any_test_runs(tmp_path):
    outcome = run_with_mount(sums(tmp_path, "runs();"), "ro", "--out=disk")
    assert outcome.status == 2
    assert "read-only" in outcome.output.lower()
    assert not (tmp_path / "runs").exists()


def test_a_disk_that_fills_under_the_reports_keeps_the_last_one(tmp_path):
    project = sums(tmp_path, 'new ProcessBuilder("sh", "-c", "cat /dev/zero >>disk/filler").start().waitFor();')
    outcome = run_with_mount(project, "size=256k", "--out=disk", first="echo last >disk/mutation.json")
    assert outcome.status == 2
    assert "no space" in outcome.output.lower()
    assert (tmp_path / "kept/mutation.json").read_text() == "last\n"


def test_a_full_scratch_disk_is_named(tmp_path):
    outcome = run_with_mount(sums(tmp_path), "size=8k", env={"TMPDIR": str(tmp_path / "disk")})
    assert outcome.status == 2
    assert "no space" in outcome.output.lower()


def test_a_test_that_runs_out_of_disk_catches_nothing(tmp_path):
    wild = """Path file = Files.createTempFile("sums", "");
        try { Files.write(file, new byte[mutated ? 8 << 20 : 1]); } finally { Files.delete(file); }"""
    project = sums(tmp_path, wild)
    outcome = run_with_mount(project, "size=4m", env={"TMPDIR": str(tmp_path / "disk")})
    assert outcome.status == 4
    assert "No space is left" in outcome.output
    assert statuses(project) == ["RuntimeError"]


def test_each_worker_has_a_temporary_directory_of_its_own(tmp_path):
    wild = """Path mine = Path.of(System.getProperty("java.io.tmpdir"));
        Files.writeString(Path.of("worker-" + PID), Files.writeString(mine.resolve("left"), "").toString());"""
    assert sums(tmp_path, wild).run(*OPTIONS, "--workers=2").status == 0
    left = [file.read_text() for file in tmp_path.glob("worker-*")]
    assert len(set(left)) == len(left) >= 2
    assert not any(map(os.path.exists, left))


@pytest.mark.parametrize(
    "options, env, says",
    [
        ([], {"JAVA_HOME": "", "PATH": "/nowhere"}, "No JDK was found"),
        ([], {"JAVA_HOME": "/nowhere"}, "no JDK in /nowhere"),
        (["--jvm-arg=-XX:+NoSuchThing"], {}, "Unrecognized VM option 'NoSuchThing'"),
        (["--jvm-arg=-Xmx1k"], {}, "heap"),
    ],
)
def test_a_jvm_that_cannot_start_is_bad_input(tmp_path, options, env, says):
    outcome = sums(tmp_path).run(*OPTIONS, *options, env=env)
    assert outcome.status == 2
    assert says in outcome.output


@pytest.mark.parametrize(
    "wild, says", [("assertEquals(3, Sums.next(1));", "expected:<3> but was:<2>"), ("System.exit(5);", "status 5")]
)
def test_a_red_suite_is_shown_with_its_settings_and_a_cure_that_works(tmp_path, wild, says):
    project = sums(tmp_path, wild)
    outcome = project.run(*OPTIONS, "--jvm-arg=-Dshop=open")
    assert outcome.status == 3
    for text in says, "-Dshop=open", str(tmp_path), "--exclude-tests 'SumsTest#wild'":
        assert text in outcome.output
    assert project.run(*OPTIONS, "--exclude-tests", "SumsTest#wild").status == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "fails",
    [
        "runs() % 3 == 2",
        "runs() % 5 != 4",
        "runs() >= 2",
        "new java.util.Random(runs() * 7919L << 20).nextBoolean()",
    ],
)
def test_a_flaky_test_is_named_and_judges_nothing(tmp_path, fails):
    project = sums(tmp_path, f"assertFalse({fails} || mutated);")
    outcome = project.run(*OPTIONS, "--workers=1")
    assert outcome.status == 0, outcome.output
    assert "SumsTest#wild is flaky" in outcome.output
    assert statuses(project) == ["Survived"]


def test_a_mutant_that_fails_verification_is_our_fault(tmp_path):
    """An agent stands in for a faulty class writer: it turns the mutant's isub into an fsub."""
    agent = """import java.lang.instrument.*;
    import static java.nio.charset.StandardCharsets.ISO_8859_1;
    public class Spoiler implements ClassFileTransformer {
        public static void premain(String arguments, Instrumentation jvm) { jvm.addTransformer(new Spoiler()); }
        public byte[] transform(ClassLoader l, String name, Class<?> c, java.security.ProtectionDomain d, byte[] code) {
            if (!"Sums".equals(name)) return null;
            return new String(code, ISO_8859_1).replace("\\32\\4\\144\\254", "\\32\\4\\146\\254").getBytes(ISO_8859_1);
        }
    }"""
    project = sums(Project(tmp_path).write({"test/Spoiler.java": agent}).folder)
    with zipfile.ZipFile(tmp_path / "agent.jar", "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Premain-Class: Spoiler\n")
    outcome = project.run(*OPTIONS, "--isolate", "--jvm-arg=-javaagent:agent.jar")
    assert outcome.status == 4
    assert "VerifyError" in outcome.output
    assert statuses(project) == ["RuntimeError"]


def run_capped(folder: Path, *arguments: str):
    return run(["prlimit", f"--as={256 << 20}", "--cpu=10", TOOL, "list", *arguments], folder)


@pytest.mark.parametrize("files, mebibytes", [(1, 320), (320, 1)])
def test_a_zip_bomb_is_refused_within_a_cap_on_memory_and_time(tmp_path, files, mebibytes):
    with zipfile.ZipFile(tmp_path / "bomb.jar", "w", zipfile.ZIP_DEFLATED) as jar:
        for number in range(files):
            with jar.open(f"{number}.txt", "w") as file:
                file.writelines([bytes(1 << 20)] * mebibytes)
    outcome = run_capped(tmp_path, "--classes=bomb.jar")
    assert outcome.status == 2
    assert "unpacks to more than the limit" in outcome.output


def test_a_job_nested_without_end_is_refused_within_that_cap(tmp_path):
    (tmp_path / "job.json").write_text('{"modules": ' + "[" * 1_000_000)
    outcome = run_capped(tmp_path, "--job=job.json")
    assert outcome.status == 2
    assert "job.json" in outcome.output
