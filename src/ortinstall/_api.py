"""The commands as functions. None prints or asks, and each failure is an `OrtinstallError`."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from ortinstall._apply.outcome import Outcome
from ortinstall._base.errors import InputError
from ortinstall._base.progress import Reporter, silent
from ortinstall._model.host import Host
from ortinstall._model.options import DEFAULT_TIMEOUT, ApplyOptions, InstallerChoice, LibraryChoice, LinkMode, Options
from ortinstall._model.plan import Plan, RouteChoice
from ortinstall._verify.verdict import Verdict
from ortinstall._workflow.apply import Dialog
from ortinstall._workflow.apply import apply as plan_and_apply
from ortinstall._workflow.overlay import choose_overlay
from ortinstall._workflow.planning import plan_offline
from ortinstall._workflow.prepare import prepare
from ortinstall._workflow.verify import verify_environment

StrPath = str | os.PathLike[str]
_Item = TypeVar("_Item")
_Options = TypeVar("_Options", Options, ApplyOptions)


def detect(*, python: StrPath | None = None, matrix: StrPath | None = None) -> Host:
    """Describe this machine, and the environment of `python` (default: the running interpreter)."""
    return prepare(_record(Options, {"python": python or sys.executable, "matrix": matrix})).hosts[0]


def resolve(
    requirements: Sequence[str] = (),
    *,
    requirement_files: Sequence[StrPath] = (),
    editables: Sequence[StrPath] = (),
    python: StrPath | None = None,
    hosts: Sequence[Host | StrPath] = (),
    provider: str = "auto",
    libs: LibraryChoice = "auto",
    allow_fallback: bool = False,
    allow_third_party: bool = False,
    relax: bool = False,
    overrides: Sequence[str] = (),
    upgrade: bool = False,
    matrix: StrPath | None = None,
    mirrors: Mapping[str, str] | None = None,
) -> Plan:
    """Plan offline, or raise `NoFitError`. With `hosts` and no `python`, they also describe the environment."""
    options = _record(Options, locals() | {"python": python or (None if hosts else sys.executable)})
    return plan_offline(choose_overlay(prepare(options)))


def apply(
    requirements: Sequence[str] = (),
    *,
    requirement_files: Sequence[StrPath] = (),
    editables: Sequence[StrPath] = (),
    python: StrPath | None = None,
    hosts: Sequence[Host | StrPath] = (),
    provider: str = "auto",
    libs: LibraryChoice = "auto",
    allow_fallback: bool = False,
    allow_third_party: bool = False,
    relax: bool = False,
    overrides: Sequence[str] = (),
    upgrade: bool = False,
    matrix: StrPath | None = None,
    mirrors: Mapping[str, str] | None = None,
    installer: InstallerChoice = "auto",
    offline: bool = False,
    wheelhouse: StrPath | None = None,
    route: RouteChoice | None = None,
    overlay: bool | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    link_mode: LinkMode = "auto",
    no_cache: bool = False,
    system: bool = False,
    dry_run: bool = False,
    progress: Reporter | None = None,
) -> Outcome:
    """Plan, install and verify in one transaction. After an error the environment is as it was."""
    given = locals() | {"python": python or sys.executable}
    return plan_and_apply(_record(Options, given), _record(ApplyOptions, given), Dialog(progress or silent))


def verify(*, python: StrPath | None = None, provider: str | None = None, matrix: StrPath | None = None) -> Verdict:
    """Run a small model in a fresh process. A provider that does not work is a verdict, not an error."""
    return verify_environment(prepare(_record(Options, locals() | {"python": python or sys.executable})))


def as_list(items: Sequence[_Item]) -> list[_Item]:
    """A lone string is a sequence too, but never meant letter by letter."""
    return [items] if isinstance(items, str | os.PathLike | Host) else list(items)  # type: ignore[list-item]


def _record(kind: type[_Options], arguments: Mapping[str, Any]) -> _Options:
    """The options among a function's arguments, which have the names of their fields."""
    known = (option for option in fields(kind) if arguments.get(option.name) is not None)
    return kind(**{one.name: _converted(one.name, get_args(one.type)[0], arguments[one.name]) for one in known})


def _converted(name: str, kind: Any, value: Any) -> Any:
    if isinstance(value, Mapping):
        return [f"{key}={item}" for key, item in value.items()]
    if get_origin(kind) is Sequence:
        return [_converted(name, get_args(kind)[0], item) for item in as_list(value)]
    if get_origin(kind) is Union:  # a choice that may be left out
        kind = get_args(kind)[0]
    if get_origin(kind) is Literal and value not in get_args(kind):
        raise InputError(f"{name} cannot be {value!r}.", f"Choose one of: {', '.join(get_args(kind))}.")
    if kind is str and isinstance(value, os.PathLike):
        return os.fspath(value)
    return Path(value) if Path in (kind, *get_args(kind)) and not isinstance(value, Host) else value
