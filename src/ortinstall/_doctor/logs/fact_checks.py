"""The faults that a host's facts show, with no error to go by. None rests on an assumption."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from ortinstall._base.versions import major, satisfies
from ortinstall._base.wording import listed
from ortinstall._detect.pasted.description import Description
from ortinstall._doctor.case import Fault
from ortinstall._doctor.logs.matrix_facts import is_among
from ortinstall._model.finding import Kind
from ortinstall._model.host import LIBRARY_NAMES, VENDOR_NAMES, Host, any_gpu_of
from ortinstall._model.matrix import Build, Matrix
from ortinstall._model.request import Request
from ortinstall._resolve import gpu_choice, installed_builds, refusal_text, torch_choice
from ortinstall._resolve.decide import decide
from ortinstall._rules import cuda_user_rules, nvidia_rules, platform_rules
from ortinstall._rules.obstacle import Cause, Obstacle
from ortinstall._rules.provider_rules import serves

# For each cause of an obstacle: the kind of its fault, and the fact that it rests on.
_FAULTS: Mapping[Cause, tuple[Kind, str]] = {
    "gpu": ("gpu-unsupported", "gpus"),
    "driver": ("driver", "nvidia_driver"),
    "torch": ("version-mismatch", "torch"),
    "torch-cuda": ("version-mismatch", "torch"),
    "system": ("abi", "glibc"),
    "rocm": ("gpu-unsupported", "rocm"),
    "rocm-release": ("version-mismatch", "rocm"),
}


def fact_faults(matrix: Matrix, description: Description, asked: str | None) -> Iterator[Fault]:
    """`asked` is the provider that was named with --provider."""
    if not description.uses_pip:
        return  # the rules know only wheels
    host = _as_judged(matrix, description.host)
    flavours = installed_builds.flavours(matrix, host)
    if len(flavours) > 1:
        labels = [f"{name} {host.packages[name]}" for name in flavours]
        message = f"{listed(labels)} are installed into one folder, and overwrite each other."
        by_hand = f"Run `python -m pip uninstall -y {' '.join(flavours)}`, then install only one of them."
        yield Fault("package-conflict", message, tuple(labels), by_hand, mendable=True)
    builds = installed_builds.builds(matrix, host)
    if wrong := wrong_vendor(matrix, description):
        yield wrong
    else:
        if len(flavours) == 1 and asked != "cpu":
            yield from _cpu_build_faults(matrix, description, builds)
        yield from _build_faults(matrix, description, host, builds)
        yield from _toolkit_faults(matrix, host, builds)
    yield from _cuda_user_faults(matrix, host, builds)
    yield from _numpy_faults(host, builds)
    yield from _torch_faults(matrix, description, host)
    for fault in description.host.problems:
        yield Fault(fault.kind, fault.message, (), fault.fix)


def _as_judged(matrix: Matrix, host: Host) -> Host:
    """Its machine's own faults are reported apart, and its name would only clutter the obstacles."""
    return replace(gpu_choice.identified(matrix, host), name=None, problems=())


def _providers(matrix: Matrix, description: Description) -> list[str]:
    """The accelerators that the installed onnxruntime has. A flavour's name tells them, also for an unknown release."""
    host = description.host
    rows = [row for row in matrix.builds if row.name in host.packages and row.platform == host.platform]
    names = [*(name for row in rows for name in row.providers), description.loaded]
    names += host.onnxruntime.providers if host.onnxruntime else ()
    names += [row.provider for row in matrix.plugins if row.name in host.packages]
    return [name for name in dict.fromkeys(names) if name and name != "cpu"]


def _subject(matrix: Matrix, host: Host) -> str:
    flavours = installed_builds.flavours(matrix, host)
    return f"{flavours[-1]} {host.packages[flavours[-1]]}" if flavours else "The onnxruntime in use"


def _gpus(host: Host) -> str:
    return listed(map(str, host.gpus))


def wrong_vendor(matrix: Matrix, description: Description) -> Fault | None:
    host, providers = description.host, _providers(matrix, description)
    vendor = next(filter(None, map(matrix.vendor_of, providers)), None)
    is_named = bool(host.gpus) and ("gpus" in host.sources or not description.lacks("gpus"))
    if not vendor or not is_named or any(serves(matrix, name, host.gpus, host.os) for name in providers):
        return None
    subject = _subject(matrix, host)
    message = f"{subject} is a build for {VENDOR_NAMES[vendor]} GPUs, and this machine has the {_gpus(host)}."
    evidence = f"it offers: {', '.join(providers)}"
    return Fault("gpu-unsupported", message, (evidence,), mendable=True, needs_other_build=True)


def wrong_request(matrix: Matrix, description: Description) -> Fault | None:
    """Integrated GPUs show nothing here: a text may name one, and leave out the card beside it."""
    host, vendor = description.host, matrix.vendor_of(description.provider or "")
    if not vendor or any(gpu.vendor == vendor for gpu in host.gpus) or all(gpu.integrated for gpu in host.gpus):
        return None
    message = f"The program looks for {any_gpu_of(vendor)}, and this machine has the {_gpus(host)}."
    return Fault("gpu-unsupported", message, (), mendable=True, needs_other_build=True)


def _cpu_build_faults(matrix: Matrix, description: Description, builds: list[Build]) -> Iterator[Fault]:
    host = description.host
    has_provider = host.gpus and gpu_choice.choose_gpus(matrix, _as_judged(matrix, host), "auto").providers
    if builds and has_provider and not description.lacks("gpus") and not _providers(matrix, description):
        message = f"{_subject(matrix, host)} is a CPU build, so it cannot use the {_gpus(host)}."
        yield Fault("cpu-fallback", message, ("it offers: cpu",), mendable=True, needs_other_build=True)


def _build_faults(matrix: Matrix, description: Description, host: Host, builds: list[Build]) -> Iterator[Fault]:
    """What the resolver holds against the installed build. Where that may be one of several, it is the mildest case."""
    if not builds:
        return
    providers = [row.providers[0] for row in builds if row.providers]
    provider = next((name for name in providers if name != "cpu"), "cpu")
    judged = decide(matrix, [host], Request(provider=provider)).search.judged
    verdicts = [(one.candidate.build, _certain(one.obstacles, description)) for one in judged if one.installed]
    if verdicts:
        build, obstacles = min(verdicts, key=lambda verdict: len(verdict[1]))
        for fault in _faults(f"{build.name} {build.version}", str(build), obstacles):
            yield replace(fault, needs_other_build=True)


def _torch_faults(matrix: Matrix, description: Description, host: Host) -> Iterator[Fault]:
    torch = torch_choice.installed_torch(matrix, host)
    cards = tuple(gpu for gpu in host.gpus if gpu.vendor == "nvidia")
    if torch and cards:
        # It works if it serves one card.
        verdicts = (nvidia_rules.obstacles(matrix, replace(host, gpus=(gpu,)), torch.build) for gpu in cards)
        obstacles = min((_certain(verdict, description) for verdict in verdicts), key=len)
        for fault in _faults(f"torch {torch.version}", f"torch {torch.version} ({torch.stack})", obstacles):
            yield replace(fault, reinstall=("torch",))


def _certain(obstacles: Iterable[Obstacle], description: Description) -> list[Obstacle]:
    def is_known(fact: str) -> bool:
        # An absent driver is not a fault here: a text or a typed file may just leave it out.
        return bool(description.host.nvidia_driver) if fact == "nvidia_driver" else not description.lacks(fact)

    return [one for one in obstacles if one.cause in _FAULTS and is_known(_FAULTS[one.cause][1])]


def _faults(subject: str, evidence: str, obstacles: list[Obstacle]) -> Iterator[Fault]:
    for kind in dict.fromkeys(_FAULTS[one.cause][0] for one in obstacles):
        why = refusal_text.describe(one for one in obstacles if _FAULTS[one.cause][0] == kind)
        by_hand = "Update the NVIDIA driver." if kind == "driver" else ""
        yield Fault(kind, f"{subject} does not fit: {why}.", (evidence,), by_hand, mendable=True)


def _toolkit_faults(matrix: Matrix, host: Host, builds: list[Build]) -> Iterator[Fault]:
    """Where neither torch nor NVIDIA's wheels are known to supply the libraries, the system's must fit."""
    suppliers = {"torch", *(row.package for row in matrix.libraries)}
    if len(builds) != 1 or not builds[0].cuda or not suppliers.isdisjoint(host.packages):
        return
    build = builds[0]
    for kind, needed in (("cuda", major(build.cuda or "")), ("cudnn", build.cudnn)):
        present = [one.version for one in host.installations if one.kind == kind]
        if needed and present and needed not in map(major, present):
            name = LIBRARY_NAMES[kind]
            message = f"{build.name} {build.version} needs {name} {needed}, and this machine has {name} {present[0]}."
            yield Fault("version-mismatch", message, (str(build),), f"Install {name} {needed}.", mendable=True)


def _cuda_user_faults(matrix: Matrix, host: Host, builds: list[Build]) -> Iterator[Fault]:
    """Another package needs a CUDA or cuDNN, and all that is known to be there is of another major."""
    if host.gpus and not any(gpu.vendor == "nvidia" for gpu in host.gpus):
        return
    for user in cuda_user_rules.installed(matrix, host):
        needs = {"cuda": user.cuda and major(user.cuda), "cudnn": user.cudnn}
        present = {kind: _versions_at_hand(matrix, host, kind) for kind in needs}
        clauses = [
            f"it needs {LIBRARY_NAMES[kind]} {needed}, and there is only {LIBRARY_NAMES[kind]} {present[kind][0]}"
            for kind, needed in needs.items()
            if needed and present[kind] and needed not in map(major, present[kind])
        ]
        clashes = [cuda_user_rules.runtime_obstacle(user, build.version, build.cuda) for build in builds]
        clauses += [clash.text for clash in clashes[:1] if clash and all(clashes)]
        clauses += [
            one.text for one in nvidia_rules.on_best_card(host, partial(cuda_user_rules.obstacles, matrix, user=user))
        ]
        if clauses:
            shortfall = decide(matrix, [host], Request()).shortfalls().get(user.name)
            by_hand = shortfall.way_out if shortfall else ""
            message = f"{user} does not fit: {'; '.join(clauses)}."
            yield Fault("version-mismatch", message, (f"it opens: {', '.join(user.opens)}",), by_hand, not shortfall)


def _versions_at_hand(matrix: Matrix, host: Host, kind: str) -> list[str]:
    """Of CUDA or cuDNN: in NVIDIA's wheels, with torch, and on the machine."""
    rows = (row for row in matrix.libraries if row.part in (("cudnn",) if kind == "cudnn" else ("cudart", "cublas")))
    versions = [host.packages.get(row.package) for row in rows]
    if torch := torch_choice.installed_torch(matrix, host):
        versions.append(getattr(torch.build, kind))
    return [*filter(None, versions), *(one.version for one in host.installations if one.kind == kind)]


def _numpy_faults(host: Host, builds: list[Build]) -> Iterator[Fault]:
    numpy = host.packages.get("numpy")
    for build in builds[:1] if numpy else ():
        for limit in platform_rules.upper_limits("numpy", build.numpy):
            if not satisfies(numpy or "", limit.removeprefix("numpy")):
                message = f"{build.name} {build.version} works only with {limit}."
                yield Fault("abi", message, (f"numpy {numpy}",), f'python -m pip install "{limit}"', mendable=True)


def opened_by(matrix: Matrix, host: Host, names: Sequence[str]) -> str:
    """The other packages that load one of these libraries."""
    users = cuda_user_rules.installed(matrix, host)
    found = [str(user) for user in users if any(is_among(name, user.opens) for name in names)]
    return f"Here {listed(found)} loads it." if found else ""


def cuda_at_hand(matrix: Matrix, host: Host) -> str:
    """What the installed build needs and what the machine has, as far as either is known."""
    builds = [row for row in installed_builds.builds(matrix, host) if row.cuda]
    said = [f"{row.name} {row.version} is built for CUDA {row.cuda} and cuDNN {row.cudnn}." for row in builds[:1]]
    copies = [f"{LIBRARY_NAMES[one.kind]} {one.version}" for one in host.installations if one.kind != "rocm"]
    said += [f"This machine has {listed(copies)}."] if copies else []
    if (torch := torch_choice.installed_torch(matrix, host)) and torch.build.cuda:
        cudnn = f" and cuDNN {torch.build.cudnn}" if torch.build.cudnn else ""
        said.append(f"torch {torch.version} brings {torch.stack}{cudnn}.")
    return " ".join(said)
