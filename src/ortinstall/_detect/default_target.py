"""Chooses the environment to work on when --python names none."""

import os
import sys
from pathlib import Path

from ortinstall._base.errors import InputError


def default_target() -> Path:
    active = {name: Path(os.environ[name]) for name in ("VIRTUAL_ENV", "CONDA_PREFIX") if os.environ.get(name)}
    if not active:
        return Path(sys.executable)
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
