"""The readers in runtime/ keep their promises about errors, on sparse levels and on altered files."""

import contextlib
import random
import resource
import runpy
import shutil
import struct
import subprocess
import zlib
from types import SimpleNamespace

import pytest
from conftest import ROOT
from test_level_files import write_infinite_map

tlvl = SimpleNamespace(**runpy.run_path(str(ROOT / "runtime" / "tlvl.py")))

WALK = """
#include <fstream>
#include <iostream>
#include <iterator>
#include <tlvl.hpp>

int main(int, char** arguments) {
    std::ifstream file{arguments[1], std::ios::binary};
    const std::string bytes{std::istreambuf_iterator<char>{file}, {}};
    tlvl::Level level;
    if (level.load(bytes.data(), bytes.size()) != tlvl::Error::none) return 1;
    const tlvl::Value layer = level.layer("ground");
    std::uint32_t sum = 0;
    level.for_each_area(layer, [&](tlvl::Area area) {
        for (const std::uint32_t gid : level.cells(layer, area)) sum += gid;
    });
    std::cout << level.cells(layer).size() << ' ' << sum;
}
"""


def sparse_level(tilec, far):
    write_infinite_map(tilec.folder / "map.tmj", 2, {(-2, 0): [1, 0, 0, 2], (far, far): [0, 4, 0, 0]})
    tilec("convert", "map.tmj", "-o", "map.tlvl", "--mode", "scenery", "--set", "rules.gid-unknown=off")
    return tilec.folder / "map.tlvl"


@pytest.mark.parametrize("options", [[], ["-fno-exceptions"]])
def test_cpp_walks_a_sparse_level_and_throws_nothing(tilec, root, options):
    if not shutil.which("c++"):
        pytest.skip("there is no compiler named c++")
    program = tilec.folder / "walk"
    subprocess.run(["c++", "-std=c++17", *options, "-I", root / "runtime", "-x", "c++", "-", "-o", program],
                   input=WALK, text=True, check=True)

    def walk(far):
        return subprocess.run([program, sparse_level(tilec, far)], capture_output=True, text=True, check=True,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (200 << 20,) * 2)).stdout

    assert walk(4) == "48 7"
    assert walk(900_000) == "0 7"
    if not options:
        assert walk(11_000) == "0 7"  # Within max_cells, but not within the memory.


def test_python_walks_a_sparse_level(tilec):
    level = tlvl.load(sparse_level(tilec, 900_000))
    layer = level.layer("ground")
    assert sum(sum(row) for area in level.areas(layer) for row in level.cells(layer, area)) == 7
    with pytest.raises(tlvl.LevelError, match="too many at once"):
        level.cells(layer)


def test_python_raises_only_its_own_error_from_any_call():
    rng, original, used = random.Random(3), (ROOT / "tests/levels/version1.tlvl").read_bytes()[13:], 0
    for position in range(len(original)):
        body = bytearray(original)
        body[position] = rng.choice([body[position] ^ 1 << rng.randrange(8), rng.randrange(256)])
        with contextlib.suppress(tlvl.LevelError):
            level = tlvl.Level(struct.pack("<4sBII", b"TLVL", 1, 13 + len(body), zlib.crc32(body)) + body)
            for layer in level["layers"]:
                level.layer(layer["name"])
            for layer in level["collision"], *level["layers"]:
                level.areas(layer)
                level.cells(layer, (*level.area[:2], 12, 8))
            for gid in range(40):
                level.tile(gid)
            used += 1
    assert used > 100
