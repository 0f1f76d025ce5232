"""Metadata-only wheels, which make pip and uv take a name as satisfied."""

import zipfile
from collections.abc import Iterable
from pathlib import Path

from ortinstall._base.files import record_hash
from ortinstall._model.host import stand_in_version
from ortinstall._packages.distributions import canonical

INSTALLER = b"ortinstall\n"


def stand_in_files(name: str, version: str) -> dict[str, bytes]:
    """An installed distribution with no files whose version is `version`, with STAND_IN_LABEL as its only label."""
    return _files(name, stand_in_version(version), (), (), INSTALLER=INSTALLER)


def metadata_wheel(
    name: str, version: str, folder: Path, requires: Iterable[str] = (), extras: Iterable[str] = ()
) -> Path:
    """A wheel with no files, for any platform. The same arguments give the same bytes."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{_stem(name, version)}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as archive:
        for member, data in _files(name, version, requires, extras).items():
            entry = zipfile.ZipInfo(member)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data)
    return path


def _stem(name: str, version: str) -> str:
    return f"{canonical(name).replace('-', '_')}-{version}"


def _files(name: str, version: str, requires: Iterable[str], extras: Iterable[str], **more: bytes) -> dict[str, bytes]:
    metadata = [
        "Metadata-Version: 2.1",
        f"Name: {name}",
        f"Version: {version}",
        "Summary: A stand-in with no files, made by ortinstall so that installers keep the build that it chose.",
        *(f"Provides-Extra: {extra}" for extra in extras),
        *(f"Requires-Dist: {requirement}" for requirement in requires),
    ]
    wheel = ["Wheel-Version: 1.0", "Generator: ortinstall", "Root-Is-Purelib: true", "Tag: py3-none-any"]
    info, contents = (
        f"{_stem(name, version)}.dist-info",
        {"METADATA": _encoded(metadata), "WHEEL": _encoded(wheel), **more},
    )
    files = {f"{info}/{file}": data for file, data in contents.items()}
    record = [f"{file},{record_hash([data])},{len(data)}" for file, data in files.items()]
    return {**files, f"{info}/RECORD": _encoded([*record, f"{info}/RECORD,,"])}


def _encoded(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
