"""The requirements between installed packages that do not hold, apart from those of ortinstall itself."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ortinstall._model.plan import Overrides
from ortinstall._model.target import Target
from ortinstall._packages.distributions import Distribution
from ortinstall._packages.requirements import always_needed, overridden

OWN_NAME = "ortinstall"


class Conflict(NamedTuple):
    package: str
    needs: str  # a canonical name
    specifier: str
    found: str | None

    def __str__(self) -> str:
        has = f"{self.found} is installed" if self.found else "it is not installed"
        return f"{self.package} requires {self.needs}{self.specifier}, but {has}"


def conflicts(
    packages: Iterable[Distribution], versions: Mapping[str, str], target: Target, overrides: Overrides | None = None
) -> Iterator[Conflict]:
    """The requirements of `packages` that `versions` do not meet, by the rules of `pip check`."""
    for package in packages:
        for need in always_needed(overridden(package.requirements, overrides or {}), target.markers):
            if not need.met_by(versions.get(need.name)):
                yield Conflict(package.name, need.name, need.specifier, versions.get(need.name))


def new_conflicts(
    before: Mapping[str, Distribution],
    after: Mapping[str, Distribution],
    target: Target,
    overrides: Overrides | None = None,
) -> list[Conflict]:
    def among(packages: Mapping[str, Distribution]) -> list[Conflict]:
        versions = {name: found.version for name, found in packages.items()}
        return list(conflicts(packages.values(), versions, target, overrides))

    now = among(after)
    known = {(conflict.package, conflict.needs) for conflict in among(before)} if now else set()
    ours = only_for_ortinstall(after, target.markers) if now else ()
    return [one for one in now if (one.package, one.needs) not in known and one.package not in ours]


def only_for_ortinstall(installed: Mapping[str, Distribution], markers: Mapping[str, str]) -> frozenset[str]:
    """ortinstall, and those of its direct and indirect dependencies that no other package needs."""
    if OWN_NAME not in installed:
        return frozenset()

    def with_dependencies(names: Iterable[str]) -> set[str]:
        queue = list(names)
        for name in queue:
            needs = {need.name for need in always_needed(installed[name].requirements, markers)}
            queue += needs & installed.keys() - {*queue, OWN_NAME}
        return set(queue)

    ours = with_dependencies([OWN_NAME])
    return frozenset(ours - with_dependencies(installed.keys() - ours))
