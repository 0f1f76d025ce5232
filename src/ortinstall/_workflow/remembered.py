"""The options that an environment was made with. Later commands keep them unless they are told otherwise."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path

from ortinstall._apply.later_changes import CHOICES_FILE
from ortinstall._base.errors import InputError
from ortinstall._base.redaction import redacted
from ortinstall._base.schema import Record
from ortinstall._base.versions import numbers
from ortinstall._base.yaml_reader import Document
from ortinstall._detect.host import detect_host, with_target
from ortinstall._detect.host_file import host_dialect, plain_data
from ortinstall._model.host import Gpu, Host
from ortinstall._model.matrix import Matrix
from ortinstall._model.options import REMEMBERED, ApplyOptions, LibraryChoice, LinkMode, Options
from ortinstall._model.plan import Plan
from ortinstall._model.request import LocalContext
from ortinstall._model.target import Target
from ortinstall._packages.requirements import name_of, parse_requirement
from ortinstall._packages.user_requirements import normalized
from ortinstall._resolve.builds.gpu_choice import choose_gpus, identified
from ortinstall._setup.saved import usable_setup

SCHEMA = 1


@dataclass(frozen=True)
class Choices:
    """What an environment remembers. The fields are named as in `Options` and `ApplyOptions`."""

    provider: str | None = None  # None where the environment has no record
    libs: LibraryChoice = "auto"
    allow_fallback: bool = False
    allow_third_party: bool = False
    relax: bool = False
    overrides: tuple[str, ...] = ()
    matrix: str | None = None
    mirrors: tuple[str, ...] = ()
    hosts: tuple[Host, ...] = ()
    own_gpus: tuple[Gpu, ...] = ()  # of the machine on which `hosts` were given
    link_mode: LinkMode = "auto"
    no_stand_in: bool = False
    no_hook: bool = False
    overlay: bool | None = None


def read_choices(target: Target, forget: Sequence[str] = ()) -> Choices:
    """What the environment remembers, without the options that are named in `forget`."""
    defaults = Choices(provider="auto")
    if "all" in forget:
        return defaults
    dropped = {REMEMBERED.get(name) for name in forget}
    saved = _read(target.state_folder / CHOICES_FILE)
    return replace(saved, **{name: value for name, value in vars(defaults).items() if name in dropped})


def _read(path: Path) -> Choices:
    """Read the record. A damaged one counts as none, and the saved setup then still names the provider."""
    if not path.exists() or not isinstance((document := Document(path)).data, dict):
        return Choices()
    if numbers(str(document.data.pop("schema", ""))[:9]) > (SCHEMA,):
        raise InputError(f"{path} was written by a newer ortinstall.", "Upgrade ortinstall.")
    choices: Choices = _shape().read(document.data, (), document)
    return Choices() if document.faults else choices


@cache
def _shape() -> Record:
    return host_dialect().record(Choices)


def hosts_to_plan_for(saved: Choices, target: Target, matrix: Matrix) -> tuple[list[Host], bool]:
    """The hosts for a command without --host, and whether they are the remembered ones in place of this machine."""
    here = detect_host(target, matrix)
    if not saved.hosts:
        return [here], False
    described, own = with_target(saved.hosts, target, matrix), _gpu_kinds(_working_gpus(here), here, matrix)
    others = [host for host in described if _gpu_kinds(_working_gpus(host), host, matrix) != own]
    if own and len(others) < len(described):  # one of the described machines: a cluster's other nodes still count
        return [here, *others], False
    if own and own != _gpu_kinds(saved.own_gpus, here, matrix):
        return [here], False
    # With no vendor, this machine's faults are still reported, and rule out no build.
    faults = tuple(replace(fault, vendor=None) for fault in here.problems if fault.vendor)
    return [replace(host, problems=host.problems + faults) for host in described], True


def _working_gpus(host: Host) -> tuple[Gpu, ...]:
    """The GPUs with no fault. A container lists the cards of its machine even if none was passed in."""
    return tuple(gpu for gpu in host.gpus if all(fault.vendor != gpu.vendor for fault in host.problems))


def _gpu_kinds(gpus: tuple[Gpu, ...], host: Host, matrix: Matrix) -> set[tuple[str | None, ...]]:
    return {(gpu.vendor, gpu.compute_capability, gpu.gfx) for gpu in identified(matrix, replace(host, gpus=gpus)).gpus}


def chosen_provider(saved: Choices, target: Target, matrix: Matrix, hosts: Sequence[Host]) -> str:
    """The remembered provider. With no record, it is the one that was set up, unless `auto` explains that one."""
    if saved.provider:
        return saved.provider
    setup = usable_setup(target)
    automatic = {name for host in hosts for name in choose_gpus(matrix, identified(matrix, host), "auto").providers}
    return setup.provider if setup and setup.provider not in {"cpu", *automatic} else "auto"


def with_choices(options: Options, saved: Choices, matrix: Matrix) -> Options:
    """`options`, completed by the remembered ones. The provider, the hosts and the matrix are left as given."""

    def package(line: str) -> str:
        return matrix.counted_as(name_of(line))

    needs = map(parse_requirement, map(normalized, options.requirements))
    pinned = [need.name for need in needs if need.specifier or need.url]
    settled = set(map(package, [*map(normalized, options.overrides), *pinned]))
    open_indexes = {index.name for index in matrix.indexes} - {line.partition("=")[0] for line in options.mirrors}
    return replace(
        options,
        libs=saved.libs if options.libs == "auto" else options.libs,
        allow_fallback=options.allow_fallback or saved.allow_fallback,
        allow_third_party=options.allow_third_party or saved.allow_third_party,
        relax=options.relax or saved.relax,
        overrides=(*(line for line in saved.overrides if package(line) not in settled), *options.overrides),
        mirrors=(*(line for line in saved.mirrors if line.partition("=")[0] in open_indexes), *options.mirrors),
    )


def with_apply_choices(options: ApplyOptions, context: LocalContext) -> ApplyOptions:
    """`options`, completed by the remembered ones."""
    forget = context.request.options.forget
    saved = read_choices(context.target, forget)
    return replace(
        options,
        link_mode=saved.link_mode if options.link_mode == "auto" else options.link_mode,
        no_stand_in=options.no_stand_in or saved.no_stand_in,
        no_hook=options.no_hook or saved.no_hook,
        overlay=saved.overlay if options.overlay is None else options.overlay,
        route=options.route or ("off" if {"all", "route"} & {*forget} else None),  # the saved setup remembers it
    )


def choices_after(context: LocalContext, options: ApplyOptions, plan: Plan) -> bytes:
    """The record that the environment should hold once this plan is carried out."""
    target, matrix, given = context.target, context.matrix, context.request.options
    saved = read_choices(target, given.forget)
    # Once the build is replaced for another real GPU, that GPU is the one to stay ready for.
    is_outgrown = saved.hosts and not context.described and plan.packages and not plan.onnxruntime.in_place
    hosts = tuple(map(_machine_only, context.hosts)) if given.hosts or is_outgrown else saved.hosts
    own_gpus = saved.own_gpus if hosts == saved.hosts else _working_gpus(detect_host(target, matrix))
    provider = given.provider if given.provider != "auto" else chosen_provider(saved, target, matrix, context.hosts)
    values = {**vars(options), **vars(given), "own_gpus": own_gpus if hosts else ()}
    choices = replace(
        Choices(**{one.name: values[one.name] for one in fields(Choices)}),
        provider=provider.lower(),
        hosts=hosts,
        matrix=os.path.abspath(given.matrix) if given.matrix else None,
        overrides=tuple(redacted(normalized(line)) for line in given.overrides),
        mirrors=tuple(_mirrors(given, matrix)),
    )
    return (json.dumps({"schema": SCHEMA, **plain_data(choices)}, indent=2) + "\n").encode()


def _mirrors(options: Options, matrix: Matrix) -> Iterator[str]:
    """Each mirror's URL, without its login. The matrix has a folder's URL too."""
    mirrored = {line.partition("=")[0] for line in options.mirrors}
    return (f"{index.name}={redacted(index.url or '')}" for index in matrix.indexes if index.name in mirrored)


def _machine_only(host: Host) -> Host:
    """The host without its Python packages, which are read afresh each time."""
    system = tuple(one for one in host.installations if one.origin == "system")
    bare = replace(host, packages={}, conda_packages=(), requires={}, onnxruntime=None, torch=None)
    return replace(bare, installations=system, sources={}, notes=())
