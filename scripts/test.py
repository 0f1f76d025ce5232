"""Sets up .venv and runs the checks: ruff, mypy, the order of the layers and the tests.

python scripts/test.py           lint, types and the fast tests; needs only Python 3.10+
python scripts/test.py --real    also the tests on real wheels, conda and Wine (Linux x86_64; see CONTRIBUTING.md)
"""

import argparse
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROGRAMS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
NEEDED_FOR_REAL = ("micromamba", "wine", "zsh", "fish", "git")


def run(program: str, *arguments: str) -> None:
    print("+", program, *arguments, flush=True)
    path = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
    code = subprocess.call([PROGRAMS / program, *arguments], cwd=ROOT, env={**os.environ, "PATH": path})
    if code:
        sys.exit(code)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--real", action="store_true", help="also run the second tier")
    parser.add_argument("--extended", action="store_true", help="also run the second tier and the long real runs")
    options = parser.parse_args()
    missing = [name for name in NEEDED_FOR_REAL if not shutil.which(name)]
    if missing and (options.real or options.extended):
        sys.exit(f"The second tier needs {', '.join(missing)} on PATH. CONTRIBUTING.md says how to get them.")
    if not PROGRAMS.exists():
        venv.create(PROGRAMS.parent, with_pip=True, symlinks=os.name != "nt")
    run("python", "-m", "pip", "install", "--quiet", "--upgrade", "pip", "--editable", ".[dev]")
    run("ruff", "check", ".")
    run("ruff", "format", "--check", ".")
    run("mypy")
    run("lint-imports", "--no-cache")
    run("python", "-m", "compileall", "-q", "src")  # else, under PYTHONDONTWRITEBYTECODE, each subprocess does it
    tiers = "" if options.extended else "not extended" if options.real else "not real and not extended"
    run("pytest", "-m", tiers, "--numprocesses=auto", "--dist=loadgroup", "--durations=15")


if __name__ == "__main__":
    main()
