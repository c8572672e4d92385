"""Debian's Chromium, headless and with no network."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from selenium import webdriver


@contextlib.contextmanager
def offline_chromium(profile: Path) -> Iterator[webdriver.Chrome]:
    options = webdriver.ChromeOptions()
    options.binary_location = "/usr/bin/chromium"
    quiet = "disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"
    for flag in ["headless", "no-sandbox", *quiet.split(), "host-resolver-rules=MAP * ~NOTFOUND"]:
        options.add_argument(f"--{flag}")
    options.add_argument(f"--user-data-dir={profile}")
    with webdriver.Chrome(options, webdriver.ChromeService("/usr/bin/chromedriver")) as chromium:
        chromium.set_network_conditions(offline=True, latency=0, throughput=0)
        chromium.implicitly_wait(20)
        yield chromium
