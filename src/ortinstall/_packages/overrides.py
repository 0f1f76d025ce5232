"""Replaces every requirement on a package, as uv's overrides do."""

from collections.abc import Collection, Iterable, Mapping

from ortinstall._model.plan import Overrides
from ortinstall._packages.requirements import Package, applicable, name_of, parse_requirement


def overrides_for(lines: Collection[str], markers: Mapping[str, str], flavours: Collection[str]) -> Overrides:
    """Versions that are set for one flavour hold for the others. Where no marker holds, the package is left out."""
    found: dict[str, str | None] = dict.fromkeys(map(name_of, lines))
    for need in applicable(lines, markers):
        specifier = ",".join(filter(None, [found[need.name], need.specifier]))
        found[need.name] = f" @ {need.url}" if need.url else specifier
    shared = next((text for name, text in found.items() if name in flavours and text is not None), None)
    return found if shared is None else dict.fromkeys(sorted(flavours), shared) | found


def overridden(lines: Iterable[str], overrides: Overrides) -> tuple[str, ...]:
    """Each keeps its extras and its marker."""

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
