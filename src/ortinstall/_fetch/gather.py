"""Finds every file that a plan needs, and gives either its address or the checked wheel."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ortinstall._base.errors import OperationError
from ortinstall._base.progress import Progress, Reporter, silent
from ortinstall._base.redaction import redacted
from ortinstall._base.threads import in_parallel, results
from ortinstall._base.versions import parse
from ortinstall._fetch.checks import check_hash
from ortinstall._fetch.choosing.dependencies import resolve_dependencies
from ortinstall._fetch.choosing.finder import Offer
from ortinstall._fetch.choosing.known_packages import DependencyQuery
from ortinstall._fetch.choosing.memory import Choice
from ortinstall._fetch.fetcher import Fetcher
from ortinstall._fetch.wheel import RemoteFile, Wheel
from ortinstall._model.host import TORCH_FAMILY
from ortinstall._model.matrix import DEFAULT_INDEX
from ortinstall._model.options import Sources
from ortinstall._model.plan import Pin, Plan
from ortinstall._model.request import Context, LocalContext
from ortinstall._packages.direct_urls import exact_url
from ortinstall._packages.installed import Installed, read_installed
from ortinstall._packages.requirements import Package, Requirement, applicable, name_of, with_overrides


def gather(
    context: Context,
    plan: Plan,
    sources: Sources,
    report: Reporter = silent,
    *,
    everything: bool = False,
    meanwhile: Callable[[Wheel], None] = lambda _: None,
) -> tuple[Wheel, ...]:
    """The wheels to install, pins first. `everything` ignores what is installed.

    `meanwhile` gets each checked wheel that would otherwise wait for the rest.
    """
    target = None if everything else context.target
    installed = read_installed(target, plan.remove, plan.overrides, context.request.upgrade) if target else Installed()
    with Fetcher(context, sources, report) as fetcher:
        pinned = _find_pins(fetcher, plan.packages if everything else plan.install, use_cache=True)
        pending = fetcher.downloader.start_all(pinned)  # the large files travel while the small ones are chosen
        pending += fetcher.downloader.start_all(_dependencies(fetcher, plan, pinned, installed))
        named = {plan.onnxruntime.name, *map(name_of, context.request.requirements)}
        return tuple(replace(wheel, requested=wheel.name in named) for wheel in results(pending, meanwhile))


def foresee(context: LocalContext, plan: Plan, sources: Sources, report: Reporter) -> tuple[dict[str, str], int | None]:
    """The versions that `gather` would bring, and the bytes to download. If a pin is not found, only the pins."""
    installed = read_installed(context.target, plan.remove, plan.overrides, context.request.upgrade)
    with Fetcher(context, sources, report) as fetcher:
        try:
            files = _find_pins(fetcher, plan.install, use_cache=True)
        except OperationError as error:  # a dry run is also of use where the index cannot be reached
            report(Progress("note", f"The dependencies and the download's size are unknown. {error.message}"))
            return {pin.name: pin.version for pin in plan.install}, None
        size = sum(in_parallel(fetcher.downloader.bytes_to_fetch, files))  # reading a small wheel fetches it
        others = _dependencies(fetcher, plan, files, installed)
        versions = {file.name: file.version or fetcher.downloader.describe(file).version for file in (*files, *others)}
        return versions, size + sum(in_parallel(fetcher.downloader.bytes_to_fetch, others))


def locate(context: Context, pins: Sequence[Pin]) -> tuple[RemoteFile, ...]:
    """The URL and hash of each pin. A file is downloaded only if nobody states its hash."""
    with Fetcher(context, Sources(), silent) as fetcher:
        return _located(fetcher, _find_pins(fetcher, pins, use_cache=False))


def closure(context: Context, plan: Plan, sources: Sources, report: Reporter = silent) -> tuple[RemoteFile, ...]:
    """The URL and hash of all of a plan's pins and then of their dependencies, whatever is installed."""
    with Fetcher(context, sources, report) as fetcher:
        pinned = _find_pins(fetcher, plan.packages, use_cache=False)
        return _located(fetcher, [*pinned, *_dependencies(fetcher, plan, pinned, Installed())])


def _find_pins(fetcher: Fetcher, pins: Sequence[Pin], use_cache: bool) -> list[Offer]:
    def find(pin: Pin) -> Offer | OperationError:
        try:
            return _find_pin(fetcher, pin, use_cache)
        except OperationError as error:
            return error

    kept = [pin for pin in pins if pin.in_place and not fetcher.context.matrix.index(pin.index)]
    for pin in kept:
        fetcher.report(Progress("note", f"{pin} is left out, as the installed build is from no index."))
    found = in_parallel(find, [pin for pin in pins if pin not in kept])
    if errors := [item for item in found if isinstance(item, OperationError)]:
        raise OperationError("\n".join(error.message for error in errors), errors[0].hint)
    return [item for item in found if isinstance(item, Offer)]


def _find_pin(fetcher: Fetcher, pin: Pin, use_cache: bool) -> Offer:
    question = (pin.name, pin.version, pin.index, redacted(pin.source))

    def adopt(choice: Choice) -> Offer | None:
        (file,) = choice.files
        return file if file.known == fetcher.finder.known_file(file) and fetcher.downloader.has(file) else None

    def ask() -> Offer:
        file = fetcher.finder.for_pin(pin, use_cache=use_cache)
        if not file.known:  # else the matrix's hash finds it in the cache
            fetcher.memory.keep(question, Choice([file]))
        return file

    return fetcher.memory.answer(question, adopt, ask)


def _dependencies(fetcher: Fetcher, plan: Plan, pinned: Sequence[Offer], installed: Installed) -> list[Offer]:
    markers, flavours = fetcher.platform.markers, fetcher.context.matrix.flavour_names
    fixed = decided_packages(fetcher.context, plan, installed)
    described = in_parallel(fetcher.downloader.describe, pinned)
    fixed |= {package.name: with_overrides(package, plan.overrides) for package in described}
    # A torch may depend on packages that only its own index has. onnxruntime never does.
    vendors = {
        found.name: found.index for found in pinned if found.index != DEFAULT_INDEX and found.name not in flavours
    }
    roots = [*(Requirement(pin.name) for pin in plan.packages), *applicable(plan.requirements, markers)]
    constraints = list(applicable(plan.constraints, markers))
    query = DependencyQuery(roots, constraints, installed, fixed, vendors=vendors, overrides=plan.overrides)
    return list(resolve_dependencies(fetcher, query, for_files=True).additions)


def decided_packages(context: Context, plan: Plan, installed: Installed) -> dict[str, Package]:
    """The plan's pins and the torch that stays. Only what is in place comes with its requirements."""
    versions = {name: version for name, version in context.hosts[0].packages.items() if name in TORCH_FAMILY}
    versions = {name: version for name, version in versions.items() if name not in plan.remove}
    versions |= {pin.name: pin.version for pin in plan.packages}
    decided = {name: Package(name, str(parse(version))) for name, version in versions.items()}
    staying = ({*decided, *TORCH_FAMILY} - {pin.name for pin in plan.install}) & installed.packages.keys()
    return decided | {name: installed.packages[name] for name in staying}


def _located(fetcher: Fetcher, offers: Sequence[Offer]) -> tuple[RemoteFile, ...]:
    def remote(offer: Offer) -> RemoteFile:
        link = min(offer.links, key=lambda link: link.is_local)  # a path means nothing on another machine
        if link.sha256:
            check_hash(offer, link, link.sha256)
        version, sha256, size = offer.version, offer.expected_sha256(link), fetcher.downloader.size(offer)
        url = redacted(link.url)
        if not (sha256 and version):
            (wheel,) = results([fetcher.downloader.start(offer)])
            version, url = wheel.version, exact_url(wheel.direct_url) if wheel.direct_url else url
            sha256, size = (wheel.sha256, wheel.size) if offer.is_wheel else (wheel.source_sha256, size)
        return RemoteFile(offer.name, version, url, sha256 or "", size)

    return tuple(in_parallel(remote, offers))
