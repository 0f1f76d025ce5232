"""Loads a matrix. The validator is imported only when the cache has no answer."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ortinstall._base.cache import cached, cached_in
from ortinstall._base.errors import InputError
from ortinstall._base.files import file_hash, stamp
from ortinstall._matrix.folders import ECOSYSTEM, PROVIDERS, read_stored, shipped_folder, update_record, yaml_files
from ortinstall._model.matrix import Matrix

# The wheel's build leaves the validated shipped matrix here, which spares a first run the reading of its YAML.
PREBUILT = Path(__file__).with_name("shipped.answer")


def load_matrix(folder: Path | None = None) -> Matrix:
    """The matrix in a folder, else the one in use."""
    if folder is not None:
        path = Path(folder)
        return cached("matrices", path.absolute(), cache_key(path), lambda: _shipped_or_validated(path))
    folder = folder_in_use()
    try:
        return load_matrix(folder)
    except InputError as error:
        if folder == shipped_folder():
            raise
        hint = "Run `ortinstall matrix update` again, or with --reset to go back to the shipped matrix."
        raise InputError(error.message, hint, error.details) from error


def folder_in_use() -> Path:
    """The matrix that `matrix update` stored, unless the shipped one is newer."""
    stored = read_stored()
    if stored is None or load_matrix(shipped_folder()).updated > stored.updated:
        return shipped_folder()
    return update_record().parent / stored.folder


def prebuilt(file: Path, *, write: bool = False) -> Matrix:
    """The shipped matrix: from this file while its YAML and the loader are what the file was made of."""
    folder = shipped_folder()
    contents = [file_hash(one) for one in (*_loader_files(), *map(Path, yaml_files(folder)))]
    matrix = cached_in(file, "shipped", contents, lambda: replace(_validated(folder), folder=""), lambda _: write)
    return replace(matrix, folder=str(folder.absolute()))


def _shipped_or_validated(folder: Path) -> Matrix:
    return prebuilt(PREBUILT) if folder == shipped_folder() and PREBUILT.exists() else _validated(folder)


def _validated(folder: Path) -> Matrix:
    from ortinstall._matrix.validate import read_matrix

    return read_matrix(folder)


def cache_key(folder: Path, more: Sequence[Path] = ()) -> object:
    """A value that changes whenever the loader, the matrix or one of the further files does."""
    files = [*map(Path, yaml_files(folder.absolute())), *more]
    return [(str(file), stamp(file)) for file in (*_loader_files(), *files)]


def _loader_files() -> list[Path]:
    """The code and the shipped data that decide how a matrix is read."""
    source = Path(__file__).parents[1]
    code = [file for package in ("_base", "_model", "_matrix") for file in sorted((source / package).glob("*.py"))]
    return [*code, shipped_folder() / PROVIDERS, shipped_folder() / ECOSYSTEM]
