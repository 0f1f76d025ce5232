"""How pip and uv are started."""

import importlib.util
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from ortinstall._base.errors import InputError
from ortinstall._base.redaction import redacted
from ortinstall._base.versions import satisfies
from ortinstall._model.target import Target

# The target's own pip, or else the one that its standard library carries for `venv`.
_TARGETS_PIP = """
import glob, os, runpy, sys
sys.path += glob.glob(os.path.join(glob.escape(os.path.dirname(os.__file__)), "ensurepip", "_bundled", "pip-*.whl"))
sys.path += glob.glob("/usr/share/python-wheels/pip-*.whl")
runpy.run_module("pip", run_name="__main__", alter_sys=True)
"""
_KEPT_VARIABLES = ("PIP_CACHE_DIR", "PIP_NO_CACHE_DIR")


def find_uv(installer: str) -> str | None:
    """The uv to use, or None for pip."""
    if installer not in ("auto", "pip", "uv"):
        raise InputError(f"{installer!r} is not an installer.", "Choose auto, pip or uv.")
    uv = None if installer == "pip" else shutil.which("uv")
    if installer == "uv" and not uv:
        raise InputError("uv is not on PATH.", "Install uv, or use --installer pip.")
    return uv and os.path.abspath(uv)  # it is started in another folder


def targets_pip(target: Target, action: str) -> list[str]:
    """`pip ACTION` for the target, which need not have a pip. Run it with `tool_environment`."""
    if _our_pip_runs_on(target):
        return command_for("pip", target.executable, action)
    return [str(target.executable), "-I", "-c", _TARGETS_PIP, action]


def command_for(installer: str, python: Path, action: str) -> list[str]:
    if uv := find_uv(installer):
        return [uv, "pip", action, "--python", str(python)]
    return [*our_pip(), "--python", str(python), action]


def our_pip() -> list[str]:
    """The pip that this process would import. A child's `-m pip` would not find the one in ortinstall.pyz."""
    spec = importlib.util.find_spec("pip")
    runner = Path(spec.origin).with_name("__pip-runner__.py") if spec and spec.origin else None
    return [sys.executable, str(runner)] if runner and runner.exists() else [sys.executable, "-m", "pip"]


def tool_environment() -> dict[str, str]:
    """This process's variables, but pip and uv never prompt and know nothing of the user's settings."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name in _KEPT_VARIABLES or not (name.startswith(("PIP_", "UV_")) or name == "FORCE_COLOR")
    }
    return {
        **inherited,
        "PIP_CONFIG_FILE": os.devnull,
        "PIP_NO_INPUT": "1",
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        "PIP_ROOT_USER_ACTION": "ignore",
        "UV_NO_CONFIG": "1",
        "UV_PYTHON_DOWNLOADS": "never",
        "GIT_TERMINAL_PROMPT": "0",
        "NO_COLOR": "1",
        "PYTHONIOENCODING": "utf-8",
    }


def run_tool(command: Sequence[str], environment: Mapping[str, str], folder: Path) -> str | None:
    """None if the command worked, and otherwise what it printed."""
    done = subprocess.run(
        command,
        env=environment,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    output = redacted(done.stdout.decode(errors="replace").strip())
    return None if done.returncode == 0 else output or f"It ended with status {done.returncode}."


def _our_pip_runs_on(target: Target) -> bool:
    from importlib.metadata import metadata

    return all(
        satisfies(target.python.rstrip("t"), specifier) for specifier in metadata("pip").get_all("Requires-Python", ())
    )
