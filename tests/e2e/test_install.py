"""What `make dist` and `make install` leave works away from the checkout."""

import os
import re
import tarfile

import pytest
from build_tools import QUICK_START, VERSION
from sample_builds import assert_claims_hold, maven_sum
from support import ROOT, must, run

pytestmark = pytest.mark.slow
LIBC = re.compile(r"lib(c|m|dl|rt|pthread)\.so")


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my tools")
    with tarfile.open(next((ROOT / "build/dist").glob(f"mutastic-{VERSION}-*.tar.gz"))) as archive:
        archive.extractall(folder)
    return next(folder.iterdir())


def test_the_archive_needs_no_library_of_the_system_but_libc(unpacked):
    files = [file for folder in ("bin", "lib") for file in (unpacked / folder).rglob("*") if file.is_file()]
    programs = [file for file in files if file.read_bytes().startswith(b"\x7fELF")]
    needed = dict(re.findall(r"(\S+) => (.*?)(?: \(0x.*)?$", must(["ldd", *programs], unpacked).stdout, re.M))
    assert "libuv.so.1" in needed
    assert [name for name, path in needed.items() if not path.startswith(str(unpacked)) and not LIBC.match(name)] == []
    assert {"libuv1", "mutastic", "nanojson"} <= set(os.listdir(unpacked / "share/mutastic/licences"))


def test_the_archive_runs_through_a_link(unpacked, tmp_path):
    (tmp_path / "mutastic").symlink_to(unpacked / "bin/mutastic")
    build = maven_sum(tmp_path / "shop")
    outcome = run([tmp_path / "mutastic", "run", "--operators=math", "--threshold=50"], build)
    assert_claims_hold(outcome, build, "target/mutastic")


def test_make_install_gives_the_command_and_the_plugins(tmp_path):
    prefix, local = tmp_path / "my prefix", tmp_path / "my repository"
    settings = tmp_path / ".m2/settings.xml"
    settings.parent.mkdir()
    settings.write_text(f"<settings><localRepository>{local}</localRepository></settings>")
    must(["make", "install", f"PREFIX={prefix}"], ROOT, env={"MAVEN_OPTS": f"{QUICK_START} -Duser.home={tmp_path}"})
    assert VERSION in must([prefix / "bin/mutastic", "--version"], tmp_path).stdout
    assert (prefix / "include/mutastic.h").is_file()
    assert {jar.parts[-3] for jar in local.rglob("*.jar")} >= {
        "mutastic-core",
        "mutastic-maven-plugin",
        "mutastic-gradle-plugin",
    }
