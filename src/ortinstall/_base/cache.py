"""Remembers answers that are slow to compute and depend only on files. Any trouble with it is a cache miss."""

import io
import os
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from ortinstall._base import __version__
from ortinstall._base.files import file_hash, stamp, write_atomically
from ortinstall._base.user_folders import cache_folder

MAX_ENTRIES = 64  # for each topic
_SLOW_TO_HASH = 1 << 24

_ROWS = "ortinstall._model.matrix"

T = TypeVar("T")


class _RowsOnly(pickle.Unpickler):
    """An unpickler that builds only the matrix's rows, since others may write to a shared cache folder."""

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name) if module == _ROWS and "." not in name else None
        if not isinstance(found, type) or found.__module__ != module:
            raise pickle.UnpicklingError(f"{module}.{name} is not a row")
        return found


def cached(
    topic: str, subject: object, key: object, compute: Callable[[], T], keep: Callable[[T], bool] = lambda _: True
) -> T:
    """`compute()`, remembered for `subject` while `key` stays the same. Put the stamps of its files in the key."""
    entry = cache_folder() / topic / f"{zlib.crc32(os.fsencode(str(subject))):08x}.answer"
    return cached_in(entry, subject, key, compute, keep)


def cached_in(entry: Path, subject: object, key: object, compute: Callable[[], T], keep: Callable[[T], bool]) -> T:
    """The same, in a file of the caller's choice. Keeping an answer deletes the oldest files beside it."""
    header = ascii((__version__, str(subject), key)).encode()
    with suppress(Exception):  # unpickling can raise anything
        content = entry.read_bytes()
        payload = content[len(header) + 4 :]
        if content.startswith(header + zlib.crc32(payload).to_bytes(4, "big")):
            answer: T = _RowsOnly(io.BytesIO(payload)).load()
            return answer
    if keep(answer := compute()):
        with suppress(OSError):
            payload = pickle.dumps(answer, 5)
            write_atomically(entry, header + zlib.crc32(payload).to_bytes(4, "big") + payload)
            for old in sorted(entry.parent.iterdir(), key=os.path.getmtime)[:-MAX_ENTRIES]:
                old.unlink()
    return answer


def sha256_of(path: Path) -> str:
    """A file's hash. A large one is read again only once its stamp has changed, except on Windows."""
    if path.stat().st_size < _SLOW_TO_HASH or os.name == "nt":
        return file_hash(path)
    return cached("hashes", path, stamp(path), lambda: file_hash(path))
