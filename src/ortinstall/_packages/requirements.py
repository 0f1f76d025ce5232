"""Requirements as plain values: which apply on a host, what follows from them, and how overrides change them."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

import packaging.requirements

from ortinstall._base.versions import is_specifier, satisfies
from ortinstall._model.plan import Overrides
from ortinstall._packages.distributions import canonical
from ortinstall._packages.markers import marker_holds

_EXTRA = re.compile(r"""extra\s*==\s*["']([^"']+)["']|["']([^"']+)["']\s*==\s*extra""")


class Requirement(NamedTuple):
    name: str  # canonical
    specifier: str = ""
    extras: tuple[str, ...] = ()
    url: str = ""
    marker: str = ""  # `applicable` answers and drops it
    for_extra: str = ""  # only when this extra of the requiring package is asked for

    def met_by(self, version: str | None) -> bool:
        """Whether this version is allowed. A malformed specifier limits nothing."""
        return version is not None and (not is_specifier(self.specifier) or satisfies(version, self.specifier))

    def __str__(self) -> str:
        extras = f"[{','.join(self.extras)}]" if self.extras else ""
        return self.name + extras + (f" @ {self.url}" if self.url else self.specifier)


class Package(NamedTuple):
    name: str
    version: str
    requirements: tuple[str, ...] = ()  # as in its metadata
    python: str = ""  # specifier


@cache
def parse_requirement(text: str) -> Requirement:
    """Parse one line. An invalid one, as old packages hold, keeps its name, so that the package is still needed."""
    try:
        parsed = packaging.requirements.Requirement(text)
    except (ValueError, RecursionError):
        parts = re.match(r"\s*([A-Za-z0-9][\w.-]*)([^;]*);?(.*)", text)
        return (
            Requirement(canonical(parts[1]), parts[2].strip(" ()"), marker=parts[3].strip())
            if parts
            else Requirement("")
        )
    extras = tuple(sorted(map(canonical, parsed.extras)))
    return Requirement(
        canonical(parsed.name), str(parsed.specifier), extras, parsed.url or "", str(parsed.marker or "")
    )


def name_of(text: str) -> str:
    return parse_requirement(text).name


def applicable(lines: Iterable[str], markers: Mapping[str, str]) -> Iterator[Requirement]:
    """The requirements that can apply on a host with these markers."""
    for parsed in map(parse_requirement, lines):
        requirement, marker = parsed._replace(marker=""), parsed.marker
        extras = dict.fromkeys(canonical(before or after) for before, after in _EXTRA.findall(marker))
        if not requirement.name:
            continue
        if _EXTRA.fullmatch(marker):
            yield requirement._replace(for_extra=next(iter(extras)))
        elif marker_holds(marker, markers):
            yield requirement
        else:
            yield from (requirement._replace(for_extra=name) for name in extras if marker_holds(marker, markers, name))


def always_needed(lines: Iterable[str], markers: Mapping[str, str]) -> Iterator[Requirement]:
    """The requirements that apply with no extra. Most lines are those of an extra, and need no parsing to show it."""
    possible = (line for line in lines if not _EXTRA.fullmatch(line.rpartition(";")[2].strip()))
    return (need for need in applicable(possible, markers) if not need.for_extra)


def reachable(
    roots: Iterable[Requirement], packages: Mapping[str, Package], markers: Mapping[str, str]
) -> Iterator[tuple[str, Requirement]]:
    """Every need that follows from `roots`, with the package that has it ("" for a root). Unmet ones lead nowhere."""
    queue = [("", need) for need in roots]
    seen: set[tuple[str, str]] = set()
    for by, need in queue:
        yield by, need
        package = packages.get(need.name)
        extras = {extra for extra in ("", *need.extras) if (need.name, extra) not in seen}
        if package and extras and need.met_by(package.version):
            seen.update((need.name, extra) for extra in extras)
            queue += [(need.name, own) for own in applicable(package.requirements, markers) if own.for_extra in extras]


def overrides_for(lines: Collection[str], markers: Mapping[str, str], flavours: Collection[str]) -> Overrides:
    """The overrides on a host. The first on a flavour holds for all. One whose marker never holds drops its package."""
    found: dict[str, str | None] = dict.fromkeys(map(name_of, lines))
    for need in applicable(lines, markers):
        specifier = ",".join(filter(None, [found[need.name], need.specifier]))
        found[need.name] = f" @ {need.url}" if need.url else specifier
    shared = next((text for name, text in found.items() if name in flavours and text is not None), None)
    if shared is None:
        return found
    return found | {name: shared for name in sorted(flavours) if found.get(name, "") is not None}


def overridden(lines: Iterable[str], overrides: Overrides) -> tuple[str, ...]:
    """The requirements with the overrides applied. Each keeps its extras and its marker."""

    def changed(line: str) -> str | None:
        need = parse_requirement(line)
        if need.name not in overrides:
            return line
        if (text := overrides[need.name]) is None:
            return None
        return f"{need._replace(specifier=text, url='')}{f' ; {need.marker}' if need.marker else ''}"

    return tuple(filter(None, map(changed, lines)) if overrides else lines)


def with_overrides(package: Package, overrides: Overrides) -> Package:
    return package._replace(requirements=overridden(package.requirements, overrides))
