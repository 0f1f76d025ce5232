"""Which of the target's packages are there only because ortinstall is."""

from collections.abc import Iterable, Mapping

from ortinstall._packages.distributions import Distribution
from ortinstall._packages.requirements import applicable

OWN_NAME = "ortinstall"


def only_for_ortinstall(installed: Mapping[str, Distribution], markers: Mapping[str, str]) -> frozenset[str]:
    """ortinstall, and those of its direct and indirect dependencies that no other package needs."""
    if OWN_NAME not in installed:
        return frozenset()

    def with_dependencies(names: Iterable[str]) -> set[str]:
        queue = list(names)
        for name in queue:
            needs = {need.name for need in applicable(installed[name].requirements, markers) if not need.for_extra}
            queue += needs & installed.keys() - {*queue, OWN_NAME}
        return set(queue)

    ours = with_dependencies([OWN_NAME])
    return frozenset(ours - with_dependencies(installed.keys() - ours))
