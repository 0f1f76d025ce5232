"""Tunes real apps on OpenVINO, times each whole app four ways in turns, and prints a Markdown table.

python scripts/benchmark_tune.py    about 30 minutes; run it on an idle machine, with the checkout's .venv

It sets up a temporary environment, and downloads Xenova/all-MiniLM-L6-v2 from Hugging Face. Linux only. The exit code
is 1 if a target is missed.
"""

import json
import sys
import tempfile
from pathlib import Path
from statistics import median

from measure.apps import APPS
from measure.tools import environment, run

from ortinstall._detect.target import find_target
from ortinstall._inside.sessions.choices import choices_file
from ortinstall._launch.command import record_command
from ortinstall._setup.saved import read_setup
from ortinstall._tune.recorded import private_folder

PROGRAM = Path(__file__).parent / "measure/apps.py"
PACKAGES = ("rapidocr==3.10.0", "magika==1.0.3", "tokenizers<1", "huggingface-hub", "opencv-python-headless")
WAYS = ("route", "tuned", "plain", "recorded")  # those that are compared run next to each other
ROUNDS = 31
MOST_TUNED, MOST_RECORDED = 1.05, 1.10


def ortinstall(*arguments: object) -> str:
    return run(sys.executable, "-m", "ortinstall", *arguments)


def tune(prefix: Path, app: str) -> list[dict]:
    document = ortinstall("tune", "--python", prefix, "--yes", "--json", "--", "python", PROGRAM, app)
    return json.loads(document)["models"]


def timed(prefix: Path, app: str, way: str) -> tuple[float, list]:
    """The seconds and the answers of one whole run. A shell takes the time, alike for every way."""
    seconds, answers = prefix / "seconds", prefix / "answers"
    script = 'LC_NUMERIC=C TIMEFORMAT=%R; { time "${@:3}" >"$2" 2>/dev/null; } 2>"$1"'
    command = ["bash", "-c", script, "-", *map(str, (seconds, answers, prefix / "bin/python", PROGRAM, app))]
    choices, aside = choices_file(prefix), prefix / "choices-set-aside"
    if way == "route" and choices.exists():  # they would win over the route
        choices.rename(aside)
    if way == "recorded":
        with private_folder() as folder:
            record_command(command, read_setup(target := find_target(prefix)), target, folder, False)
    else:
        variables = {"plain": {"ORTINSTALL_ROUTE": "off"}, "route": {"ORTINSTALL_ROUTE": "all"}}.get(way, {})
        run(*command, env=variables)
    if aside.exists():
        aside.rename(choices)
    return float(seconds.read_text()), json.loads(answers.read_bytes())


def one_round(prefix: Path, app: str, number: int) -> dict[str, tuple[float, list]]:
    return {way: timed(prefix, app, way) for way in WAYS[:: -1 if number % 2 else 1]}


def row(app: str, models: list[dict], rounds: list[dict]) -> tuple[str, bool]:
    """The table's row, and whether the app meets the targets."""
    seconds = {way: median(one[way][0] for one in rounds) for way in WAYS}

    def ratio(way: str, other: str) -> float:
        """A machine's speed drifts, so each run is compared with its neighbour."""
        return median(one[way][0] / one[other][0] for one in rounds)

    tuned, recorded = ratio("tuned", min("plain", "route", key=seconds.get)), ratio("recorded", "plain")
    changed = {
        way: max(sum(a != b for a, b in zip(one[way][1], one["plain"][1], strict=True)) for one in rounds)
        for way in ("route", "tuned", "recorded")
    }
    chosen = [
        " ".join([model["provider"].removesuffix("ExecutionProvider"), *model["options"]])
        if model["reason"] == "faster"
        else model["reason"]
        for model in models
        if model["calls"]
    ]
    cells = [app, *(f"{seconds[way]:.2f} s" for way in ("plain", "route", "tuned")), f"{tuned:.2f}"]
    cells += [f"{changed['route']}, {changed['tuned']}", f"{recorded:.2f}", "; ".join(chosen)]
    is_met = tuned <= MOST_TUNED and recorded <= MOST_RECORDED and not changed["tuned"] + changed["recorded"]
    return f"| {' | '.join(cells)} |", is_met


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        prefix = Path(folder)
        run(environment(prefix) / "pip", "install", "--no-deps", "silero-vad==6.3")  # for its model, without torch
        ortinstall("apply", "--python", prefix, "--provider", "openvino", "--yes", *PACKAGES)
        print("| App | No route | `--route all` | Tuned | Against the better | Changed answers | Recording | Choice |")
        print("|---" * 8 + "|")
        missed = False
        for app in APPS:
            run(prefix / "bin/python", PROGRAM, app)  # downloads its model
            ortinstall("tune", "--python", prefix, "--forget")
            models = tune(prefix, app)
            line, is_met = row(app, models, [one_round(prefix, app, number) for number in range(ROUNDS)])
            print(line, flush=True)
            missed |= not is_met
    return missed


if __name__ == "__main__":
    sys.exit(main())
