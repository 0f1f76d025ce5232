"""Chooses the environment to work on when --python names none."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from ortinstall._base.errors import InputError
from ortinstall._base.own_install import is_in_tool_environment, is_part_of_this_run, is_run_as_module, running_archive


class NoTargetError(InputError):
    """Nothing says which environment is meant."""


def default_target() -> Path:
    active = {name: Path(os.environ[name]) for name in ("VIRTUAL_ENV", "CONDA_PREFIX") if os.environ.get(name)}
    if is_in_tool_environment():
        return _for_a_tool({name: prefix for name, prefix in active.items() if not is_part_of_this_run(prefix)})
    if not active or running_archive() or (is_run_as_module() and _is_below_a_kernel()):
        return Path(sys.executable)
    return _activated_last(active)


def _is_below_a_kernel() -> bool:
    """A notebook's kernel inherits its server's active environment, which need not be its own."""
    return "JPY_PARENT_PID" in os.environ or os.environ.get("MPLBACKEND", "").endswith("backend_inline")


def _for_a_tool(active: Mapping[str, Path]) -> Path:
    only_base = active.keys() == {"CONDA_PREFIX"} and os.environ.get("CONDA_DEFAULT_ENV") == "base"
    if (not active or only_base) and (venv := _projects_venv()):  # conda activates its base in every shell
        return venv
    if not active:
        raise NoTargetError(
            f"No environment is active, and {Path.cwd()} has no .venv. ortinstall runs in one that is only its own.",
            "Activate your environment, or name it with --python. To make one, run: python -m venv .venv",
        )
    return _activated_last(active)


def _projects_venv() -> Path | None:
    for folder in (Path.cwd(), *Path.cwd().parents):
        if any(os.path.exists(folder / ".venv" / name) for name in ("pyvenv.cfg", "conda-meta")):
            return folder / ".venv"
        if os.path.exists(folder / ".git"):
            break
    return None


def _activated_last(active: Mapping[str, Path]) -> Path:
    name = min(active, key=lambda name: _place_on_path(active[name]))
    if not active[name].is_dir():
        raise InputError(
            f"The active environment {active[name]} ({name}) does not exist.",
            "Activate another one, or name one with --python.",
        )
    return active[name]


def _place_on_path(prefix: Path) -> int:
    """The environment that was activated last stands first on PATH."""
    entries = [Path(entry) for entry in os.environ.get("PATH", "").split(os.pathsep)]
    own = (prefix, prefix / "bin", prefix / "Scripts")
    return next((place for place, entry in enumerate(entries) if entry in own), len(entries))
