"""What the command line does when it cannot even start, with the standard library alone."""

import json
import re
import subprocess
import sys
from collections.abc import Callable
from importlib.metadata import PackageNotFoundError, requires, version
from typing import TypeVar

from ortinstall._apply.rescue import cannot_start, own_state, print_progress, recover_for_apply
from ortinstall._base.errors import OperationError, OrtinstallError

_T = TypeVar("_T")


def recover_and_go_on(arguments: list[str], cause: Exception) -> int:
    """Raises `cause` again, unless an interrupted run or a package in ortinstall's own environment explains it."""
    state = own_state(print_progress)
    try:
        if not state.is_interrupted():
            raise _unmet_requirements(cause) or cause
        if arguments[:1] not in (["apply"], ["undo"]) or "--dry-run" in arguments:
            raise cannot_start(cause)
        records = state.records()
        if arguments[0] == "apply":
            recover_for_apply(cause, print_progress)
        else:
            state.recover(force="--force" in arguments)
    except OrtinstallError as error:
        _say(arguments, f"error: {error}", error.to_json())
        return error.exit_code
    if arguments[0] == "undo" and state.records() == records:  # taking back that run was this command's whole job
        _say(arguments, f"Undone in {sys.prefix}.", {"schema": 1, "changed": True, "remaining": len(records)})
        return 0
    return subprocess.call([sys.executable, "-m", "ortinstall", *arguments])  # half-loaded modules linger in this one


def _unmet_requirements(cause: Exception) -> OperationError | None:
    """An app in the same environment may pin what we need to older versions, and `apply` lets it."""
    unmet = []
    for line in _metadata(requires, "ortinstall") or ():
        if need := re.fullmatch(r"([\w.-]+)[^;]*>=([\d.]+)[^;]*", line):  # without `packaging`, which may be the one
            found = _metadata(version, need[1])
            if not found or _numbers(found) < _numbers(need[2]):
                unmet.append(f"{need[1]} {need[2]} or newer, and {found or 'none'} is installed")
    if not unmet:
        return None
    return OperationError(
        f"ortinstall cannot run in {sys.prefix} ({cause}). It needs {'; and '.join(unmet)}.",
        "Give it an environment of its own: `python scripts/install.py` in its clone. "
        f"Then `{sys.executable} -m pip uninstall ortinstall` removes this copy.",
    )


def _metadata(read: Callable[[str], _T], name: str) -> _T | None:
    try:
        return read(name)
    except PackageNotFoundError:
        return None


def _numbers(text: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", text)]


def _say(arguments: list[str], text: str, document: object) -> None:
    print(text, file=sys.stderr)
    if "--json" in arguments:
        print(json.dumps(document, indent=2))
