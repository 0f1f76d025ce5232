"""Builds everything new beside the environment, on the same disk, so that putting it in place is only renames."""

import itertools
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from ortinstall._apply.moves import move_file
from ortinstall._apply.plan_moves import NewFile
from ortinstall._apply.shared_files import SharedFile
from ortinstall._apply.wheel_layout import Generated, install_scheme, lay_out_wheel
from ortinstall._base.errors import OperationError
from ortinstall._base.files import delete, record_hash
from ortinstall._base.threads import results
from ortinstall._fetch.storage.placing import Placer, clone
from ortinstall._fetch.storage.store import Member, Unpacked
from ortinstall._fetch.wheel import Wheel
from ortinstall._model.options import LinkMode
from ortinstall._model.target import Target
from ortinstall._packages.distributions import Distribution, read_distribution
from ortinstall._packages.stand_ins import stand_in_files

_SPARE_BYTES = 20 * 10**6
_BLOCK = 4096
_PARALLEL_COPIES = 4
_CREATE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)


class Stage:
    """The files of one change. `files` maps each path in the environment to the staged file that will go there."""

    def __init__(self, folder: Path, target: Target, link_mode: LinkMode, is_store_shared: bool) -> None:
        self.files: dict[str, NewFile] = {}
        self.distributions: list[Distribution] = []  # each with the path that it will have
        self._folder, self._target = folder, target
        delete(folder / "new")  # of an earlier try
        (folder / "new").mkdir()  # one for all files, as making and removing folders is slow
        self._placer = Placer(folder / "new", link_mode, is_store_shared)
        self._names = (f"{folder}{os.sep}new{os.sep}{number}" for number in itertools.count())
        self._copied: dict[str, str] = {}  # for a stored file, the copy that was made ahead

    def copy_small_files(self, wheel: Wheel) -> None:
        """Do the slow part of `add_wheels` for one wheel, while others are still on their way."""
        assert wheel.unpacked
        small = [(wheel.unpacked, one, next(self._names)) for one in wheel.unpacked.members if not one.is_linkable]
        self._place(small)
        self._copied |= {unpacked.path(member): staged for unpacked, member, staged in small}

    def add_wheels(self, wheels: Iterable[tuple[Wheel, Mapping[str, str]]]) -> None:
        """Stage wheels, each with the scheme that says where its kinds of files go."""
        infos: list[str] = []
        stored: list[tuple[Unpacked, Member, str]] = []
        for wheel, scheme in wheels:
            assert wheel.unpacked
            info, files = lay_out_wheel(wheel, scheme, self._target)
            infos.append(info)
            _check_space(self._folder, _BLOCK * len(files))  # for the generated files, which are written at once
            for path, content in files.items():
                if isinstance(content, Generated):
                    self._add(path, content)
                elif copy := self._copied.pop(wheel.unpacked.path(content), None):
                    self.files[path] = NewFile(copy, content.hash)
                else:
                    self.files[path] = NewFile(staged := next(self._names), content.hash)
                    stored.append((wheel.unpacked, content, staged))
        self._place(stored)
        self.distributions += map(self._distribution, infos)

    def add_stand_in(self, name: str, version: str) -> None:
        site = install_scheme(self._target, name)["purelib"]
        for path, data in stand_in_files(name, version).items():
            self.add_file(file := Path(site, path), data)
        self.distributions.append(self._distribution(str(file.parent)))

    def add_file(self, path: Path, data: bytes) -> None:
        self._add(str(path), Generated(data))

    def locate(self, path: Path) -> str:
        """Where the content that this path will have is now."""
        return self.files[str(path)].source if str(path) in self.files else str(path)

    def preview(self, folder: Path) -> Path:
        """A folder that holds, under their own names, the files that are staged for this one."""
        inside, preview = os.path.join(folder, ""), self._folder / "preview"
        for path, file in self.files.items():
            if path.startswith(inside):
                named = preview / path.removeprefix(inside)
                named.parent.mkdir(parents=True, exist_ok=True)
                os.rename(file.source, named)
                self.files[path] = file._replace(source=str(named))
        return preview

    def _place(self, stored: Sequence[tuple[Unpacked, Member, str]]) -> None:
        """Large files go in parallel, the largest first so that none is left to run alone."""
        _check_space(self._folder, sum(_BLOCK + (0 if one.is_linkable else one.size) for _, one, _ in stored))
        pool, placed = ThreadPoolExecutor(_PARALLEL_COPIES), []
        try:
            for unpacked, member, staged in sorted(stored, key=lambda file: -file[1].size):
                if member.is_linkable:
                    placed.append(pool.submit(self._placer.place, unpacked, member, staged))
                else:
                    with open(unpacked.path(member), "rb", buffering=0) as stream:
                        _write(staged, stream.read(), member.is_executable)
            results(placed)
        finally:
            pool.shutdown(cancel_futures=True)

    def _distribution(self, info: str) -> Distribution:
        distribution = read_distribution(Path(info), Path(self.files[os.path.join(info, "METADATA")].source))
        assert distribution  # its name and version were checked when it was fetched
        return distribution

    def _add(self, path: str, content: Generated) -> None:
        _write(staged := next(self._names), content.data, content.is_executable)
        self.files[path] = NewFile(staged, record_hash([content.data]))


def separate(files: Iterable[SharedFile], scratch: Path) -> None:
    """Replace each file with a copy of its own. The bytes and the time stay the same, so there is nothing to undo."""
    for file in files:
        path, copy, status = str(file.path), str(scratch / "copy"), file.path.stat()
        _check_space(scratch, status.st_size)
        if not clone(path, copy):
            shutil.copyfile(path, copy)
        os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))
        os.chmod(copy, status.st_mode | (stat.S_IWUSR if file.package else 0))
        if sys.platform != "win32":
            with suppress(PermissionError):  # only root may give a file away
                os.chown(copy, status.st_uid, status.st_gid)
        move_file(copy, path)


def _write(path: str, data: bytes, is_executable: bool) -> None:
    descriptor = os.open(path, _CREATE, 0o777 if is_executable else 0o666)
    try:
        while data:
            data = data[os.write(descriptor, data) :]
    finally:
        os.close(descriptor)


def _check_space(folder: Path, size: int) -> None:
    free, needed = shutil.disk_usage(folder).free, size + _SPARE_BYTES
    if free < needed:
        raise OperationError(
            f"The environment's disk has {free // 10**6:,} MB free, and at least {needed // 10**6:,} MB are needed. "
            "Nothing was changed.",
            "Free some space. `ortinstall clean --cache` deletes the undo records and wheels that ortinstall keeps.",
        )
