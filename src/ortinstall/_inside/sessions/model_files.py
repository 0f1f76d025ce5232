"""Keeps a moved session's model at hand. A program may delete or replace the files once they are loaded."""

from __future__ import annotations

import contextlib
import os
import re
import sys
import weakref
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_MOST_BYTES_IN_MEMORY = 32 << 20  # for each model
_MOST_OPEN_FILES = 16
_EXTERNAL_DATA = re.compile(rb"\n\x08location\x12([\x80-\xff]?[\x01-\x7f])")  # a tensor's entry, and a length


def external_data(model: Any, folder: Path) -> list[str]:
    """The names of the files in `folder` that a model's bytes refer to."""
    names: dict[str, None] = {}
    for entry in _EXTERNAL_DATA.finditer(model):
        length = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(entry[1]))
        names[os.fsdecode(model[entry.end() : entry.end() + length])] = None
    below = [name for name in names if not (os.path.isabs(name) or ".." in Path(name).parts)]
    return [name for name in below if os.path.isfile(folder / name)]


class ModelFiles:
    """A model's file and its external data. Small files are kept in memory, and large ones are kept open."""

    def __init__(self, path: str) -> None:
        self._main = _KeptFile(Path(path).absolute(), _MOST_BYTES_IN_MEMORY, may_stay_open=True)
        self._files = {self._main.path.name: self._main}
        content = self._main.content or b""
        room = _MOST_BYTES_IN_MEMORY - len(content)
        for name in external_data(content, self._main.path.parent):
            file = self._main.path.parent / name
            self._files[name] = _KeptFile(file, room, may_stay_open=len(self._files) < _MOST_OPEN_FILES)
            room -= len(self._files[name].content or b"")

    @contextlib.contextmanager
    def as_loaded(self) -> Iterator[str]:
        """The path of the model as it was: its own, or that of a temporary copy."""
        if all(file.is_unchanged() for file in self._files.values()):
            yield str(self._main.path)
            return
        import shutil  # these two would add 5 ms to every start
        import tempfile

        folder = tempfile.mkdtemp(prefix="ortinstall-model-")
        try:
            for name, file in self._files.items():
                file.restore_to(Path(folder, name))
            yield os.path.join(folder, self._main.path.name)
        finally:
            shutil.rmtree(folder, ignore_errors=True)


class _KeptFile:
    def __init__(self, path: Path, room: int, may_stay_open: bool) -> None:
        self.path = path
        self._stamp = _stamp(path)
        self._source = path
        self.content: bytes | None = None
        if self._stamp is None:  # onnxruntime will say so
            return
        self.content = path.read_bytes() if path.stat().st_size <= room else None
        if self.content is None and may_stay_open and sys.platform != "win32":  # there it could not be deleted
            descriptor = os.open(path, os.O_RDONLY)
            self._source = Path(f"/dev/fd/{descriptor}")
            weakref.finalize(self, _close, descriptor, os.fstat(descriptor))

    def is_unchanged(self) -> bool:
        # The stamp can miss a quick second write.
        return _stamp(self.path) == self._stamp and (self.content is None or self.content == self.path.read_bytes())

    def restore_to(self, destination: Path) -> None:
        destination.parent.mkdir(parents=True, exist_ok=True)
        if self.content is not None:
            destination.write_bytes(self.content)
        elif _stamp(self._source) == self._stamp:
            import shutil

            shutil.copyfile(self._source, destination)
        else:
            raise OSError(
                f"{self.path} has changed since it was loaded, and is needed again. Set ORTINSTALL_ROUTE=off."
            )


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _close(descriptor: int, opened: os.stat_result) -> None:
    """Close it, unless the program has done so, as a daemon does, and the number now belongs to another file."""
    with contextlib.suppress(OSError):
        if os.path.samestat(os.fstat(descriptor), opened):
            os.close(descriptor)
