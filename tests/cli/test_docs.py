"""The manual's commands give what it says they give, its links lead somewhere, and the code is laid out as it says."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CONSOLE = re.compile(r"^```console\n(.*?)^```$", re.M | re.S)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.M)
WITH_COMMANDS = [page for page in PAGES if CONSOLE.search(page.read_text())]
LAYERS = [["base"], ["map"], ["read"], ["level"], ["physics"], ["smoke"], ["rules"],
          ["level_format", "write", "diff", "picture"], ["report"], ["script"], ["project"], ["init"], ["cli"]]


@pytest.mark.parametrize("page", WITH_COMMANDS, ids=lambda page: page.name)
def test_commands_print_what_the_page_shows(tilec, tmp_path, page):
    """With TILEC_UPDATE_DOCS=1, this rewrites the page instead."""
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    environment = {**os.environ, "PATH": f"{tilec.binary.parent}{os.pathsep}{os.environ['PATH']}"}
    folder = tmp_path

    def run(match):
        nonlocal folder
        if match[1].startswith("cd "):
            folder /= match[1][3:]
            return match[0]
        result = subprocess.run(match[1], shell=True, cwd=folder, env=environment, capture_output=True, text=True)
        assert result.returncode in (0, 1) and result.stderr == "", match[1]
        return f"$ {match[1]}\n{result.stdout}"

    actual = CONSOLE.sub(lambda block: f"```console\n{COMMAND.sub(run, block[1])}```", page.read_text())
    if os.environ.get("TILEC_UPDATE_DOCS"):
        page.write_text(actual)
    assert actual == page.read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.S)
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], path


def test_includes_point_one_way():
    depth = {folder: index for index, layer in enumerate(LAYERS) for folder in layer}
    for source in (ROOT / "src").glob("*/**/*.?pp"):
        own = source.relative_to(ROOT / "src").parts[0]
        for other in re.findall(r'#include "(\w+)/', source.read_text()):
            assert other == own or depth[other] < depth[own], f"{source} includes from {other}"
