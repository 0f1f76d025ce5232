"""The packages that need no installer to be found: installed, planned, named by URL, locked, or a vendor's own."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ortinstall._base.errors import OperationError
from ortinstall._base.threads import in_parallel
from ortinstall._base.versions import has_endless_number, is_specifier, parse
from ortinstall._fetch.choosing.finder import Offer
from ortinstall._fetch.fetcher import Fetcher
from ortinstall._fetch.http.listing import direct_link
from ortinstall._fetch.installers.question import Pick, Question
from ortinstall._fetch.metadata import BadFileError
from ortinstall._model.host import TORCH_FAMILY
from ortinstall._model.matrix import DEFAULT_INDEX
from ortinstall._model.plan import Overrides
from ortinstall._packages.installed import Installed
from ortinstall._packages.requirements import Package, Requirement, always_needed, applicable, reachable, with_overrides


@dataclass(frozen=True)
class DependencyQuery:
    roots: Sequence[Requirement]
    constraints: Sequence[Requirement]
    installed: Installed
    fixed: Mapping[str, Package] = field(default_factory=dict)  # decided already, and never looked for
    undecided: Collection[str] = ()  # left for the matrix, so the installer does not hear of them
    vendors: Mapping[str, str] = field(default_factory=dict)  # the named index of those of `fixed` that have one
    overrides: Overrides = field(default_factory=dict)  # for what the indexes offer; the rest has them already


class KnownPackages:
    """Collects the packages of one query: first those that we find ourselves, then the installer's picks."""

    def __init__(self, fetcher: Fetcher, query: DependencyQuery) -> None:
        self._fetcher, self._query, self._markers = fetcher, query, fetcher.platform.markers
        self._flavours = fetcher.context.matrix.flavour_names
        self._runtime = next((name for name in query.fixed if name in self._flavours), None)
        self._fixed = {
            name: self._without_extras(one) if name == self._runtime else one for name, one in query.fixed.items()
        }
        self._installed = {name: found for name, found in query.installed.packages.items() if self.is_open(name)}
        self._given: dict[str, Offer] = {}  # the only file that each of these packages may come from
        self._picked: dict[str, Offer] = {}
        self._described: dict[Offer, Package] = {}

    def is_open(self, name: str) -> bool:
        """Whether the matrix leaves this package to others."""
        return not (name in self._query.fixed or name in self._query.undecided or name in self._flavours)

    @property
    def packages(self) -> dict[str, Package]:
        """Every package by name, as the environment would hold them."""
        files = self._picked | self._given
        return {**self._installed, **self._fixed, **{name: self._describe(files[name]) for name in files}}

    def addition(self, name: str) -> Offer | None:
        """The file to install for a package, if it is neither installed nor one of the plan's."""
        return self._given.get(name) or self._picked.get(name)

    def find_own(self, roots: Sequence[Requirement]) -> None:
        """Follow the requirements as far as their files are settled by a URL, a lock or a vendor's package."""
        searched: set[Requirement] = set()
        while True:
            needs = [(by, need) for by, need in reachable(roots, self.packages, self._markers) if need not in searched]
            needs.sort(key=lambda item: not item[1].url)
            searched.update(need for _, need in needs)
            found = [file for file in in_parallel(lambda item: self._own_file(*item), needs) if file]
            if not found:
                return
            self._given = {file.name: file for file in reversed(found)} | self._given
            in_parallel(self._describe, list(self._given.values()))

    def question(self, roots: Iterable[Requirement], constraints: Iterable[Requirement]) -> Question:
        query, roots = self._query, list(roots)
        given = [*self._fixed.values(), *map(self._describe, self._given.values())]
        if self._runtime:  # an app may name any flavour
            given += (Package(name, query.fixed[self._runtime].version) for name in self._flavours - {self._runtime})
        unplanned = {*TORCH_FAMILY} - {*query.fixed, *query.undecided, *self._given, *self._installed}
        given += (Package(name, "0", (f"{name}>0",)) for name in unplanned)  # so it is never fetched blindly
        hidden = {*query.undecided, *(() if self._runtime else self._flavours)} - query.fixed.keys()
        overrides = {name: "" if text and "@" in text else text for name, text in query.overrides.items()}
        installed = [package for name, package in self._installed.items() if name not in self._given]
        installed = [package for package in installed if not has_endless_number(package.version)]
        at_hand = (self._describe(file) for file in self._files_at_hand(roots))
        return Question(
            roots=list(self._lines(roots)),
            constraints=[str(need._replace(url="", extras=())) for need in constraints],
            overrides=overrides | dict.fromkeys(hidden),
            installed=list(map(self._as_shown, installed)),
            given=list(map(self._as_shown, given)),
            at_hand=[self._as_shown(one) for one in at_hand if self._fetcher.platform.has_python(one.python)],
            offline=self._fetcher.sources.offline,
        )

    def take(self, picks: Sequence[Pick]) -> None:
        """Take the installer's answer. A file at hand is preferred to the same version on an index."""
        self._picked = {}
        for pick in picks:
            if self.is_open(pick.name) and pick.name not in self._given:
                files = self._at_hand(pick.name).values()
                same = [file for file in files if parse(pick.version) == parse(file.version)]
                same += self._fetcher.finder.versions(pick.name, pick.links).values()
                if same:
                    self._picked[pick.name] = same[0]
                elif pick.links:
                    raise self._fetcher.indexes.lacks(
                        self.wanted(f"{pick.name} {pick.version}"), pick.name, DEFAULT_INDEX
                    )
        in_parallel(self._describe, list(self._picked.values()))

    def adopt(self, files: Sequence[Offer], described: Sequence[Package]) -> None:
        """Take an answer that was remembered."""
        self._picked = {file.name: file for file in files}
        self._described.update(zip(files, described, strict=True))

    def wanted(self, what: str) -> str:
        return f"{what} for {self._fetcher.platform.label}"

    def unmet(self, roots: Sequence[Requirement], constraints: Sequence[Requirement]) -> list[Requirement]:
        """The requirements that follow from `roots` and that the known packages do not meet."""
        packages = self.packages
        needs = [need for _, need in reachable(roots, packages, self._markers)]
        names = {need.name for need in needs}
        needs += [need for need in constraints if need.name in names]
        shown = filter(None, map(self._for_installer, needs))
        return [need for need in shown if not (need.name in packages and need.met_by(packages[need.name].version))]

    def broken(self) -> Iterator[tuple[str, Requirement]]:
        """What packages that stay require, have today, and would lose."""
        before, packages = self._query.installed.packages, self.packages
        changed = {name for name in before if name in packages and packages[name].version != before[name].version}
        for name in before.keys() - changed - self._flavours - self._query.installed.only_for_us if changed else ():
            for need in always_needed(before[name].requirements, self._markers):
                matters = need.name in changed and need.name not in self._flavours
                if matters and need.met_by(before[need.name].version) and not need.met_by(packages[need.name].version):
                    yield name, Requirement(need.name, need.specifier)

    def _own_file(self, by: str, need: Requirement) -> Offer | None:
        if not self.is_open(need.name) or need.name in self._given:
            return None
        if need.url:
            is_met = self._query.installed.meets(need, asked_by_user=not by)
            return None if is_met else self._fetcher.finder.for_url(need)
        if self._query.installed.meets(need):
            return None
        return self._locked_file(need) or self._vendors_file(by, need)

    def _locked_file(self, need: Requirement) -> Offer | None:
        web = self._fetcher.web
        urls = [url for origin in web.settings.origins if origin.package == need.name for url in origin.files]
        if not urls:
            return None
        links = [link for url in urls if (link := direct_link(web, url)).is_local or not self._fetcher.sources.offline]
        files = [*self._at_hand(need.name).values(), *self._fetcher.finder.versions(need.name, links).values()]
        for file in files:
            if need.met_by(file.version):
                return file
        if self._fetcher.sources.offline:
            raise self._fetcher.indexes.lacks(self.wanted(str(need)), need.name, DEFAULT_INDEX)
        raise OperationError(f"The lock has no file of {self.wanted(str(need))}.", "Lock it for this platform too.")

    def _vendors_file(self, by: str, need: Requirement) -> Offer | None:
        """What a vendor's package pins exactly, or can get only from its own index, comes from there."""
        index = self._given[by].index if by in self._given else self._query.vendors.get(by, DEFAULT_INDEX)
        if index == DEFAULT_INDEX:
            return None
        indexes = self._fetcher.indexes

        def fitting(place: str) -> list[Offer]:
            links = [*indexes.at_hand(need.name, place), *indexes.listed(need.name, place)]
            files = self._fetcher.finder.versions(need.name, links, place).values()
            return [file for file in files if need.met_by(file.version)]

        if not need.specifier.startswith("==") and (
            fitting(DEFAULT_INDEX) or indexes.failure(need.name, DEFAULT_INDEX)
        ):
            return None
        files, failure = fitting(index), indexes.failure(need.name, index)
        if not files and failure and failure.status not in (401, 403):
            raise failure  # the default index's package of this name may be someone else's
        return max(files, key=lambda file: parse(file.version), default=None)

    def _at_hand(self, name: str) -> dict[str, Offer]:
        indexes = self._fetcher.indexes
        return self._fetcher.finder.versions(name, [*indexes.at_hand(name, DEFAULT_INDEX), *indexes.unlisted(name)])

    def _files_at_hand(self, roots: Sequence[Requirement]) -> Iterator[Offer]:
        """All wheels of the wheelhouse, and whatever else the roots could need from there or from the cache."""
        packages, wheelhouse = self.packages, self._fetcher.indexes.wheelhouse
        names = list(dict.fromkeys([*(need.name for need in roots), *(wheelhouse.wheel_names() if wheelhouse else ())]))
        for name in names:  # it grows
            versions = [packages[name]] if name in packages else []
            for file in self._at_hand(name).values() if self.is_open(name) and name not in self._given else ():
                with suppress(BadFileError):  # another version may do
                    versions.append(self._describe(file))
                    yield file
            needed = (need.name for one in versions for need in applicable(one.requirements, self._markers))
            names += [other for other in dict.fromkeys(needed) if other not in names]

    def _describe(self, file: Offer) -> Package:
        if file not in self._described:
            package = with_overrides(self._fetcher.downloader.describe(file), self._query.overrides)
            self._described[file] = package._replace(version=str(parse(package.version)))
        return self._described[file]

    def _without_extras(self, runtime: Package) -> Package:
        """onnxruntime's extras would bring NVIDIA's libraries, which are the plan's to choose."""
        needs = always_needed(runtime.requirements, self._markers)
        return runtime._replace(requirements=tuple(map(str, needs)))

    def _for_installer(self, need: Requirement) -> Requirement | None:
        """The requirement without its URL, and with any flavour as the planned one. None hides it."""
        if not is_specifier(need.specifier):
            need = need._replace(specifier="")  # as in `met_by`, it limits nothing
        if need.name in self._flavours:
            return need._replace(name=self._runtime, extras=(), url="") if self._runtime else None
        return need._replace(url="") if self.is_open(need.name) or need.name in self._query.fixed else None

    def _lines(self, needs: Iterable[Requirement]) -> Iterator[str]:
        for need in filter(None, map(self._for_installer, needs)):
            yield f'{need}; extra == "{need.for_extra}"' if need.for_extra else str(need)

    def _as_shown(self, package: Package) -> Package:
        """The package as the installer sees it, with its markers answered."""
        needs = applicable(package.requirements, self._markers)
        return Package(package.name, package.version, tuple(self._lines(needs)))
