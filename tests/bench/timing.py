"""Runs commands in turn, and keeps the best time of each."""

import resource
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Words = Sequence[str | Path]


@dataclass
class Job:
    words: Words
    # "own" is the number of seconds that the command prints, which leaves out its start.
    clock: Literal["wall", "cpu", "own"] = "wall"
    # Findings and differences end modfile with 1.
    worst_status: int = 0
    # Removed before each run: replacing a file waits for the disk, which is not what is measured.
    output: Path | None = None


@dataclass
class Cost:
    seconds: float
    mebibytes: float


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(job: Job, wrapper: Words = ()) -> float:
    if job.output and job.output.is_dir():
        shutil.rmtree(job.output)
    elif job.output:
        job.output.unlink(missing_ok=True)
    stdout = subprocess.PIPE if job.clock == "own" else subprocess.DEVNULL
    wall, cpu = time.perf_counter(), children_cpu()
    result = subprocess.run([*wrapper, *job.words], stdout=stdout, stderr=subprocess.PIPE)
    wall, cpu = time.perf_counter() - wall, children_cpu() - cpu
    if not 0 <= result.returncode <= job.worst_status:
        said = result.stderr.decode(errors="replace")[-2000:]
        raise SystemExit(f"bench: {shlex.join(map(str, job.words))} ended with {result.returncode}\n{said}")
    if job.clock == "own" and result.stdout.strip():
        return float(result.stdout)
    return cpu if job.clock == "cpu" else wall


def first_run(job: Job) -> Cost:
    # By way of GNU time, because Linux would count Python's own memory in the peak of its child.
    with tempfile.NamedTemporaryFile() as report:
        seconds = run(job, ["/usr/bin/time", "--quiet", "--format=%M", "--output", report.name])
        return Cost(seconds, int(report.read()) / 1024)


def measure(jobs: Sequence[Job], runs: int) -> list[Cost]:
    costs = [first_run(job) for job in jobs]
    for _ in range(runs - 1):
        for job, cost in zip(jobs, costs):
            cost.seconds = min(cost.seconds, run(job))
    return costs
