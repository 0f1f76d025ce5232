"""What a user could change when nothing fits. Alternatives of one kind form a family, the smallest first."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ortinstall._base.versions import major_minor, numbers, overlap, too_old
from ortinstall._base.wording import listed, some
from ortinstall._model.host import TORCH_FAMILY, Host, Installation
from ortinstall._model.matrix import STOCK, JetPack
from ortinstall._model.request import Limit, Request
from ortinstall._packages.markers import NEVER
from ortinstall._packages.requirements import name_of
from ortinstall._resolve import torch_choice
from ortinstall._resolve.cluster import MachineKind
from ortinstall._resolve.decide import Decision
from ortinstall._resolve.limits import CONSTRAINTS, USER
from ortinstall._resolve.relax import loose_limits
from ortinstall._resolve.search import Search
from ortinstall._resolve.situation import Situation
from ortinstall._rules import amd_rules, nvidia_rules, system_packages
from ortinstall._rules.obstacle import Cause


class Effort(IntEnum):
    """The order in which ways out are offered."""

    RELAX = 0  # it finds the least change, also to a torch of another vendor
    PIN = 1
    OPTION = 2
    ENVIRONMENT = 3
    MACHINE = 4
    LOSS = 5  # the user gets something other than what was asked for


class Remedy(NamedTuple):
    text: str
    on_host: Callable[[Host], Host | None] = lambda host: host  # None drops it
    on_request: Callable[[Request], Request] = lambda request: request
    widest: bool = False  # of its family, it lets the most builds in; else that is the last
    effort: Effort = Effort.MACHINE
    first: tuple[str, ...] = ()  # a command to run before ortinstall's

    @property
    def is_by_hand(self) -> bool:
        """Whether it takes more than the commands that are printed with it."""
        return self.effort == Effort.MACHINE


def families(kinds: Sequence[MachineKind], failed: Decision) -> dict[str, list[Remedy]]:
    """By name, those that are hardest on the user first."""
    search, situation = failed.search, failed.search.situation
    causes = {obstacle.cause for obstacles in search.verdicts() for obstacle in obstacles}
    by_cause: dict[str, tuple[set[Cause], Iterator[Remedy]]] = {
        "system": ({"system"}, _systems(situation)),
        "driver": ({"driver"}, _drivers(situation)),
        "jetpack": ({"jetpack"}, _jetpack_libraries(situation)),
        "rocm": ({"rocm", "rocm-release"}, _rocm(situation)),
        "python": ({"python"}, other_pythons(search)),
        "torch": ({"torch", "torch-cuda"}, _torches(situation)),
    }
    found = {name: list(family) for name, (mended, family) in by_cause.items() if mended & causes}
    found["conda"] = list(_from_conda(situation))
    found |= _looser_pins(search)
    found |= {remedy.text: [remedy] for remedy in (*_without_packages(search), *_options(search, causes))}
    found["relax"] = list(_relaxing(situation))
    found["hosts"] = list(_splits(kinds, failed))
    return {name: family for name, family in found.items() if family}


def _outwards(versions: Iterable[str], start: str) -> list[str]:
    """The last patch of each series: upwards from the one that is there, then downwards."""
    last_patches = {major_minor(version): version for version in sorted(versions, key=numbers)}.values()
    older = [version for version in last_patches if too_old(major_minor(version), major_minor(start))]
    return [version for version in last_patches if version not in older] + older[::-1]


def _drivers(situation: Situation) -> Iterator[Remedy]:
    machines, vendor = situation.gpu_machines, situation.gpus[0].vendor
    fixes = (fault.fix.rstrip(".") for host in machines for fault in host.problems if fault.vendor == vendor)
    mend = " and ".join(dict.fromkeys(fixes))
    if mend:
        yield Remedy(mend, partial(replace, problems=()))
    if any(host.jetson for host in machines):
        # Flashing is the same work for every release, and the newest serves the most boards.
        for release in sorted(situation.matrix.jetpacks, key=lambda row: numbers(row.version), reverse=True):
            yield Remedy(f"move to JetPack {release.version}", partial(flashed, release=release), widest=True)
    elif vendor == "nvidia":
        yield from _nvidia_drivers(situation, mend)


def flashed(host: Host, release: JetPack) -> Host:
    return replace(_with_libraries_of(host, release), jetson=release.first_l4t, nvidia_driver_cuda=None, problems=())


def _with_libraries_of(host: Host, release: JetPack) -> Host:
    kept = (found for found in host.installations if found.origin != "system" or found.kind == "tensorrt")
    own = (Installation("cuda", release.cuda), Installation("cudnn", release.cudnn)) if release.cudnn else ()
    return replace(host, installations=(*kept, *own))


def _jetpack_libraries(situation: Situation) -> Iterator[Remedy]:
    if release := nvidia_rules.jetpack(situation.matrix, situation.gpu_machines[0]):
        text = "install JetPack's libraries (`sudo apt install nvidia-jetpack`)"
        yield Remedy(text, partial(_with_libraries_of, release=release))


def _nvidia_drivers(situation: Situation, mend: str) -> Iterator[Remedy]:
    matrix, machines = situation.matrix, situation.gpu_machines
    rows = [nvidia_rules.architecture(matrix, gpu.compute_capability or "") for gpu in situation.gpus]
    last = min((numbers(row.last_driver) for row in rows if row and row.last_driver), default=None)

    def floors(needs_ptx: bool) -> list[str]:
        found = {nvidia_rules.driver_floor(matrix, machines[0], row.version, needs_ptx) for row in matrix.toolkits}
        return sorted((floor for floor in found if floor and (not last or numbers(floor)[:1] <= last)), key=numbers)

    def is_behind(host: Host, floor: str) -> bool:
        return not host.nvidia_driver or too_old(host.nvidia_driver, floor)

    def upgraded(host: Host, floor: str) -> Host:
        host = replace(host, problems=())
        return replace(host, nvidia_driver=floor, nvidia_driver_cuda=None) if is_behind(host, floor) else host

    usable = sorted({*floors(needs_ptx=False), *floors(needs_ptx=True)}, key=numbers)
    if any(not host.nvidia_driver for host in machines):  # with no driver at all, the oldest that works is poor advice
        usable = list(dict.fromkeys([*reversed(floors(needs_ptx=False)), *usable]))
    for floor in usable:
        if behind := [host for host in machines if is_behind(host, floor)]:
            driver = f"NVIDIA driver {floor} " + (f"to R{last[0]}, the GPU's last branch" if last else "or later")
            if names := [host.name for host in behind if host.name]:
                driver += f" on {some(names)}"
            elif behind[0].wsl or behind[0].container:
                driver += " in Windows" if behind[0].wsl else " on the container's host"
            text = f"{mend} (it takes {driver})" if mend else f"install {driver}"
            if not mend and all(host.distro == "ubuntu" and not (host.wsl or host.container) for host in behind):
                text += " (`sudo ubuntu-drivers install`, and restart)"
            yield Remedy(text, partial(upgraded, floor=floor), widest=floor == max(usable, key=numbers))


def _rocm(situation: Situation) -> Iterator[Remedy]:
    matrix, machine = situation.matrix, situation.gpu_machines[0]

    def with_rocm(host: Host, version: str) -> Host:
        others = (found for found in host.installations if found.kind != "rocm")
        return replace(host, installations=(*others, Installation("rocm", version)))

    present = amd_rules.rocm(machine)
    if present and present.missing:
        how = system_packages.how_to_install(matrix, machine, present.missing)
        yield Remedy(f"install {listed(present.missing)} ({how})", partial(with_rocm, version=present.version))
    # The classic releases serve every GPU, need no plugin, and have the package names that the matrix knows.
    classic = sorted({row.rocm for row in matrix.builds if row.rocm and row.file and not row.gfx}, key=numbers)
    later = sorted({row.rocm for row in matrix.builds if row.rocm and row.file and row.gfx}, key=numbers)
    later += sorted({row.rocm for row in matrix.plugins if row.rocm}, key=numbers)
    best_first = classic[::-1] + later[::-1]
    usual = min(best_first, key=lambda one: len(amd_rules.unserved(matrix, situation.gpu_kinds, one, ())), default=None)
    for version in _outwards(best_first, present.version) if present else best_first:
        how = system_packages.how_to_install(matrix, machine, amd_rules.parts_of(matrix, version))
        text = f"install ROCm {version} from AMD's repository" + (f" ({how})" if version in classic else "")
        yield Remedy(text, partial(with_rocm, version=version), widest=version == usual)


def other_pythons(search: Search) -> Iterator[Remedy]:
    matrix, current = search.situation.matrix, search.situation.environment.python
    known = {python for build in matrix.builds for python in build.pythons if not python.endswith("t")}
    rows = [one.candidate.plugin or one.candidate.build for one in search.judged] or list(matrix.builds)
    usual = max(sorted(known - {current}), key=[python for row in rows for python in row.pythons].count, default=None)
    for python in _outwards(known - {current}, current):
        if search.situation.request.file_against(python):
            continue
        folder, on_windows = f".venv-{python}", search.situation.environment.os == "windows"
        yield Remedy(
            f"use an environment with Python {python}",
            partial(replace, python=python),
            partial(replace, python=Path(folder)),
            widest=python == usual,
            effort=Effort.ENVIRONMENT,
            first=(*(("py", f"-{python}") if on_windows else (f"python{python}",)), "-m", "venv", folder),
        )


def _torches(situation: Situation) -> Iterator[Remedy]:
    present = situation.environment.packages.get("torch")
    if not present or situation.limits.named("torch"):
        return

    def asking(request: Request, pin: str) -> Request:
        return replace(request, requirements=(*request.requirements, pin))

    known = [row.version for row in situation.matrix.torch_releases]
    same = [version for version in known if version == present.partition("+")[0]]
    for pin in (*dict.fromkeys(f"torch=={version}" for version in same + _outwards(known, present)), "torch"):
        text = f"let torch change, by adding {pin} to the command"
        yield Remedy(text, on_request=partial(asking, pin=pin), effort=Effort.OPTION)


def _from_conda(situation: Situation) -> Iterator[Remedy]:
    """The companions of a torch that conda installed."""
    host, python = situation.environment, situation.request.python
    torch = torch_choice.installed_torch(situation.matrix, host) if "torch" in host.conda_packages else None
    lacking = (
        [name for name, version in torch_choice.companions(situation, torch).items() if not version] if torch else []
    )
    if not (torch and lacking):
        return
    paired = (row for row in situation.matrix.torch_releases if numbers(row.version) == numbers(torch.version))
    release = next(paired, None)
    versions = {name: getattr(release, name, None) or "0" for name in lacking}
    if python and re.fullmatch(r"python[\d.]*(\.exe)?", python.name):
        python = python.parents[python.parent.name == "bin"]
    yield Remedy(
        f"take {listed(lacking)} from conda",
        lambda host: replace(host, packages={**host.packages, **versions}),
        effort=Effort.PIN,
        first=("conda", "install", *(("--prefix", str(python)) if python else ()), *lacking),
    )


def _systems(situation: Situation) -> Iterator[Remedy]:
    matrix, machines = situation.matrix, situation.machines
    flavours = {row.name for row in matrix.flavours if not row.third_party_on}
    builds = [row for row in matrix.builds if row.platform == situation.environment.platform and row.name in flavours]

    def with_glibc(host: Host, glibc: str) -> Host:
        return replace(host, musl=None, glibc=max(glibc, host.glibc or "", key=numbers))

    if situation.environment.arch == "x86_64" and any(gpu.vendor == "qualcomm" for gpu in situation.gpus):
        yield Remedy("use an Arm (ARM64) Python", partial(replace, arch="aarch64"), widest=True)
    floors = sorted({build.glibc for build in builds if build.glibc}, key=numbers)
    if any(host.musl for host in machines):  # whoever leaves musl picks a new image, and should get a current build
        floors.reverse()
    for glibc in floors:
        if any(host.musl or too_old(host.glibc, glibc) for host in machines):
            text = f"use a system or image with glibc {glibc} or later"
            yield Remedy(text, partial(with_glibc, glibc=glibc), widest=glibc == max(floors, key=numbers))
    for macos in sorted({build.macos for build in builds if build.macos}, key=numbers):
        if any(too_old(host.macos, macos) for host in machines):
            yield Remedy(f"update to macOS {macos}", partial(replace, macos=macos))


def _looser_pins(search: Search) -> Iterator[tuple[str, list[Remedy]]]:
    """For each package that the user limits and that got in the way: the nearest release that fits, or any."""
    situation = search.situation
    flavours = situation.matrix.flavour_names

    def repinned(request: Request, name: str, pin: str) -> Request:
        def is_on_it(line: str) -> bool:
            return name == (STOCK if name_of(line) in flavours else name_of(line))

        if situation.request.files or any(map(is_on_it, situation.request.overrides)):  # a file may be someone else's
            return replace(request, overrides=(*(line for line in request.overrides if not is_on_it(line)), pin))
        requirements, constraints = (
            tuple(pin if is_on_it(line) else line for line in lines)
            for lines in (request.requirements, request.constraints)
        )
        return replace(request, requirements=requirements, constraints=constraints)

    own = {limit.name: limit for limit in _limits_in_play(situation) if limit.by in (USER, CONSTRAINTS)}
    for name, limit in own.items():
        pins = [*_nearest_fitting(search, limit), name]
        yield (
            f"pin on {name}",
            [
                Remedy(
                    f"ask for {pin} instead of {name}{limit.specifier}",
                    on_request=partial(repinned, name=name, pin=pin),
                    effort=Effort.PIN,
                )
                for pin in pins
            ],
        )


def _relaxing(situation: Situation) -> Iterator[Remedy]:
    """For pins that the user did not type."""
    limits = [limit for own in loose_limits(situation).values() for limit in own]
    if not situation.request.relax and any(situation.request.files or limit.by != USER for limit in limits):
        yield Remedy("add --relax", on_request=partial(replace, relax=True), effort=Effort.RELAX)


def _nearest_fitting(search: Search, limit: Limit) -> list[str]:
    named = re.search(r"\d[\d.]*\d", limit.specifier)
    if limit.name != "onnxruntime" or not named:
        return []
    builds = [one.candidate.build for one in search.judged if {o.cause for o in one.obstacles} == {"version"}]
    fitting = {build.version for build in builds if not build.may_be_unlisted}
    return [f"onnxruntime=={version}" for version in _outwards(fitting, named.group())[:1]]


def _limits_in_play(situation: Situation) -> Iterator[Limit]:
    """Those that can stop a plan. Nearly every package limits numpy, but only to one major or the other matters."""
    matrix = situation.matrix
    numpy_ranges = {row.numpy for row in matrix.builds}
    for name, limits in situation.limits.by_package.items():
        for limit in limits:
            if (name == "numpy" and not all(overlap(own, limit.specifier) for own in numpy_ranges)) or (
                name in matrix.decided_packages and (limit.specifier or limit.by not in (USER, CONSTRAINTS))
            ):
                yield limit


def _without_packages(search: Search) -> Iterator[Remedy]:
    def uninstalled(host: Host, name: str) -> Host:
        return replace(host, requires={other: lines for other, lines in host.requires.items() if other != name})

    def unasked(request: Request, name: str) -> Request:
        limits = tuple(limit for limit in request.limits if limit.by != name)
        return _without(search.situation, replace(request, limits=limits), [name])

    request = search.situation.request
    blamed = {obstacle.limit for obstacles in search.verdicts() for obstacle in obstacles}
    for by in dict.fromkeys(limit.by for limit in _limits_in_play(search.situation) if limit in blamed):
        if by != "torch" and " " not in by:  # a package, and not the user or a project
            text = f"do without {by}, or take another release of it"
            remedy = Remedy(text, partial(uninstalled, name=by), effort=Effort.LOSS)
            if any(limit.by == by for limit in request.limits):
                yield remedy._replace(on_request=partial(unasked, name=by))
            else:
                python = ("--python", str(request.python)) if request.python else ()
                yield remedy._replace(first=("pip", *python, "uninstall", by))


def _without(situation: Situation, request: Request, names: Sequence[str]) -> Request:
    """What was typed is left out. What a file or an app may ask for is overridden with a marker that never holds."""
    own = situation.request
    typed = set() if own.files else set(map(name_of, own.requirements)) - {limit.name for limit in own.limits}
    never = NEVER if situation.environment.os == "windows" else NEVER.replace("'", '"')  # the shell takes the others
    return replace(
        request,
        requirements=tuple(line for line in request.requirements if name_of(line) not in names),
        overrides=(*request.overrides, *(f"{name}; {never}" for name in names if name not in typed)),
    )


def _options(search: Search, causes: set[Cause]) -> Iterator[Remedy]:
    wanted = [name for name in TORCH_FAMILY if search.situation.limits.needs(name)]
    without_torch = partial(_without, search.situation, names=wanted)
    request = search.situation.request
    without_code = [any(one.cause == "gpu" for one in found) for _, found in search.unfit_torches]
    if search.lacks_torch or (without_code and all(without_code)):
        yield Remedy(
            "leave torch out of the command (install it yourself)", on_request=without_torch, effort=Effort.LOSS
        )
    if "third-party" in causes:
        is_usual = any(host.jetson for host in search.situation.machines)  # the other way is to flash the board
        effort = Effort.PIN if is_usual else Effort.LOSS
        yield Remedy("add --allow-third-party", on_request=partial(replace, allow_third_party=True), effort=effort)
    if request.upgrade and (runtime := search.situation.environment.onnxruntime) and runtime.self_built:
        yield Remedy("drop --upgrade", on_request=partial(replace, upgrade=False), effort=Effort.OPTION)
    if request.libs != "auto":
        yield Remedy(f"drop --libs {request.libs}", on_request=partial(replace, libs="auto"), effort=Effort.OPTION)
    if request.provider != "auto":
        text = f"drop --provider {request.provider}"
        yield Remedy(text, on_request=partial(replace, provider="auto"), effort=Effort.LOSS)


def _splits(kinds: Sequence[MachineKind], failed: Decision) -> Iterator[Remedy]:
    """Leave out the machines that stand in some build's way, or all host_groups but one: the fewest first."""
    sizes = {str(kind.host.name): len(kind.places) for kind in kinds}
    blocking = [frozenset(one.machine for one in found if one.machine) for found in failed.search.verdicts()]
    in_groups = frozenset(name for group in failed.host_groups for name in group.names)
    blocking += [in_groups.difference(group.names) for group in failed.host_groups]

    def without(host: Host, names: frozenset[str]) -> Host | None:
        return None if host.name in names else host

    with_gpus = {str(host.name) for host in failed.search.situation.gpu_machines}
    for names in sorted(dict.fromkeys(blocking), key=lambda names: sum(sizes[name] for name in names)):
        if names and not (with_gpus and with_gpus <= names and not failed.host_groups):
            text = f"give {some([name for name in sizes if name in names])} another environment"
            yield Remedy(text, partial(without, names=names), widest=True, effort=Effort.LOSS)
