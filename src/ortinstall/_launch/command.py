"""The one way to start a user's command."""

import json
import os
import shutil
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ortinstall._activation.changes import process_environment
from ortinstall._base.errors import InputError, OperationError
from ortinstall._inside import sessions
from ortinstall._inside.sessions import ROUTE_VARIABLE, ROUTES, RUN_VARIABLE
from ortinstall._inside.sessions.observer import SessionReport
from ortinstall._launch.processes import Ending, become, wait_for
from ortinstall._launch.watching import watching
from ortinstall._model.plan import RouteChoice, Setup, session_settings
from ortinstall._model.target import Target


class Observation(NamedTuple):
    """What to do about each session that the command makes."""

    watch: bool = False  # say where it runs
    strict: bool = False  # raise in the program if it asked for an accelerator and got the CPU
    report: Path | None = None


class Outcome(NamedTuple):
    code: int  # negative for the signal that ended the command
    sessions: list[SessionReport]


def start_command(
    arguments: Sequence[str], setup: Setup, target: Target, route: RouteChoice | None, observation: Observation | None
) -> Outcome:
    """Run a command in the target with this setup. With nothing to observe, it replaces this process instead."""
    environment = process_environment(setup, target, os.environ)
    if route:
        environment[ROUTE_VARIABLE] = route
    chosen_route = environment.get(ROUTE_VARIABLE) or setup.route
    if chosen_route not in ROUTES:
        raise InputError(f"{ROUTE_VARIABLE} cannot be {chosen_route!r}.", f"Set it to one of: {', '.join(ROUTES)}.")
    line = _line(arguments, target, environment)
    if observation is None:
        if chosen_route != "off" or setup.plugin:
            environment |= _session_variables(setup, target, environment)
        become(line, environment)
    with watching(observation.report) as seen:
        wishes = {"folder": seen.folder, "watch": observation.watch, "strict": observation.strict}
        environment |= _session_variables(setup, target, environment, observe=wishes)
        ending = wait_for(line, environment, seen.catch_up)
    return Outcome(ending.code, list(seen.sessions.values()))


def record_command(
    arguments: Sequence[str], setup: Setup, target: Target, folder: Path, stdout_to_stderr: bool
) -> Ending:
    """Run a command with no route and no choices, and have its processes record their models' calls in the folder."""
    environment = process_environment(setup, target, os.environ) | {ROUTE_VARIABLE: "off"}
    environment |= _session_variables(setup, target, environment, record=str(folder), began_ns=time.time_ns())
    return wait_for(_line(arguments, target, environment), environment, lambda: None, 2 if stdout_to_stderr else None)


def _line(arguments: Sequence[str], target: Target, environment: Mapping[str, str]) -> list[str]:
    program = shutil.which(arguments[0], path=environment["PATH"])
    if program is None:
        raise InputError(
            f"There is no program {arguments[0]!r} to run.", f"Check its name, or install it in {target.prefix}."
        )
    return [program, *arguments[1:]]


def _session_variables(
    setup: Setup, target: Target, environment: Mapping[str, str], **wishes: object
) -> dict[str, str]:
    """The variables that make every Python below the command load `sessions`, with or without the start-up hook."""
    startup = str(Path(sessions.__file__).with_name("startup"))
    if os.pathsep in startup:
        raise OperationError(
            f"ortinstall's folder cannot go on PYTHONPATH, as it has a {os.pathsep!r} in it: {startup}",
            "Install ortinstall in another folder.",
        )
    settings = setup.sessions and session_settings(setup, setup.sessions)
    return {
        "PYTHONPATH": os.pathsep.join(filter(None, [startup, environment.get("PYTHONPATH")])),
        RUN_VARIABLE: json.dumps({"prefix": str(target.prefix), "settings": settings, **wishes}),
    }
