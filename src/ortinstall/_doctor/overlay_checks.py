"""An overlay that Python does not use. Every other finding would then be about the locked CPU wheel."""

from collections.abc import Iterator

from ortinstall._activation.overlay import finder_paths
from ortinstall._doctor.case import Case, Fault
from ortinstall._model.matrix import STOCK
from ortinstall._packages.distributions import is_own, read_outdated


def overlay_faults(case: Case) -> Iterator[Fault]:
    target, command = case.target, case.ortinstall("apply")
    if runtimes := [one for one in read_outdated(target) if case.matrix.is_flavour(one.name, one.version)]:
        build = min(runtimes, key=lambda one: one.is_stand_in)
        packages = case.host.packages
        locked = tuple(f"{name} {packages[name]} is locked now" for name in (STOCK, "numpy") if name in packages)
        message = f"The lock has moved on, so Python sets the overlay's {build.name} {build.version} aside."
        yield Fault("version-mismatch", message, locked, command)
    gone = tuple(f"{path} is gone" for path in finder_paths(target) if not path.is_file())
    if gone and target.overlay and any(is_own(found, target) for found in case.distributions):
        yield Fault("missing-library", "Python does not look in the overlay.", gone, command)
