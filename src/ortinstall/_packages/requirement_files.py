"""Reads requirements and requirement files as pip does, without starting pip or using the network."""

import locale
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ortinstall._base.errors import InputError
from ortinstall._base.files import marked_encoding
from ortinstall._base.redaction import redacted, with_login_quoted
from ortinstall._base.versions import is_specifier
from ortinstall._model.request import Request
from ortinstall._packages.distributions import canonical
from ortinstall._packages.editables import absent_project, as_editable, is_editable
from ortinstall._packages.markers import checked_marker
from ortinstall._packages.requirements import name_of
from ortinstall._packages.user_requirements import local_path, normalized

_LARGEST_FILE = 16 << 20
_PROJECT_FILES = (".toml", ".yml", ".yaml", "uv.lock", "poetry.lock")  # rye's requirements.lock is in pip's format
_TOML_TABLE = re.compile(r"(?m)^\[+(project|packages?|metadata)\]")
_DEEPEST_INCLUDE = 50
_HASH_DIGITS = {"sha256": 64, "sha384": 96, "sha512": 128}
_SPELLINGS = {
    "-r": "--requirement",
    "-c": "--constraint",
    "-e": "--editable",
    "-i": "--index-url",
    "-f": "--find-links",
    "-C": "--config-settings",
    "--pypi-url": "--index-url",
}
_INDEX_FLAGS = ("--no-index", "--pre", "--prefer-binary")
_INDEX_OPTIONS = ("--index-url", "--extra-index-url", "--find-links", "--trusted-host", "--only-binary", "--no-binary")
# What an option after a requirement means. That package's index must not replace the index of all the others.
_ADDING = {"--index-url": "--extra-index-url", "--extra-index-url": "--extra-index-url", "--find-links": "--find-links"}
_FLAGS = (*_INDEX_FLAGS, "--require-hashes")
_OPTIONS = (*_FLAGS, *_INDEX_OPTIONS, "--requirement", "--constraint", "--editable", "--hash", "--use-feature")


def read_requirements(arguments: Sequence[str], files: Sequence[Path], editables: Sequence[str] = ()) -> Request:
    """Markers are kept, since they are for the target to answer."""
    reader = _Reader(requirements=[normalized(argument.strip()) for argument in arguments])
    for requirement in map(as_editable, editables):
        if fault := absent_project(requirement):
            raise fault
        reader.add_editable(requirement)
    for file in files:
        reader.read(Path(file), constraints=False, parents=())
    return Request(
        requirements=tuple(dict.fromkeys(reader.requirements)),
        constraints=tuple(dict.fromkeys(reader.constraints)),
        overrides=tuple(dict.fromkeys(reader.overrides)),
        pythons=reader.pythons,
        notes=tuple(dict.fromkeys(reader.notes)),
        index_options=tuple(reader.index_options),
        hashes=reader.hashes,
        files=tuple(dict.fromkeys(reader.files)),
    )


@dataclass
class _Reader:
    requirements: list[str]
    constraints: list[str] = field(default_factory=list)
    overrides: list[str] = field(default_factory=list)
    pythons: dict[str, tuple[str, ...]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    index_options: list[str] = field(default_factory=list)
    hashes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)
    finished: set[tuple[str, str, bool]] = field(default_factory=set)

    def read(self, file: Path, constraints: bool, parents: tuple[str, ...]) -> None:
        if os.path.realpath(file) in parents:
            raise InputError(f"{file} includes itself.", "Remove this line.")
        if len(parents) > _DEEPEST_INCLUDE:
            raise InputError(f"Files include each other more than {_DEEPEST_INCLUDE} deep.", "Merge some of them.")
        reading = (os.path.realpath(file.parent), file.name, constraints)
        if reading in self.finished:
            return
        file, chosen = _without_extras(file)
        self.files.append(str(file.absolute()))
        text, parents = _text(file), (*parents, os.path.realpath(file))
        if file.name.lower().endswith(_PROJECT_FILES) or _TOML_TABLE.search(text):
            self._read_project(file, chosen, constraints, parents)
        elif chosen:
            raise InputError(f"{file} has no extras or groups.", "Leave out the brackets.")
        else:
            for number, line in _logical_lines(text):
                with _blaming(f"{file}, line {number}"):
                    self._read_line(line, file, constraints, parents)
        self.finished.add(reading)

    def _read_project(self, file: Path, chosen: frozenset[str], constraints: bool, parents: tuple[str, ...]) -> None:
        from ortinstall._packages.projects.formats import read_project  # most runs read no such file

        declared = read_project(file, chosen)
        with _blaming(str(file)):
            (self.constraints if constraints else self.requirements).extend(map(_standard, declared.requirements))
            self.constraints += map(_standard, declared.constraints)
            self.overrides += map(_standard, declared.overrides)
            for name, hashes in declared.hashes.items():
                self.hashes[name] = (*self.hashes.get(name, ()), *map(_checked_hash, hashes))
            for _, line in _logical_lines("\n".join(dict.fromkeys(declared.pip_lines))):
                self._read_line(line, file, constraints, parents)
            if not all(map(is_specifier, declared.pythons)):
                raise InputError("Its Python versions cannot be read.", "Write them as in >=3.10,<3.14.")
        self.notes += declared.notes
        if any(declared.pythons):
            self.pythons[str(file)] = declared.pythons

    def _read_line(self, line: str, file: Path, constraint: bool, parents: tuple[str, ...]) -> None:
        text, *rest = re.split(r"(?:^|\s)(?=-)", line, maxsplit=1)
        options = list(_options(with_login_quoted("".join(rest))))
        if text:
            for one in _each_requirement(text):
                self._add(one, [value for option, value in options if option == "--hash"], constraint)
            options = [(_ADDING[option], value) for option, value in options if option in _ADDING]
        for option, value in options:
            if option in ("--requirement", "--constraint"):
                self.read(_included(value, file), option == "--constraint", parents)
            elif option == "--editable":
                self.add_editable(as_editable(value, file.parent))
            elif option == "--hash":
                raise InputError("This --hash belongs to no requirement.", "End the line before it with a backslash.")
            elif option == "--find-links" and os.path.exists(file.parent / value):
                self.index_options += [option, os.path.abspath(file.parent / value)]
            elif option in _INDEX_OPTIONS:
                self.index_options += [option, value]
            elif option in _INDEX_FLAGS:
                self.index_options.append(option)

    def add_editable(self, requirement: str) -> None:
        self.requirements.append(requirement)
        if fault := absent_project(requirement):
            self.notes.append(f"`apply` will stop at {fault.message} {fault.hint}")
        elif not is_editable(requirement):
            self.notes.append(
                f"{name_of(requirement)} is installed as a copy. To edit it, clone it and give -e the folder."
            )

    def _add(self, text: str, hashes: Sequence[str], constraint: bool) -> None:
        requirement = normalized(text.rstrip())
        (self.constraints if constraint else self.requirements).append(requirement)
        if hashes:
            name = name_of(requirement)
            self.hashes[name] = (*self.hashes.get(name, ()), *map(_checked_hash, hashes))


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error.message}", error.hint) from None


def _each_requirement(text: str) -> list[str]:
    """Some apps' own installers take several pins on one line, as pip's command line does."""
    words = text.split()
    are_pins = all(re.fullmatch(r"[A-Za-z][\w.-]*(==[\w.*+]+)?", word) for word in words)
    return words if are_pins and "==" in text and "install" not in words else [text]


def _standard(line: str) -> str:
    """As `normalized`, for the long markers that a lock can give."""
    requirement, _, marker = line.partition(" ; ")
    return f"{normalized(requirement)} ; {checked_marker(marker)}" if marker else normalized(line)


def _without_extras(file: Path) -> tuple[Path, frozenset[str]]:
    """uv.lock[gpu] is that file with an extra or a group."""
    found = re.fullmatch(r"(.+\.\w+)\[([\w\s,.-]*)\]", file.name)
    if not found or os.path.exists(file):
        return file, frozenset()
    return file.with_name(found[1]), frozenset(map(canonical, found[2].replace(",", " ").split()))


def _text(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            data = stream.read(_LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        if re.match(r"https?:", str(file)):
            raise InputError("A requirement file cannot be a URL.", "Download it, and give its path.") from None
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read the requirement file {file}: {reason}.", "Check its path.") from None
    try:
        text = _decoded(data)
    except (UnicodeError, LookupError):
        text = "\0"
    if "\0" in text or len(data) > _LARGEST_FILE:
        raise InputError(f"{file} is not a requirement file.", "Give a text file with one requirement a line.")
    return text


def _decoded(data: bytes) -> str:
    if encoding := marked_encoding(data):
        return data.decode(encoding)
    for line in data.split(b"\n", 2)[:2]:
        if declared := re.match(rb"#.*?coding[:=]\s*([-\w.]+)", line):
            return data.decode(declared[1].decode())
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode(locale.getpreferredencoding(False), errors="replace")  # most likely only in a comment


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    """Lines joined at backslashes, without comments, with ${NAME} filled in; each with the number of its first."""
    parts: list[str] = []
    for number, line in enumerate([*text.splitlines(), ""], start=1):
        is_comment = line.lstrip().startswith("#")
        parts.append("" if is_comment else line.rstrip("\\"))
        if is_comment or not line.endswith("\\"):
            if joined := re.split(r"\s#", "".join(parts), maxsplit=1)[0].strip():
                filled = re.sub(r"\$\{([A-Z0-9_]+)\}", lambda name: os.environ.get(name[1]) or name[0], joined)
                yield number - len(parts) + 1, filled
            parts = []


def _options(text: str) -> Iterator[tuple[str, str]]:
    splitter = shlex.shlex(text, posix=True)
    splitter.whitespace_split, splitter.commenters = True, ""
    if os.name == "nt":
        splitter.escape = ""
    try:
        words = iter(list(splitter))
    except ValueError as error:
        raise InputError(f"{error}.", "Check the quotes and backslashes on this line.") from None
    for word in words:
        spelled, value = word.partition("=")[::2] if word.startswith("--") else (word[:2], word[2:])
        option = _full_name(spelled, word)
        if option not in _FLAGS and not (value := value or next(words, "")):
            raise InputError(f"{option} needs a value.", "Write it on the same line.")
        yield option, value


def _full_name(spelled: str, word: str) -> str:
    spelled = _SPELLINGS.get(spelled, spelled)
    matches = [option for option in _OPTIONS if option.startswith(spelled)]  # pip takes any unique beginning
    if spelled in matches:
        return spelled
    if len(matches) == 1:
        return matches[0]
    shown = redacted(word).partition("=")[0]
    raise InputError(f"{shown} is not an option that ortinstall reads.", "Remove it, or quote a path that has spaces.")


def _included(value: str, file: Path) -> Path:
    if value.startswith("file:"):
        return local_path(value)
    return Path(value) if re.match(r"https?:", value) else file.parent / value


def _checked_hash(value: str) -> str:
    algorithm, _, digest = value.lower().partition(":")
    if len(digest) != _HASH_DIGITS.get(algorithm) or not re.fullmatch(r"[0-9a-f]+", digest):
        raise InputError(f"{value} is not a hash.", "Write --hash=sha256: and 64 hexadecimal digits.")
    return value.lower()
