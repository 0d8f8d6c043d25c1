"""Compares `tilec render --plain` with `tmxrasterizer --no-smoothing`, for agreement and for speed.

Usage: /usr/bin/python3 tests/compare_tmxrasterizer.py [--tilec BINARY] [MAP...]
Without maps it takes those of ../shared/corpus that Tiled 1.8 loads and that have all their images.
"""

import argparse
import csv
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import numpy
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT.parent / "shared" / "corpus"
ROUNDING = 2  # Levels of 255 by which translucent paint may differ.
REQUIRED_AGREEMENT = 0.99


@dataclass
class Cost:
    wall: float
    cpu: float


@dataclass
class Comparison:
    path: Path
    agreement: float
    exact: float
    ours: Cost
    theirs: Cost


def run(command):
    def cpu():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = Cost(time.perf_counter(), cpu())
    subprocess.run(command, check=True, capture_output=True, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
    return Cost(time.perf_counter() - start.wall, cpu() - start.cpu)


def object_layers(path):
    """Their names. tmxrasterizer draws the editor's outlines of shapes, which are no part of the map's picture."""
    def walk(layers):
        for layer in layers:
            if layer.get("type") == "objectgroup":
                yield layer.get("name", "")
            yield from walk(layer.get("layers", []))

    if path.suffix == ".tmx":
        root = ElementTree.parse(path).getroot()
        return [layer.get("name", "") for parent in [root, *root.iter("group")]
                for layer in parent.findall("objectgroup")]
    return list(walk(json.loads(path.read_bytes()).get("layers", [])))


def agreement(ours, theirs):
    """The shares of pixels that are the same within rounding, and exactly. None are if the sizes differ."""
    a, b = (numpy.asarray(Image.open(path).convert("RGBA").convert("RGBa")) for path in (ours, theirs))
    if a.shape != b.shape:
        return 0.0, 0.0
    difference = (numpy.maximum(a, b) - numpy.minimum(a, b)).max(axis=2)
    return float((difference <= ROUNDING).mean()), float((difference == 0).mean())


def compare(tilec, path, folder, objects=False):
    hidden = [] if objects else [word for name in object_layers(path) for word in ("--hide-layer", name)]
    ours, theirs = folder / "ours.png", folder / "theirs.png"
    ours.unlink(missing_ok=True)
    our_cost = run([tilec, "render", "--plain", *hidden, path, "-o", ours])
    their_cost = run(["tmxrasterizer", "--no-smoothing", *hidden, path, theirs])
    return Comparison(path, *agreement(ours, theirs), our_cost, their_cost)


def corpus_maps():
    with open(CORPUS / "maps.tsv", newline="") as table:
        return [CORPUS / row["path"] for row in csv.DictReader(table, delimiter="\t")
                if row["tiled_1_8_loads"] == row["all_references_present"] == "yes"]


def summarise(results):
    for result in results:
        if result.agreement < REQUIRED_AGREEMENT:
            print(f"{result.agreement:7.2%}  {os.path.relpath(result.path)}")
    print(f"{len(results)} maps: {sum(r.agreement >= REQUIRED_AGREEMENT for r in results)} agree in "
          f"{REQUIRED_AGREEMENT:.0%} of their pixels, {sum(r.agreement == 1 for r in results)} in all, and "
          f"{sum(r.exact == 1 for r in results)} without the allowance for rounding")
    for clock in ("wall", "cpu"):
        times = [(getattr(r.ours, clock), getattr(r.theirs, clock)) for r in results]
        ratios = [theirs / max(ours, 1e-6) for ours, theirs in times]
        ours, theirs = map(sum, zip(*times))
        print(f"{clock} time: tilec {ours:.1f} s, tmxrasterizer {theirs:.1f} s, {theirs / ours:.1f} times as fast; "
              f"by map, median {statistics.median(ratios):.1f} and least {min(ratios):.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("maps", nargs="*", type=Path)
    parser.add_argument("--tilec", type=Path, default=ROOT / "build" / "tilec")
    arguments = parser.parse_args()
    Image.MAX_IMAGE_PIXELS = None
    results = []
    with tempfile.TemporaryDirectory() as folder:
        for path in arguments.maps or corpus_maps():
            try:
                results.append(compare(arguments.tilec, path, Path(folder)))
            except subprocess.CalledProcessError as error:
                print(f"{Path(error.cmd[0]).name} failed on {os.path.relpath(path)}", file=sys.stderr)
    summarise(results)


if __name__ == "__main__":
    main()
