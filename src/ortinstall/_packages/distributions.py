"""The one reader of installed distributions. It reads files only, so the target needs no pip and runs no code."""

import csv
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ortinstall._base.files import names_in, stamp, text_of
from ortinstall._model.host import STAND_IN_LABEL
from ortinstall._model.target import Target

_FIELD = re.compile(rb"\n(name|version|requires-dist):[ \t]*(.*(?:\n[ \t].*)*)", re.IGNORECASE)
_SEPARATORS = re.compile(r"[-_.]+")
_CHUNK = 8192


class RecordEntry(NamedTuple):
    path: str  # with forward slashes, relative to the distribution's `folder`
    hash: str | None  # "sha256=" and the URL-safe base64 digest
    size: int | None


@dataclass(frozen=True)
class Distribution:
    name: str  # canonical
    version: str
    path: Path  # the .dist-info or .egg-info
    requirements: tuple[str, ...] = ()  # as written, with their markers

    @property
    def folder(self) -> Path:
        """The site-packages that holds it."""
        return self.path.parent

    @property
    def is_stand_in(self) -> bool:
        return STAND_IN_LABEL in self.version.partition("+")[2].split(".")

    @property
    def installer(self) -> str:
        return self.read("INSTALLER").strip()

    @property
    def tags(self) -> tuple[str, ...]:
        """Its wheel's tags, such as cp311-cp311-manylinux_2_28_x86_64."""
        return tuple(re.findall(r"^Tag:[ \t]*(\S+)", self.read("WHEEL"), re.MULTILINE))

    def read(self, name: str) -> str:
        """One of its metadata files; empty if there is none."""
        return text_of(self.path / name)

    def record(self) -> tuple[RecordEntry, ...]:
        """The files that it installed; empty if the installer kept no list."""
        return parse_record(self.read("RECORD"))


@lru_cache(maxsize=8)  # one command asks for the same few lists in several checks
def parse_record(text: str) -> tuple[RecordEntry, ...]:
    entries = []
    try:
        for row in csv.reader(text.split("\n")):
            path, digest, size = [*row, "", "", ""][:3]
            if path:
                known_size = int(size) if size.isdecimal() else None
                entries.append(RecordEntry(path.replace("\\", "/"), digest or None, known_size))
    except (csv.Error, ValueError):
        pass  # a damaged list still names the files before the damage
    return tuple(entries)


def canonical(name: str) -> str:
    """The normalised form of a package's name. Recovery uses it, and so it cannot come from `packaging`."""
    return _SEPARATORS.sub("-", name).lower()


def read_distributions(target: Target) -> tuple[Distribution, ...]:
    """Every distribution that Python can use, in import order, including stand-ins and shadowed copies."""
    outdated = read_outdated(target)
    return tuple(found for folder in target.import_path for found in read_folder(folder) if found not in outdated)


def read_outdated(target: Target) -> list[Distribution]:
    """The overlay's distributions that give way to the lock."""
    overlay = target.overlay
    if not (overlay and overlay.outdated):
        return []
    return [found for found in read_folder(overlay.folder) if found.name in overlay.outdated]


def by_name(distributions: Iterable[Distribution]) -> dict[str, Distribution]:
    """The copy of each that Python finds first."""
    first: dict[str, Distribution] = {}
    for distribution in distributions:
        first.setdefault(distribution.name, distribution)
    return first


def is_own(distribution: Distribution, target: Target) -> bool:
    """Whether a plan may change a distribution: not in the base Python, on PYTHONPATH, or under an overlay."""
    return distribution.folder == target.overlay.folder if target.overlay else _is_in_site(distribution, target)


def is_locked(distribution: Distribution, target: Target) -> bool:
    """Whether a distribution lies under an overlay, and another tool installed it."""
    return bool(target.overlay) and _is_in_site(distribution, target) and distribution.installer != "ortinstall"


def _is_in_site(distribution: Distribution, target: Target) -> bool:
    own = (target.scheme["platlib"], target.scheme["purelib"])
    return str(distribution.folder) in own or os.path.realpath(distribution.folder) in map(os.path.realpath, own)


def read_folder(folder: Path) -> Iterator[Distribution]:
    for name in names_in(folder):
        # A leading ~ marks what an interrupted pip left behind.
        if name.endswith((".dist-info", "egg-info", "EGG-INFO")) and name[0] not in "~.-":
            metadata = "METADATA" if name.endswith(".dist-info") else "PKG-INFO"
            if found := read_distribution(folder / name, folder / name / metadata):
                yield found


def read_distribution(path: Path, metadata: Path) -> Distribution | None:
    fields: dict[bytes, list[str]] = {b"name": [], b"version": [], b"requires-dist": []}
    # An .egg-info may itself be the metadata file.
    for key, value in _FIELD.findall(_headers(str(metadata)) or _headers(str(path))):
        fields[key.lower()].append(value.decode(errors="replace").replace("\n", "").strip())
    # Where the metadata is gone, the folder's name still tells what to replace.
    folder_name, folder_version = [*path.stem.split("-"), ""][:2]
    name = next(filter(None, fields[b"name"]), folder_name)
    version = next(filter(None, fields[b"version"]), folder_version)
    if not name or not version:
        return None
    requirements = fields[b"requires-dist"]
    if not requirements and metadata.name == "PKG-INFO":
        requirements = list(_egg_requirements(text_of(path / "requires.txt")))
    return Distribution(canonical(name), version, path, tuple(requirements))


def _headers(path: str) -> bytes:
    """The headers of a metadata file, without the long description that follows them."""
    data = b""
    try:
        with open(path, "rb", buffering=0) as stream:
            while chunk := stream.read(max(_CHUNK, len(data))):
                data += chunk
                if b"\n\n" in data or b"\n\r\n" in data:
                    break
    except OSError:
        return b""
    return b"\n" + data.replace(b"\r\n", b"\n").partition(b"\n\n")[0]


def _egg_requirements(text: str) -> Iterator[str]:
    """The lines of a requires.txt, each with the conditions of its `[extra:marker]` heading."""
    conditions: list[str] = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if line.startswith("["):
            extra, _, marker = line.strip("[]").partition(":")
            conditions = [f"({marker})"] * bool(marker) + [f'extra == "{extra}"'] * bool(extra)
        else:
            yield f"{line}; {' and '.join(conditions)}" if conditions else line


def changed_files(distribution: Distribution, entries: Iterable[RecordEntry]) -> list[str]:
    """The files that are gone or of another size. conda rewrites paths in files, so its sizes do not count."""
    sized, folder = distribution.installer != "conda", str(distribution.folder)
    changed = []
    for entry in entries:
        found = stamp(os.path.join(folder, entry.path))
        if found is None or (sized and entry.size not in (None, found[0])):
            changed.append(entry.path)
    return changed
