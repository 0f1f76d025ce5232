"""The packages and versions that pip or uv may choose from when it resolves dependencies."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import field

from ortinstall._base.errors import OperationError
from ortinstall._base.record import record
from ortinstall._base.versions import has_endless_number, parse
from ortinstall._fetch.finder import Candidate
from ortinstall._fetch.session import Session
from ortinstall._model.host import TORCH_FAMILY
from ortinstall._model.matrix import DEFAULT_INDEX
from ortinstall._model.plan import Overrides
from ortinstall._packages.installed import Installed
from ortinstall._packages.overrides import with_overrides
from ortinstall._packages.requirements import Package, Requirement, applicable, reachable

_PYTHON = "python-version"  # stands for the host's Python in the installer's explanation of a conflict


@record
class DependencyQuery:
    roots: Sequence[Requirement]
    constraints: Sequence[Requirement]
    installed: Installed
    fixed: Mapping[str, Package] = field(default_factory=dict)  # decided already, and never looked for
    undecided: Collection[str] = ()  # left for the matrix, so the installer does not hear of them
    vendors: Mapping[str, str] = field(default_factory=dict)  # the named index of those of `fixed` that have one
    overrides: Overrides = field(default_factory=dict)  # for what the indexes offer; the rest has them already


class PlanOffers:
    """The world as the installer sees it: markers are answered, and every flavour is the planned one."""

    def __init__(self, session: Session, query: DependencyQuery) -> None:
        self._session, self._query, self._markers = session, query, session.platform.markers
        self._flavours = session.context.matrix.flavour_names
        self._runtime = next((name for name in query.fixed if name in self._flavours), None)
        self._installed = {name: found for name, found in query.installed.packages.items() if self.is_open(name)}
        self._candidates: dict[str, dict[str, Candidate]] = {}
        self._described: dict[Candidate, Package] = {}
        self._vendor_needs: dict[str, tuple[str, Requirement]] = {}
        self._asked_extras: set[tuple[str, str]] = set()
        for need in query.roots:
            self._asked_extras.update((need.name, extra) for extra in need.extras)
        for name, index in query.vendors.items():
            self._note_vendor_needs(query.fixed[name], index)

    def is_open(self, name: str) -> bool:
        """Whether the installer chooses its version."""
        return not (name in self._query.fixed or name in self._query.undecided or name in self._flavours)

    def as_seen(self, need: Requirement, by: str, asked_by_user: bool = False) -> Requirement | None:
        if has_endless_number(need.specifier):
            need = need._replace(specifier="")  # as in `met_by`, it limits nothing
        if need.name in self._flavours:  # its extras would bring NVIDIA libraries, which are the plan's to choose
            return need._replace(name=self._runtime, extras=(), url="") if self._runtime else None
        if not self.is_open(need.name):
            return need._replace(url="") if need.name in self._query.fixed else None
        self._asked_extras.update((need.name, extra) for extra in need.extras)
        if not need.url:
            return need
        if need.for_extra and (by, need.for_extra) not in self._asked_extras:
            return None
        if self._query.installed.meets(need, asked_by_user):
            return need._replace(url="", specifier=f"=={self._query.installed.packages[need.name].version}")
        candidate = self._session.finder.for_url(need)
        version = str(parse(self._describe(candidate).version))
        self._candidates[need.name] = {version: candidate}
        self._installed.pop(need.name, None)
        return need._replace(url="", specifier=f"=={version}")

    def versions(self, name: str) -> Mapping[str, bool]:
        if name in self._query.fixed:
            return {self._query.fixed[name].version: False}
        if name == _PYTHON:
            return {self._markers["python_version"]: False}
        if name not in self._candidates:
            self._candidates[name] = {} if name in TORCH_FAMILY else self._find(name)
        found, indexes = self._candidates[name], self._session.indexes
        if not found and name not in self._installed and indexes.failure(name, DEFAULT_INDEX):
            raise indexes.lacks(name, name, DEFAULT_INDEX)  # else an outage would pick an older release of the app
        newest_wheel = max((parse(version) for version in found if found[version].is_wheel), default=None)
        ceiling = newest_wheel if self._session.web.settings.prefer_binary else None
        return {v: found[v].links[0].yanked or bool(ceiling and parse(v) > ceiling) for v in found}

    def package(self, name: str, version: str) -> Package:
        if name == _PYTHON:
            return Package(name, version)
        if name in self._query.fixed:
            return self._as_seen_package(self._query.fixed[name])
        candidate = self._candidates[name][version]
        package = self._describe(candidate)._replace(version=version)
        if candidate.index != DEFAULT_INDEX:
            self._note_vendor_needs(package, candidate.index)
        return self._as_seen_package(package)

    def installed(self) -> list[Package]:
        # A URL that an installed package names is met by any copy, and is no reason to fetch anything.
        return [self._as_seen_package(package, follow_urls=False) for package in list(self._installed.values())]

    def packages(self, versions: Mapping[str, str]) -> dict[str, Package]:
        """Every package once the installer's `versions` are in, with its real requirements."""
        packages = {**self._installed, **self._query.fixed}
        for name, version in versions.items():
            if name != _PYTHON and (name not in packages or parse(packages[name].version) != parse(version)):
                packages[name] = self._describe(self._candidates[name][version])._replace(version=version)
        return packages

    def adopt(self, files: Sequence[Candidate], described: Sequence[Package]) -> None:
        """Take these as the only versions that there are of their packages."""
        for file, package in zip(files, described, strict=True):
            self._candidates[file.name], self._described[file] = {package.version: file}, package

    def addition(self, package: Package) -> Candidate | None:
        is_there = package.name in self._query.fixed or self._installed.get(package.name) is package
        return None if is_there else self._candidates[package.name][package.version]

    def are_met(
        self, roots: Sequence[Requirement], constraints: Sequence[Requirement], packages: Mapping[str, Package]
    ) -> bool:
        needs = [need for _, need in reachable(roots, packages, self._markers)]
        names = {need.name for need in needs}
        needs += [need for need in constraints if need.name in names]
        seen = filter(None, (self.as_seen(need._replace(url=""), "") for need in needs))
        return all(need.name in packages and need.met_by(packages[need.name].version) for need in seen)

    def broken_by(self, packages: Mapping[str, Package]) -> Iterator[tuple[str, Requirement]]:
        """What packages that stay require, have today, and would lose."""
        before = self._query.installed.packages
        changed = {name for name in before if name in packages and packages[name].version != before[name].version}
        for name in before.keys() - changed - self._flavours - self._query.installed.only_for_us if changed else ():
            for need in applicable(before[name].requirements, self._markers):
                matters = need.name in changed and need.name not in self._flavours and not need.for_extra
                if matters and need.met_by(before[need.name].version) and not need.met_by(packages[need.name].version):
                    yield name, Requirement(need.name, need.specifier)

    def absence(self) -> OperationError | None:
        """The error for packages of which there is no file at all."""
        indexes = self._session.indexes
        names = [name for name in self._candidates if name not in (*self._installed, *TORCH_FAMILY)]
        absent = sorted(name for name in names if not self._candidates[name])
        if not absent:
            return None
        return indexes.lacks(f"{', '.join(absent)} for {self._session.platform.label}", absent[0], DEFAULT_INDEX)

    def remarks(self) -> Iterator[str]:
        indexes = self._session.indexes
        yield from dict.fromkeys(
            failure.message for name in self._candidates if (failure := indexes.failure(name, DEFAULT_INDEX))
        )
        for name in self._candidates.keys() & TORCH_FAMILY:
            yield f"The plan has no {name}: add it to the requirements, so that the matching build is chosen."
        if indexes.offline:
            yield "Offline, only the versions in the wheelhouse or the cache count."

    def _find(self, name: str) -> dict[str, Candidate]:
        """From the default index, except what a vendor's package pins exactly or can get only from its own index."""
        finder = self._session.finder
        if name not in self._vendor_needs:
            return finder.versions(name, DEFAULT_INDEX)
        index, need = self._vendor_needs[name]
        order = (index, DEFAULT_INDEX) if need.specifier.startswith("==") else (DEFAULT_INDEX, index)
        for place in order:
            found = finder.versions(name, place)
            if any(map(need.met_by, found)):
                return found
            failure = self._session.indexes.failure(name, place)
            if failure and failure.status not in (401, 403) and place != DEFAULT_INDEX:
                raise failure  # the default index's package of this name may be someone else's
        return {}

    def _note_vendor_needs(self, package: Package, index: str) -> None:
        for need in applicable(package.requirements, self._markers):
            self._vendor_needs.setdefault(need.name, (index, need))

    def _describe(self, candidate: Candidate) -> Package:
        if candidate not in self._described:
            self._described[candidate] = with_overrides(
                self._session.downloader.describe(candidate), self._query.overrides
            )
        return self._described[candidate]

    def _as_seen_package(self, package: Package, follow_urls: bool = True) -> Package:
        lines = [] if self._session.platform.has_python(package.python) else [_PYTHON + package.python]
        for need in applicable(package.requirements, self._markers):
            if seen := self.as_seen(need if follow_urls else need._replace(url=""), package.name):
                lines.append(f'{seen}; extra == "{seen.for_extra}"' if seen.for_extra else str(seen))
        return Package(package.name, package.version, tuple(lines))
