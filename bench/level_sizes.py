#!/usr/bin/env python3
"""Compares the size of each map's .tlvl with that of Tiled's smallest self-contained export. Needs `tiled`."""

import argparse
import base64
import gzip
import json
import os
import shutil
import struct
import subprocess
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean
from typing import Any

TILEC = os.environ.get("TILEC", str(Path(__file__).resolve().parent.parent / "build" / "tilec"))


def run(*command: str | Path) -> bytes:
    return subprocess.run(command, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"}, capture_output=True,
                          check=True, timeout=60).stdout


def tile_layers(parent: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for layer in parent.get("layers", []):
        yield from [layer] if layer["type"] == "tilelayer" else tile_layers(layer)


def cells_of(data: str | list[int], compressed: bool) -> bytes:
    if isinstance(data, list):
        return struct.pack(f"<{len(data)}I", *data)
    return zlib.decompress(base64.b64decode(data), zlib.MAX_WBITS | 32) if compressed else base64.b64decode(data)


def smallest_export(source: Path) -> tuple[bytes, int]:
    """JSON without spaces, with tilesets embedded and zlib layers; and the size of those layers."""
    export = source.with_name("export.tmp")
    run("tiled", "--embed-tilesets", "--detach-templates", "--export-map", "json", source, export)
    tree = json.loads(export.read_bytes())
    layer_bytes = 0
    for layer in tile_layers(tree):
        for piece in layer.get("chunks", [layer]):
            packed = zlib.compress(cells_of(piece["data"], bool(layer.get("compression"))), 9)
            piece["data"] = base64.b64encode(packed).decode()
            layer_bytes += len(packed)
        layer.update(encoding="base64", compression="zlib")
    return json.dumps(tree, separators=(",", ":"), ensure_ascii=False).encode(), layer_bytes


def measure(source: Path) -> dict[str, tuple[int, int]]:
    """Tiled's bytes and ours. Both files lie beside the map, so that their paths are equally long."""
    export, layer_bytes = smallest_export(source)
    level = source.with_name("level.tmp.tlvl")

    def size(*options: str) -> int:
        run(TILEC, "convert", source, "-o", level, "--mode", "scenery", *options)
        return level.stat().st_size

    plain = size()
    sections = json.loads(run(TILEC, "info", level, "--report", "json"))["files"][0]["level_file"]["sections"]
    gzipped = len(gzip.compress(export, 9))
    return {".tlvl, against the export": (len(export), plain),
            "with zlib, against it gzipped": (gzipped, size("--compress", "zlib")),
            "with zstd, against it gzipped": (gzipped, size("--compress", "zstd")),
            "tile layers, against zlib -9": (max(layer_bytes, 1), max(sections["tile layers"], 1))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of maps; it is copied, not written to")
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(parser.parse_args().folder, Path(scratch) / "maps")
        report = subprocess.run([TILEC, "check", copy, "--mode", "scenery", "--report", "json"], capture_output=True)
        results = []
        for source in (Path(file["path"]).resolve() for file in json.loads(report.stdout)["files"]):
            try:
                results.append(measure(source))
            except subprocess.SubprocessError as error:
                print(f"left out: {error}")
    print(f"{len(results)} maps{'geometric mean':>39}{'worst':>8}{'Tiled, in all':>15}{'tilec, in all':>15}")
    for name in results[0]:
        sizes = [result[name] for result in results]
        ratios = [theirs / ours for theirs, ours in sizes]
        print(f"{name:32}{geometric_mean(ratios):15.2f}{min(ratios):8.2f}",
              *(f"{sum(column):14,}" for column in zip(*sizes)))


if __name__ == "__main__":
    main()
