"""Installs the `ortinstall` command from this clone, and keeps its dependencies out of your environment.

python scripts/install.py          install or update it
python scripts/install.py apply    the same, and then run `ortinstall apply`; any other command works too
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
OLDEST_PYTHON = (3, 10)
PROGRAMS, SUFFIX = ("Scripts", ".exe") if os.name == "nt" else ("bin", "")
MARKER = "ortinstall-tool.txt"  # tells ortinstall that this environment is no target; holds the sources' digest


def fail(message: str) -> NoReturn:
    sys.exit(f"error: {message}")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def data_folder() -> Path:
    """As ortinstall finds it. A cache would not do: a command on PATH must outlive its deletion."""
    if chosen := os.environ.get("ORTINSTALL_DATA"):
        return Path(chosen).absolute()
    if os.name == "nt":
        return Path(os.environ["LOCALAPPDATA"], "ortinstall")
    usual = "Library/Application Support" if sys.platform == "darwin" else ".local/share"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / usual, "ortinstall")


def sources_digest() -> str:
    digest = hashlib.sha256()
    for path in sorted([ROOT / "pyproject.toml", *ROOT.glob("src/**/*.py"), *ROOT.glob("matrix/**/*.yaml")]):
        digest.update(path.relative_to(ROOT).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


def works(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def new_enough_python() -> str:
    others = (shutil.which(f"python3.{minor}") for minor in range(OLDEST_PYTHON[1], 20))
    for python in filter(None, (sys.executable, *others, shutil.which("py"))):
        if works(python, "-c", f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"):
            return python
    fail("ortinstall needs Python 3.10 or newer, and none is on PATH.\nWith one, it can also set up this environment.")


def install(home: Path) -> Path:
    """The command in its own environment, which is made anew if the clone has changed or its Python is gone."""
    python, command = (home / PROGRAMS / f"{name}{SUFFIX}" for name in ("python", "ortinstall"))
    marker, digest = home / MARKER, sources_digest()
    if marker.exists() and marker.read_text() == digest and works(command, "--version"):
        return command
    say(f"Installing ortinstall in {home}")
    if not works(python, "-m", "pip", "--version") and subprocess.call([new_enough_python(), "-m", "venv", home]):
        fail("This Python cannot make a venv.\nOn Debian or Ubuntu, run: sudo apt-get install python3-venv")
    marker.write_text("unfinished")
    # These would put the packages elsewhere, or hold them to the versions that the user's own project wants.
    unwanted = ("PYTHONPATH", "PIP_TARGET", "PIP_PREFIX", "PIP_PYTHON", "PIP_CONSTRAINT", "PIP_NO_DEPS")
    variables = {name: value for name, value in os.environ.items() if name not in unwanted}
    pip = [python, "-m", "pip", "install", "--quiet", "--no-user", "--disable-pip-version-check", ROOT]
    if subprocess.call(pip, env=variables, stdout=sys.stderr):
        fail("pip could not install ortinstall, for the reason above.\nMend that, and run this again.")
    marker.write_text(digest)
    return command


def is_on_path(folder: Path) -> bool:
    return folder in map(Path, os.environ.get("PATH", "").split(os.pathsep))


def is_in_an_environment() -> bool:
    return sys.prefix != sys.base_prefix or Path(sys.prefix, "conda-meta").is_dir()


def put_on_path(command: Path, home: Path) -> None:
    """In the user's own folder for programs, or else in the active environment's. No other program is replaced."""
    folders = [Path.home() / ".local" / "bin", *[Path(sysconfig.get_path("scripts"))] * is_in_an_environment()]
    for copy in (folder / command.name for folder in folders if is_on_path(folder)):
        try:
            if not os.path.lexists(copy) or os.fsencode(home) in copy.read_bytes():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(command, copy)  # it names its Python by the full path
                break
        except OSError:
            continue
    found = shutil.which("ortinstall")
    if found and Path(found).read_bytes() == command.read_bytes():
        say(f"The `ortinstall` command is {found}")
    else:
        problem = f"on PATH is another one, {found}" if found else "is not on PATH"
        say(f"`ortinstall` {problem}. Where a message names it, type: {command}")


def with_this_python_active() -> dict[str, str]:
    """`ENV/bin/python scripts/install.py apply` means ENV, whichever environment the shell has active."""
    programs = sysconfig.get_path("scripts")
    name = "VIRTUAL_ENV" if sys.prefix != sys.base_prefix else "CONDA_PREFIX"
    if not is_in_an_environment() or os.environ.get(name) == sys.prefix:
        return dict(os.environ)
    say(f"{sys.prefix} is not active. For later commands, activate it or name it with --python.")
    return {**os.environ, name: sys.prefix, "PATH": programs + os.pathsep + os.environ.get("PATH", "")}


def main(arguments: list[str]) -> None:
    home = data_folder() / "tool"
    try:
        command = install(home)
    except OSError as error:
        fail(f"{error}\nSet ORTINSTALL_DATA to a folder that you can write to.")
    put_on_path(command, home)
    if arguments and os.name == "nt":  # its exec does not wait
        signal.signal(signal.SIGINT, lambda *_: None)  # the child gets it too, and has a change to take back
        sys.exit(subprocess.call([command, *arguments], env=with_this_python_active()))
    if arguments:
        os.execve(command, [command, *arguments], with_this_python_active())


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
