"""What the target already has of a plan, read from its files alone."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from ortinstall._base.redaction import redacted
from ortinstall._base.versions import parse
from ortinstall._model.host import TORCH_FAMILY
from ortinstall._model.matrix import Matrix
from ortinstall._model.plan import Overrides, Plan
from ortinstall._model.target import Target
from ortinstall._packages.conflicts import OWN_NAME, only_for_ortinstall
from ortinstall._packages.direct_urls import is_installed_from
from ortinstall._packages.distributions import Distribution, by_name, is_own, read_distributions, read_folder
from ortinstall._packages.requirements import Package, Requirement, always_needed, applicable, reachable, with_overrides


@dataclass(frozen=True)
class Installed:
    """The target's packages, without stand-ins."""

    distributions: Mapping[str, Distribution] = field(default_factory=dict)
    packages: Mapping[str, Package] = field(default_factory=dict)
    only_for_us: frozenset[str] = frozenset()  # what these require never blocks a plan
    upgrade: bool = False  # a branch or a remote file may have changed

    def meets(self, need: Requirement, asked_by_user: bool = True) -> bool:
        """Whether a requirement is met. As for `pip check`, any copy meets a URL that only a package names."""
        found = self.distributions.get(need.name)
        if not found or not need.met_by(found.version):
            return False
        return not (need.url and asked_by_user) or is_installed_from(found, need.url, self.upgrade)


def read_installed(
    target: Target, without: Iterable[str] = (), overrides: Overrides | None = None, upgrade: bool = False
) -> Installed:
    real = [found for found in read_distributions(target) if not found.is_stand_in]
    # A copy on PYTHONPATH cannot be replaced, so the environment's own one counts. A torch is used where it is found.
    inside = (found for found in real if is_own(found, target) and found.name not in TORCH_FAMILY)
    distributions = by_name(real) | by_name(inside)
    packages = {name: Package(name, str(parse(d.version)), d.requirements) for name, d in distributions.items()}
    packages = {name: with_overrides(package, overrides or {}) for name, package in packages.items()}
    # Nothing may change an installed torch's libraries, so what it lacks of them is not asked for.
    for name in packages.keys() & TORCH_FAMILY:
        own = always_needed(packages[name].requirements, target.markers)
        met = [str(need) for need in own if need.name in packages and need.met_by(packages[need.name].version)]
        packages[name] = packages[name]._replace(requirements=tuple(met))
    if OWN_NAME in packages:  # an app may ask for it, and then for other versions of what it needs
        packages[OWN_NAME] = packages[OWN_NAME]._replace(requirements=())
    for name in without:
        distributions.pop(name, None)
        packages.pop(name, None)
    return Installed(distributions, packages, only_for_ortinstall(distributions, target.markers), upgrade)


def missing_requirements(plan: Plan, target: Target, matrix: Matrix, upgrade: bool = False) -> tuple[str, ...]:
    """What the target lacks of the plan's requirements, its constraints and its pins' dependencies."""
    installed = read_installed(target, plan.remove, plan.overrides, upgrade)
    return tuple(dict.fromkeys(redacted(str(need)) for need in _unmet(plan, installed, target.markers, matrix)))


def shadowing_copies(plan: Plan, target: Target) -> list[Distribution]:
    """Unfit copies of the plan's requirements that Python finds ahead of the environment's own."""
    ahead = target.import_path[: target.import_path.index(target.site_packages)]
    copies = by_name(found for folder in ahead for found in read_folder(folder) if not is_own(found, target))
    if not copies:
        return []
    roots = [*(Requirement(pin.name) for pin in plan.packages), *applicable(plan.requirements, target.markers)]
    needs = [need for _, need in reachable(roots, read_installed(target, (), plan.overrides).packages, target.markers)]
    names = {need.name for need in needs}
    needs += [need for need in applicable(plan.constraints, target.markers) if need.name in names]
    return [
        found for name, found in copies.items() if any(n.name == name and not n.met_by(found.version) for n in needs)
    ]


def _unmet(plan: Plan, installed: Installed, markers: Mapping[str, str], matrix: Matrix) -> Iterator[Requirement]:
    pins = {pin.name: pin.version for pin in plan.packages}
    runtime = next((version for name, version in pins.items() if name in matrix.flavour_names), None)
    roots = [*(Requirement(pin.name) for pin in plan.packages if pin.in_place), *applicable(plan.requirements, markers)]
    reached = {"numpy"}  # the matrix limits it even for a build that does not declare it
    for by, need in reachable(roots, installed.packages, markers):
        reached.add(need.name)
        if need.name in matrix.flavour_names:
            met = not by or runtime is None or need.met_by(runtime)
        else:
            met = need.met_by(pins[need.name]) if need.name in pins else installed.meets(need, asked_by_user=not by)
        if not met:
            yield need
    # As for pip, a constraint says nothing about a package that nothing here asks for.
    limited = reached & installed.packages.keys() - pins.keys()
    yield from (n for n in applicable(plan.constraints, markers) if n.name in limited and not installed.meets(n))
