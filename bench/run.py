#!/usr/bin/env python3
"""Builds tilec, makes the inputs, times whole processes side by side, and prints Markdown tables.

A peer is any program that loads the maps named after it and exits with 0:

    bench/run.py --tmx-peer tmxlite=../tmxlite/load --json-peer cute_tiled=../cute/load
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

import shapes
from timing import ENVIRONMENT, Job, measure

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
SHARED = ROOT.parent / "shared"
WORKLOADS = ["large/csv.tmx", "large/zlib.tmx", "large/tiled.tmj", "objects/tiled.tmj", "objects/csv.tmx", "batch"]


def milliseconds(job: Job) -> str:
    return "failed" if job.seconds is None else f"{job.seconds * 1000:,.{1 if job.seconds < 0.1 else 0}f} ms"


def cost(job: Job) -> str:
    return f"{milliseconds(job)}, {job.megabytes:.0f} MB" if job.seconds else "failed"


def ratio(slow: Job | None, fast: Job) -> str:
    return f"{slow.seconds / fast.seconds:,.1f}" if slow and slow.seconds and fast.seconds else "-"


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.inputs: Path = options.inputs
        self.seconds: float = options.seconds
        self.peers: dict[str, list[list[str]]] = {".tmx": options.tmx_peer, ".tmj": options.json_peer}
        self.out = self.inputs / "out"

    def make_inputs(self, seed: int) -> None:
        if (self.inputs / "shapes").is_dir():
            return
        generator = SHARED / "tools/make_workloads.py"
        subprocess.run([sys.executable, generator, self.inputs, "--seed", str(seed)], check=True)
        # Some peers read JSON only as Tiled itself lays it out.
        for name in ("large", "objects"):
            subprocess.run(["tiled", "--export-map", "json", "json.tmj", "tiled.tmj"], cwd=self.inputs / name,
                           env=ENVIRONMENT, check=True, stderr=subprocess.DEVNULL)
        shutil.copytree(self.inputs / "batch", self.inputs / "batch-x1",
                        ignore=lambda _, names: [n for n in names if n.endswith(".tmx") and n >= "level050"])
        shapes.write_all(self.inputs / "shapes", seed)

    def tilec(self, line: str, status: int = 0) -> Job:
        """`@` in the line stands for the inputs' folder, and `%` for the output's."""
        words = [word.replace("%", f"{self.out}/").replace("@", f"{self.inputs}/") for word in line.split()]
        leftover = Path(words[1]) / "tilec.toml" if words[0] == "init" else None
        return Job("tilec", [BUILD / "tilec", *words], status, self.out, leftover)

    def loaders(self, name: str) -> list[Job]:
        path = self.inputs / name
        files = sorted(path.glob("*.tmx")) if path.is_dir() else [path]
        return [Job(peer, [program, *files]) for peer, program in self.peers[files[0].suffix]]

    def against_peers(self) -> None:
        heading("Workload", "tilec", "Fastest peer", "Times as fast", "tinyxml2's parse alone")
        for name in WORKLOADS:
            files = sorted((self.inputs / name).glob("*.tmx")) or [self.inputs / name]
            parse = Job("tinyxml2", [BUILD / "bench/parse_xml", *files]) if files[0].suffix == ".tmx" else None
            self.compare(f"`{name}`", self.tilec(f"convert @{name} -o % --no-smoke"), self.loaders(name), parse)
        self.compare("`batch`, all proved playable", self.tilec("convert @batch -o %"), self.loaders("batch"))
        export = ["tiled", "--export-map", "json", str(self.inputs / "small/csv.tmx"), str(self.out / "small.json")]
        self.compare("`small/csv.tmx`, proved playable", self.tilec("convert @small/csv.tmx -o %"),
                     [Job("Tiled's exporter", export, output=self.out)])
        self.compare("`check blocked/w200.tmx`", self.tilec("check @blocked/w200.tmx", 1),
                     [Job("every state", [BUILD / "bench/every_state", self.inputs / "blocked/w200.tmx"])])

    def compare(self, title: str, ours: Job, peers: list[Job], parse: Job | None = None) -> None:
        measure([ours, *peers, *([parse] if parse else [])], self.inputs, self.seconds)
        best = min((peer for peer in peers if peer.seconds), key=lambda peer: peer.seconds or 0, default=None)
        row(title, cost(ours), f"{best.name} {cost(best)}" if best else "-", ratio(best, ours),
            milliseconds(parse) if parse else "")

    def growth(self) -> None:
        heading("Ten times the", "From", "To", "Time grows by", "Memory grows by")
        pairs = [("width, from 200", "check @blocked/w200.tmx", "check @blocked/w2000.tmx", 1),
                 ("width, from 2,000", "check @blocked/w2000.tmx", "check @blocked/w20000.tmx", 1),
                 ("maps, from 50", "convert @batch-x1 -o %", "convert @batch -o %", 0)]
        for kind in ("objects", "shapes", "tilesets"):
            line = f"convert -o % --no-smoke @shapes/{kind}"
            pairs.append((kind, line + "-x1.tmx", line + "-x10.tmx", 0))
        for title, small_line, large_line, status in pairs:
            small, large = self.tilec(small_line, status), self.tilec(large_line, status)
            measure([small, large], self.inputs, self.seconds)
            row(title, cost(small), cost(large), ratio(large, small), f"{large.megabytes / (small.megabytes or 1):.1f}")

    def breadth(self) -> None:
        heading("Command", "Cost")
        lines = [f"convert @{name} -o % --no-smoke --to {target}"
                 for name in ("large/csv.tmx", "objects/csv.tmx") for target in ("json", "tmx", "tmj")]
        lines += ["check @large/zlib.tmx", "info @large/zlib.tmx", "diff @large/zlib.tmx @large/csv.tmx",
                  "render @large/zlib.tmx -o %map.png --plain", "render @small/csv.tmx -o %map.png",
                  "render @small/csv.tmx -o %map.html", "smoke @small/csv.tmx", "init @batch"]
        abilities = ["air_jumps=1", "wall_jump=true", "jump_cut_speed=200", "coyote_time=0.1", "acceleration=600"]
        lines += [f"check @small/csv.tmx --set player.{ability}" for ability in abilities]
        lines += [f"convert @shapes/{name}.tmx -o % --mode top-down" for name in ("noise", "maze")]
        lines += [f"convert @shapes/{name}.tmx -o %" for name in ("tower", "platforms", "sparse", "hills", "ladder",
                                                                  "spring", "teleport", "gate", "moving-platform")]
        for line in lines:
            job = self.tilec(line)
            measure([job], self.inputs, self.seconds / 2)
            row(f"`{line.replace('@', '').replace(' -o % ', ' ').removesuffix(' -o %').replace('%', '')}`", cost(job))


def main() -> None:
    tables = {"peers": Bench.against_peers, "growth": Bench.growth, "breadth": Bench.breadth}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for kind in ("tmx", "json"):
        parser.add_argument(f"--{kind}-peer", action="append", default=[], metavar="NAME=PROGRAM",
                            type=lambda text: text.split("=", 1))
    parser.add_argument("--only", choices=tables, action="append", help="print just this table")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--inputs", type=lambda text: Path(text).resolve(), help="where to keep the inputs")
    parser.add_argument("--seconds", type=float, default=1.0, help="how long to repeat each command")
    options = parser.parse_args()
    options.inputs = options.inputs or BUILD / f"workloads-{options.seed}"

    install = 'source scripts/packages.sh; require_packages "${bench_packages[@]}"'
    subprocess.run(["bash", "-c", install], cwd=ROOT, check=True)
    subprocess.run([ROOT / "scripts/build", "-DTILEC_BUILD_BENCH=ON"], check=True)
    subprocess.run(["cmake", "--build", BUILD, "--target", "parse_xml", "every_state"], check=True, stdout=sys.stderr)
    bench = Bench(options)
    bench.make_inputs(options.seed)
    for name in options.only or tables:
        tables[name](bench)


if __name__ == "__main__":
    main()
