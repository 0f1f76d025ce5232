"""Remembers the last verdict on an environment, for as long as nothing that it rests on changes.

One that `apply` accepted lies in the environment, so that it travels with an image. A failure lies in the user's cache,
since `verify` also runs on environments that it cannot write to.
"""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from ortinstall._base import ENSURE_STAMP, VERDICT_FILE
from ortinstall._base.files import size_and_time, write_atomically
from ortinstall._base.user_folders import cache_folder
from ortinstall._model.matrix import Matrix
from ortinstall._model.target import Target
from ortinstall._packages.damage import code_files
from ortinstall._packages.distributions import read_distributions
from ortinstall._setup.files import owned_paths
from ortinstall._verify.verdict import Verdict

NOT_VERIFIED = b'{"schema": 1}'


def memory_file(target: Target) -> Path:
    return target.state_folder / VERDICT_FILE


def save_accepted(target: Target, verdict: Verdict, key: str, scratch: Path) -> None:
    write_atomically(memory_file(target), _encode(verdict, key), durable=True, scratch=scratch)


def last_accepted(target: Target, matrix: Matrix, key: str) -> Verdict | None:
    """The verdict that `apply` saved under this key, unless a `verify` has contradicted it."""
    accepted, saved_key = _read(memory_file(target))
    failure = last_failure(target, matrix)
    return accepted if saved_key == key and not _contradicts(failure, accepted) else None


def forget_if_contradicted(target: Target, verdict: Verdict) -> None:
    """Stop `apply` and `ensure` from repeating a verdict that this one disproves, for other users too."""
    if _contradicts(verdict, _read(memory_file(target))[0]):
        with suppress(OSError):
            (target.state_folder / ENSURE_STAMP).unlink(missing_ok=True)
            write_atomically(memory_file(target), NOT_VERIFIED)


def note_verdict(target: Target, matrix: Matrix, verdict: Verdict) -> None:
    """Save a failure, or clear the last one."""
    with suppress(OSError):
        if verdict.status == "verified":
            _failure_file(target).unlink(missing_ok=True)
        else:
            write_atomically(_failure_file(target), _encode(verdict, fingerprint(target, matrix)))


def last_failure(target: Target, matrix: Matrix) -> Verdict | None:
    """The last verdict that was not `verified`, unless the environment has changed since."""
    failure, key = _read(_failure_file(target))
    return failure if failure and key == fingerprint(target, matrix) else None


def fingerprint(target: Target, matrix: Matrix) -> str:
    """A hash that changes with the set of packages, and with any file that a run of the model needs."""
    installed = read_distributions(target)
    needed = {
        "numpy",
        *matrix.flavour_names,
        *(row.package for row in matrix.libraries),
        *(row.name for row in matrix.plugins),
    }
    files = [*map(str, owned_paths(target)), *(str(found.path / "RECORD") for found in installed)]
    for found in installed:
        if found.name in needed:
            files += (os.path.join(found.folder, entry.path) for entry in code_files(found))
    return hashlib.sha256(ascii([(file, size_and_time(file)) for file in files]).encode()).hexdigest()


def _contradicts(later: Verdict | None, earlier: Verdict | None) -> bool:
    if later is None or earlier is None:
        return False
    return later.provider == earlier.provider and later.status not in (earlier.status, "verified")


def _encode(verdict: Verdict, key: str) -> bytes:
    return json.dumps({"schema": 1, "key": key, "verdict": [verdict.status, verdict.provider, verdict.detail]}).encode()


def _read(file: Path) -> tuple[Verdict | None, str]:
    """A saved verdict and its key. A damaged file counts as none, since verifying again is always right."""
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        saved = json.loads(file.read_bytes())
        status, provider, detail = saved["verdict"]
        if saved["schema"] == 1:
            return Verdict(status, str(provider), str(detail), remembered=True), saved["key"]
    return None, ""


def _failure_file(target: Target) -> Path:
    return cache_folder() / "verdicts" / f"{hashlib.sha256(os.fsencode(target.prefix)).hexdigest()[:24]}.json"
