"""Times whole processes side by side."""

import os
import shutil
import subprocess
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

TIME_LIMIT = 30.0  # Seconds for one run; some peers never finish some inputs.
ENVIRONMENT = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}


@dataclass
class Job:
    name: str
    command: Sequence[str | Path]
    status: int = 0
    output: Path | None = None  # A folder that is emptied before each run, so that every run really writes.
    leftover: Path | None = None  # A file that is removed after each run.
    seconds: float | None = None  # The best run; None if it failed or ran out of time.
    megabytes: float = 0.0

    def run_once(self, prefix: Sequence[str | Path] = ()) -> float | None:
        if self.output:
            shutil.rmtree(self.output, ignore_errors=True)
            self.output.mkdir(parents=True)
        started = time.perf_counter()
        with subprocess.Popen([*prefix, *self.command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                              env=ENVIRONMENT) as process:
            # A timeout on wait() would poll, and that is too coarse for runs of a few milliseconds.
            timer = threading.Timer(TIME_LIMIT, process.kill)
            timer.start()
            status = process.wait()
            seconds = time.perf_counter() - started
            timer.cancel()
        if self.leftover:
            self.leftover.unlink(missing_ok=True)
        return seconds if status == self.status else None

    def measure_memory(self, scratch: Path) -> None:
        """Through GNU time, as a child of this process would begin with this process's own peak."""
        self.run_once(["time", "-f", "%M", "-o", scratch / "memory"])
        self.megabytes = int((scratch / "memory").read_text().split()[-1]) / 1024


def measure(jobs: Sequence[Job], scratch: Path, seconds: float) -> None:
    """Runs the jobs in turn, at least twice and for about `seconds` each, and keeps the best time of each."""
    spent = {id(job): 0.0 for job in jobs}
    running = list(jobs)
    for round_number in range(200):
        for job in list(running):
            taken = job.run_once()
            if taken is not None:
                job.seconds = min(taken, job.seconds or taken)
                spent[id(job)] += taken
            if taken is None or (round_number > 0 and spent[id(job)] > seconds):
                running.remove(job)
    for job in jobs:
        if job.seconds is not None:
            job.measure_memory(scratch)
