"""Real Maven and Gradle, which get our plugins from build/dist/maven alone and keep none of them afterwards."""

import os
import re
import shutil
from pathlib import Path

from support import ROOT, TOOL, TOOLS, Outcome, jdk, run

REPOSITORY = ROOT / "build/dist/maven"
VERSION = re.search(r"^VERSION := (.*)", (ROOT / "Makefile").read_text(), re.M)[1]
GRADLE_8, GRADLE_9 = "8.11.1", "9.3.1"
QUICK_START = "-XX:TieredStopAtLevel=1"


class Maven:
    def __init__(self, folder: Path) -> None:
        self.local = folder / "repository"
        self.settings = folder / "settings.xml"
        self.command = ["mvn", "-B", "-ntp", "-gs", str(self.settings), f"-Dmaven.repo.local={self.local}"]
        self._share_downloads(Path.home() / ".m2/repository")
        self.settings.write_text(f"""<settings>
  <pluginGroups><pluginGroup>org.mutastic</pluginGroup></pluginGroups>
  <profiles><profile><id>dist</id><pluginRepositories>
    <pluginRepository><id>dist</id><url>{REPOSITORY.as_uri()}</url></pluginRepository>
  </pluginRepositories></profile></profiles>
  <activeProfiles><activeProfile>dist</activeProfile></activeProfiles>
</settings>""")

    def _share_downloads(self, usual: Path) -> None:
        (self.local / "org").mkdir(parents=True)
        for group in [*usual.glob("[a-z]*"), *usual.glob("org/*")]:
            if group.name not in ("org", "mutastic"):
                (self.local / group.relative_to(usual)).symlink_to(group)

    def __call__(self, folder: Path, *arguments: str, jvm: str = "", **env: str) -> Outcome:
        return run([*self.command, *arguments], folder, env={"MAVEN_OPTS": f"{QUICK_START} {jvm}"} | env)


class Gradle:
    """Its daemons are listed apart, so that stop() ends no others."""

    def __init__(self, version: str, folder: Path) -> None:
        self.folder = folder
        self.env = {
            "PATH": f"{TOOLS}/gradle-{version}/bin:{os.environ['PATH']}",
            "GRADLE_USER_HOME": str(TOOLS / "gradle-home"),
            "GRADLE_OPTS": f"{QUICK_START} -Dorg.gradle.daemon.registry.base={folder} "
            f'-Dorg.gradle.daemon.idletimeout=300000 -Dorg.gradle.jvmargs="-Xmx1g {QUICK_START} -XX:+UseSerialGC"',
        }
        if version == GRADLE_8:  # it cannot run on JDK 25
            self.env["JAVA_HOME"] = str(jdk(21))
            # That JDK knows nothing of the certificates that this machine trusts.
            trusted = Path(shutil.which("java")).resolve().parents[1] / "lib/security/cacerts"
            self.env["GRADLE_OPTS"] += f" -Djavax.net.ssl.trustStore={trusted}"

    def __call__(self, folder: Path, *arguments: str, **env: str) -> Outcome:
        return run(["gradle", "--console=plain", "--warning-mode=fail", *arguments], folder, env=self.env | env)

    def mutastic(self, folder: Path, *arguments: str) -> Outcome:
        return run([TOOL, *arguments], folder, env=self.env)

    def stop(self) -> None:
        self(self.folder, "--stop")


PLUGIN_MANAGEMENT = f'pluginManagement {{ repositories {{ maven {{ url = uri("{REPOSITORY.as_uri()}") }} }} }}\n'
APPLY = f'id("org.mutastic") version "{VERSION}"'
