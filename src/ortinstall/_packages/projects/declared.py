"""What a project or lock file asks for, in pip's spelling."""

import os
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ortinstall._base.errors import InputError
from ortinstall._base.toml_reader import read_toml
from ortinstall._base.wording import listed
from ortinstall._packages.distributions import canonical
from ortinstall._packages.editables import editable_url


@dataclass
class Declared:
    file: Path
    chosen: frozenset[str]  # the extras and groups that were named after the file
    requirements: list[str] = field(default_factory=list)
    constraints: list[str] = field(default_factory=list)
    overrides: list[str] = field(default_factory=list)
    pip_lines: list[str] = field(default_factory=list)  # as in a requirement file beside it
    hashes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    pythons: tuple[str, ...] = ()  # specifiers, of which one must hold
    notes: list[str] = field(default_factory=list)

    def offer(self, names: Iterable[str], by_default: Collection[str] = ()) -> None:
        """Check the choice against the file's extras and groups, and say which are left out."""
        known = sorted({canonical(name) for name in names})
        if unknown := sorted(self.chosen.difference(known)):
            hint = f"It has {listed(known)}." if known else "It has none, so leave out the brackets."
            raise InputError(f"There is no extra or group {listed(unknown)}.", hint)
        left = [name for name in known if name not in by_default]
        if left and not self.chosen:
            example = f'-r "{self.file.name}[{left[0]}]"'
            self.notes.append(f"Left out of {self.file.name}: {listed(left)}. To add one, write {example}.")

    def path_url(self, path: str, editable: bool = False) -> str:
        url = Path(os.path.abspath(self.file.parent / path)).as_uri()
        return editable_url(url) if editable else url

    def project_beside(self) -> dict[str, Any]:
        project = self.file.with_name("pyproject.toml")
        return read_toml(project) if project.is_file() else {}


def table(document: Mapping[str, Any], path: str) -> dict[str, Any]:
    for key in path.split("."):
        document = document.get(key, {})
    return {**document}


def texts(value: object) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise TypeError("a list of texts was expected")
    return value


def all_of(markers: Iterable[str]) -> str:
    parts = list(dict.fromkeys(filter(None, markers)))
    return parts[0] if len(parts) == 1 else " and ".join(f"({part})" for part in parts)


def any_of(markers: Collection[str]) -> str:
    if "" in markers or len(markers) == 1:
        return min(markers)
    return " or ".join(f"({marker})" for marker in markers)


def marked(requirement: str, *markers: str) -> str:
    return f"{requirement} ; {marker}" if (marker := all_of(markers)) else requirement


def git_url(repository: str, revision: str | None, subdirectory: str | None) -> str:
    if repository.startswith("git@"):
        repository = "ssh://" + repository.replace(":", "/", 1)
    url = "git+" + repository.removeprefix("git+") + (f"@{revision}" if revision else "")
    return f"{url}#subdirectory={subdirectory}" if subdirectory else url
