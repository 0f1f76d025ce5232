"""`-e PATH`. It travels as a requirement whose URL ends in #editable."""

import os
import re
from pathlib import Path

from ortinstall._base.errors import InputError
from ortinstall._packages.requirements import parse_requirement
from ortinstall._packages.user_requirements import declared_name, local_path, normalized

PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")

_MARK = "#editable"
_EDITABLE = re.compile(r"(?s)(?:([\w.-]+)\s*@\s*)?(.*?)(?:#egg=([\w.-]+))?(\[[\w\s,.-]*\])?")


def is_editable(url: str) -> bool:
    return url.endswith(_MARK)


def editable_url(url: str) -> str:
    return url + _MARK


def as_editable(text: str, *others: Path) -> str:
    """A path starts from the current folder, else from one of `others`. A repository is installed as a copy."""
    if re.search(r"\b(git|hg|svn|bzr)\+\w+://", text):
        return normalized(text)
    found = _EDITABLE.fullmatch(text)
    assert found
    name, location, egg, extras = found.groups(default="")
    if not location or "\0" in location or re.match(r"https?://", location):
        raise InputError("-e takes a project's folder or a repository.", "Write -e ./folder, or leave out the -e.")
    path = local_path(location) if location.startswith("file:") else Path(os.path.expanduser(location))
    places = [Path(os.path.abspath(start / path)) for start in (Path(), *others)]
    folder = next((place for place in places if is_project(place)), places[-1])
    name = name or egg or declared_name(folder) or re.sub(r"[^A-Za-z0-9]+", "-", folder.name).strip("-") or "project"
    return f"{name}{extras} @ {editable_url(folder.as_uri())}"


def is_project(folder: Path) -> bool:
    return any(os.path.isfile(folder / name) for name in PROJECT_FILES[:2])


def absent_project(requirement: str) -> InputError | None:
    """`resolve` can do without the folder, and nothing else can."""
    url = parse_requirement(requirement).url
    if not is_editable(url) or is_project(local_path(url)):
        return None
    return InputError(
        f"-e {local_path(url)}: there is no pyproject.toml or setup.py.",
        "Check the path. If it is a submodule, run `git submodule update --init`.",
    )
