"""Installs of the CUDA 12 stack, beside uv on the same pins. The tools take turns, and verification is left out."""

import json
import os
import resource
import shutil
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Mapping
from itertools import cycle, permutations
from pathlib import Path
from typing import NamedTuple

from measure.slow_link import SlowLink
from measure.tools import Command, environment, host_file, run, shown

WITH_PEAK_MEMORY = """
import atexit, sys
from ortinstall._cli import main
peak = lambda: next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1]
atexit.register(lambda: open(sys.argv[1], "a").write(peak() + "\\n"))
main(sys.argv[2:])
"""
OURS, UV = ("asking uv", "asking pip"), "uv"
MANY_ROUNDS, FEW_ROUNDS = 7, 3  # of a quick row, and of a slow one
LINKED, COPIED = "--link-mode=hardlink", "--link-mode=copy"
MEGABITS = 200


class Sample(NamedTuple):
    seconds: float
    cpu_seconds: float
    new_bytes: float


class Installs:
    def __init__(self, work: Path, tool: Path) -> None:
        self._tool, self._disk, self._peaks = tool, work / "disk", work / "peaks"
        self._cuda_12, self._cuda_13 = host_file(work / "12.json"), host_file(work / "13.json", "580.95.05")
        self._uv = environment(work / "uv", "uv") / "uv"
        plan = run(tool / "ortinstall", "resolve", "--json", "--python", self._new(UV, "plan"), "--host", self._cuda_12)
        self._pins = [f"{pin['name']}=={pin['version']}" for pin in json.loads(plan)["install"]]
        self._link = SlowLink(MEGABITS)
        self._samples: dict[tuple[str, str], list[Sample]] = defaultdict(list)

    def measure(self, rounds: int) -> None:
        orders = cycle(permutations([*OURS, UV]))  # since a run's time depends on the one before it
        for turn, order in zip(range(rounds), orders, strict=False):
            for who in order:
                shutil.rmtree(self._home(who), ignore_errors=True)
                self._time("cold", who, self._install(who, first := self._new(who, "first")))
                if turn < rounds - 1 or who == OURS[1]:  # before the system writes it to disk
                    shutil.rmtree(self._home(who))
                else:
                    shutil.rmtree(first)
        self._second_environments(OURS[0])
        self._switch_back(OURS[0])
        self._print()

    def measure_slow_link(self) -> None:
        print(f"\n| At {MEGABITS} Mbit/s | Time | After the last byte |\n|---|---|---|")
        for who in (OURS[1], UV):
            shutil.rmtree(self._home(who), ignore_errors=True)
            command, start = self._install(who, self._new(who, "first")), time.perf_counter()
            run(*command, env={**self._variables(who), **self._link.variables})
            end, name = time.perf_counter(), "uv" if who == UV else "`apply`"
            print(f"| {name} | {shown(end - start)} | {shown(end - self._link.last_byte)} |", flush=True)

    def _second_environments(self, ours: str) -> None:
        def second(row: str, who: str, *options: str) -> None:
            command, connections = self._install(who, target := self._new(who, "second")), self._link.connections
            self._time(row, who, [*command, *options], self._link.variables if who == ours else None)
            if self._link.connections != connections:
                sys.exit("The second environment used the network.")
            if (row, who) == ("linked", ours):
                self._time("undo", who, [self._tool / "ortinstall", "undo", "--yes", "--python", target])
            shutil.rmtree(target)

        for _ in range(MANY_ROUNDS):
            second("copied", ours, COPIED)
            second("copied", UV, COPIED)
        for _ in range(MANY_ROUNDS):
            second("linked", ours, LINKED)
            second("linked", UV, LINKED)
            second("offline", UV, LINKED, "--offline")

    def _switch_back(self, who: str) -> None:
        target = self._new(who, "switched")
        for _ in range(FEW_ROUNDS):
            run(*self._install(who, target, self._cuda_13), LINKED, "--upgrade", env=self._variables(who))
            self._time("switch", who, self._install(who, target))

    def _install(self, who: str, target: Path, host: Path | None = None) -> Command:
        if who == UV:
            return [self._uv, "pip", "install", "--python", target, *self._pins]
        apply = [self._tool / "python", "-c", WITH_PEAK_MEMORY, self._peaks, "apply", "--yes", "--no-verify"]
        return [*apply, "--installer", who.split()[-1], "--python", target, "--host", host or self._cuda_12]

    def _variables(self, who: str) -> dict[str, str]:
        caches = {name: str(self._home(who) / name) for name in ("ORTINSTALL_CACHE", "PIP_CACHE_DIR", "UV_CACHE_DIR")}
        return {**caches, "PATH": f"{self._uv.parent}{os.pathsep}{os.environ['PATH']}"}

    def _home(self, who: str) -> Path:
        """The folder of one tool's caches and environments."""
        return self._disk / who.replace(" ", "-")

    def _new(self, who: str, name: str) -> Path:
        run(sys.executable, "-m", "venv", "--without-pip", self._home(who) / name)
        return self._home(who) / name

    def _time(self, row: str, who: str, command: Command, variables: Mapping[str, str] | None = None) -> None:
        os.sync()
        disk, cpu, start = _disk_use(self._home(who)), _cpu_seconds(), time.perf_counter()
        run(*command, env={**self._variables(who), **(variables or {})})
        sample = Sample(time.perf_counter() - start, _cpu_seconds() - cpu, _disk_use(self._home(who)) - disk)
        self._samples[row, who].append(sample)

    def _print(self) -> None:
        medians = {
            key: Sample(*map(statistics.median, zip(*taken, strict=True))) for key, taken in self._samples.items()
        }

        def line(work: str, sample: Sample, uv: Sample | None = None, target: str = "") -> None:
            ratio = f"{sample.seconds / uv.seconds:.2f}" if uv else ""
            disk = f"{sample.new_bytes / 1e6:,.0f} MB" if sample.new_bytes > 0 else ""
            print(f"| {work} | {shown(sample.seconds)} | {ratio} | {target} | {shown(sample.cpu_seconds)} | {disk} |")

        print("\n| Work | Time | Against uv | Target | CPU time | New disk |\n|---|---|---|---|---|---|")
        line("uv, empty cache", medians["cold", UV])
        for who in OURS:
            line(f"`apply`, empty cache, {who}", medians["cold", who], medians["cold", UV], "0.85, aiming at 0.7")
        line("uv, second environment, copied", medians["copied", UV])
        line("`apply`, second environment, copied", medians["copied", OURS[0]], medians["copied", UV], "1")
        line("uv, second environment, linked", medians["linked", UV])
        line("the same with `--offline`", medians["offline", UV])
        for row, work in (
            ("linked", "`apply`, second environment, linked"),
            ("switch", "`apply`, back from CUDA 13, linked"),
            ("undo", "`undo`, linked"),
        ):
            line(work, medians[row, OURS[0]], medians["linked", UV], "2")
        for who in OURS:
            pairs = zip(self._samples["cold", who], self._samples["cold", UV], strict=True)
            print(f"\nEach round, {who}:", *(f"{ours.seconds / uv.seconds:.2f}" for ours, uv in pairs))
        peak = max(map(int, self._peaks.read_text().split()))
        print(f"\nPeak memory of ortinstall's own process: {peak / 1024:.0f} MB", flush=True)


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _disk_use(folder: Path) -> int:
    """The bytes below a folder. A file with several links counts once."""
    return sum({(status := path.lstat()).st_ino: status.st_blocks * 512 for path in folder.rglob("*")}.values())
