"""Small inputs with known right results, from tests/data/faults/cases.json."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[1] / "data" / "faults"
CASES = json.loads((FOLDER / "cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=[f"{case['folder']} {' '.join(case['args'][:2])}" for case in CASES])
def test_the_result_is_right(tilec, case):
    cwd = FOLDER / case["folder"]
    result = tilec(*case["args"], status=case.get("exit"), cwd=cwd)
    assert result.returncode in (0, 1), result.stderr
    output = result.stdout + result.stderr
    assert case.get("says", "") in output, case["why"]
    assert "omits" not in case or case["omits"] not in output, case["why"]
    if not {"verdict", "has", "lacks"} & set(case):
        return
    files = json.loads(tilec(*case["args"], "--report", "json", status=None, cwd=cwd).stdout)["files"]
    codes = {finding["code"] for file in files for finding in file["findings"]}
    assert set(case.get("has", [])) <= codes, case["why"]
    assert not set(case.get("lacks", [])) & codes, case["why"]
    if "verdict" in case:
        assert {run["verdict"] for file in files for run in file["smoke"]} == {case["verdict"]}, case["why"]
