"""Poetry's way to write a dependency, as standard requirements."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ortinstall._base.versions import numbers
from ortinstall._packages.projects.declared import all_of, any_of, texts

_CLAUSE = re.compile(r"(\^|~=|~|[<>!=]?=|[<>]|)\s*([\w.*+-]+)")


def specifiers(constraint: str) -> tuple[str, ...]:
    """One for each alternative of `a || b`."""
    return tuple(
        ",".join(part for operator, version in _CLAUSE.findall(alternative) for part in _clause(operator, version))
        for alternative in re.split(r"\s*\|\|?\s*", constraint.strip())
    )


def _clause(operator: str, version: str) -> Iterator[str]:
    if operator in ("^", "~"):
        parts = numbers(version)
        first_nonzero = next((place for place, part in enumerate(parts) if part), len(parts) - 1)
        raised = first_nonzero if operator == "^" else min(1, len(parts) - 1)
        yield f">={version}"
        yield "<" + ".".join(map(str, (*parts[:raised], parts[raised] + 1)))
    elif version != "*":
        yield ("==" if operator in ("", "=") else operator) + version


def pythons(constraint: str) -> tuple[str, ...]:
    """A bare 3.10 means all of its patches."""
    return tuple(re.sub(r"^(==\d+\.\d+)$", r"\1.*", specifier) for specifier in specifiers(constraint))


def variants(value: Any) -> list[dict[str, Any]]:
    """A dependency is a constraint, a table, or a list of tables for different hosts."""
    return [
        {"version": one} if isinstance(one, str) else {**one} for one in (value if type(value) is list else [value])
    ]


def extras_of(entry: Mapping[str, Any]) -> list[str]:
    return texts(entry.get("extras", []))


def marker_of(entry: Mapping[str, Any]) -> str:
    def as_marker(specifier: str) -> str:
        return all_of(f"python_full_version {sign} '{version}'" for sign, version in _CLAUSE.findall(specifier))

    python = any_of([as_marker(specifier) for specifier in pythons(entry.get("python", "*"))])
    platform = f"sys_platform == '{entry['platform']}'" if "platform" in entry else ""
    return all_of([entry.get("markers", ""), python, platform])
