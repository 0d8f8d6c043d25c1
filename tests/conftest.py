"""Fixtures for the tests that drive the real binary."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from levels import Game

ROOT = Path(__file__).resolve().parent.parent


class Tilec:
    """Runs the binary in the test's own folder."""

    def __init__(self, folder):
        self.binary = Path(os.environ.get("TILEC", ROOT / "build" / "tilec")).resolve()
        self.folder = folder

    def __call__(self, *arguments, status=0, text=True, **options):
        """Checks the exit status too, unless `status` is None."""
        options.setdefault("cwd", self.folder)
        result = subprocess.run([self.binary, *map(str, arguments)], capture_output=True, text=text, timeout=300,
                                **options)
        assert status in (None, result.returncode), f"{result.stdout}\n{result.stderr}"
        return result

    def report(self, *arguments, status=None):
        """The `files` of the JSON report."""
        return json.loads(self(*arguments, "--report", "json", status=status).stdout)["files"]

    def level(self, source, *arguments):
        """The JSON level of a map."""
        self("convert", source, "-o", "out.level.json", *arguments)
        return json.loads((self.folder / "out.level.json").read_text())


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    """In CI nothing may be missing, so a skip fails."""
    report = (yield).get_result()
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"


@pytest.fixture
def tilec(tmp_path):
    return Tilec(tmp_path)


@pytest.fixture
def game(tilec):
    return Game(tilec)


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """The folder of real maps and known answers beside the checkout."""
    folder = ROOT.parent / "shared"
    if not (folder / "corpus").is_dir():
        pytest.skip("../shared is not there")
    return folder
