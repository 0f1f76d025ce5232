"""The Python environment that a command works on."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ortinstall._base import STATE_FOLDER
from ortinstall._model.host import Arch, Os


@dataclass(frozen=True)
class Overlay:
    """Where the plan's packages go when a lock tool owns site-packages. Python takes them first."""

    folder: Path
    outdated: frozenset[str] = frozenset()  # its packages that give way, since the lock has moved on


@dataclass(frozen=True)
class Target:
    """A Python environment on this machine that a command reads or changes."""

    executable: Path
    prefix: Path
    kind: Literal["venv", "conda", "conda-base", "embedded", "system"]
    os: Os
    arch: Arch
    python: str  # "3.11"; free-threaded is "3.13t"
    scheme: Mapping[str, str]  # purelib, platlib, scripts, data and include, as sysconfig has them
    import_path: tuple[Path, ...]  # every folder that it imports packages from, in order
    markers: Mapping[str, str]  # the environment for requirement markers
    overlay: Overlay | None = None

    @property
    def site_packages(self) -> Path:
        return Path(self.scheme["platlib"])

    @property
    def is_shared(self) -> bool:
        """Whether other programs depend on it, so that a command which changes it needs --system."""
        return self.kind in ("system", "conda-base")

    @property
    def state_folder(self) -> Path:
        """Where ortinstall keeps its scripts, journal and undo records."""
        return self.prefix / STATE_FOLDER

    @property
    def install_folder(self) -> Path:
        return self.overlay.folder if self.overlay else self.site_packages

    def library_folders(self, folders: Iterable[str]) -> list[str]:
        """A folder that is relative to site-packages may lie in the overlay instead, so that place comes first."""
        sites = [os.path.relpath(self.overlay.folder, self.site_packages), ""] if self.overlay else [""]
        return list(dict.fromkeys(os.path.join(site, folder) for folder in folders for site in sites))

    def library_paths(self, folders: Iterable[str]) -> list[Path]:
        """The same places, as absolute paths."""
        return [Path(os.path.normpath(self.site_packages / folder)) for folder in self.library_folders(folders)]
